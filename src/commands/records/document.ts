// A report that is read as a whole: plain text for people and mail, or one JSON object.
import type { Command } from 'commander';
import { stringifyJson } from '../../domain/json.ts';
import type { CellContext, Column } from '../../operations/declare/columns.ts';
import { fixedOptionsOnly } from '../../operations/declare/options.ts';
import { cleanJson } from '../../text/clean.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { fit, widthOf } from '../../text/width.ts';
import type { Context } from '../context.ts';
import type { Io } from '../io.ts';
import { onePage } from '../rows.ts';
import { encodeTable } from '../table.ts';

/** For cells that need none of the server's names. */
export const noNames = (now: Date): CellContext => ({ now, optionsOf: fixedOptionsOnly, compact: false });

export const addJsonFlag = (command: Command, { io }: Context): Command =>
  command.option('--json', io.say(t('输出一个 JSON 对象', 'Print one JSON object')));

export const printJson = (io: Io, value: unknown): Promise<void> => io.write(`${cleanJson(stringifyJson(value, 2))}\n`);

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
