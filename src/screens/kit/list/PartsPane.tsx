import type { ReactNode } from 'react';
import type { Phrase } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { useRoom, useSay } from '../../../ui/context.tsx';
import { flowedSpans, type LineProps, Lines } from '../../../ui/Line.tsx';
import { clamp } from '../../../ui/movement.ts';
import { Ruled } from '../../../ui/Panel.tsx';

const leastWidthBeside = 104;
const leastHeightUnder = 18;

/** A list's pane: beside the table where there is room, else under it, and nowhere in a table that is short too. */
export function usePane<Row>(content: (row: Row) => ReactNode, shareUnder = 0.4) {
  const { width, height } = useRoom();
  const isBeside = width >= leastWidthBeside;
  const render = (row: Row | undefined) => <Ruled edge={isBeside ? 'left' : 'top'}>{row && content(row)}</Ruled>;
  if (isBeside) return { width: clamp(Math.round(width * 0.38), 44, 64), render };
  return height >= leastHeightUnder ? { height: clamp(Math.round(height * shareUnder), 8, 20), render } : undefined;
}

/** Each line is sent again when the cursor moves, so the last ones stop here, unless that leaves too few of them. */
const usualLines = 20;
const fewestLast = 4;

type Parts = readonly (readonly Span[])[];

interface PartsPaneProps {
  /** If these do not all fit, the last line says `overflow`. */
  deciding: Parts;
  overflow: Phrase;
  background?: Parts;
  last?: readonly LineProps[];
}

/** Fills its room. Each part begins a line, and breaks between its spans. */
export function PartsPane({ deciding, overflow, background = [], last = [] }: PartsPaneProps) {
  const say = useSay();
  const { width, height } = useRoom();
  const linesOf = (parts: Parts) =>
    parts.flatMap((part) => flowedSpans(part, say, width)).map((pieces): LineProps => ({ pieces }));
  const first = linesOf(deciding);
  const facts = [...first, ...linesOf(background)];
  const lines = [...facts, ...last.slice(0, Math.max(fewestLast, usualLines - facts.length))].slice(0, height);
  if (first.length > height) lines[height - 1] = { pieces: [{ text: overflow, tone: 'bad' }] };
  return <Lines lines={lines} />;
}
