// The transfers, and the lists that they are on.

import { existing, theRow } from '../../../domain/errors.ts';
import { parseId } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { groupBy } from '../../../domain/pool.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { columnsOf } from '../../../engine/declare/columns.ts';
import { type Part, part } from '../../../engine/declare/document.ts';
import { field, optional, playerFilter } from '../../../engine/declare/fields.ts';
import { computed, defineList } from '../../../engine/declare/list.ts';
import { option } from '../../../engine/declare/options.ts';
import { verb } from '../../../engine/declare/verb.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import {
  findTransfer,
  isOpenState,
  listFiles,
  lists,
  openTransfersIn,
  type Transfer,
  type TransferState,
  transfersWhere,
} from '../../../state/record/transfers.ts';
import { en, joined, t, zh } from '../../../text/phrase.ts';
import { onList, onNamedList, totalOfTransfers, transferStates } from './standing.ts';
import { markFailed, markPaid, planPaid, refundTransfers, retryTransfers } from './steps.ts';

/** The order as it was approved, and how its transfer stands. */
function transferRow(transfer: Transfer) {
  const { id, userId, payee, placedAt, approvedAt, state, list, reason, operator, time, paidBy } = transfer;
  const amount = Money.of(transfer.amount);
  return {
    ...{ id, userId, balance: amount, amount, ...payee, method: zh(payee.method) },
    payTime: placedAt ? new Date(placedAt) : null,
    verifyTime: new Date(approvedAt),
    list: state === 'owed' ? null : list,
    state,
    reason: reason ? en(reason) : null,
    operator,
    time: new Date(time),
    line: paidBy ? `${paidBy.file}:${paidBy.line}` : null,
    transfer: state,
    stored: transfer,
  };
}

export type TransferRow = ReturnType<typeof transferRow>;

export const openTransfers = (session: Session): TransferRow[] => openTransfersIn(recordOf(session)).map(transferRow);

const column = columnsOf<TransferRow>();

export const transferColumns = [
  column.text('list', t('名单', 'List'), { rank: 8 }),
  column.id('id', t('订单号', 'Order'), { rank: 9 }),
  column.id('userId', t('玩家ID', 'Player'), { rank: 5 }),
  column.money('balance', t('金额', 'Amount'), { rank: 9 }),
  column.choice('state', t('状态', 'State'), transferStates, { rank: 9 }),
  column.text('method', t('方式', 'Method'), { rank: 3 }),
  column.text('payName', t('姓名', 'Name'), { rank: 7 }),
  column.id('payNo', t('账号', 'Account'), { rank: 4 }),
  column.text('reason', t('失败原因', 'Reason'), {
    rank: 7,
    cell: ({ stored }) => ({ text: stored.reason ?? '' }),
  }),
  column.text('operator', t('经手人', 'Last step by'), { rank: 2 }),
  column.time('time', t('时间', 'Last step at'), { rank: 2 }),
  column.money('amount', t('转账金额', 'To transfer'), { only: 'detail' }),
  column.id('payType', t('方式编号', 'Method id'), { only: 'detail' }),
  column.time('payTime', t('提交时间', 'Submitted'), { only: 'detail' }),
  column.time('verifyTime', t('通过时间', 'Approved at'), { only: 'detail' }),
  column.text('line', t('对账单行', 'Statement line'), { only: 'detail' }),
];

export const openTransfersPart = (rows: readonly TransferRow[]): Part =>
  part({ name: 'runs', title: t('未了结的转账', 'Open transfers'), columns: transferColumns, rows });

interface Filter {
  list: string | undefined;
  state: TransferState | 'open' | 'all';
  user: string | undefined;
}

function transfersUnder(session: Session, { list, state, user }: Filter): Transfer[] {
  const isOpenOnly = state === 'open' || (state !== 'all' && isOpenState(state));
  const found = list
    ? onNamedList(session, list)
    : transfersWhere(recordOf(session), isOpenOnly ? 'isOpen = 1' : 'true');
  const isWanted = (each: TransferState) =>
    state === 'all' || each === state || (state === 'open' && isOpenState(each));
  return found.filter((each) => isWanted(each.state) && (!user || each.userId === user));
}

