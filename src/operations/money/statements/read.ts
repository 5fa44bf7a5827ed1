import { InputError } from '../../../domain/errors.ts';
import { type Money, withoutCurrency } from '../../../domain/money.ts';
import { parseMoment } from '../../../domain/ranges.ts';
import { clockTime } from '../../../domain/time.ts';
import { amountReader, isNumeric } from '../../../engine/files/cells.ts';
import { isTotalsLabel, parseChosen } from '../../../engine/files/headers.ts';
import { Problems, type SheetRow } from '../../../engine/files/sheet.ts';
import { cellAt, checkVisible, columnUse, noHeader, readTable, type Table } from '../../../engine/files/table.ts';
import { checkUnits } from '../../../engine/files/units.ts';
import { t } from '../../../text/phrase.ts';
import {
  bareCell,
  columnNames,
  complete,
  incoming,
  isDirection,
  isOtherHeader,
  layoutFor,
  type Name,
  type StatementColumns,
  statementColumns,
} from './columns.ts';
import { endOf, numbersIn, type Payer, payerIn, type Receipt, type Statement } from './receipt.ts';
import { withoutRepeats } from './same-line.ts';

type Moment = Pick<Receipt, 'time' | 'precision'>;

/** Of a name, a memo and a reference, as they go in the journal. */
const longestText = 200;

const beginsWithDate = /^\d{4}(\s*[-/.年]\s*\d|\d{4})|^\d\d?[-/.]\d\d?[-/.]\d\d/;
const clockAtEnd = /(上午|下午)?\s*(\d\d?)(:\d\d(?::\d\d)?(?:\.\d+)?)\s*([ap]m)?$/i;

const onFullClock = (text: string) =>
  !/[午m]/i.test(text)
    ? text
    : text.replace(clockAtEnd, (whole, before, hour, rest, after) =>
        before || after ? ` ${(Number(hour) % 12) + (/下午|pm/i.test(before ?? after) ? 12 : 0)}${rest}` : whole,
      );

const byTime = (a: Moment, b: Moment) => a.time.getTime() - b.time.getTime();

const withColons = (digits: string) => digits.replace(/\d\d(?=\d)/g, '$&:');

function parseWhen(text: string): Moment {
  const typed = onFullClock(
    text.replace(/^(\d{8})[T\s]?(\d{6}|\d{4})$/, (_, day, clock) => `${day} ${withColons(clock)}`),
  );
  if (!/^\d{4}/.test(typed))
    throw new InputError(
      t(`日期须以年份开头：${text || '（空）'}`, `A date must begin with its year: ${text || '(empty)'}`),
    );
  const precision = /\d:\d\d:\d\d/.test(typed) ? 'second' : /\d:\d\d/.test(typed) ? 'minute' : 'day';
  return { time: parseMoment(typed, new Date(), 'start'), precision };
}

/** The date and the time in one text. A spreadsheet drops the zeros that `091405` begins with. */
function whenReader({ rows }: Table<Name>, { time, date }: StatementColumns): (row: SheetRow) => string {
  const cellOf = ({ cells }: SheetRow, column: number) => bareCell(cells[column] ?? '');
  if (date === undefined) return (row) => cellOf(row, time);
  const width = rows.some((row) => /^\d{5,6}$/.test(cellOf(row, time))) ? 6 : 4;
  return (row) => {
    const own = cellOf(row, time).replace(/^19(00|04)-\S+ /, '');
    if (beginsWithDate.test(own)) return own;
    const clock = /^\d+$/.test(own) ? withColons(own.padStart(width, '0')) : own;
    return `${cellOf(row, date).replace(/ 00:00:00$/, '')} ${clock}`.trim();
  };
}

