// Rows out: the flags that choose a format, and the writing.

import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { describeUnreadable, type UnreadableRow } from '../../domain/unreadable.ts';
import { type Sorting, sortedRows } from '../../engine/declare/arranging.ts';
import { type CellContext, type Column, dataColumns, tableColumns } from '../../engine/declare/columns.ts';
import { type ExportFormat, encodeExport, formatOfPath } from '../../engine/export/export.ts';
import { type Pieces, writeWholeFile } from '../../engine/export/file.ts';
import { Cancelled, type Tally, untilCancelled } from '../../engine/export/pages.ts';
import { en, t, zh } from '../../text/phrase.ts';
import type { Context } from './context.ts';
import { exitCodes } from './exit.ts';

export interface OutputFlags {
  format?: ExportFormat | 'table';
  json?: boolean;
  fields?: string | undefined;
  output?: string | undefined;
  labels?: boolean;
  sort?: string | undefined;
}

export function addOutputFlags(command: Command, { io }: Context): Command {
  return command
    .addOption(
      new Option('--format <format>', io.say(t('输出格式', 'The output format'))).choices([
        'table',
        'json',
        'ndjson',
        'csv',
        'tsv',
        'xlsx',
      ]),
    )
    .addOption(new Option('--json', io.say(t('即 --format json', 'Short for --format json'))).conflicts('format'))
    .option('--fields <a,b>', io.say(t('只输出这些字段', 'Only these fields')))
    .option('--labels', io.say(t('CSV 和 xlsx 用屏幕上的表头和名称', "In CSV and xlsx, the screen's titles and names")))
    .option(
      '--output <file>',
      io.say(t('写入文件，格式随扩展名；- 为标准输出', 'Write a file; its ending picks the format, and - is stdout')),
    );
}

export const addSortFlag = (command: Command, { io }: Context): Command =>
  command.option('--sort <field[:desc]>', io.say(t('按这个字段排序整个结果', 'Sort the whole result by this field')));

/** For rows that come all at once. `--all` is taken too, so that one habit fits every list. */
export const addRowFlags = (command: Command, context: Context): Command =>
  addOutputFlags(addSortFlag(command, context), context).option('--all', context.io.say(t('取全部', 'Every row')));

export function chosenSorting<Row>(columns: readonly Column<Row>[], typed: string): Sorting<Row> {
  const [, name = '', order = ''] = /^(.*?)(?:[:：](asc|desc))?$/is.exec(typed.trim()) ?? [];
  const sortable = columns.filter(({ kind }) => kind !== 'nested');
  const byLabel = sortable.find(({ label }) => [zh(label), en(label)].includes(name) && name);
  const [column = byLabel, another] =
    sortable.some(({ key }) => key.toLowerCase() === name.toLowerCase()) || !byLabel
      ? chosenNames(sortable, ({ key }) => key, name)
      : [];
  if (!column || another) throw new InputError(t('--sort 只能给一个字段', '--sort takes one field'));
  return { column, descending: order.toLowerCase() === 'desc' };
}

/** Undefined for stdout. */
export const fileOf = ({ output }: Pick<OutputFlags, 'output'>): string | undefined =>
  output === '-' ? undefined : output;

export function chosenFormat(
  { json, format, output }: OutputFlags,
  inFile: 'csv' | 'table' = 'csv',
): ExportFormat | 'table' {
  if (output?.trim() === '') throw new InputError(t('--output：不能为空', '--output: must not be empty'));
  const asked = json ? 'json' : format;
  if (output === '-') return asked ?? inFile;
  if (output === undefined) {
    if (asked === 'xlsx') throw new InputError(t('xlsx 需要 --output 文件', 'xlsx needs --output FILE'));
    return asked ?? 'table';
  }
  const named = formatOfPath(output);
  if (named === 'xlsx' && asked && asked !== named) {
    throw new InputError(t(`${output} 不能是 ${asked} 格式`, `${output} cannot hold the format ${asked}`));
  }
  return asked ?? named ?? inFile;
}

/** What `--fields` names, in its order; all if it is not given. */
export function chosenNames<T>(
  known: readonly T[],
  nameOf: (item: T) => string,
  fields: string | undefined,
): readonly T[] {
  return (
    fields?.split(/[,，]/).map((name) => {
      const item = known.find((each) => nameOf(each).toLowerCase() === name.trim().toLowerCase());
      if (item) return item;
      const names = known.map(nameOf).join(', ');
      throw new InputError(t(`没有字段 ${name}。可用：${names}`, `No field ${name}. There are: ${names}`));
    }) ?? known
  );
}

export interface RowSource<Row> {
  columns: readonly Column<Row>[];
  pages: AsyncIterable<readonly Row[]>;
  /** Called only for a table or for labels: data needs no names. */
  cellContext(): Promise<CellContext>;
  /** Filled in as the pages are read. */
  tally?: Tally;
  /** The totals row, once a page has been read. Only a table shows it. */
  totals?(): Row | undefined;
}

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
    yield* encodeTable(io, source.pages, columns, await source.cellContext(), options);
    return;
  }
  yield* encodeExport({
    format,
    columns: (chosen ?? dataColumns(source.columns)).filter(({ kind }) => kind !== 'nested' || format.endsWith('json')),
    pages: source.pages,
    toFile,
    expectedRows: () => source.tally?.total,
    labels: flags.labels ? { say: io.say, cellContext: await source.cellContext() } : undefined,
  });
}

const progressStepMs = 200;

/** Keeps a line of progress on a terminal's stderr. Returns the way to clear it. */
function showProgress({ io }: Context, tally: Tally | undefined): () => void {
  const { stderr } = io.streams;
  if (!tally || !stderr.isTTY) return () => {};
  const timer = setInterval(() => stderr.write(`\r${io.say(tally.progress)}\x1b[K`), progressStepMs);
  return () => {
    clearInterval(timer);
    stderr.write('\r\x1b[K');
  };
}

/** Writes a file whole. An interrupt leaves none, and sets the exit code. */
async function writeOutputFile(context: Context, path: string, pieces: Pieces, tally?: Tally): Promise<void> {
  const stop = new AbortController();
  const undo = [context.host.onInterrupt(() => stop.abort()), showProgress(context, tally)];
  try {
    await writeWholeFile(path, untilCancelled(pieces, stop.signal)).finally(() => undo.map((step) => step()));
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    context.io.note(error.text);
    context.exitCode = exitCodes.workRemains;
  }
}

export async function writeOutput(
  context: Context,
  flags: Pick<OutputFlags, 'output'>,
  pieces: Pieces,
  tally?: Tally,
): Promise<void> {
  const output = fileOf(flags);
  if (output !== undefined) return writeOutputFile(context, output, pieces, tally);
  for await (const piece of pieces) await context.io.write(piece);
}

async function* inOrder<Row>({ io }: Context, { pages, columns, cellContext }: RowSource<Row>, sort: string) {
  const sorting = chosenSorting(columns, sort);
  const all: (readonly Row[])[] = [];
  for await (const rows of pages) all.push(rows);
  yield sortedRows(all.flat(), sorting, await cellContext(), io.say);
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
