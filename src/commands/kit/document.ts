// A report that is read as a whole: plain text for people and mail, or one JSON object.

import type { CellContext, Column } from '../../engine/declare/columns.ts';
import { onePage } from '../../engine/export/formats.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { fit, widthOf } from '../../text/width.ts';
import type { Io } from './io.ts';
import { printJson } from './json.ts';
import { encodeTable } from './table.ts';

export const printDocument = (io: Io, value: unknown): Promise<void> => printJson(io, value, 2);

/** Labels at the left, values at the right. */
export async function printPairs(io: Io, pairs: readonly (readonly [Phrase, Phrase])[]): Promise<void> {
  const widest = (side: 0 | 1) => Math.max(...pairs.map((pair) => widthOf(io.say(pair[side]))));
  for (const [label, value] of pairs) {
    await io.print(`${fit(io.say(label), widest(0))}  ${fit(io.say(value), widest(1), 'right')}`);
  }
}

export async function printHeading(io: Io, title: Phrase): Promise<void> {
  await io.print(`\n== ${io.say(title)} ==`);
}

/** A titled table that drops no column. */
export async function printSection<Row>(
  io: Io,
  title: Phrase,
  columns: readonly Column<Row>[],
  rows: readonly Row[],
  cellContext: CellContext,
): Promise<void> {
  await printHeading(io, title);
  if (rows.length === 0) return io.print(t('无', 'none'));
  const options = { room: Number.POSITIVE_INFINITY, colour: io.colour };
  for await (const line of encodeTable(io, onePage(rows), columns, cellContext, options)) await io.write(line);
}
