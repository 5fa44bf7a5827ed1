// Any file that people save a list in, as rows under named columns.
import { InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import { delimitedSheet } from './delimited.ts';
import { jsonSheet } from './json.ts';
import { type Columns, columnsIn, type Headers, type Sheet, type SheetRow } from './sheet.ts';
import { decodeText, maxRows, tooManyRows } from './source.ts';

export interface Table<Name extends string> extends Sheet {
  /** Undefined when no row names the columns; `rows` is then every row. */
  header?: { columns: Columns<Name>; width: number };
  /** What stands above the header. */
  preamble: SheetRow[];
}

/** A header, a title and totals may come on top of the limit. */
const spareRows = 100;

const isBlank = ({ cells }: SheetRow) =>
  cells.every((cell) => !cell.trim()) ||
  (/^\s*#/.test(cells[0] ?? '') &&
    !/^\s*#\d*\s*$/.test(cells[0] ?? '') &&
    cells.slice(1).every((cell) => !cell.trim()));

async function sheetsOf(bytes: Buffer, isHeader: (row: SheetRow) => boolean): Promise<Sheet[]> {
  const start = bytes.toString('hex', 0, 4);
  if (start === '504b0304') return (await import('./xlsx.ts')).xlsxSheets(bytes);
  if (start === 'd0cf11e0') {
    throw new InputError(
      t(
        '这是旧的 xls 格式或加了密码；请另存为 xlsx 或 CSV',
        'This is the old xls format, or has a password; save it as xlsx or CSV',
      ),
    );
  }
  const text = decodeText(bytes);
  if (/^\s*(\{|\[\s*[\]{\d"])/.test(text)) return [jsonSheet(text)];
  const lines = text.split('\n');
  if (lines.filter((line) => /[^\s,;]/.test(line)).length > maxRows + spareRows) throw tooManyRows();
  return [delimitedSheet(text, isHeader) ?? { rows: lines.map((line, index) => ({ line: index + 1, cells: [line] })) }];
}

export async function readTable<Name extends string>(
  bytes: Buffer,
  headers: Headers<Name>,
  required: readonly NoInfer<Name>[],
): Promise<Table<Name>> {
  const isHeader = (row: SheetRow) => {
    const columns = columnsIn(row, headers);
    return required.every((name) => columns[name] !== undefined);
  };
  const tables = (await sheetsOf(bytes, isHeader)).map((sheet): Table<Name> => {
    if (
      sheet.rows.length > maxRows + spareRows &&
      sheet.rows.filter((row) => !isBlank(row)).length > maxRows + spareRows
    )
      throw tooManyRows();
    const at = sheet.rows.slice(0, 50).findIndex(isHeader);
    const headerRow = sheet.rows[at];
    const isRepeatedHeader = ({ cells }: SheetRow) =>
      cells.every((cell, index) => cell.trim() === (headerRow?.cells[index] ?? '').trim());
    return {
      ...sheet,
      preamble: sheet.rows.slice(0, Math.max(0, at)),
      rows: sheet.rows.slice(at + 1).filter((row) => !isBlank(row) && !isRepeatedHeader(row)),
      header: headerRow && { columns: columnsIn(headerRow, headers), width: headerRow.cells.length },
    };
  });
  const filled = tables.filter(({ rows }) => rows.length > 0);
  const named = filled.filter(({ header }) => header);
  const candidates = named.length > 0 ? named : filled;
  if (candidates.length > 1) {
    throw new InputError(t('有不止一个工作表带名单；请只留一个', 'More than one sheet holds a list; keep just one'));
  }
  return candidates[0] ?? tables[0] ?? { rows: [], preamble: [] };
}
