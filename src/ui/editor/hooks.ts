import type { DOMElement } from 'ink';
import { useLayoutEffect, useRef, useState } from 'react';
import { useTerminal } from '../context.tsx';
import { useIsActive } from '../keys.tsx';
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

/** Puts the real cursor this far into the Box that takes the returned ref, while keys come here. */
export function useCaret(x: number, y: number) {
  const terminal = useTerminal();
  const active = useIsActive();
  const box = useRef<DOMElement>(null);
  useLayoutEffect(() => {
    if (!active) return;
    const locate = () => {
      const point = { x, y };
      for (let node = box.current ?? undefined; node; node = node.parentNode) {
        point.x += node.yogaNode?.getComputedLeft() ?? 0;
        point.y += node.yogaNode?.getComputedTop() ?? 0;
      }
      return point;
    };
    terminal.caret = locate;
    terminal.repaint();
    return () => {
      if (terminal.caret === locate) terminal.caret = undefined;
    };
  }, [terminal, active, x, y]);
  return box;
}
