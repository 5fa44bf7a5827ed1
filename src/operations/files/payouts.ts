import { ExpectedError, InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Field } from '../declare/fields.ts';
import type { Payment } from '../payments.ts';
import { amountReader, parseIdCell } from './cells.ts';
import { atLine, isSubtotalLabel, isTotalsLabel, refuseIfAny, type SheetRow } from './sheet.ts';
import { maxRows, tooManyRows } from './source.ts';
import { readTable, type Table } from './table.ts';

export const playerHeaders = [
  'userid',
  'uid',
  'playerid',
  'memberid',
  '用户id',
  '玩家id',
  '会员id',
  '用户编号',
  '玩家编号',
];

const headers = {
  user: [playerHeaders, ['id'], ['user', 'player', '用户', '玩家', '会员']],
  amount: [
    ['amount', '金额', '金額', '送分金额', '扣分金额', '操作金额'],
    ['points', '分数', '积分', '送分', '扣分', '心意红'],
    ['balance'],
  ],
  remark: [
    ['remark', '备注', '備註'],
    ['remarks', 'memo', 'note', 'notes', 'comment', 'reason', '说明', '原因'],
  ],
};

type Name = keyof typeof headers;

export interface FilePayment extends Payment {
  line: number;
}

/** `10001,1,200.50` without quotes puts half the amount in the next cell. */
function checkShape({ header, separator }: Table<Name>, { cells }: SheetRow): void {
  const { columns: { amount = 0, remark } = {}, width = 0 } = header ?? {};
  const next = amount + 1;
  const [head = '', tail = ''] = [cells[amount], cells[next]].map((cell) => normalizeTyped(cell ?? ''));
  const overflows = cells.slice(width).some((cell) => cell.trim());
  const isComma = separator === ',' || separator === '，';
  const splitsNumber =
    /^¥?\d{1,3}$/.test(head) && /^\d{3}(\.\d\d?)?元?$/.test(tail) && (next === remark || cells.length > width);
  if (isComma && splitsNumber) {
    throw new InputError(
      t(
        `金额 ${head},${tail} 有两种读法；请去掉逗号或加引号`,
        `${head},${tail} can be read two ways; drop the comma or quote the amount`,
      ),
    );
  }
  if (overflows && separator) {
    throw new InputError(
      t(
        '比表头多出了列；含分隔符的内容请加引号',
        'It has more cells than the header; quote any text that holds the separator',
      ),
    );
  }
}

/** Validates the whole file first. `remark` is the form's own field, and `usualRemark` fills the rows that have none. */
export async function readPayouts(bytes: Buffer, remark: Field<string>, usualRemark = ''): Promise<FilePayment[]> {
  const table = await readTable(bytes, headers, ['user', 'amount']);
  if (!table.header) {
    if (table.typed && table.rows.length === 0) return [];
    throw new InputError(
      t(
        '找不到表头：需要 用户ID 和 金额 两列（或 userId、amount），备注 可选',
        'No header row found: it needs the columns userId and amount (or 用户ID and 金额); remark is optional',
      ),
    );
  }
  const { columns } = table.header;
  const cellOf = ({ cells }: SheetRow, name: Name) => cells[columns[name] ?? -1] ?? '';
  const readAmount = amountReader(
    table,
    table.rows.map((row) => cellOf(row, 'amount')),
  );
  const payments: FilePayment[] = [];
  const problems: Phrase[] = [];
  let subtotalFrom = 0;

  const checkTotal = (row: SheetRow) => {
    const isSubtotal = row.cells.some(isSubtotalLabel);
    const sum = Money.sum(payments.slice(isSubtotal ? subtotalFrom : 0).map(({ amount }) => amount));
    subtotalFrom = payments.length;
    // After a bad row the sum is not known.
    if (problems.length > 0 || !cellOf(row, 'amount').trim()) return;
    const stated = readAmount(cellOf(row, 'amount'));
    if (stated.equals(sum)) return;
    throw new InputError(
      t(
        `合计写的是 ${stated.format()}，各行相加是 ${sum.format()}`,
        `The total says ${stated.format()}, but the rows add up to ${sum.format()}`,
      ),
    );
  };
  const looksLikePayment = (row: SheetRow) =>
    (['user', 'amount'] as const).every((name) => /^\W*\d[\d.,]*元?$/.test(normalizeTyped(cellOf(row, name))));
  for (const { line } of table.preamble.filter(looksLikePayment))
    problems.push(atLine(line, t('这一行在表头之上', 'This row stands above the header')));

  for (const row of table.rows) {
    const causes: Phrase[] = [];
    const attempt = <T>(read: () => T): T | undefined => {
      try {
        return read();
      } catch (error) {
        if (!(error instanceof ExpectedError)) throw error;
        causes.push(error.text);
        return undefined;
      }
    };
    attempt(() => checkShape(table, row));
    if (!/^\s*\p{Nd}+\s*$/u.test(cellOf(row, 'user')) && row.cells.some(isTotalsLabel)) {
      attempt(() => checkTotal(row));
    } else {
      const user = attempt(() => parseIdCell(cellOf(row, 'user')));
      const amount = attempt(() => readAmount(cellOf(row, 'amount')));
      const text = attempt(() => remark.parse(cellOf(row, 'remark').trim() || usualRemark, new Date()));
      if (user && amount && text !== undefined) payments.push({ user, amount, remark: text, line: row.line });
    }
    if (causes.length > 0) problems.push(atLine(row.line, joined(causes, '; ')));
  }
  if (payments.length > maxRows) throw tooManyRows();
  refuseIfAny(problems);
  return payments;
}
