import { clean } from './clean.ts';
import type { Say } from './phrase.ts';
import type { Span } from './tone.ts';
import { fit, widthOf } from './width.ts';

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
