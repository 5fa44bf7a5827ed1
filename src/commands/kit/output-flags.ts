// The flags that choose a format, fields, an order and a file.
import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';
import type { Sorting } from '../../engine/declare/arranging.ts';
import type { Column } from '../../engine/declare/columns.ts';
import { type ExportFormat, formatOfPath } from '../../engine/export/export.ts';
import { en, t, zh } from '../../text/phrase.ts';
import type { Context } from './context.ts';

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
      io.say(
        t(
          '写入文件，不指定页码则写全部；格式随扩展名，- 为标准输出',
          'Write a file, with every row unless a page is named; its ending picks the format, and - is stdout',
        ),
      ),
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
  const byLabel = sortable.find(({ label }) => name !== '' && [zh(label), en(label)].includes(name));
  const [column, another] = chosenNames(sortable, ({ key }) => key, byLabel?.key ?? name);
  if (!column || another) throw new InputError(t('--sort 只能给一个字段', '--sort takes one field'));
  return { column, descending: order.toLowerCase() === 'desc' };
}

/** Undefined for stdout. */
export const fileOf = ({ output }: Pick<OutputFlags, 'output'>): string | undefined =>
  output === '-' ? undefined : output;

/** For what must be a file: a backup is checked there, and the record notes where a transfer list is. */
export function requiredFile(output: string): string {
  if (output.trim() && output !== '-') return output;
  throw new InputError(
    t('--output 需要文件名，不能写到标准输出', '--output needs the name of a file; this cannot go to stdout'),
  );
}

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

/** For what is not a list: a file whose ending names no format gets the page that a person would read. */
export const pageFormat = (flags: OutputFlags) => chosenFormat(flags, 'table');
