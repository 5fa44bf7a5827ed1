// Any file that people save a list in, as rows under named columns.
import { InputError } from '../../domain/errors.ts';
import { type Text, t } from '../../text/phrase.ts';
import type { ColumnUse } from '../write/plan.ts';
import { delimitedSheet } from './delimited.ts';
import { bestColumns, type Chosen, type Columns, cannotTell, type Headers } from './headers.ts';
import { jsonSheet } from './json.ts';
import { atLine, type Problems, type Sheet, type SheetRow } from './sheet.ts';
import { isArchive, maxRows, tooManyRows } from './source.ts';
import { decodeText } from './text.ts';

export interface Layout<Name extends string> {
  headers: Headers<Name>;
  required: readonly NoInfer<Name>[];
  chosen: Chosen<NoInfer<Name>>;
  /** Where several columns suit one of these, none is taken. For any other name that is an error. */
  dispensable?: readonly NoInfer<Name>[];
}

export interface Table<Name extends string> extends Sheet {
  /** Undefined when no row names the columns; `rows` is then every row. */
  header?: SheetRow;
  columns: Columns<Name>;
  /** What stands above the header. */
  preamble: SheetRow[];
}

/** A header, a title and totals may come on top of the limit. */
const spareRows = 100;
const longestPreamble = 50;

/** A spreadsheet's errors begin with `#` too: `#N/A`, `#REF!`, `#名称?`, and a column that is too narrow. */
const isComment = (cell: string) =>
  /^#/.test(cell) && !/^#(\d*|N\/?[AVD]|\S+[!?！？]|GETTING_DATA|#{2,19})$/i.test(cell);

const isBlank = ({ cells, faults }: SheetRow) => !faults && cells.every((cell) => !cell.trim());

const isCommentedOut = ({ cells, faults }: SheetRow) =>
  !faults && cells.every((cell, index) => !cell.trim() || (index === 0 && isComment(cell.trim())));

const otherFormats: Record<string, Text> = {
  '25504446': t('这是 PDF；请导出为 xlsx 或 CSV', 'This is a PDF; export it as xlsx or CSV'),
  '52617221': isArchive,
  '377abcaf': isArchive,
};

const fromWorkbook = async (source: Buffer | string) => (await import('./workbook.ts')).workbookSheets(source);

