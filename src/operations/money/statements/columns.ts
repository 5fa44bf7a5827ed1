// Which column of a statement is which. Layouts change, so this goes by header words and knows no provider.
import { InputError } from '../../../domain/errors.ts';
import { unguarded } from '../../../engine/files/cells.ts';
import { type Chosen, cannotTell, headerNotes, headerWord } from '../../../engine/files/headers.ts';
import { atLine, type SheetRow } from '../../../engine/files/sheet.ts';
import type { Layout, Table } from '../../../engine/files/table.ts';
import { t } from '../../../text/phrase.ts';

const words = (text: string) => text.split(' ');

const dateWords = [words('交易日期 date transactiondate'), words('记账日期 入账日期 日期')];
const timeWords = [
  words('交易时间 发生时间 time datetime transactiontime'),
  words('交易创建时间 入账时间 收款时间 时间'),
];
const amountWords = words('金额 交易金额 记账金额 发生额 amount transactionamount');
const sideWords = {
  income: words('收入 收入金额 存入 存入金额 贷方金额 贷方发生额 income credit'),
  expense: words('支出 支出金额 支取 支取金额 借方金额 借方发生额 expense debit'),
};
const memoWords = words(
  '备注 附言 商品说明 商品 商品名称 摘要 交易摘要 交易附言 转账备注 description memo remark note',
);

const headers = {
  time: [...timeWords, ...dateWords],
  date: dateWords,
  // The sides are here so that their header row is found; `amountColumns` tells them apart.
  amount: [amountWords, sideWords.income],
  direction: [words('收支 收支类型 收支方向 资金方向 借贷 借贷标志 借贷方向 direction')],
  status: [words('交易状态 当前状态 status'), words('状态')],
  name: [words('交易对方 对方户名 对手信息 counterparty payer'), words('对方姓名 对方名称 付款人 付款方')],
  memo: [memoWords],
  ref: [['交易订单号'], ['交易单号'], ['交易号'], words('流水号 交易流水号'), words('reference ref')],
};

export type Name = keyof typeof headers;
export const columnNames = Object.keys(headers) as Name[];

export const layoutFor = (chosen: Chosen<Name>): Layout<Name> => ({
  headers,
  chosen,
  required: ['time', 'amount'],
  dispensable: ['amount', 'memo'],
});

export const incoming = /^(收入|收|入|转入|存入|贷|贷方|in|income|incoming|credit|cr|c|\+)$/i;
const outgoing = /^(支出|支|出|转出|支取|借|借方|out|expense|outgoing|debit|dr|d)$/i;
const neither = /^(|不计收支|中性交易|其他)$/;
export const isDirection = (text: string): boolean => [incoming, outgoing, neither].some((kind) => kind.test(text));

export const complete = /^(交易成功|支付成功|已收钱|已存入零钱|已到账|success|completed)$/i;

/** A cell without its padding and guards. Dashes and a slash stand for nothing. */
export const bareCell = (cell: string): string =>
  unguarded(cell)
    .trim()
    .replace(/^(\/|-+|—+)$/, '');

export interface StatementColumns {
  time: number;
  date?: number | undefined;
  /** Signed, or beside `direction` or `expense`. */
  amount: number;
  expense?: number | undefined;
  direction?: number | undefined;
  status?: number | undefined;
  name?: number | undefined;
  ref?: number | undefined;
  balance?: number | undefined;
  memos: number[];
}

const where = ({ cells }: SheetRow, matches: (word: string, cell: string) => boolean) =>
  cells.flatMap((cell, index) => (matches(headerWord(cell), cell) ? [index] : []));

function sideOf(word: string, cell: string): string | undefined {
  const said = amountWords.includes(word) ? headerNotes(cell) : [word];
  return Object.entries(sideWords).find(([, each]) => said.some((text) => each.includes(text)))?.[0];
}

