// What both fronts share when they turn rows into a file.
import { extname } from 'node:path';
import { InputError } from '../../domain/errors.ts';
import { type Say, t } from '../../text/phrase.ts';
import type { CellContext, Column } from '../declare/columns.ts';
import { type DataFormat, encodeCsv, encodeJson, fieldsOf } from './formats.ts';

export type ExportFormat = DataFormat | 'xlsx';

const formatsByEnding: Record<string, ExportFormat> = {
  '.csv': 'csv',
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
  const named = (row: Row, { say, cellContext }: NonNullable<typeof labels>) =>
    fieldsOf(row, keys).map((value, index) => {
      const column = columns[index];
      return value !== null && column?.kind === 'choice' ? say(column.cell(row, cellContext).text) : value;
    });
  for await (const rows of pages) yield rows.map((row) => (labels ? named(row, labels) : fieldsOf(row, keys)));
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
  } else if (format === 'csv') {
    // Without the byte-order mark Excel garbles Chinese.
    if (job.toFile) yield '\ufeff';
    yield* encodeCsv(header, sheetPages(job));
  } else {
    const keys = columns.map(({ key }) => key);
    yield* encodeJson(format, job.pages, keys);
  }
}

export const exported = (rows: number, path: string) =>
  t(`已导出 ${rows} 条：${path}`, `Exported ${rows} rows: ${path}`);
