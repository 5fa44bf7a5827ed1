import { InputError } from '../../../domain/errors.ts';
import { Money } from '../../../domain/money.ts';
import { normalizeTyped } from '../../../domain/typed.ts';
import type { Field } from '../../../engine/declare/fields.ts';
import { amountReader, isNumeric, parseIdCell, unguarded } from '../../../engine/files/cells.ts';
import {
  type Chosen,
  cannotTell,
  headerWord,
  isSubtotalLabel,
  isTotalsLabel,
  parseChosen,
  playerHeaders,
} from '../../../engine/files/headers.ts';
import { Problems, type SheetRow } from '../../../engine/files/sheet.ts';
import { maxRows, tooManyRows } from '../../../engine/files/source.ts';
import { cellAt, checkVisible, columnUse, noHeader, readTable, type Table } from '../../../engine/files/table.ts';
import { checkUnits } from '../../../engine/files/units.ts';
import type { ColumnUse } from '../../../engine/write/plan.ts';
import { t } from '../../../text/phrase.ts';
import type { ManualPayment } from '../payments.ts';

const playerWords = ['user', 'player', '用户', '玩家', '会员'];
const amountWords = ['amount', '金额', '金額', '送分金额', '扣分金额', '操作金额'];

const headers = {
  user: [playerHeaders, ['id'], playerWords],
  amount: [amountWords, ['points', '分数', '积分', '送分', '扣分', '心意红'], ['balance']],
  remark: [
    ['remark', '备注', '備註'],
    ['remarks', 'memo', 'note', 'notes', 'comment', 'reason', '说明', '原因'],
  ],
};

type Name = keyof typeof headers;

/** Figures that are never what is to be paid. */
const notAnAmount =
  /^(|no|num|number|index|row|line|rank|level|vip|qq|tel|count|qty|day|week|month|year|balance|.*(id|phone|mobile|date|time|account|号|码|名次|排名|等级|级别|电话|手机|日期|时间|数量|次数|天数|笔数|余额))$/;
const toBePaid =
  /bonus|reward|payout|prize|gift|奖|彩金|红包|送分|扣分|赠送|补偿|返[水利点]|回红|心意红|[实应]发|[实应]付|发放/;

export interface FilePayment extends ManualPayment {
  line: number;
}

/** A header such as `balance` or `ID` is taken only when no other column of figures could be the one. */
function checkNoRival(table: Table<Name>, header: SheetRow, chosen: Chosen<Name>): void {
  const { columns, rows } = table;
  const wordAt = (index = -1) => headerWord(header.cells[index] ?? '');
  const isSureOfAmount = amountWords.includes(wordAt(columns.amount)) || toBePaid.test(wordAt(columns.amount));
  const isRival = {
    user: (word: string) => wordAt(columns.user) === 'id' && playerWords.includes(word),
    amount: (word: string) => !notAnAmount.test(word) && (!isSureOfAmount || toBePaid.test(word)),
  };
  const holdsFigures = (index: number) => {
    const cells = rows.map((row) => row.cells[index]?.trim()).filter((cell) => cell);
    return cells.length > 0 && cells.filter((cell = '') => isNumeric(cell)).length * 2 >= cells.length;
  };
  const others = header.cells.map((_, index) => index).filter((index) => !Object.values(columns).includes(index));
  for (const name of ['user', 'amount'] as const) {
    const rivals = chosen[name] ? [] : others.filter((index) => isRival[name](wordAt(index)) && holdsFigures(index));
    if (rivals.length > 0) throw cannotTell(header, name, [...rivals, columns[name] ?? 0]);
  }
}