export const transferList = defineList<TransferRow, Filter>({
  title: t('转账', 'Transfers'),
  verb: verb(
    'list',
    t('列出转账，默认是还没了结的', 'List transfers, by default all that is not paid or returned'),
    '',
    '--list 1226a --state all',
  ),
  filters: {
    list: optional(field.text(t('名单', 'List'))),
    state: field.choice<Filter['state']>(t('状态', 'State'), [
      option('open', 'open', t('未了结', 'open')),
      ...transferStates,
      option('all', 'all', t('全部', 'all')),
    ]),
    user: playerFilter(),
  },
  columns: transferColumns,
  fetch: computed(async (session, filter: Filter) => transfersUnder(session, filter).map(transferRow)),
  find: async (session, typed) =>
    transferRow(existing(findTransfer(recordOf(session), parseId(typed)), joined([t('转账', 'transfer'), typed]))),
  copies: ['payNo', 'payName', 'balance'],
  id: ({ id }) => id,
  player: ({ userId }) => userId,
  unmarkable: ({ state }) => (state === 'returned' ? t('已退分', 'It has been refunded') : undefined),
  actions: [markPaid, markFailed, retryTransfers, refundTransfers],
  live: true,
  local: true,
});

/** The lists that have open transfers, and so many of the latest. */
const latestLists = 30;

function listRows(session: Session) {
  const open = 'SELECT list FROM transfers WHERE isOpen = 1';
  return lists
    .where(recordOf(session), `name IN (${open}) OR seq > (SELECT max(seq) - ${latestLists} FROM lists)`)
    .reverse()
    .map(({ name, operator, time }) => {
      const members = onList(session, name);
      const count = (wanted: TransferState) => members.filter(({ state }) => state === wanted).length;
      const counts = { count: members.length, listed: count('listed'), paid: count('paid'), failed: count('failed') };
      const file = listFiles.where(recordOf(session), 'list = ?', name)[0]?.path ?? null;
      return { name, file, operator, time: new Date(time), total: totalOfTransfers(members), ...counts };
    });
}

export type ListRow = ReturnType<typeof listRows>[number];

const allPaid = defineAction<ListRow>({
  label: t('全部已转出', 'All were paid'),
  key: markPaid.key,
  on: 'row',
  unavailable: ({ listed }) =>
    listed > 0 ? undefined : t('这份名单上没有转账中的', 'Nothing on this list is still to be paid'),
  plan: (session, rows) => planPaid(session, theRow(rows).name),
});

const listColumn = columnsOf<ListRow>();

export const listOfLists = defineList<ListRow, object>({
  title: t('转账名单', 'Transfer lists'),
  verb: verb('lists', t('列出未了结的和最近 30 份名单', 'List the lists that are open, and the last 30')),
  filters: {},
  columns: [
    listColumn.text('name', t('名单', 'List'), { rank: 9 }),
    listColumn.time('time', t('时间', 'Made at'), { rank: 6 }),
    listColumn.text('operator', t('经手人', 'By'), { rank: 4 }),
    listColumn.number('count', t('笔数', 'Rows'), { rank: 8 }),
    listColumn.money('total', t('合计', 'Total'), { rank: 9 }),
    listColumn.number('listed', t('转账中', 'Listed'), { rank: 9 }),
    listColumn.number('paid', t('已转出', 'Paid'), { rank: 7 }),
    listColumn.number('failed', t('失败', 'Failed'), { rank: 8 }),
    listColumn.text('file', t('文件', 'File'), { rank: 5 }),
  ],
  fetch: computed(async (session) => listRows(session)),
  id: ({ name }) => name,
  actions: [allPaid],
  live: true,
  local: true,
});

/** From our own record alone. */
export function describeOpenTransfers(session: Session) {
  const open = groupBy(openTransfersIn(recordOf(session)), ({ state }) => state);
  const parts = transferStates.map(({ value, label }) => {
    const own = open.get(value);
    return own && joined([label, t(`${own.length} 笔`, `${own.length} for`), totalOfTransfers(own).format()]);
  });
  return open.size > 0 ? joined(parts, t('，', ', ')) : undefined;
}
