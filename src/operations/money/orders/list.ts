import { manualPayType, type Order, type OrderKind, orderState } from '../../../api/money/orders.ts';
import { presets } from '../../../domain/ranges.ts';
import { readableOf } from '../../../domain/unreadable.ts';
import { type CellContext, choiceCell, columnsOf, waitCell } from '../../../engine/declare/columns.ts';
import { field, optional, playerFilter } from '../../../engine/declare/fields.ts';
import { defineList, type List } from '../../../engine/declare/list.ts';
import { type Option, option, type RemoteOptions } from '../../../engine/declare/options.ts';
import { joined, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { payTypes } from '../../settings/names.ts';
import { deductPoints, sendPoints } from '../payments.ts';
import { isPending } from '../queue.ts';
import { alreadySettled } from '../settlement.ts';
import { transferStateCell, transferStates } from '../transfers/standing.ts';
import { approveOrders, cancelOrders, riskOrders } from './actions.ts';
import { byAge } from './checks.ts';
import { holdOrder, releaseOrder } from './holds.ts';
import { type HeldOrder, withHolds } from './keeping.ts';
import { type OrderFilter, orderPage } from './queue.ts';
import { orderStates } from './review-text.ts';

const addedTypes: Record<OrderKind, Option<string>[]> = {
  up: [option('0', '', t('所有上分', 'All top-ups')), option(manualPayType.up, manualPayType.up, t('送分', 'Sent'))],
  down: [
    option('0', '', t('所有下分', 'All withdrawals')),
    option(manualPayType.down, manualPayType.down, t('扣分', 'Deducted')),
  ],
};

const marker = ({ isFirst }: Order) => (isFirst === null ? t('新', 'new') : isFirst && t('首', '1st'));

function orderStateCell({ state, heldBy, transfer, request }: HeldOrder, { optionsOf }: CellContext): Span {
  if (transfer) return transferStateCell(transfer);
  if (request) return { text: t('待批', 'requested'), tone: 'accent' };
  if (heldBy) return { text: joined([t('搁置', 'held'), heldBy.split(' ')[0]]), tone: 'warn' };
  return choiceCell(state, orderStates, optionsOf);
}

const column = columnsOf<HeldOrder>();

const typesOf =
  (kind: OrderKind): RemoteOptions =>
  async (session) =>
    addedTypes[kind].toSpliced(1, 0, ...(await readableOf(payTypes(session))));

const orderTypes = { up: typesOf('up'), down: typesOf('down') };

/** A command's flags are the same for both kinds. */
const typesOfBoth: RemoteOptions = async (session) => [...(await orderTypes.up(session)), ...addedTypes.down];

export const payTypeFilter = (kind?: OrderKind) =>
  optional(field.named(t('类型', 'Type'), kind ? orderTypes[kind] : typesOfBoth));

/** The filters that can narrow a batch. */
export const pendingFilters = (kind?: OrderKind) => ({
  payType: payTypeFilter(kind),
  user: playerFilter(),
  amount: optional(field.amount(t('金额', 'Amount'))),
  introducer: optional(field.id(t('介绍人ID', 'Introducer ID'))),
  downline: optional(field.id(t('下线ID', 'Downline ID'))),
  range: optional(field.range({}, { hint: t('待处理不限，其余最近7天', 'any if pending, else 7 days') })),
});

const anyState = { state: 'all' };

const settledFilters = {
  by: optional(field.text(t('处理人', 'Settled by'), { alias: 'settled-by', implies: anyState })),
  settled: optional({
    ...field.range({}, { flag: 'settled', implies: anyState, hint: t('不论何时提交', 'whenever it was placed') }),
    label: t('处理日期', 'Settled on'),
  }),
  manual: optional(
    field.choice(
      t('送分扣分', 'Manual points'),
      [option(false, 'no', t('不含', 'left out')), option(true, 'only', t('只看', 'only'))],
      { initial: '', negation: t('不含手动送分、扣分', 'Leave manual points out') },
    ),
  ),
};

function orderList(kind: OrderKind): List<HeldOrder, OrderFilter> {
  const types = orderTypes[kind];
  const location = column.text('payIPAddress', t('地区', 'Location'), { rank: 2 });
  const holder = [
    column.text('payName', t('姓名', 'Name'), { rank: 6 }),
    column.id('payNo', t('账号', 'Account'), kind === 'up' ? { only: 'detail' } : { rank: 4 }),
  ];
  return defineList<HeldOrder, OrderFilter>({
    title: kind === 'up' ? t('上分订单', 'Top-ups') : t('下分订单', 'Withdrawals'),
    filters: {
      state: field.choice<number | undefined>(t('状态', 'State'), [
        ...orderStates,
        option(undefined, 'all', t('全部', 'all')),
      ]),
      ...pendingFilters(kind),
      ...settledFilters,
    },
    columns: [
      column.id('id', t('订单号', 'Order'), { rank: 9 }),
      column.id('userId', t('玩家ID', 'Player'), { rank: 9 }),
      column.choice('payType', t('类型', 'Type'), types, { rank: 6 }),
      column.money('balance', t('金额', 'Amount'), {
        rank: 9,
        cell: (order) => ({
          text: joined([marker(order), order.balance.format()]),
          tone: marker(order) ? 'warn' : undefined,
        }),
      }),
      column.money('lastBalance', t('剩余', 'Remaining'), { rank: 3 }),
      ...(kind === 'up' ? [location, ...holder] : [...holder, location]),
      column.time('payTime', t('提交时间', 'Submitted'), { rank: 3 }),
      column.derived(
        'waited',
        t('等待', 'Waited'),
        (order, { now }) => waitCell(isPending(order) ? order.payTime : null, now),
        { rank: 7, sortBy: (order) => (isPending(order) && order.payTime ? -order.payTime : null) },
      ),
      column.choice('state', t('状态', 'State'), orderStates, { rank: 7, cell: orderStateCell }),
      column.text('heldBy', t('搁置人', 'Held by'), { only: 'detail' }),
      column.text('holdNote', t('搁置说明', 'Hold note'), { only: 'detail' }),
      column.text('verifyAdmin', t('处理人', 'By'), { rank: 2 }),
      column.time('verifyTime', t('处理时间', 'Settled at'), { rank: 1 }),
      column.text('remark', t('备注', 'Remark'), {
        rank: 2,
        cell: ({ transferReason, remark }) => ({ text: transferReason ?? remark }),
      }),
      column.text('payIP', 'IP', { only: 'detail' }),
      column.choice(
        'isFirst',
        t('首单', 'First order'),
        [option(true, 'yes', t('是', 'yes')), option(false, 'no', t('否', 'no'))],
        { only: 'detail' },
      ),
      column.choice(
        'inOrOut',
        t('方向', 'Kind'),
        [option(true, 'up', t('上分', 'top-up')), option(false, 'down', t('下分', 'withdrawal'))],
        { only: 'detail' },
      ),
      column.text('run', t('转账名单', 'Transfer list'), { only: 'detail' }),
      column.choice('transfer', t('转账进度', 'Transfer'), transferStates, { only: 'detail' }),
      column.text('transferReason', t('转账失败原因', 'Why the transfer failed'), { only: 'detail' }),
      column.id('request', t('待批申请', 'Request'), { only: 'detail' }),
    ],
    async fetch(session, filter, page) {
      const found = await orderPage(session, kind, filter, page);
      return { ...found, totals: undefined, rows: withHolds(session, found.rows) };
    },
    usualRange: ({ state, settled }) => (state === orderState.pending || settled ? undefined : presets.week),
    ageOrder: ({ state }) => (state === orderState.pending ? byAge : undefined),
    ranks: ({ state }): Record<string, number> => (state === orderState.pending ? {} : { payTime: 8, waited: 1 }),
    copies: kind === 'up' ? ['payName', 'balance'] : ['payNo', 'payName', 'balance'],
    id: ({ id }) => id,
    player: ({ userId }) => userId,
    unmarkable: alreadySettled,
    actions: [approveOrders, cancelOrders, riskOrders, sendPoints, deductPoints, holdOrder, releaseOrder],
    live: true,
    queue: kind,
  });
}

export const orderLists = { up: orderList('up'), down: orderList('down') };
