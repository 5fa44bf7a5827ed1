import chalk from 'chalk';
import { Text } from 'ink';
import { clean, cleanLines } from '../text/clean.ts';
import type { Phrase, Say } from '../text/phrase.ts';
import { paint, type Span, type Tone } from '../text/tone.ts';
import { showable, truncate, widthOf, wrap } from '../text/width.ts';
import { useRoom, useSay } from './context.tsx';

/** `link` makes an OSC 8 link. */
export type Piece = Phrase | (Span & { link?: string }) | false | null | undefined;

function spansOf(pieces: readonly Piece[]) {
  // Every row of a frame comes through here, and flatMap is several times slower.
  const spans: (Span & { link?: string })[] = [];
  for (const piece of pieces)
    if (piece) spans.push(typeof piece === 'object' && 'text' in piece ? piece : { text: piece });
  return spans;
}

export const widthOfPieces = (pieces: readonly Piece[], say: Say): number =>
  spansOf(pieces).reduce((sum, { text }) => sum + widthOf(clean(say(text))), 0);

/** Cleans, cuts to `width` and colours. Every piece of remote text passes through here on its way to the screen. */
function styled(pieces: readonly Piece[], say: Say, width: number): { text: string; width: number } {
  let text = '';
  let used = 0;
  for (const span of spansOf(pieces)) {
    const kept = truncate(clean(say(span.text)), width - used);
    const painted = paint(chalk, kept, span.tone);
    text += span.link ? `\x1b]8;;${span.link.replace(/[^!-~]/g, '')}\x07${painted}\x1b]8;;\x07` : painted;
    used += widthOf(kept);
  }
  return { text, width: used };
}

export interface LineProps {
  pieces?: readonly Piece[];
  /** At the right edge. The left side gives way to it. */
  right?: readonly Piece[];
  /** For the whole line, padding included. */
  tone?: Tone | undefined;
}

function rowOf({ pieces = [], right = [], tone }: LineProps, say: Say, width: number): string {
  const end = styled(right, say, width);
  const start = styled(pieces, say, width - end.width);
  const gap = end.width > 0 || tone ? ' '.repeat(width - start.width - end.width) : '';
  return paint(chalk, start.text + gap + end.text, tone) || ' ';
}

/** Exactly one row of the screen. */
export function Line(props: LineProps) {
  return <Text>{rowOf(props, useSay(), useRoom().width)}</Text>;
}

/** Rows that change together, which is quicker than a Line for each. */
export function Lines({ lines }: { lines: readonly LineProps[] }) {
  const say = useSay();
  const { width } = useRoom();
  return <Text>{lines.map((line) => rowOf(line, say, width)).join('\n')}</Text>;
}

/** Text broken into lines that fit. */
export const wrapped = ({ text, tone }: Span, say: Say, width: number): Piece[][] =>
  wrap(cleanLines(say(text)), width).map((line) => [{ text: line, tone }]);

export function Paragraph({ maxLines = 4, ...span }: Span & { maxLines?: number }) {
  const say = useSay();
  const { width } = useRoom();
  const lines = wrapped({ ...span, text: showable(say(span.text), width * maxLines) }, say, width).slice(0, maxLines);
  return lines.map((pieces, index) => <Line key={index} pieces={pieces} />);
}

/** Sets groups of pieces side by side, starting a new line when one does not fit. */
export function flowed(groups: readonly (readonly Piece[])[], say: Say, width: number, gap = '   '): Piece[][] {
  const lines: Piece[][] = [];
  let used = 0;
  for (const group of groups) {
    const line = lines.at(-1);
    const size = widthOfPieces(group, say);
    if (line && used + gap.length + size <= width) {
      line.push(gap, ...group);
      used += gap.length + size;
    } else if (size <= width) {
      lines.push([...group]);
      used = size;
    } else {
      const parts = spansOf(group).map(({ text }) => say(text));
      for (const part of wrapped({ text: parts.join('') }, say, width)) lines.push(part);
      used = widthOfPieces(lines.at(-1) ?? [], say);
    }
  }
  return lines;
}

/** The same for single spans, set closer together. */
export const flowedSpans = (spans: readonly Span[], say: Say, width: number): Piece[][] =>
  flowed(
    spans.map((span) => [span]),
    say,
    width,
    '  ',
  );
