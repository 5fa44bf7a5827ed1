import { type CellObject, read, SSF, utils, type WorkSheet } from '@e965/xlsx';
import { Unzip, UnzipInflate, unzipSync, zipSync } from 'fflate';
import { ExpectedError, explain, InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { labelled, type Phrase, t } from '../../text/phrase.ts';
import type { Sheet, SheetRow } from './sheet.ts';
import { maxListMegabytes, tooLarge } from './source.ts';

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

function textOf(cell: CellObject): string {
  if (cell.t === 'e') return cell.w ?? '#VALUE!';
  if (typeof cell.v !== 'number' || cell.t === 'z') return cell.t === 'z' ? '' : String(cell.v ?? '');
  return isDate(cell) ? SSF.format('yyyy-mm-dd hh:mm:ss', cell.v) : numberText(cell.v);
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

/** Only the rows and columns that hold something, so that a stray cell far away costs nothing. */
function sheetOf(source: WorkSheet): Sheet {
  const filled = Object.keys(source).flatMap((address) => {
    if (address.startsWith('!')) return [];
    const cell: CellObject = source[address];
    const text = textOf(cell);
    const fault = faultOf(cell, text);
    return text || fault ? [{ ...utils.decode_cell(address), text, fault }] : [];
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
  for (const { r, c, text, fault } of filled) {
    const [row, place] = [rows.get(r) as SheetRow, places.get(c) as number];
    row.cells[place] = text;
    if (fault) row.faults = (row.faults ?? new Map()).set(place, fault);
  }
  const isHidden = (column: number) => {
    const { hidden, width = 1 } = source['!cols']?.[column] ?? {};
    return hidden || width === 0;
  };
  const hiddenColumns = new Set(columns.flatMap((column, index) => (isHidden(column) ? [index] : [])));
  return { typed: true, rows: [...rows.values()], hiddenColumns };
}

/** The sheets that a person sees. */
export function xlsxSheets(bytes: Buffer): Sheet[] {
  try {
    const names = partNames(bytes);
    // SheetJS reads other formats too, but not always what they hide.
    if (!names.some((name) => /^\/?xl\/workbook\d*\.xml$/i.test(name)))
      throw new InputError(
        t('这不是 xlsx 文件；请另存为 xlsx 或 CSV', 'This is not an xlsx file; save it as xlsx or CSV'),
      );
    const book = read(withPartList(bytes, names), {
      cellStyles: true,
      cellNF: true,
      cellHTML: false,
      sheetStubs: true,
    });
    return book.SheetNames.flatMap((name, index) => {
      const sheet = book.Sheets[name];
      if (book.Workbook?.Sheets?.[index]?.Hidden || sheet?.['!type'] === 'chart') return [];
      if (!sheet) throw new Error(name);
      return [sheetOf(sheet)];
    });
  } catch (error) {
    throw error instanceof ExpectedError
      ? error
      : new InputError(labelled(t('无法读取 xlsx', 'The xlsx file cannot be read'), explain(error)));
  }
}
