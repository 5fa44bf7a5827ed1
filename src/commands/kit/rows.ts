// Rows out, in whichever format was chosen.

import { describeUnreadable, type UnreadableRow } from '../../domain/unreadable.ts';
import { sortedRows } from '../../engine/declare/arranging.ts';
import { type CellContext, type Column, dataColumns, noNames, tableColumns } from '../../engine/declare/columns.ts';
import { encodeExport } from '../../engine/export/export.ts';
import type { Tally } from '../../engine/export/pages.ts';
import type { Context } from './context.ts';
import { exitCodes } from './exit.ts';
import { writeOutput } from './output.ts';
import { chosenFormat, chosenNames, chosenSorting, fileOf, type OutputFlags } from './output-flags.ts';

export interface RowSource<Row> {
  columns: readonly Column<Row>[];
  pages: AsyncIterable<readonly Row[]>;
  /** For cells that need the server's names or its time. Called only for a table, labels or sorting. */
  cellContext?(): Promise<CellContext>;
  /** Filled in as the pages are read. */
  tally?: Tally;
  /** The totals row, once a page has been read. Only a table shows it. */
  totals?(): Row | undefined;
}

const contextOf = async <Row>({ cellContext }: RowSource<Row>) => cellContext?.() ?? noNames(new Date());

async function* encode<Row extends object>(
  { io }: Context,
  flags: OutputFlags,
  source: RowSource<Row>,
): AsyncGenerator<string | Uint8Array> {
  const toFile = fileOf(flags) !== undefined;
  const format = chosenFormat(flags);
  const chosen =
    flags.fields === undefined ? undefined : chosenNames(dataColumns(source.columns), ({ key }) => key, flags.fields);
  if (format === 'table') {
    const { encodeTable } = await import('./table.ts');
    const room = (!toFile && !chosen && io.streams.stdout.columns) || Number.POSITIVE_INFINITY;
    const columns = chosen ?? tableColumns(source.columns);
    const options = { room, colour: !toFile && io.colour, totals: source.totals };
    yield* encodeTable(io, source.pages, columns, await contextOf(source), options);
    return;
  }
  yield* encodeExport({
    format,
    columns: (chosen ?? dataColumns(source.columns)).filter(({ kind }) => kind !== 'nested' || format.endsWith('json')),
    pages: source.pages,
    toFile,
    expectedRows: () => source.tally?.total,
    labels: flags.labels ? { say: io.say, cellContext: await contextOf(source) } : undefined,
  });
}

async function* inOrder<Row>({ io }: Context, source: RowSource<Row>, sort: string) {
  const sorting = chosenSorting(source.columns, sort);
  const all: (readonly Row[])[] = [];
  for await (const rows of source.pages) all.push(rows);
  yield sortedRows(all.flat(), sorting, await contextOf(source), io.say);
}

export function writeRows<Row extends object>(
  context: Context,
  flags: OutputFlags,
  source: RowSource<Row>,
): Promise<void> {
  const sorted = flags.sort === undefined ? source : { ...source, pages: inOrder(context, source, flags.sort) };
  return writeOutput(context, flags, encode(context, flags, sorted), source.tally);
}

/** Tells a script that these rows are not in what was printed. */
export function reportUnreadable(context: Context, rows: readonly UnreadableRow[]): void {
  if (rows.length === 0) return;
  context.io.note(describeUnreadable(rows));
  context.exitCode = exitCodes.workRemains;
}