async function sheetsOf(bytes: Buffer, isHeader: (row: SheetRow) => boolean, isUnescaped: boolean): Promise<Sheet[]> {
  const start = bytes.toString('hex', 0, 4);
  if (start === '504b0304' || start === 'd0cf11e0') return fromWorkbook(bytes);
  if (otherFormats[start]) throw new InputError(otherFormats[start]);
  // Joined files have byte-order marks in the middle.
  const decoded = decodeText(bytes, { hasMemos: isUnescaped }).replaceAll('\ufeff', '');
  if (/^\s*<[a-z?!]/i.test(decoded) && /<(ss:)?table[\s>]/i.test(decoded)) return fromWorkbook(decoded.trimStart());
  const text =
    isUnescaped && decoded.includes('\n')
      ? decoded
      : decoded.replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
  if (/^\s*(\{|\[\s*[[\]{\d"])/.test(text)) return [jsonSheet(text)];
  const lines = text.split('\n');
  if (lines.length > maxRows + spareRows && lines.filter((line) => /[^\s,;]/.test(line)).length > maxRows + spareRows)
    throw tooManyRows();
  const sheet = delimitedSheet(text, isHeader, isUnescaped);
  return [sheet ?? { rows: lines.map((line, index) => ({ line: index + 1, cells: [line] })) }];
}

export function columnsUnder<Name extends string>(header: SheetRow, { headers, chosen, dispensable }: Layout<Name>) {
  const columns: Columns<Name> = {};
  for (const [name, found] of bestColumns(header, headers, chosen)) {
    if (found.length === 1) columns[name] = found[0];
    else if (found.length > 1 && !dispensable?.includes(name)) throw cannotTell(header, name, found);
    else if (chosen[name]) {
      const titles = header.cells.join(', ');
      const cause = t(
        `没有 ${chosen[name]} 这一列；有：${titles}`,
        `No column is headed ${chosen[name]}; there are: ${titles}`,
      );
      throw new InputError(atLine(header.line, cause));
    }
  }
  return columns;
}

export function isHeaderOf<Name extends string>({ headers, chosen, required }: Layout<Name>, row: SheetRow): boolean {
  const found = bestColumns(row, headers, chosen);
  return required.every((name) => found.get(name)?.length);
}

/** Finds the sheet and its header, and leaves the rows below that as they are. `isUnescaped`: see `splitUnescaped`. */
export async function findTable(
  bytes: Buffer,
  isHeader: (row: SheetRow) => boolean,
  { isUnescaped = false } = {},
): Promise<Table<never>> {
  const tables = (await sheetsOf(bytes, isHeader, isUnescaped)).map((sheet): Table<never> => {
    const at = sheet.rows.slice(0, longestPreamble).findIndex(isHeader);
    const rows = sheet.rows.slice(at + 1).filter((row) => !isBlank(row) && (isUnescaped || !isCommentedOut(row)));
    if (rows.length > maxRows + spareRows) throw tooManyRows();
    return { ...sheet, preamble: sheet.rows.slice(0, Math.max(0, at)), rows, header: sheet.rows[at], columns: {} };
  });
  const filled = tables.filter(({ rows }) => rows.length > 0);
  const named = filled.filter(({ header }) => header);
  const candidates = named.length > 0 ? named : filled;
  if (candidates.length > 1) {
    throw new InputError(t('有不止一个工作表带名单；请只留一个', 'More than one sheet holds a list; keep just one'));
  }
  return candidates[0] ?? tables[0] ?? { rows: [], preamble: [], columns: {} };
}

export async function readTable<Name extends string>(bytes: Buffer, layout: Layout<Name>): Promise<Table<Name>> {
  const table = await findTable(bytes, (row) => isHeaderOf(layout, row));
  const { header } = table;
  if (!header) return table;
  const isRepeatedHeader = ({ cells, faults }: SheetRow) =>
    !faults && cells.every((cell, index) => cell.trim() === (header.cells[index] ?? '').trim());
  return { ...table, rows: table.rows.filter((row) => !isRepeatedHeader(row)), columns: columnsUnder(header, layout) };
}

/** `what` says which columns are needed, and `example` how to name them. */
export function noHeader({ rows }: Table<string>, what: Text, example: string): InputError {
  const lines = rows.slice(0, longestPreamble).map(({ cells }) => cells.filter((cell) => cell.trim()).join(', '));
  // A title has fewer parts than the header, and a row of data has figures.
  const wordsIn = (text: string) =>
    text
      .slice(0, 2000)
      .split(/[,;\t，]/)
      .filter((part) => /^\D+$/.test(part.trim())).length;
  const [seen = ''] = lines.sort((a, b) => wordsIn(b) - wordsIn(a));
  const found = seen.slice(0, 200).trim();
  return new InputError(
    t(
      `找不到表头：需要${what.zh}。文件里是：${found || '（空）'}。列名不同请用 --columns ${example}`,
      `No header row found: it needs ${what.en}. The file has: ${found || '(nothing)'}. For other headers, use --columns ${example}`,
    ),
  );
}

/** Nothing may be acted on that a person who opens the file does not see, or sees as something else. */
export function checkVisible(
  table: Sheet & { header?: SheetRow },
  read: readonly (number | undefined)[],
  problems: Problems,
): void {
  for (const column of read) {
    if (column === undefined || !table.hiddenColumns?.has(column)) continue;
    const title = table.header?.cells[column] ?? '';
    const cause = t(`${title} 这一列是隐藏的；请取消隐藏`, `The column ${title} is hidden; unhide it`);
    problems.add(table.header?.line ?? 1, cause);
  }
  const hidden = t(
    '这一行被隐藏或筛掉了；请取消隐藏，或把要处理的行复制到新表',
    'This row is hidden or filtered out; unhide it, or copy the rows that are meant to a new sheet',
  );
  const struck = t(
    '这一行有删除线；请删掉这一行，或去掉删除线',
    'This row is struck through; delete the row, or take the line off it',
  );
  for (const row of table.rows) if (row.hidden || row.struck) problems.add(row.line, row.hidden ? hidden : struck);
}

/** A cell's text; it throws where that is not what the sheet shows. */
export function cellAt({ cells, faults }: SheetRow, column: number | undefined): string {
  const fault = faults?.get(column ?? -1);
  if (fault) throw new InputError(fault);
  return cells[column ?? -1] ?? '';
}

/** `read` pairs a column with what it was read as. */
export function columnUse(
  { header }: Pick<Table<string>, 'header'>,
  read: readonly (readonly [string, number | undefined])[],
): ColumnUse | undefined {
  if (!header) return undefined;
  const titles = header.cells.map((cell) => cell.trim());
  const used = read
    .flatMap(([as, index]) => (index === undefined ? [] : [{ as, index }]))
    .sort((a, b) => a.index - b.index);
  return {
    read: used.map(({ as, index }) => ({ header: titles[index] ?? '', as })),
    ignored: titles.filter((title, index) => title && !used.some((each) => each.index === index)),
  };
}