/** `10001,1,200.50` without quotes puts half the amount in the next cell, unless that column is one of figures. */
function shapeChecker({ columns, separator, rows }: Table<Name>, header: SheetRow): (row: SheetRow) => void {
  const { amount = 0 } = columns;
  const width = header.cells.length;
  const halves = ({ cells }: SheetRow) => [amount, amount + 1].map((index) => normalizeTyped(cells[index] ?? ''));
  const mayBeSplit = ([head = '', tail = '']: string[]) =>
    /^¥?\d{1,3}$/.test(head) && /^\d{3}(\.\d\d?)?元?$/.test(tail);
  const nextWord = headerWord(header.cells[amount + 1] ?? '');
  const nextHoldsFigures =
    amount + 1 !== columns.remark &&
    (amount + 1 === columns.user ||
      (nextWord !== '' && (notAnAmount.test(nextWord) || /points|积分|分数|流水|金额/.test(nextWord))) ||
      rows.map(halves).some((pair) => isNumeric(pair[1] ?? '') && !mayBeSplit(pair)));
  return (row) => {
    const [head, tail] = halves(row);
    const isComma = separator === ',' || separator === '，';
    if (isComma && mayBeSplit(halves(row)) && (!nextHoldsFigures || row.cells.length > width)) {
      throw new InputError(
        t(
          `金额 ${head},${tail} 有两种读法；请写成 ${head}${tail} 或 ${head}.00`,
          `${head},${tail} can be read two ways; write the amount as ${head}${tail}, or as ${head}.00`,
        ),
      );
    }
    if (separator && row.cells.slice(width).some((cell) => cell.trim())) {
      throw new InputError(
        t(
          '比表头多出了列；含分隔符的内容请加引号',
          'It has more cells than the header; quote any text that holds the separator',
        ),
      );
    }
  };
}

function checkTotal(stated: Money, payments: readonly FilePayment[]): void {
  const sum = Money.sum(payments.map(({ amount }) => amount));
  if (stated.equals(sum)) return;
  throw new InputError(
    t(
      `合计写的是 ${stated.format()}，各行相加是 ${sum.format()}`,
      `The total says ${stated.format()}, but the rows add up to ${sum.format()}`,
    ),
  );
}

interface PayoutOptions {
  /** The form's own field. */
  remark: Field<string>;
  /** Fills the rows that have none. */
  usualRemark?: string | undefined;
  /** As typed after `--columns`. */
  columns?: string | undefined;
}

/** Validates the whole file first. */
export async function readPayouts(
  bytes: Buffer,
  { remark, usualRemark = '', columns: typed }: PayoutOptions,
): Promise<{ payments: FilePayment[]; columns?: ColumnUse | undefined }> {
  const chosen = parseChosen(typed, ['user', 'amount', 'remark']);
  const table = await readTable(bytes, { headers, required: ['user', 'amount'], chosen });
  const { header, columns } = table;
  if (!header) {
    if (table.typed && table.rows.length === 0) return { payments: [] };
    const needed = t(' 用户ID 和 金额 两列（或 userId、amount）', 'the columns userId and amount (or 用户ID and 金额)');
    throw noHeader(table, needed, 'user=HEADER,amount=HEADER');
  }
  checkNoRival(table, header, chosen);
  const problems = new Problems();
  checkVisible(table, Object.values(columns), problems);
  checkUnits(table, columns.amount, Boolean(chosen.amount), problems);
  const textOf = ({ cells }: SheetRow, name: Name) => cells[columns[name] ?? -1] ?? '';
  for (const row of table.preamble)
    if (isNumeric(textOf(row, 'user')) && isNumeric(textOf(row, 'amount')))
      problems.add(row.line, t('这一行在表头之上', 'This row stands above the header'));

  const checkShape = shapeChecker(table, header);
  const readAmount = amountReader(
    table,
    table.rows.map((row) => textOf(row, 'amount')),
  );
  const payments: FilePayment[] = [];
  let subtotalFrom = 0;
  for (const row of table.rows.filter(({ hidden }) => !hidden)) {
    const read = <T>(name: Name, parse: (cell: string) => T) =>
      problems.attempt(row.line, () => parse(cellAt(row, columns[name])));
    problems.attempt(row.line, () => checkShape(row));
    if (!/^\d+$/.test(unguarded(textOf(row, 'user'))) && row.cells.some(isTotalsLabel)) {
      const summed = payments.slice(row.cells.some(isSubtotalLabel) ? subtotalFrom : 0);
      subtotalFrom = payments.length;
      // After a bad row the sum is not known.
      if (problems.isEmpty && textOf(row, 'amount').trim())
        read('amount', (cell) => checkTotal(readAmount(cell), summed));
      continue;
    }
    const [user, amount] = [read('user', parseIdCell), read('amount', readAmount)];
    const text = read('remark', (cell) => remark.parse(cell.trim() || usualRemark, new Date()));
    if (user && amount && text !== undefined) payments.push({ user, amount, remark: text, line: row.line });
  }
  if (payments.length > maxRows) throw tooManyRows();
  problems.refuseIfAny();
  return { payments, columns: columnUse(table, Object.entries(columns)) };
}
