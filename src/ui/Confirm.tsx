import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { type Phrase, t } from '../text/phrase.ts';
import { useRoom, useTerminal } from './context.tsx';
import { type Key, useKeys } from './keys.tsx';
import { Line, type Piece } from './Line.tsx';
import { Panel } from './Panel.tsx';
import { Scroller } from './Scroller.tsx';

interface ConfirmProps {
  title: Phrase;
  corner?: Piece;
  lines?: readonly (readonly Piece[])[];
  /** Always in sight, below the lines. */
  summary?: Phrase;
  /** Why there is nothing to say yes to. */
  noYes?: Phrase | undefined;
  onAnswer(yes: boolean): void;
  /** Takes the place of `y`, for an answer that has to be typed out. Two rows at most. */
  children?: ReactNode;
}

/**
 * Makes a key's handler that says yes only if a person can have meant it: the key came after this component had
 * reached the screen, and not amid other text. `endsTyping` is for the Enter after a typed answer. `wasPassedOver`
 * tells that a key was not taken for that reason.
 */
export function useYes(onYes: () => void, { endsTyping = false } = {}) {
  const [wasPassedOver, setPassedOver] = useState(false);
  const terminal = useTerminal();
  const paintedAt = useRef(Number.POSITIVE_INFINITY);
  useLayoutEffect(() => {
    const painted = () => {
      paintedAt.current = performance.now();
    };
    terminal.once('painted', painted);
    return () => void terminal.off('painted', painted);
  }, [terminal]);
  const isSeen = (key: Key | undefined) => key !== undefined && key.at > paintedAt.current;
  const onPress = (key: Key) => {
    if (!isSeen(key)) return;
    terminal.keyboard.withNeighbours(key, ([last, earlier], behind) => {
      // The key that opened this may be close, unless it was one of a trickle.
      const followsText = isSeen(last) || (last?.text && earlier && earlier.at < last.at);
      if (behind || (followsText && !endsTyping)) setPassedOver(true);
      else onYes();
    });
  };
  return { onPress, wasPassedOver };
}

const notAlone = t('像是粘贴，未确认；请单独按 y / n', 'A paste is no yes; press y / n alone');

/** Only `y` says yes, and only a `y` that came alone, after this was painted. */
export function Confirm({ title, corner, lines = [], summary, noYes, onAnswer, children }: ConfirmProps) {
  const { height } = useRoom();
  const yes = useYes(() => onAnswer(true));
  useKeys([
    !children && {
      keys: ['y'],
      label: t('确定', 'Yes'),
      hint: !noYes,
      disabled: noYes,
      onPress: yes.onPress,
    },
    {
      keys: children ? ['escape'] : ['n', 'N', 'escape', 'q'],
      label: t('返回', 'No'),
      hint: true,
      onPress: () => onAnswer(false),
    },
  ]);
  return (
    <Panel title={[{ text: title, tone: 'strong' }]} corner={corner ? [corner] : []}>
      <Scroller lines={lines} height={height - 5} />
      <Line
        pieces={[summary && { text: summary, tone: 'strong' }]}
        right={
          children || noYes
            ? []
            : [{ text: yes.wasPassedOver ? notAlone : t('确定吗？ y / n', 'Go ahead? y / n'), tone: 'warn' }]
        }
      />
      {children}
    </Panel>
  );
}
