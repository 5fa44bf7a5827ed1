// Lines that cannot be trusted to stand in their columns. A payer writes the memo, and may have meant it so.
import { ExpectedError } from '../../../domain/errors.ts';
import { type Money, parseAmount } from '../../../domain/money.ts';
import type { SheetRow } from '../../../engine/files/sheet.ts';
import { type Phrase, shortened, t } from '../../../text/phrase.ts';
import { figureIn } from './amounts.ts';
import type { BankColumns } from './columns.ts';
import type { BankLine, LineTime, UnreadLine } from './line.ts';
import { numbersIn, partyIn } from './party.ts';
import { beginsWithDate } from './when.ts';
import { bareCell, reversal, wayOf } from './words.ts';

export const insideCell = t(
  '和相邻的行连在同一个单元格里（多半是附言里的引号或换行），可能只是附言',
  'It runs together with its neighbours in one cell (a quote or a line break in a memo), so it may be just a memo',
);
const slipped = t('比表头多出了列（多半是附言里的逗号）', 'It has more cells than the header (a comma in a memo)');
const cutShort = t('这一行不完整；文件可能还没写完', 'It is cut short; the file may still be being written');

export const hasDate = ({ cells }: SheetRow): boolean =>
  cells.some((cell) => beginsWithDate(bareCell(cell.replaceAll('"', ''))));

/** Says what is wrong with the number of a line's cells. `rows` are the dated ones. */
export function shapeChecker(
  header: SheetRow,
  rows: readonly SheetRow[],
  { one, many }: BankColumns,
  separator: string | undefined,
): (row: SheetRow) => Phrase | undefined {
  if (!separator || separator === '  ') return () => undefined;
  const named = header.cells.findLastIndex((cell) => cell.trim()) + 1;
  // A memo can only add cells, so the narrowest whole line has the true width, unless one payer wrote them all.
  const isOnePayer = rows.every(({ cells }) => cells[one.name ?? -1] === rows[0]?.cells[one.name ?? -1]);
  const width = rows.reduce(
    (least, { cells: { length } }) => (length >= named ? Math.min(least, length) : least),
    isOnePayer ? header.cells.length : Number.POSITIVE_INFINITY,
  );
  const needed = Math.max(...Object.values({ ...one, ...many, memo: 0 }).flatMap((index) => index ?? 0)) + 1;
  // Quotes in two cells of one line can swallow the real amount between them, and put another in its place.
  const swallowed = new RegExp(`[${separator}][^${separator}]{0,4}\\d\\.\\d\\d[^${separator}]?[${separator}]`);
  const written = [one.name ?? -1, ...many.memo];
  const maySwallow = written.some((index) => index >= 0 && index < (one.amount ?? 0)) ? written : [];
  const [last, before = header] = [rows.at(-1), rows.at(-2)];
  const isCut = (row: SheetRow) =>
    row.cells.length < Math.min(before.cells.length, named) &&
    rows.every((other) => other === row || other.cells.length !== row.cells.length) &&
    row.cells.length <= needed;
  return (row) => {
    const { cells } = row;
    if (cells.length > named && (cells.length > width || cells.slice(named).some((cell) => cell.trim())))
      return slipped;
    if (maySwallow.some((index) => cells[index]?.includes(separator) && swallowed.test(cells[index]))) return slipped;
    return row === last && isCut(row) ? cutShort : undefined;
  };
}

export function valueOrError<Value>(read: () => Value): Value | ExpectedError {
  try {
    return read();
  } catch (error) {
    if (error instanceof ExpectedError) return error;
    throw error;
  }
}

const mostPieces = 60;
const anyTime: LineTime = { time: new Date(0), precision: 'day' };

/** Any figure in it may be its amount, and any text its payer. */
export function unreadLine(row: SheetRow, cause: Phrase, when: LineTime | undefined, { one }: BankColumns): UnreadLine {
  const why = shortened(cause);
  const isTime = (index: number) => when !== undefined && (index === one.time || index === one.date);
  const cells = row.cells.slice(0, mostPieces).filter((_, index) => !isTime(index));
  const text = cells.join(',').replaceAll('"', '').slice(0, 2000);
  const pieces = [...text.split(/[,\t;，；|]/), ...(text.match(/\d{1,3}(,\d{3})+(\.\d\d?)?|\d+,\d\d\b/g) ?? [])].map(
    bareCell,
  );
  const figures = pieces.flatMap((piece) => figureIn(piece) ?? []);
  const amounts = figures
    .map(({ digits }) => valueOrError(() => parseAmount(digits.replace(/,(?=\d\d$)/, '.'))))
    .filter((amount): amount is Money => !(amount instanceof ExpectedError));
  const party = {
    full: undefined,
    names: pieces.flatMap((piece) => (/\p{L}/u.test(piece) ? partyIn(piece).names : [])),
  };
  const common = {
    line: row.line,
    ...(when ?? anyTime),
    party,
    numbers: numbersIn(text),
    account: '',
    memo: '',
    ref: '',
  };
  const name = bareCell(row.cells[one.name ?? -1]).slice(0, 40);
  return {
    line: row.line,
    why,
    isDated: when !== undefined,
    guesses: [...new Map(amounts.map((amount) => [amount.text, amount])).values()].map(
      (amount): BankLine => ({ ...common, amount, name, flaw: { kind: 'unclear', why } }),
    ),
    mayBeOutgoing:
      one.expense !== undefined ||
      figures.some(({ isNegative }) => isNegative) ||
      pieces.some((piece) => wayOf(piece) === 'out' || reversal.test(piece)),
  };
}
