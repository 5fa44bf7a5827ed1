// The lines under one header.
import { ExpectedError } from '../../../domain/errors.ts';
import { remembering } from '../../../domain/once.ts';
import { clockTime } from '../../../domain/time.ts';
import { isTotalsLabel } from '../../../engine/files/headers.ts';
import type { Sheet, SheetRow } from '../../../engine/files/sheet.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import { figureIn, type LineAmount, lineAmountReader } from './amounts.ts';
import type { BankColumns } from './columns.ts';
import type { BankLine, Flaw, LineTime, UnreadLine } from './line.ts';
import { accountIn, numbersIn, partyIn } from './party.ts';
import { hasDate, insideCell, shapeChecker, unreadLine, valueOrError } from './unread.ts';
import { beginsWithDate, beijing, whenReader, zoneOfTitle } from './when.ts';
import {
  bareCell,
  complete,
  noRefund,
  otherCurrency,
  reversal,
  spending,
  troubled,
  untroubled,
  type Way,
  wayOf,
  yuan,
} from './words.ts';

export interface Section extends Sheet {
  header: SheetRow;
  /** What stands above the header. */
  title: string;
}

export interface SectionLines extends Record<Way, BankLine[]> {
  unread: UnreadLine[];
  /** Those of them whose cells stand in their columns, so that no memo is to blame. */
  misread: UnreadLine[];
  /** Lines of no amount. */
  empty: LineTime[];
  /** The balance after each incoming line, where nothing else in the file says which way money went. */
  balances: Map<BankLine, string>;
}

/** Of a name, a memo and a reference, as they go in the journal. */
const longestText = 200;

/** The date and the time in one text. A spreadsheet drops the zeros that `091405` begins with. */
function whenTexts(rows: readonly SheetRow[], { one: { time = 0, date, zone } }: BankColumns): string[] {
  const clocks = rows.map(({ cells }) => bareCell(cells[time]));
  const width = clocks.some((clock) => /^\d{5,6}$/.test(clock)) ? 6 : 4;
  return rows.map(({ cells }, at) => {
    let text = clocks[at] as string;
    if (date !== undefined) {
      const [day, clock] = [bareCell(cells[date]), text.replace(/^1(899|900|904)-\S+ /, '')];
      const padded = /^\d{1,6}$/.test(clock) ? clock.padStart(width, '0') : clock;
      text = beginsWithDate(padded) ? padded : `${day.replace(/[ T]0?0:00(:00)?$/, '')} ${padded}`.trim();
    }
    return zone === undefined ? text : `${text} ${bareCell(cells[zone])}`.trim();
  });
}

const flaw = (kind: Flaw['kind'], zh: string, en: string): Flaw => ({ kind, why: t(zh, en) });
const unfinished = (status: string) =>
  flaw('unfinished', `未完成（${status || '无状态'}）`, `not complete (${status || 'no status'})`);
const foreign = (currency: string) => flaw('currency', `不是人民币（${currency}）`, `not in yuan (${currency})`);
const worded = (text: string) => {
  const word = reversal.exec(text)?.[0];
  return word ? flaw('reversal', `写着“${word}”`, `it says "${word}"`) : undefined;
};
const redInk = flaw('reversal', '是负数的支出', 'it is a negative payment');
const struckOut = flaw('unclear', '有删除线', 'it is struck through');
const noClock = flaw('unclear', '别的行有钟点，这一行没有', 'it has no clock time, where other lines do');
const noCurrency = flaw('unclear', '没有写币种', 'its currency is not given');

/** For each column that may speak against a line, what its cell says. The gravest come first. */
function objections({ one, many, others }: BankColumns, { cells: titles }: SheetRow) {
  const each = (columns: readonly (number | undefined)[], read: (text: string, title: string) => Flaw | undefined) =>
    columns.flatMap((index) =>
      index === undefined
        ? []
        : [{ index, of: remembering((cell) => read(bareCell(cell), titles[index]?.trim() ?? '')) }],
    );
  return [
    ...each([one.status], (text) => (complete.test(text) ? undefined : unfinished(text))),
    ...each(many.state, (text) => (complete.test(text) || untroubled.test(text) ? undefined : unfinished(text))),
    ...each(many.currency, (text) => (yuan.test(text) ? undefined : text ? foreign(text) : noCurrency)),
    ...each(many.refund, (text, title) =>
      noRefund.test(text) ? undefined : flaw('refunded', `${title} 是 ${text}`, `${title} is ${text}`),
    ),
    ...each([...many.kind, ...many.memo], worded),
    ...each(others, (text, title) =>
      troubled.test(text) || otherCurrency.test(text)
        ? flaw('unclear', `${title} 是 ${text}`, `${title} is ${text}`)
        : worded(text),
    ),
  ];
}

/** A currency that the title gives for the whole table, unless it is yuan. */
function currencyOfTitle(title: string): string | undefined {
  const said = [...title.matchAll(/(?:币\s*[种别]|货币|currency)[\s:：[]+([^\s\],;，；]+)/gi)].at(-1)?.[1];
  return said && !yuan.test(said) && !/全部|所有|all|[:：]/i.test(said) ? said : undefined;
}

