// Which column of a statement is which. Layouts change, so this goes by header words and knows no provider.
import { InputError } from '../../../domain/errors.ts';
import { bestColumns, type Chosen, cannotTell, headerNotes, headerWord } from '../../../engine/files/headers.ts';
import { atLine, type SheetRow } from '../../../engine/files/sheet.ts';
import { columnsUnder, isHeaderOf } from '../../../engine/files/table.ts';
import { type Text, t } from '../../../text/phrase.ts';
import { beginsWithDate, hasClock, zoneIn } from './when.ts';
import { bareCell, complete, otherCurrency, reversal, troubled, wayOf, yuan } from './words.ts';

/** Each text is a tier of words, the best first. */
const tiers = (...texts: string[]) => texts.map((text) => text.split(' '));

const dates = tiers('交易日期 交易日 date transactiondate', '记账日期 记账日 入账日期 日期 bookingdate postingdate');
const times = tiers(
  '交易时间 交易時間 发生时间 交易日期时间 交易时刻 time datetime transactiontime',
  '交易创建时间 创建时间 时间 北京时间 日期时间 timestamp created createdat',
  '入账时间 收款时间 到账时间 入账时刻',
  '记账时间 bookingtime postingtime',
  '付款时间 支付时间 完成时间 交易完成时间',
);
const [amounts = [], income = [], expense = []] = tiers(
  '金额 金額 交易金额 交易金額 记账金额 发生额 发生金额 收支金额 收入支出金额 amount transactionamount',
  '收入 收入金额 存入 存入金额 转入 转入金额 贷 贷方 贷方金额 贷方发生额 income credit creditamount deposit moneyin paidin',
  '支出 支出金额 支取 支取金额 取出 取出金额 转出 转出金额 借 借方 借方金额 借方发生额 expense debit debitamount withdrawal moneyout paidout',
);

const headers = {
  time: [...times, ...dates],
  date: dates,
  // The sides are here so that their header row is found; `amountColumns` tells them apart.
  amount: [amounts, income, expense],
  expense: [],
  direction: tiers('收支 收支类型 收支方向 资金方向 借贷 借贷标志 借贷标识 借贷方向 借贷状态 方向 direction drcr crdr'),
  currency: [],
  status: tiers('交易状态 当前状态 status', '状态'),
  name: tiers(
    '交易对方 对方户名 对方账户名 对方账户名称 交易对手名称 对手信息 counterparty counterpartyname payer payername',
    '对方姓名 对方名称 对手户名 对手名称 交易对手 对方账号与户名 对方户名账号 对方信息',
    '付款人 付款人名称 付款人姓名 付款人户名 付款方 付款方名称 汇款人 sender',
  ),
  payee: tiers('收款人 收款人名称 收款人姓名 收款人户名 收款方 收款方名称 payee payeename beneficiary'),
  account: tiers(
    '对方账号 对方帐号 对方账户 对方卡号 对方卡号账号 对手账号 交易对手账号 counterpartyaccount',
    '收款账号 收款人账号 收款方账号 payeeaccount',
  ),
  kind: [],
  memo: [],
  ref: tiers('交易订单号', '交易单号', '交易号', '流水号 交易流水号', 'reference ref transactionid'),
};

export type ColumnName = keyof typeof headers;
export const columnNames = Object.keys(headers) as ColumnName[];

const layoutFor = (chosen: Chosen<ColumnName>) =>
  ({ headers, chosen, required: ['time', 'amount'], dispensable: ['amount', 'account', 'payee', 'ref'] }) as const;

export const isHeader = (row: SheetRow, chosen: Chosen<ColumnName>): boolean => isHeaderOf(layoutFor(chosen), row);

/** A header further down need not have the columns that were named for the first. */
export function chosenUnder(header: SheetRow, chosen: Chosen<ColumnName>): Chosen<ColumnName> {
  const found = bestColumns(header, headers, chosen);
  return Object.fromEntries(
    Object.entries(chosen).filter(([name, title]) => !title || found.get(name as ColumnName)?.length),
  );
}