/** Undefined where no money came in. */
function incomeReader(table: Table<Name>, columns: StatementColumns): (row: SheetRow) => Money | undefined {
  const figure = (cell: string) => withoutCurrency(bareCell(cell)).replace(/^[-+]?0*([.,]0*)?$/, '');
  const readAmount = amountReader(
    table,
    table.rows.map(({ cells }) => cells[columns.amount] ?? ''),
  );
  return (row) => {
    const direction = columns.direction === undefined ? undefined : bareCell(cellAt(row, columns.direction));
    if (direction !== undefined && !isDirection(direction))
      throw new InputError(t(`既不是收入也不是支出：${direction}`, `Neither incoming nor outgoing: ${direction}`));
    const text = figure(cellAt(row, columns.amount));
    if (!text || /^[-(]|-$/.test(text) || (direction !== undefined && !incoming.test(direction))) return undefined;
    if (figure(cellAt(row, columns.expense)))
      throw new InputError(t('收入和支出都有金额', 'It has an amount both in and out'));
    return readAmount(text);
  };
}

/** Cells that have slipped, or a last line that is still being written, would give another payment. */
function checkShape({ separator, rows }: Table<Name>, header: SheetRow, at: number): void {
  const [row, before = header] = [rows[at] as SheetRow, rows[at - 1]];
  if (!separator || separator.trim() !== separator) return;
  if (row.cells.slice(header.cells.findLastIndex((cell) => cell.trim()) + 1).some((cell) => cell.trim()))
    throw new InputError(t('比表头多出了列', 'It has more cells than the header'));
  const isCut = at === rows.length - 1 && row.cells.length < Math.min(before.cells.length, header.cells.length);
  if (isCut && rows.slice(0, -1).every(({ cells }) => cells.length !== row.cells.length))
    throw new InputError(t('这一行不完整；文件可能还没写完', 'It is cut short; the file may still be being written'));
}

function receiptOf(
  row: SheetRow,
  columns: StatementColumns,
  when: Moment,
  amount: Money,
  payers: Map<string, Payer>,
): Receipt {
  const text = (column: number | undefined) => bareCell(row.cells[column ?? -1] ?? '');
  const memo = columns.memos.map(text).filter(Boolean).join(' | ');
  const [name, status] = [bareCell(cellAt(row, columns.name)), text(columns.status)];
  const payer = payers.get(name) ?? payerIn(name);
  payers.set(name, payer);
  return {
    line: row.line,
    time: when.time,
    precision: when.precision,
    amount,
    name: name.slice(0, longestText),
    memo: memo.slice(0, longestText),
    ref: text(columns.ref).slice(0, longestText),
    payer,
    numbers: numbersIn(memo),
    unfinished: columns.status === undefined || complete.test(status) ? undefined : status,
  };
}

const otherTable = t(
  '从这里起是另一种表；请分成两个文件',
  'Another kind of table begins here; make it a file of its own',
);

export interface StatementOptions {
  file: string;
  account?: string | undefined;
  /** As typed after `--columns`. */
  columns?: string | undefined;
}

/** A line that cannot be read refuses the file: it might be the one that makes a match uncertain. */
export async function readStatement(bytes: Buffer, options: StatementOptions): Promise<Statement> {
  const chosen = parseChosen(options.columns, columnNames);
  const table = await readTable(bytes, layoutFor(chosen));
  const { header } = table;
  if (!header) {
    const needed = t(' 交易时间 和 金额 两列', 'columns for the time and the amount');
    throw noHeader(table, needed, 'time=HEADER,amount=HEADER,name=HEADER');
  }
  const columns = statementColumns(table, header, chosen);
  const { memos, balance, ...single } = columns;
  const problems = new Problems();
  checkVisible(table, [...Object.values(single), ...memos], problems);
  checkUnits(table, columns.amount, true, problems);

  const [whenOf, incomeOf] = [whenReader(table, columns), incomeReader(table, columns)];
  const isPayment = ({ cells }: SheetRow, when: string) => {
    const hasFigure = [columns.amount, columns.expense].some((column) => isNumeric(cells[column ?? -1] ?? ''));
    const hasParty = [columns.name, columns.ref].some((column) => /\p{L}/u.test(cells[column ?? -1] ?? ''));
    const isTotal = cells.some(
      (cell, index) => index !== columns.name && !memos.includes(index) && isTotalsLabel(cell),
    );
    return !isTotal && (beginsWithDate.test(when) ? hasFigure || hasParty : hasFigure && hasParty);
  };
  const [moments, receipts, balances]: [Moment[], Receipt[], Map<Receipt, string>] = [[], [], new Map()];
  const payers = new Map<string, Payer>();
  let strangerAt: number | undefined;
  for (const [at, row] of table.rows.entries()) {
    const text = whenOf(row);
    if (!isPayment(row, text)) {
      if (isOtherHeader(row, columns, header)) strangerAt ??= row.line;
    } else if (strangerAt) problems.add(strangerAt, otherTable);
    else {
      problems.attempt(row.line, () => {
        checkShape(table, header, at);
        const [when, amount] = [parseWhen(text), incomeOf(row)];
        const receipt = amount && receiptOf(row, columns, when, amount, payers);
        moments.push(receipt ?? when);
        if (!receipt) return;
        receipts.push(receipt);
        if (balance !== undefined) balances.set(receipt, bareCell(row.cells[balance] ?? ''));
      });
    }
  }
  problems.refuseIfAny();

  // A spreadsheet gives a bare date the time 00:00:00.
  if (moments.every(({ time }) => clockTime(time) === '00:00:00')) for (const each of moments) each.precision = 'day';
  moments.sort(byTime);
  const [first, last] = [moments[0], moments.at(-1)];
  return {
    file: options.file,
    account: options.account ?? '',
    receipts: withoutRepeats(receipts, table.restarts ?? [], balances).sort(byTime),
    span: first && last && { from: first.time, to: new Date(endOf(last)) },
    columns: columnUse(table, [...Object.entries(single), ...memos.map((index) => ['memo', index] as const)]),
  };
}
