// What both fronts share when they turn rows into a file.
import { extname } from 'node:path';
import { InputError } from '../../domain/errors.ts';
import { type Say, t } from '../../text/phrase.ts';
import { type CellContext, type Column, dataColumns } from '../declare/columns.ts';
import type { Document } from '../declare/document.ts';
import { type DataFormat, encodeCsv, encodeJson, fieldsOf, onePage, WholeDay } from './formats.ts';

export type ExportFormat = DataFormat | 'xlsx';

const formatsByEnding: Record<string, ExportFormat> = {
  '.csv': 'csv',
  '.tsv': 'tsv',
  '.xlsx': 'xlsx',
  '.json': 'json',
  '.ndjson': 'ndjson',
  '.jsonl': 'ndjson',
};

/** The format that a file's ending names, if it names one. */
export function formatOfPath(path: string): ExportFormat | undefined {
  const ending = extname(path).toLowerCase();
  if (!['.xls', '.ods', '.et'].includes(ending)) return formatsByEnding[ending];
  throw new InputError(t(`不能写 ${ending} 文件，请用 .xlsx`, `Cannot write ${ending} files; use .xlsx`));
}

export interface Export<Row> {
  format: ExportFormat;
  columns: readonly Column<Row>[];
  pages: AsyncIterable<readonly Row[]>;
  toFile: boolean;
  /** The list's total, once a page has been read. It lets a list that is too long be refused at once. */
  expectedRows?: (() => number | undefined) | undefined;
  /** In CSV and xlsx, the screen's titles and names take the place of field names and codes. */
  labels?: { say: Say; cellContext: CellContext } | undefined;
}

async function* sheetPages<Row extends object>({ columns, pages, labels }: Export<Row>): AsyncGenerator<unknown[][]> {
  const keys = columns.map(({ key }) => key);
  const cellsOf = (row: Row) =>
    fieldsOf(row, keys).map((value, index) => {
      const column = columns[index] as Column<Row>;
      if (column.isDay && typeof value === 'string') return new WholeDay(value);
      return labels && value !== null && column.kind === 'choice'
        ? labels.say(column.cell(row, labels.cellContext).text)
        : value;
    });
  for await (const rows of pages) yield rows.map(cellsOf);
}

export async function* encodeExport<Row extends object>(job: Export<Row>): AsyncGenerator<string | Uint8Array> {
  const { format, columns, labels } = job;
  const header = columns.map(({ key, label }) => labels?.say(label) ?? key);
  if (format === 'xlsx') {
    const { checkSheetLength, encodeXlsx } = await import('./xlsx.ts');
    for await (const bytes of encodeXlsx([{ header, pages: sheetPages(job) }])) {
      checkSheetLength(job.expectedRows?.() ?? 0);
      yield bytes;
    }
  } else if (format === 'csv' || format === 'tsv') {
    // Without the byte-order mark Excel garbles Chinese.
    if (job.toFile) yield '\ufeff';
    yield* encodeCsv(header, sheetPages(job), format === 'tsv' ? '\t' : ',');
  } else {
    const keys = columns.map(({ key }) => key);
    yield* encodeJson(format, job.pages, keys);
  }
}

/** A sheet for each part, in the screen's words, after one that holds the heading. */
export async function* encodeWorkbook(
  { heading, parts, footing }: Document,
  say: Say,
  context: CellContext,
): AsyncGenerator<Uint8Array> {
  const { encodeXlsx } = await import('./xlsx.ts');
  const [title = '', ...lines] = [...heading, ...(footing ? [footing] : [])].map(say);
  const sheets = parts.map(({ title, columns: all, rows }) => {
    const columns = dataColumns(all);
    const keys = columns.map(({ key }) => key);
    const valuesOf = (row: object) =>
      fieldsOf(row, keys).map((value, at) => {
        const column = columns[at] as Column<object>;
        return value !== null && ['choice', 'text'].includes(column.kind) ? say(column.cell(row, context).text) : value;
      });
    const values = rows?.map(valuesOf) ?? [[say(t('未能读取', 'It could not be read'))]];
    return { name: say(title), header: columns.map(({ label }) => say(label)), pages: onePage(values) };
  });
  yield* encodeXlsx([
    { name: say(t('概要', 'Summary')), header: [title], pages: onePage(lines.map((line) => [line])) },
    ...sheets,
  ]);
}

export const exported = (rows: number, path: string) =>
  t(`已导出 ${rows} 条：${path}`, `Exported ${rows} rows: ${path}`);
