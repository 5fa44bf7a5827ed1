// Rows out: the flags that choose a format, and the writing.
import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../domain/errors.ts';
import { type CellContext, type Column, dataColumns, tableColumns } from '../operations/declare/columns.ts';
import { writeWholeFile } from '../operations/export/file.ts';
import { type DataFormat, encodeRows } from '../operations/export/formats.ts';
import { t } from '../text/phrase.ts';
import type { Context } from './context.ts';

export interface OutputFlags {
  format?: DataFormat | 'table';
  json?: boolean;
  fields?: string;
  output?: string;
}

export function addOutputFlags(command: Command, { io }: Context): Command {
  return command
    .addOption(
      new Option('--format <format>', io.say(t('输出格式', 'The output format'))).choices([
        'table',
        'json',
        'ndjson',
        'csv',
      ]),
    )
    .addOption(new Option('--json', io.say(t('即 --format json', 'Short for --format json'))).conflicts('format'))
    .option('--fields <a,b>', io.say(t('只输出这些字段', 'Only these fields')))
    .option('--output <file>', io.say(t('写入文件，格式随扩展名', 'Write a file; its ending picks the format')));
}

const formatsByEnding: Record<string, DataFormat> = { '.json': 'json', '.ndjson': 'ndjson', '.jsonl': 'ndjson' };

function chosenColumns<Row>(columns: readonly Column<Row>[], fields: string): Column<Row>[] {
  const known = dataColumns(columns);
  return fields.split(/[,，]/).map((name) => {
    const column = known.find(({ key }) => key.toLowerCase() === name.trim().toLowerCase());
    if (column) return column;
    const names = known.map(({ key }) => key).join(', ');
    throw new InputError(t(`没有字段 ${name}。可用：${names}`, `No field ${name}. There are: ${names}`));
  });
}

export interface RowSource<Row> {
  columns: readonly Column<Row>[];
  pages: AsyncIterable<readonly Row[]>;
  /** Called only for a table: data needs no names. */
  cellContext(): Promise<CellContext>;
}

async function* encode<Row extends object>(
  { io }: Context,
  flags: OutputFlags,
  source: RowSource<Row>,
): AsyncGenerator<string> {
  const toFile = flags.output !== undefined;
  const format = flags.json
    ? 'json'
    : (flags.format ?? (flags.output ? (formatsByEnding[extname(flags.output).toLowerCase()] ?? 'csv') : 'table'));
  const chosen = flags.fields === undefined ? undefined : chosenColumns(source.columns, flags.fields);
  if (format === 'table') {
    const { encodeTable } = await import('./table.ts');
    const room = (!toFile && !chosen && io.streams.stdout.columns) || Number.POSITIVE_INFINITY;
    const columns = chosen ?? tableColumns(source.columns);
    yield* encodeTable(io, source.pages, columns, await source.cellContext(), { room, colour: !toFile && io.colour });
    return;
  }
  // Without the byte-order mark Excel garbles Chinese.
  if (format === 'csv' && toFile) yield '\ufeff';
  yield* encodeRows(
    format,
    source.pages,
    (chosen ?? dataColumns(source.columns)).map(({ key }) => key),
  );
}

export async function writeRows<Row extends object>(
  context: Context,
  flags: OutputFlags,
  source: RowSource<Row>,
): Promise<void> {
  const pieces = encode(context, flags, source);
  if (flags.output !== undefined) return writeWholeFile(flags.output, pieces);
  for await (const piece of pieces) await context.io.write(piece);
}

export async function* onePage<Row>(rows: readonly Row[]): AsyncGenerator<readonly Row[]> {
  yield rows;
}
