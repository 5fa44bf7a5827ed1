import type { Rebate } from '../../../api/money/rebates.ts';
import { compareIds } from '../../../domain/ids.ts';
import { columnsOf } from '../../../engine/declare/columns.ts';
import { type Part, part } from '../../../engine/declare/document.ts';
import { option } from '../../../engine/declare/options.ts';
import type { Entry } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { t } from '../../../text/phrase.ts';
import { type HeldOrder, withHolds } from '../../money/orders/keeping.ts';
import { transferStates } from '../../money/transfers/standing.ts';
import { isManual } from '../../players/facts.ts';
import { payTypes } from '../../settings/names.ts';
import { entryFinder, type Settled } from '../settled.ts';
import { orderWork, rebateWork, workKinds } from '../work.ts';
import type { Payment } from './witness.ts';

function sourceOf(entry: Entry | undefined) {
  const { receipt } = entry ?? {};
  return {
    via: entry ? 'lotdesk' : 'elsewhere',
    entry: entry?.id ?? null,
    /** The statement's line that paid for it. */
    receipt: receipt ? `${receipt.file}:${receipt.line} ${receipt.ref}`.trim() : null,
    askedBy: entry?.answers?.askedBy.operator ?? null,
  };
}

type Source = ReturnType<typeof sourceOf> & { kind: string };

const source = columnsOf<Source & { id: string; userId: string }>();
const kind = source.choice('kind', t('类型', 'Kind'), workKinds);
const player = source.id('userId', t('玩家ID', 'Player'));
const vias = [option('lotdesk', 'lotdesk', 'lotdesk'), option('elsewhere', 'elsewhere', t('别处', 'elsewhere'))];
const via = [
  source.choice('via', t('经由', 'Via'), vias),
  source.id('entry', t('编号', 'Entry'), { only: 'detail' }),
  source.text('askedBy', t('申请人', 'Asked by'), { only: 'detail' }),
];
const labels = {
  at: t('处理时间', 'Settled at'),
  by: t('处理人', 'By'),
  amount: t('金额', 'Amount'),
  remark: t('备注', 'Remark'),
};

const order = columnsOf<HeldOrder & Source>();
const [orderId, amount] = [order.id('id', t('订单号', 'Order')), order.money('balance', labels.amount)];
const settling = [order.time('verifyTime', labels.at), order.text('verifyAdmin', labels.by), ...via];
const remark = order.text('remark', labels.remark);

const orderColumns = [
  orderId,
  kind,
  player,
  amount,
  order.choice('payType', t('方式', 'Method'), payTypes, { only: 'detail' }),
  order.text('payName', t('姓名', 'Name')),
  order.id('payNo', t('账号', 'Account'), { only: 'detail' }),
  order.time('payTime', t('提交时间', 'Submitted'), { only: 'detail' }),
  ...settling,
  order.text('receipt', t('对账单', 'Statement line')),
  order.text('run', t('名单', 'List')),
  order.choice('transfer', t('转账', 'Transfer'), transferStates),
  order.text('transferReason', t('转账失败原因', 'Why the transfer failed'), { only: 'detail' }),
  remark,
];

const rebate = columnsOf<Rebate & Source>();
const rebateColumns = [
  rebate.id('id', t('回红单号', 'Rebate')),
  kind,
  player,
  rebate.money('expectedRebate', t('预计', 'Expected')),
  rebate.money('actualRebate', t('实发', 'Paid')),
  rebate.time('upTime', labels.at),
  rebate.text('upName', labels.by),
  ...via,
  rebate.text('memo', labels.remark),
];

export function settledParts(session: Session, settled: Settled | undefined, entries: readonly Entry[]): Part[] {
  const { ofOrder, ofRebate } = entryFinder(entries);
  const orders = (settled && withHolds(session, settled.orders))
    ?.map((row) => ({ ...row, kind: orderWork(row).kind, ...sourceOf(ofOrder(row)) }))
    .sort((a, b) => Number(a.verifyTime) - Number(b.verifyTime) || compareIds(a.id, b.id));
  const rebates = settled?.rebates
    .map((row) => ({ ...row, kind: rebateWork(row).kind, ...sourceOf(ofRebate(row)) }))
    .sort((a, b) => Number(a.upTime) - Number(b.upTime) || compareIds(a.id, b.id));
  return [
    part<HeldOrder & Source>({
      name: 'orders',
      title: t('订单', 'Orders'),
      columns: orderColumns,
      rows: orders?.filter((row) => !isManual(row)) ?? null,
    }),
    part<Rebate & Source>({
      name: 'rebates',
      title: t('回红', 'Rebates'),
      columns: rebateColumns,
      rows: rebates ?? null,
    }),
    part<HeldOrder & Source>({
      name: 'points',
      title: t('送分和扣分', 'Manual points'),
      columns: [orderId, kind, player, amount, ...settling, remark],
      rows: orders?.filter(isManual) ?? null,
    }),
  ];
}

const payment = columnsOf<Payment>();

export const elsewherePart = (rows: readonly Payment[] | null): Part =>
  part({
    name: 'elsewhere',
    title: t('在别处付的款', 'Paid elsewhere'),
    rows,
    columns: [
      payment.choice('kind', t('类型', 'Kind'), [
        ...workKinds,
        option('goodwill', 'goodwill', t('心意红', 'goodwill')),
      ]),
      payment.id('userId', player.label),
      payment.money('amount', labels.amount),
      payment.time('time', t('时间', 'Time')),
      payment.text('operator', t('操作员', 'Operator')),
      payment.text('remark', labels.remark),
    ],
  });