export interface BankColumns {
  /** `amount` is signed, or beside `direction` or `expense`. */
  one: Partial<Record<Exclude<ColumnName, 'currency' | 'kind' | 'memo'> | 'zone' | 'balance', number | undefined>>;
  /** A `state` is a status under another header. */
  many: Record<'memo' | 'kind' | 'currency' | 'refund' | 'state', number[]>;
  /** Those that are not understood. Their cells may still speak against a line. */
  others: number[];
  /** That the header names, in minutes ahead of UTC. */
  zone: number | undefined;
}

const refusal = ({ line }: SheetRow, cause: Text) => new InputError(atLine(line, cause));

export function lacking(header: SheetRow, what: Text, name: ColumnName): InputError {
  const titles = header.cells.filter((cell) => cell.trim()).join(', ');
  return refusal(
    header,
    t(
      `没有${what.zh}的列。文件里是：${titles}。列名不同请用 --columns ${name}=表头；确实没有请用 --columns ${name}=`,
      `No column gives ${what.en}. The file has: ${titles}. For another header, use --columns ${name}=HEADER; if there is none, --columns ${name}=`,
    ),
  );
}

function sideOf(cell = ''): 'income' | 'expense' | 'either' | undefined {
  const word = headerWord(cell);
  const said = amounts.includes(word) ? headerNotes(cell) : [word];
  if (said.some((text) => income.includes(text))) return 'income';
  if (said.some((text) => expense.includes(text))) return 'expense';
  return amounts.includes(word) ? 'either' : undefined;
}

/** Of a sum in the payer's currency and the one that was booked, the second is what came. */
function amountColumns(header: SheetRow, named: BankColumns['one'], chosen: Chosen<ColumnName>): BankColumns['one'] {
  const on = (side: string) => {
    const found = header.cells.flatMap((cell, index) => (sideOf(cell) === side ? [index] : []));
    const booked = found.filter((index) => headerWord(header.cells[index] ?? '') === '记账金额');
    return booked.length > 0 ? booked : found;
  };
  const out = chosen.expense === undefined ? on('expense')[0] : named.expense;
  if (chosen.amount) return { amount: named.amount === out ? undefined : named.amount, expense: out };
  const [amount, ...rivals] = on('income').length > 0 ? on('income') : on('either');
  if (amount !== undefined && rivals.length > 0) throw cannotTell(header, 'amount', [amount, ...rivals]);
  return { amount, expense: out };
}

/** Notes such as `(yyyy-mm-dd)`. Any other may be a zone. */
const saysFormat = /^([-ymdhs:/.年月日时分秒]*|24.*|local.*|本地.*)$/;

function zoneOf(header: SheetRow, { time, date }: BankColumns['one'], isChosen: boolean): number | undefined {
  const titles = [time, date].map((index) => header.cells[index ?? -1]?.trim() ?? '');
  const zone = titles.map(zoneIn).find((each) => each !== undefined);
  const unclear = titles.find((title) => headerNotes(title).some((note) => !saysFormat.test(note)));
  if (zone !== undefined || !unclear || isChosen) return zone;
  throw refusal(
    header,
    t(
      `不明白 ${unclear} 的时区；请在表头写成 (UTC-5) 这样，若就是北京时间请加 --columns time=${titles[0]}`,
      `The zone of ${unclear} is unclear; write it in the header as (UTC-5), or for Beijing time add --columns time=${titles[0]}`,
    ),
  );
}

const byHeader = {
  memo: /备注|備註|附言|用途|留言|商品|摘要|说明|描述|description|memo|remark|note|narrative|message|comment|detail/,
  kind: /^(交易|业务|账务)?(类型|分类|名称|种类|类别|摘要)$|^(transaction)?(type|category|kind)$/,
  refund: reversal,
  currency: /币[种别]|货币|幣|currency|^ccy$/,
  state: /状态|狀態|结果|status|state$|result/,
};

const sampled = 200;