export function readSection(section: Section, columns: BankColumns): SectionLines {
  const { header, title } = section;
  const { one, many } = columns;
  const found: SectionLines = { in: [], out: [], neither: [], unread: [], misread: [], empty: [], balances: new Map() };
  const isRunTogether = ({ parts }: SheetRow) => parts?.slice(1).some(hasDate);
  const inside = new Set(section.rows.filter(isRunTogether).flatMap(({ parts = [] }) => parts));
  const apart = (row: SheetRow) => (isRunTogether(row) ? (row.parts?.filter(hasDate) ?? []) : row);
  const rows = inside.size > 0 ? section.rows.flatMap(apart) : section.rows;
  const whens = whenTexts(rows, columns);

  const written = new Set([one.name, one.payee, ...many.memo]);
  const isPayment = (row: SheetRow, at: number) => {
    const { cells } = row;
    const isDated = beginsWithDate(whens[at] as string);
    if (isDated && /\S/.test(cells[one.name ?? -1] ?? '')) return true;
    const hasFigure = [one.amount, one.expense].some((index) => figureIn(cells[index ?? -1] ?? ''));
    const hasParty = [one.name, one.payee, one.ref].some((index) => /\p{L}/u.test(cells[index ?? -1] ?? ''));
    if (cells.some((cell, index) => !(isDated && written.has(index)) && isTotalsLabel(cell))) return false;
    // A memo that stands before the time may have pushed it along.
    if (inside.has(row) || (cells.length > header.cells.length && hasDate(row))) return true;
    return isDated ? hasFigure || hasParty : hasFigure && hasParty;
  };
  const payments = [...rows.keys()].filter((at) => isPayment(rows[at] as SheetRow, at));
  const whole = payments.map((at) => rows[at] as SheetRow).filter((row) => !inside.has(row));
  const misshapen = shapeChecker(header, whole, columns, section.separator);
  const readWhen = whenReader(columns.zone ?? zoneOfTitle(title) ?? beijing);
  const readMovement = lineAmountReader({ ...section, rows: whole }, columns);
  const against = objections(columns, header);
  const usualCurrency = many.currency.length > 0 ? undefined : currencyOfTitle(title);
  const isAllOutgoing = /(^|\s)(支出|转出|付款)(明细|记录|流水)\s*$/.test(title);
  const partyOf = remembering((cell) => {
    const name = bareCell(cell).slice(0, longestText);
    return { name, party: partyIn(name), account: accountIn(name) };
  });
  const memoOf = remembering(bareCell);

  const lineOf = ({ line, cells, struck }: SheetRow, { time, precision }: LineTime, movement: LineAmount): BankLine => {
    const isPaidOut = movement.way === 'out' && one.payee !== undefined;
    const { name, party, account } = partyOf(cells[(isPaidOut ? one.payee : one.name) ?? -1] ?? '');
    let memo = '';
    for (const index of many.memo) {
      const text = memoOf(cells[index] ?? '');
      if (text) memo = memo ? `${memo} | ${text}` : text;
    }
    const currency = movement.currency ?? usualCurrency;
    let flaw = currency ? foreign(currency) : undefined;
    for (const { index, of } of against) flaw ??= of(cells[index] ?? '');
    return {
      line,
      time,
      precision,
      amount: movement.amount,
      name,
      account: bareCell(cells[one.account ?? -1]) || account,
      memo: memo.slice(0, longestText),
      ref: bareCell(cells[one.ref ?? -1]).slice(0, longestText),
      party,
      numbers: numbersIn(memo),
      flaw: flaw ?? (movement.isRedInk ? redInk : struck ? struckOut : undefined),
    };
  };
  const leave = (row: SheetRow, why: Phrase, when: LineTime | ExpectedError) => {
    const line = unreadLine(row, why, when instanceof ExpectedError ? undefined : when, columns);
    found.unread.push(line);
    return line;
  };
  // Without a column or a sign for it, a kind may be all that says which way money went.
  const isUnsigned =
    one.direction === undefined &&
    one.expense === undefined &&
    !whole.some(
      ({ cells }) => /[-(–]|dr/i.test(cells[one.amount ?? -1] ?? '') && figureIn(cells[one.amount ?? -1] ?? ''),
    );
  const saysOut = remembering((cell) => (/\p{L}/u.test(cell) && wayOf(cell) === 'out') || spending.test(cell));
  const kinds = [...many.kind, ...columns.others];

  for (const at of payments) {
    const row = rows[at] as SheetRow;
    const when = valueOrError(() => readWhen(whens[at] as string));
    const shape = inside.has(row) ? insideCell : misshapen(row);
    const movement = shape ? undefined : valueOrError(() => readMovement(row));
    if (shape) leave(row, shape, when);
    else if (when instanceof ExpectedError) found.misread.push(leave(row, when.text, when));
    else if (movement instanceof ExpectedError) found.misread.push(leave(row, movement.text, when));
    else if (!movement) found.empty.push(when);
    else {
      if (isUnsigned && (isAllOutgoing || kinds.some((index) => saysOut(row.cells[index] ?? '')))) movement.way = 'out';
      const line = lineOf(row, when, movement);
      found[movement.way].push(line);
      if (isUnsigned && one.balance !== undefined) found.balances.set(line, row.cells[one.balance] ?? '');
    }
  }

  // A spreadsheet gives a bare date the time 00:00:00.
  const lines = [...found.in, ...found.out, ...found.neither];
  const isDatesOnly = lines.every(({ time, precision }) => precision === 'day' || clockTime(time) === '00:00:00');
  for (const line of lines) {
    if (isDatesOnly) line.precision = 'day';
    else if (line.precision === 'day') line.flaw ??= noClock;
  }
  return found;
}