/** Of a sum in the payer's currency and the one that was booked, the second is what came. */
function amountColumns({ columns }: Table<Name>, header: SheetRow, chosen: Chosen<Name>) {
  const best = (found: number[]) => {
    const booked = found.filter((index) => headerWord(header.cells[index] ?? '') === '记账金额');
    return booked.length > 0 ? booked : found;
  };
  const side = (name: string | undefined) =>
    best(where(header, (word, cell) => sideOf(word, cell) === name && (Boolean(name) || amountWords.includes(word))));
  if (chosen.amount && columns.amount !== undefined) return { amount: columns.amount };
  const [income, plain] = [side('income'), side(undefined)];
  const [amount, ...rivals] = income.length > 0 ? income : plain;
  if (amount === undefined) throw lacking(header, t('收入金额', 'the money that came in'), 'amount');
  if (rivals.length > 0) throw cannotTell(header, 'amount', [amount, ...rivals]);
  return { amount, expense: income.length > 0 ? side('expense')[0] : undefined };
}

function lacking(header: SheetRow, what: { zh: string; en: string }, name: Name): InputError {
  const titles = header.cells.filter((cell) => cell.trim()).join(', ');
  return new InputError(
    atLine(
      header.line,
      t(
        `没有${what.zh}的列。文件里是：${titles}。列名不同请用 --columns ${name}=表头`,
        `No column gives ${what.en}. The file has: ${titles}. For other headers, use --columns ${name}=HEADER`,
      ),
    ),
  );
}

/** A column that says "outgoing" or "failed" under a header that we do not know must not be passed over. */
function checkNoneOverlooked(table: Table<Name>, header: SheetRow, found: StatementColumns, chosen: Chosen<Name>) {
  const read = Object.values(found).flat();
  const holds = (index: number, words: RegExp) =>
    table.rows.some(({ cells }) => words.test(cells[index]?.trim() ?? ''));
  const isSigned = found.expense !== undefined || holds(found.amount, /^[^\d]*-[^\d]*\d/);
  const looksLike = {
    direction: (index: number) => !isSigned && holds(index, /^(支出|支|转出|借|out|expense|outgoing|debit|dr)$/i),
    status: (index: number) =>
      /状态|结果|status|state|result/.test(headerWord(header.cells[index] ?? '')) ||
      holds(index, /^(交易|支付|转账)?(成功|失败|关闭)$|^(success|completed|failed|pending)$/i),
  };
  for (const name of ['direction', 'status'] as const) {
    if (found[name] !== undefined || chosen[name] === '') continue;
    const title = header.cells.find((_, index) => !read.includes(index) && looksLike[name](index))?.trim();
    if (title === undefined) continue;
    const what =
      name === 'status' ? t('交易是否完成', 'whether a payment is complete') : t('收支方向', 'which way money went');
    const [use, skip] = [`--columns ${name}=${title}`, `--columns ${name}=`];
    const cause = t(
      `${title} 这一列像是在说${what.zh}。是的话请加 ${use}；不是请加 ${skip}`,
      `The column ${title} seems to say ${what.en}. If so, add ${use}; if not, ${skip}`,
    );
    throw new InputError(atLine(header.line, cause));
  }
}

export function statementColumns(table: Table<Name>, header: SheetRow, chosen: Chosen<Name>): StatementColumns {
  const { time = 0, date, direction, status, name, ref, memo } = table.columns;
  const isTaken = (index: number) => Object.entries(table.columns).some(([as, at]) => as !== 'memo' && at === index);
  const memos = chosen.memo === undefined ? where(header, (word) => memoWords.includes(word)) : [memo ?? []].flat();
  const found = {
    ...amountColumns(table, header, chosen),
    ...{ time, date: date === time ? undefined : date, direction, status, name, ref },
    balance: where(header, (word) => /^(账户|联机)?余额$|^balance$/.test(word))[0],
    memos: memos.filter((index) => !isTaken(index)),
  };
  if (name === undefined && found.memos.length === 0)
    throw lacking(header, t('付款人或附言', 'the payer or a memo'), 'name');
  checkNoneOverlooked(table, header, found, chosen);
  return found;
}

/** A header further down whose columns stand elsewhere: what follows it is another table. */
export function isOtherHeader(row: SheetRow, { time, date }: StatementColumns, header: SheetRow): boolean {
  const times = where(row, (word) => headers.time.flat().includes(word));
  const isMoved = (cell: string, index: number) =>
    cell.trim() &&
    cell.trim() !== header.cells[index]?.trim() &&
    header.cells.some((own) => own.trim() === cell.trim());
  return times.length > 0 && (!times.some((index) => index === time || index === date) || row.cells.some(isMoved));
}
