import { clean } from './clean.ts';
import type { Say } from './phrase.ts';
import type { Span } from './tone.ts';
import { type Align, fit, widthOf } from './width.ts';

export interface TableColumn {
  /** Of the title or the widest cell. */
  width: number;
  align: Align;
  /** The lowest is dropped first; 0 is shown only when all the others are. */
  rank: number;
  /** Free text may be cut; an id or an amount is shown whole or not at all. */
  cuttable: boolean;
}

export const columnGap = 2;
const narrowestText = 12;

/** The width of each column within `room`; 0 for one that is dropped. */
export function layoutColumns(columns: readonly TableColumn[], room: number): number[] {
  const widths = columns.map(({ width, cuttable }) => (cuttable ? Math.min(width, narrowestText) : width));
  const spare = () => room + columnGap - widths.reduce((sum, width) => sum + (width && width + columnGap), 0);
  const byRank = columns
    .map((column, index) => ({ ...column, index }))
    .sort((a, b) => a.rank - b.rank || b.index - a.index);
  for (const { index } of byRank.slice(0, -1)) if (spare() < 0) widths[index] = 0;
  for (const { index, width } of byRank.reverse()) {
    const given = widths[index];
    if (given) widths[index] = Math.min(width, given + spare());
  }
  // A wide column that had to go may leave room for narrower ones that went before it.
  for (const { index, width, rank } of byRank) {
    if (rank > 0 && !widths[index] && spare() >= width + columnGap) widths[index] = width;
  }
  return widths;
}

/** Pads the cells of a small table so that they line up: the first column to the left, the rest to the right. */
export function aligned(rows: readonly (readonly Span[])[], say: Say): (Span & { text: string })[][] {
  const texts = rows.map((row) => row.map(({ text }) => clean(say(text))));
  const widthAt = (column: number) => Math.max(...texts.map((row) => widthOf(row[column] ?? '')));
  return texts.map((row, line) =>
    row.map((text, column) => ({
      text: column === 0 ? fit(text, widthAt(0)) : fit(text, widthAt(column) + 3, 'right'),
      tone: rows[line]?.[column]?.tone,
    })),
  );
}
