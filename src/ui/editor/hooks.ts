import type { DOMElement } from 'ink';
import { useLayoutEffect, useRef, useState } from 'react';
import { isUndecodable, undecodable } from '../../text/clean.ts';
import { t } from '../../text/phrase.ts';
import { useTerminal } from '../context.tsx';
import { type Key, useIsActive, useKeys } from '../keys.tsx';
import type { Buffer } from './buffer.ts';

/** A caret for text that the parent owns. When the parent replaces the text, the caret goes to its end. */
export function useBuffer(text: string, onChange: (text: string) => void): [Buffer, (next: Buffer) => void] {
  const [last, setLast] = useState<Buffer>({ text, caret: text.length });
  const update = (next: Buffer) => {
    setLast(next);
    if (next.text !== text) onChange(next.text);
  };
  return [last.text === text ? last : { text, caret: text.length }, update];
}

const longestText = 200_000;
const tooLong = t('太长，未能输入：最多 200,000 个字符', 'Too long to take: the limit is 200,000 characters');
const submitKeys = ['enter', 'newline', 'ctrl+s'];
const leavingKeys = ['tab', 'shift+tab', 'up', 'down'];

interface Typing {
  text: string;
  /** The buffer after this key, if it is an editing key. */
  after(key: Key): Buffer | undefined;
  onChange(next: Buffer): void;
  /** Whether what is typed is worth a slower Esc. */
  guarded: boolean;
}

/** All typing passes through here. Text with undecodable bytes can be mended or dropped, but goes no further. */
export function useTyping({ text, after, onChange, guarded }: Typing): void {
  const { keyboard } = useTerminal();
  const [first] = useState(text);
  const isEdited = text !== first;
  const refuse = (reason: typeof tooLong) => {
    keyboard.emit('disabled', reason);
    return true;
  };
  useKeys([], {
    priority: 'field',
    takesText: true,
    guardsText: guarded && isEdited && text !== '',
    onKey(key) {
      const next = after(key);
      if (!next) {
        const movesOn = submitKeys.includes(key.name) || (isEdited && leavingKeys.includes(key.name));
        return movesOn && isUndecodable(text) && refuse(undecodable);
      }
      // What was longer when it came from the server can still be edited.
      if (next.text.length > longestText + (first.length > longestText ? first.length : 0)) return refuse(tooLong);
      onChange(next);
      return true;
    },
  });
}

/** Where on the screen a point of this Box is. */
export function placeOf(box: DOMElement | null, x = 0, y = 0) {
  const point = { x, y };
  for (let node = box ?? undefined; node; node = node.parentNode) {
    point.x += node.yogaNode?.getComputedLeft() ?? 0;
    point.y += node.yogaNode?.getComputedTop() ?? 0;
  }
  return point;
}

/** Puts the real cursor this far into the Box that takes the returned ref, while keys come here. */
export function useCaret(x: number, y: number) {
  const terminal = useTerminal();
  const active = useIsActive();
  const box = useRef<DOMElement>(null);
  useLayoutEffect(() => {
    if (!active) return;
    const locate = () => placeOf(box.current, x, y);
    terminal.caret = locate;
    terminal.repaint();
    return () => {
      if (terminal.caret === locate) terminal.caret = undefined;
    };
  }, [terminal, active, x, y]);
  return box;
}
