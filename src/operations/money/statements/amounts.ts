// How much a line moves, which way, and in what currency.
import { InputError } from '../../../domain/errors.ts';
import type { Money } from '../../../domain/money.ts';
import { remembering } from '../../../domain/once.ts';
import { amountReader } from '../../../engine/files/cells.ts';
import type { Sheet, SheetRow } from '../../../engine/files/sheet.ts';
import { cellAt } from '../../../engine/files/table.ts';
import { t } from '../../../text/phrase.ts';
import type { BankColumns } from './columns.ts';
import { bareCell, otherCurrency, type Way, wayOf, yuan } from './words.ts';

export interface Figure {
  digits: string;
  isNegative: boolean;
  /** Unless it is yuan. */
  currency: string | undefined;
}

/** Undefined for what is no figure: `-HK$500.00`, `(500)` and `500.00 Dr` are. */
export function figureIn(cell: string): Figure | undefined {
  const [, before = '', digits, after = ''] =
    /^(\D{0,12}?)(\.?\d(?:[\d., ]{0,24}\d)?)(\D{0,12})$/.exec(bareCell(cell)) ?? [];
  const unit = `${before} ${after}`.replace(/[-+()–\s]|\b[cd]r\b/gi, '');
  const currency = unit && !yuan.test(unit) ? unit : undefined;
  if (!digits || (currency && !otherCurrency.test(currency) && !/^[A-Z]{3}$/.test(currency))) return undefined;
  return { digits, isNegative: /[-(–]|\bdr\b/i.test(`${before} ${after}`), currency };
}

export interface LineAmount {
  way: Way;
  amount: Money;
  currency: string | undefined;
  /** A negative figure on a side whose others are positive: it undoes a line of that side. */
  isRedInk: boolean;
}

/** The reader gives undefined for an amount of zero. */
export function lineAmountReader(
  sheet: Sheet,
  { one, others }: BankColumns,
): (row: SheetRow) => LineAmount | undefined {
  const [figureOf, wayIn] = [remembering(figureIn), remembering(wayOf)];
  const texts = new Set<string>();
  let paysOutUnsigned = false;
  for (const { cells } of sheet.rows) {
    const [amount = '', expense = ''] = [cells[one.amount ?? -1], cells[one.expense ?? -1]];
    texts.add(amount).add(expense);
    const paid = figureOf(wayIn(cells[one.direction ?? -1] ?? '') === 'out' ? amount : expense);
    paysOutUnsigned ||= paid?.isNegative === false && /[1-9]/.test(paid.digits);
  }
  const readDigits = remembering(
    amountReader(
      sheet,
      [...texts].map((text) => figureOf(text)?.digits ?? ''),
    ),
  );
  const readCell = remembering((cell): Figure | 'blank' | 'zero' => {
    if (!bareCell(cell)) return 'blank';
    const figure = figureOf(cell);
    if (!figure) throw new InputError(t(`金额不是数字：${cell}`, `The amount is not a number: ${cell}`));
    return /[1-9]/.test(figure.digits) ? figure : 'zero';
  });

  return (row) => {
    const [first, second] = [readCell(cellAt(row, one.amount)), readCell(cellAt(row, one.expense))];
    // An opening balance has none either, but then no column that we do not know has a figure.
    if (first === 'blank' && second === 'blank' && others.some((index) => figureOf(row.cells[index] ?? '')))
      throw new InputError(t('没有金额', 'It has no amount'));
    const figure = typeof first === 'object' ? first : second;
    if (typeof figure !== 'object') return undefined;
    if (figure === first && typeof second === 'object')
      throw new InputError(t('收入和支出都有金额', 'It has an amount both in and out'));
    const direction = cellAt(row, one.direction);
    const said = one.direction === undefined ? 'in' : wayIn(direction);
    if (!said)
      throw new InputError(t(`既不是收入也不是支出：${direction}`, `Neither incoming nor outgoing: ${direction}`));
    const side = figure === first ? said : 'out';
    const isRedInk = figure.isNegative && side === 'out' && paysOutUnsigned;
    const way = isRedInk ? 'in' : figure.isNegative && side === 'in' ? 'out' : side;
    return { way, amount: readDigits(figure.digits), currency: figure.currency, isRedInk };
  };
}
