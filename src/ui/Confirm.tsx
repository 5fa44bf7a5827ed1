import { type ReactNode, useLayoutEffect, useRef } from 'react';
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
  onAnswer(yes: boolean): void;
  /** Takes the place of `y`, for an answer that has to be typed out. Two rows at most. */
  children?: ReactNode;
}

/** Tells whether a key arrived after this component had reached the screen. */
export function useIsAfterPaint(): (key: Key) => boolean {
  const terminal = useTerminal();
  const paintedAt = useRef(Number.POSITIVE_INFINITY);
  useLayoutEffect(() => {
    const painted = () => {
      paintedAt.current = performance.now();
    };
    terminal.once('painted', painted);
    return () => void terminal.off('painted', painted);
  }, [terminal]);
  return ({ at }) => at > paintedAt.current;
}

/** Only `y` says yes, and only a `y` that arrived after this was painted. */
export function Confirm({ title, corner, lines = [], summary, onAnswer, children }: ConfirmProps) {
  const { height } = useRoom();
  const isAfterPaint = useIsAfterPaint();
  useKeys([
    !children && {
      keys: ['y', 'Y'],
      label: t('确定', 'Yes'),
      hint: true,
      run: (key) => void (isAfterPaint(key) && onAnswer(true)),
    },
    {
      keys: children ? ['escape'] : ['n', 'N', 'escape', 'q'],
      label: t('取消', 'No'),
      hint: true,
      run: () => onAnswer(false),
    },
  ]);
  return (
    <Panel title={[{ text: title, tone: 'strong' }]} corner={corner ? [corner] : []}>
      <Scroller lines={lines} height={height - 5} />
      <Line
        pieces={[summary && { text: summary, tone: 'strong' }]}
        right={children ? [] : [{ text: t('确定吗？ y / n', 'Go ahead? y / n'), tone: 'warn' }]}
      />
      {children}
    </Panel>
  );
}