/** `rows` are those below the header. A column that could change the answer is used, or refuses the file. */
export function statementColumns(header: SheetRow, rows: readonly SheetRow[], chosen: Chosen<ColumnName>): BankColumns {
  const { currency, kind, memo, ...named } = columnsUnder(header, layoutFor(chosen));
  const words = header.cells.map(headerWord);
  const one: BankColumns['one'] = { ...named, ...amountColumns(header, named, chosen) };
  if (one.date === one.time) one.date = undefined;
  // A booking time goes with the booking date.
  if (words[one.time ?? -1] === '记账时间' && words.includes('记账日期') && !chosen.date)
    one.date = words.indexOf('记账日期');

  const taken = new Set([...Object.values(one), currency, kind, memo]);
  const free = () => [...words.keys()].filter((index) => !taken.has(index));
  const take = (found: number[]) => found.filter((index) => taken.add(index));
  const headed = (pattern: RegExp) => free().filter((index) => pattern.test(words[index] ?? ''));
  const dated = rows.slice(0, sampled).filter(({ cells }) => cells.some((cell) => beginsWithDate(bareCell(cell))));
  const cellsIn = (index = -1) => dated.map(({ cells }) => bareCell(cells[index]));
  // Half of the lines, since one payer's words must not decide what a column is.
  const mostlyHolds = (test: (cell: string) => unknown) => (index: number) =>
    dated.length > 0 && cellsIn(index).filter((cell) => cell && test(cell)).length * 2 >= dated.length;
  const holding = (test: (cell: string) => unknown) => free().filter(mostlyHolds(test));

  const orChosen = (name: ColumnName, index: number | undefined, find: () => number[]) =>
    chosen[name] === undefined ? find() : [index ?? []].flat();
  const refund = take(headed(byHeader.refund));
  const kinds = orChosen('kind', kind, () => headed(byHeader.kind));
  const memos = take(headed(byHeader.memo).filter((index) => !/[号码]$/.test(words[index] ?? '')));
  take(kinds);
  one.balance = take(headed(/余额$|balance$/))[0];
  one.zone = take(headed(/^(时区|timezone|zone|tz)$/))[0];
  if (chosen.direction === undefined && one.expense === undefined)
    one.direction ??= take(holding((cell) => /^(in|out)$/.test(wayOf(cell) ?? '')))[0];
  const many: BankColumns['many'] = {
    refund,
    // A memo that was left out names no player, but may still say that the money went back.
    kind: [...new Set([...kinds, ...(chosen.memo === undefined ? [] : memos)])].filter((index) => index !== memo),
    memo: orChosen('memo', memo, () => memos),
    currency: orChosen('currency', currency, () =>
      take([
        ...headed(byHeader.currency),
        ...holding((cell) => /\D/.test(cell) && (yuan.test(cell) || otherCurrency.test(cell))),
      ]),
    ),
    state: orChosen('status', undefined, () =>
      take([...headed(byHeader.state), ...holding((cell) => complete.test(cell) || troubled.test(cell))]),
    ),
  };

  const isClock = (index: number) =>
    mostlyHolds((cell) => hasClock(cell) && !/\p{L}{4}/u.test(cell))(index) ||
    (/时[间刻分]|time/.test(words[index] ?? '') && mostlyHolds((cell) => /^(\d{3,6}|\d{14})$/.test(cell))(index));
  const isKnown = (index: number) =>
    [...times, ...dates].flat().includes(words[index] ?? '') || /修改|更新|updated/.test(words[index] ?? '');
  const hasOwnClock = cellsIn(one.time).some((cell) => hasClock(cell) || /^(\d{1,6}|\d{8}.?\d{4,6})$/.test(cell));
  const clock = free().find((index) => isClock(index) && !(hasOwnClock && isKnown(index)));
  if (clock !== undefined && !chosen.time) {
    const [title, usual] = [clock, one.time].map((index) => header.cells[index ?? -1]?.trim());
    throw refusal(
      header,
      t(
        `${title} 这一列有钟点，不知该按哪一列算。请加 --columns time=${title} 或 --columns time=${usual}`,
        `The column ${title} holds clock times too. Say which counts, with --columns time=${title} or --columns time=${usual}`,
      ),
    );
  }
  const leftOut = new Set(chosen.status === '' ? headed(byHeader.state) : []);
  const others = free().filter((index) => !leftOut.has(index));
  return { one, many, others, zone: zoneOf(header, one, Boolean(chosen.time)) };
}
