// What spreadsheets save: xlsx, the old binary xls, and the web pages and XML that are handed out under that name.
import { type CellObject, read, SSF, utils, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { Unzip, UnzipInflate, unzipSync, zipSync } from 'fflate';
import { ExpectedError, explain, InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { labelled, type Phrase, t } from '../../text/phrase.ts';
import type { Sheet, SheetRow } from './sheet.ts';
import { isArchive, maxListMegabytes, tooLarge } from './source.ts';

/** The two are added by our patch of SheetJS. */
type Cell = CellObject & { struck?: number; markup?: string };

const stepBytes = 4096;
const maxCells = 10_000_000;

/** Unpacks a little at a time and counts, since the sizes that a zip declares may be false. */
function partNames(bytes: Buffer): string[] {
  const names: string[] = [];
  let size = 0;
  const unzip = new Unzip((file) => {
    names.push(file.name);
    file.ondata = (_error, data) => {
      size += data?.length ?? 0;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += stepBytes) {
    unzip.push(bytes.subarray(start, start + stepBytes), start + stepBytes >= bytes.length);
    if (size > maxListMegabytes * 2 ** 20) throw tooLarge(maxListMegabytes, true);
  }
  return names;
}

const partList = '[Content_Types].xml';

/** Some programs leave out the list of a workbook's parts, which SheetJS insists on. */
function withPartList(bytes: Buffer, names: readonly string[]): Uint8Array {
  if (names.includes(partList)) return bytes;
  const entries = ['sharedStrings', 'styles']
    .filter((part) => names.includes(`xl/${part}.xml`))
    .map(
      (part) =>
        `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${part}+xml"/>`,
    );
  const list = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${entries.join('')}</Types>`;
  return zipSync({ ...unzipSync(bytes), [partList]: Buffer.from(list) }, { level: 0 });
}

/** A spreadsheet keeps 15 digits, and its sums are out in the last of them. Past those, an id has lost digits. */
const numberText = (value: number): string =>
  Math.abs(value) >= 1e15
    ? value.toExponential()
    : Money.of(Number(value.toPrecision(15)).toFixed(Math.abs(value) < 1e8 ? 6 : 2)).text;

const isDate = ({ t: type, z: format }: CellObject) =>
  type === 'n' && format !== undefined && SSF.is_date(String(format));

function textOf(cell: CellObject, date1904: boolean | undefined): string {
  if (cell.t === 'e') return cell.w ?? '#VALUE!';
  if (typeof cell.v !== 'number' || cell.t === 'z') return cell.t === 'z' ? '' : String(cell.v ?? '');
  return isDate(cell) ? SSF.format('yyyy-mm-dd hh:mm:ss', cell.v, { date1904 }) : numberText(cell.v);
}

function faultOf(cell: CellObject, text: string): Phrase | undefined {
  if (cell.t === 'e') return t(`单元格是错误值 ${text}；请改正`, `The cell holds the error ${text}; mend it`);
  if (cell.f !== undefined && (cell.t === 'z' || cell.v === undefined || Number.isNaN(cell.v))) {
    return t(
      '公式没有算出的值；请用表格软件打开后再保存',
      'The formula has no value; open the file in a spreadsheet and save it',
    );
  }
  const { w: shown, z: format = 'General' } = cell;
  if (cell.t !== 'n' || shown === undefined || isDate(cell) || /^(General|@)$/i.test(String(format))) return undefined;
  if (Number(shown.replace(/[^\d.]/g, '')) === Math.abs(Number(text))) return undefined;
  return t(
    `单元格显示为“${shown.trim()}”，实际是 ${text}；请改为常规格式`,
    `The cell shows "${shown.trim()}" but holds ${text}; give it the General format`,
  );
}

/** Tells whether a cell of a web page has a style, in its own markup, its row's or a class. */
function styleFinder(page: string, style: RegExp): (cell: Cell) => boolean {
  const rules = page.slice(0, Math.max(0, page.search(/<table/i))).split('}');
  const classes = new Set(rules.flatMap((rule) => (style.test(rule) && rule.match(/(?<=\.)[a-z][\w-]*/gi)) || []));
  const hasClass = (tag: string) =>
    /class=["']?([\w -]+)/i
      .exec(tag)?.[1]
      ?.split(' ')
      .some((name) => classes.has(name));
  return ({ markup }) => markup?.match(/<[^<>]*>/g)?.some((tag) => style.test(tag) || hasClass(tag)) ?? false;
}

/** Only the rows and columns that hold something, so that a stray cell far away costs nothing. */
function sheetOf(source: WorkSheet, book: WorkBook, page: string): Sheet {
  const isCrossedOut = styleFinder(page, /line-through|^<(s|strike|del)[\s>]/i);
  const isUnseen = styleFinder(page, /display\s*:\s*none|^<tr[^>]*\shidden[\s=>]/i);
  const filled = Object.keys(source).flatMap((address) => {
    if (address.startsWith('!')) return [];
    const cell: Cell = source[address];
    const text = textOf(cell, book.Workbook?.WBProps?.date1904);
    const fault = faultOf(cell, text);
    const { r, c } = utils.decode_cell(address);
    return text || fault ? [{ r, c, text, fault, cell }] : [];
  });
  const used = (axis: 'r' | 'c') => [...new Set(filled.map((cell) => cell[axis]))].sort((a, b) => a - b);
  const [lines, columns] = [used('r'), used('c')];
  if (lines.length * columns.length > maxCells)
    throw new InputError(t('行数乘列数超过 10,000,000 的上限', 'Rows times columns is over the limit of 10,000,000'));

  const places = new Map(columns.map((column, index) => [column, index]));
  const rows = new Map(
    lines.map((r): [number, SheetRow] => {
      const { hidden, hpt: height = 1 } = source['!rows']?.[r] ?? {};
      return [r, { line: r + 1, cells: columns.map(() => ''), hidden: hidden || height < 1 }];
    }),
  );
  for (const { r, c, text, fault, cell } of filled) {
    const [row, place] = [rows.get(r) as SheetRow, places.get(c) as number];
    row.cells[place] = text;
    if (cell.struck || /<strike(?! val="(0|false)")/.test(cell.r ?? '') || isCrossedOut(cell)) row.struck = true;
    if (isUnseen(cell)) row.hidden = true;
    if (fault) row.faults = (row.faults ?? new Map()).set(place, fault);
  }
  const isHidden = (column: number) => {
    const { hidden, width = 1 } = source['!cols']?.[column] ?? {};
    return hidden || width === 0;
  };
  const hiddenColumns = new Set(columns.flatMap((column, index) => (isHidden(column) ? [index] : [])));
  return { typed: !page, rows: [...rows.values()], hiddenColumns };
}

function unzipped(bytes: Buffer): Uint8Array {
  // SheetJS reads other zipped formats too, but not always what they hide.
  if (!/xl\/workbook\d*\.xml/i.test(bytes.toString('latin1'))) throw new InputError(isArchive);
  return withPartList(bytes, partNames(bytes));
}

/** A bank's page may have its title, its header and its lines in tables of their own. SheetJS leaves `&#…;` as it is. */
const asOneTable = (page: string) =>
  `<table>${page.replace(/<\/?table[^<>]*>/gi, '')}</table>`.replace(/&#(x[\da-f]{1,5}|\d{1,6});/gi, (_, code) => {
    const character = String.fromCodePoint(Number(`0${code}`));
    return { '<': '&lt;', '>': '&gt;', '&': '&amp;' }[character] ?? character;
  });

/** The sheets that a person sees. Markup is given as text. */
export function workbookSheets(source: Buffer | string): Sheet[] {
  try {
    const options = { cellStyles: true, cellNF: true, cellHTML: false, sheetStubs: true, raw: true };
    const page =
      typeof source === 'string' && !/<(ss:)?Worksheet\s/.test(source.split(/<table/i, 1)[0] ?? '') ? source : '';
    const book =
      typeof source === 'string'
        ? read(page ? asOneTable(page) : source, { ...options, type: 'string' })
        : read(source.toString('latin1', 0, 2) === 'PK' ? unzipped(source) : source, options);
    return book.SheetNames.flatMap((name, index) => {
      const sheet = book.Sheets[name];
      if (book.Workbook?.Sheets?.[index]?.Hidden || sheet?.['!type'] === 'chart') return [];
      if (!sheet) throw new Error(name);
      return [sheetOf(sheet, book, page)];
    });
  } catch (error) {
    throw error instanceof ExpectedError
      ? error
      : new InputError(labelled(t('无法读取这个表格文件', 'The workbook cannot be read'), explain(error)));
  }
}
