import { InputError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { amountReader, isNumeric, parseIdCell, unguarded } from '../../../engine/files/cells.ts';
import { type Chosen, headerWord, isTotalsLabel, parseChosen, playerHeaders } from '../../../engine/files/headers.ts';
import { Problems, type SheetRow } from '../../../engine/files/sheet.ts';
import { maxRows, tooManyRows } from '../../../engine/files/source.ts';
import { cellAt, checkVisible, columnUse, noHeader, readTable, type Table } from '../../../engine/files/table.ts';
import { checkUnits } from '../../../engine/files/units.ts';
import type { ColumnUse } from '../../../engine/write/plan.ts';
import { en, t, zh } from '../../../text/phrase.ts';
import { accountTypes } from '../../players/lookup.ts';

// A list of orders to approve often says, in a column of its own, whether each one's money came.
const verbs =
  '到[账帐款]|入[账帐]|收[到款]|付[款]?|支付|打款|转[账帐]|核[实对验]|确认|审核|通过|arrived?|arrival|received|paid|payment|verified|confirmed|checked|approved?|ok';
const asksIfItCame = new RegExp(
  `^(款项|钱|资金|money|funds)?(是否)?(已经?|is|has)?(${verbs})(了|否|吗|与否|状态|情况|结果|status|state)?$`,
);
const asksIfItDidNot = new RegExp(`^(是否)?(未|没有?|not|un)(${verbs})$`);
const yes = new RegExp(
  `^(是的?|对|有|y|yes|true|1|[✓✔√☑✅]\\ufe0f?|done|success(ful)?|completed?|(交易|支付|转账)?成功|已?完成|(已经?|确认)?(${verbs}|到|收|转|核)(了|成功|完成)?)$`,
  'iu',
);
const no = /^(|否|不|n|no|false|0|-|\/)$/i;
const saysItDidNot = new RegExp(
  `(未|没有?)(${verbs}|到)|失败|退[款回]|\\b(not |un)(${verbs})\\b|\\b(failed|refunded)\\b`,
  'i',
);

/**
 * Only a plain yes passes in a column about arrival, and no other cell may say that the money did not come.
 * `chosen` is the column that `--columns` named; `isOurs` a list that lotdesk wrote, whose remarks are not its owner's.
 * Returns the columns about arrival.
 */
function checkArrival(table: Table<string>, chosen: number | undefined, isOurs: boolean, problems: Problems): number[] {
  const titles = table.header?.cells.map((cell) => cell.trim()) ?? [];
  const rules = titles.map((title, index) => {
    if (index === chosen || asksIfItCame.test(headerWord(title))) return yes;
    return asksIfItDidNot.test(headerWord(title)) ? no : undefined;
  });
  for (const { line, cells, hidden } of table.rows) {
    for (const [index, title] of hidden ? [] : titles.entries()) {
      const cell = unguarded(cells[index] ?? '');
      if (rules[index]?.test(cell) ?? (isOurs || !saysItDidNot.test(cell))) continue;
      problems.add(
        line,
        t(
          `${title} 是“${cell}”，不表示已到账；请删去这一行，或加 --columns arrived= 不看这一列`,
          `${title} is "${cell}", which does not say that the money came; delete the row, or add --columns arrived= to ignore this`,
        ),
      );
    }
  }
  return rules.flatMap((rule, index) => (rule ? [index] : []));
}

export type TargetKind = 'up' | 'down' | 'rebate';

/** An order or rebate to act on. What else its row said must still hold on the server. */
export interface BatchTarget {
  id: Id;
  kind?: TargetKind | 'order' | undefined;
  userId?: Id | undefined;
  amounts?: readonly Money[];
  /** The method's id or name. */
  payType?: string | undefined;
  payName?: string | undefined;
  payNo?: string | undefined;
  /** The row is from one of our own exports, where even an empty cell says what the order had. */
  isExport?: boolean;
}

const orderHeaders = ['orderid', 'order', 'orderno', '订单号', '订单id', '订单编号', '订单'];
const rebateHeaders = ['rebateid', 'rebate', '回红号', '回红id'];

const headers = {
  id: [
    [...orderHeaders, ...rebateHeaders],
    ['id', 'ids', '单号', '编号'],
  ],
  user: [playerHeaders, ['player', 'user', '玩家', '用户']],
  amount: [
    ['expectedrebate', 'expected', '预计回红'],
    ['balance', 'amount', '金额'],
  ],
  direction: [['inorout', 'kind', '方向']],
  method: [['paytype'], ['method', '方式', '收款方式', '支付方式', '类型', 'type']],
  name: [['payname'], ['姓名', '收款人', '收款人姓名', '户名', 'payee'], ['name']],
  account: [['payno'], ['收款账号', '收款账户', '卡号', '银行卡号'], ['account', '账号', '帐号']],
  arrived: [],
};

type Name = keyof typeof headers;

const directions = new Map<string, TargetKind>([
  ...['true', '1', 'up', 'top-up', '上分'].map((word) => [word, 'up'] as const),
  ...['false', '0', 'down', 'withdrawal', '下分'].map((word) => [word, 'down'] as const),
]);

function parseDirection(cell: string): TargetKind {
  const kind = directions.get(cell.trim().toLowerCase());
  if (kind) return kind;
  throw new InputError(t(`既不是上分也不是下分：${cell}`, `Neither a top-up nor a withdrawal: ${cell}`));
}

const knownMethods = accountTypes.flatMap(({ label }) => [zh(label), en(label)].map((name) => name.toLowerCase()));

/** Any column that states what came or went must agree with the order; fees, balances and running totals need not. */
function amountColumns({ header, columns, rows }: Table<Name>): number[] {
  const statesAmount = (word: string) =>
    /金[额額]|amount|^实[收付到]$|^(到[账帐]|received|paid)$/.test(word) &&
    !/亏损|费|余额|剩余|累计|总|流水|投注|fee|loss|total/.test(word);
  const holdsFigures = (index: number) =>
    rows.some(({ cells }) => isNumeric(cells[index] ?? '') && !/^[01]$/.test(cells[index]?.trim() ?? ''));
  const isAmount = (word: string, index: number) =>
    statesAmount(word) && (/金[额額]|amount/.test(word) || holdsFigures(index));
  return (header?.cells ?? []).flatMap((cell, index) =>
    index === columns.amount || isAmount(headerWord(cell), index) ? [index] : [],
  );
}

/** Without a header a second column could be anything. Only a stream may have all its ids on one line. */
function bareIds(rows: readonly SheetRow[], isStream: boolean): SheetRow[] {
  const filled = rows.map((row) => ({
    ...row,
    cells: row.faults ? row.cells : row.cells.flatMap((cell) => cell.split(/[\s,，;；、]+/)).filter(Boolean),
  }));
  const [only] = filled;
  if (only && filled.length === 1 && isStream) return only.cells.map((cell) => ({ ...only, cells: [cell] }));
  return filled.filter(({ cells }) => cells.length > 0);
}

/** What the header says that the list is, and which of its columns are held against the server. */
function layoutOf(table: Table<Name>, rows: readonly SheetRow[], chosen: Chosen<Name>) {
  const words = table.header?.cells.map(headerWord) ?? [];
  const has = (names: readonly string[]) => words.some((word) => names.includes(word));
  const listKind: BatchTarget['kind'] = has(['expectedrebate', ...rebateHeaders])
    ? 'rebate'
    : has(orderHeaders)
      ? 'order'
      : undefined;
  const isExport =
    has(['payname', 'payno', 'expectedrebate', '预计回红']) || (has(['剩余', 'remaining']) && has(['状态', 'state']));
  const columns = { id: 0, ...table.columns };
  // In someone's own list, 类型 may be about anything.
  const isMethod = ({ cells }: SheetRow) =>
    knownMethods.includes(cells[columns.method ?? -1]?.trim().toLowerCase() ?? '');
  if (!chosen.method && !isExport && !has(['paytype']) && !rows.some(isMethod)) columns.method = undefined;
  const amounts =
    chosen.amount === undefined ? amountColumns(table) : [columns.amount].filter((index) => index !== undefined);
  return { columns, amounts, listKind, isExport };
}

interface TargetOptions {
  isStream?: boolean;
  /** The list is to be approved, not cancelled. */
  pays?: boolean;
  /** As typed after `--columns`. */
  columns?: string | undefined;
}

/** Ids from a list: bare, under a header, or our own list output in any format. */
export async function readTargets(
  bytes: Buffer,
  { isStream = false, pays = true, columns: typed }: TargetOptions = {},
): Promise<{ targets: BatchTarget[]; columns?: ColumnUse | undefined }> {
  const chosen = parseChosen(typed, Object.keys(headers) as Name[]);
  const table = await readTable(bytes, {
    headers,
    required: ['id'],
    chosen,
    dispensable: ['name', 'account', 'method'],
  });
  const { header } = table;
  if (!header && (chosen.id || table.rows[0]?.cells.some((cell) => /\p{L}{2}/u.test(cell))))
    throw noHeader(table, t(' 订单号、回红号 或 id 一列', 'a column headed id (or 订单号, 回红号)'), 'id=HEADER');
  const rows = header ? table.rows : bareIds(table.rows, isStream);
  if (rows.length > maxRows) throw tooManyRows();

  const { columns, amounts, listKind, isExport } = layoutOf(table, rows, chosen);
  const isListed = ({ cells }: SheetRow) =>
    !cells.some(isTotalsLabel) || /^\d+$/.test(unguarded(cells[columns.id] ?? ''));
  const listed = rows.filter(isListed);
  const problems = new Problems();
  checkVisible(table, [columns.id], problems);
  for (const index of amounts) checkUnits(table, index, Boolean(chosen.amount), problems);
  const titles = header && {
    ...header,
    cells: header.cells.map((cell, index) => (amounts.includes(index) ? '' : cell)),
  };
  const arrivals =
    pays && chosen.arrived !== ''
      ? checkArrival({ ...table, header: titles, rows: listed }, columns.arrived, isExport, problems)
      : [];
  for (const { line, cells } of table.preamble) {
    if (/^\d+$/.test(unguarded(cells[columns.id] ?? '')) && !/^20\d\d[01]\d[0-3]\d$/.test(cells[columns.id] ?? ''))
      problems.add(line, t('这一行在表头之上', 'This row stands above the header'));
  }

  // Our table shows a first order's marker in front of its amount.
  const unmarked = (cell = '') => cell.replace(/^(新|首|new|1st) /, '');
  const readAmount = amountReader(
    table,
    rows.flatMap(({ cells }) => amounts.map((index) => unmarked(cells[index]))),
  );
  const parseAmountCell = (cell: string) => (/^0(\.0+)?$/.test(cell.trim()) ? Money.zero : readAmount(unmarked(cell)));
  const targetOf = (row: SheetRow): BatchTarget => {
    const read = <T>(name: Name, parse: (cell: string) => T) =>
      columns[name] === undefined ? undefined : parse(cellAt(row, columns[name]));
    if (!header && row.cells.length > 1) {
      throw new InputError(
        t(
          '没有表头时每行只能有一个 ID；请分行，或加上表头 订单号,金额',
          'Without a header, a line holds just one id; put each on its own, or add the header id,amount',
        ),
      );
    }
    return {
      id: parseIdCell(cellAt(row, columns.id)),
      kind: read('direction', parseDirection) ?? listKind,
      userId: read('user', parseIdCell),
      amounts: amounts.map((index) => parseAmountCell(cellAt(row, index))),
      payType: read('method', unguarded),
      payName: read('name', unguarded),
      payNo: read('account', unguarded),
      isExport,
    };
  };
  const targets = listed.flatMap((row) => (row.hidden ? [] : (problems.attempt(row.line, () => targetOf(row)) ?? [])));
  problems.refuseIfAny();
  const read = [
    ...Object.entries({ ...columns, amount: undefined, arrived: undefined }),
    ...amounts.map((index) => ['amount', index] as const),
    ...arrivals.map((index) => ['arrived', index] as const),
  ];
  return { targets, columns: columnUse(table, read) };
}
