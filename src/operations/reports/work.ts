// Settled orders and rebates as work that somebody did, and its totals.
import { manualPayType, type Order, orderKindOf } from '../../api/money/orders.ts';
import type { Rebate } from '../../api/money/rebates.ts';
import { Money } from '../../domain/money.ts';
import { groupBy } from '../../domain/pool.ts';
import { option } from '../../engine/declare/options.ts';
import { t } from '../../text/phrase.ts';
import { isProcessed, type Settled } from './settled.ts';

export const workKinds = [
  option('up', 'up', t('上分', 'top-ups')),
  option('down', 'down', t('下分', 'withdrawals')),
  option('sent', 'sent', t('送分', 'sent')),
  option('deducted', 'deducted', t('扣分', 'deducted')),
  option('rebates', 'rebates', t('回红', 'rebates')),
  option('upCancelled', 'upCancelled', t('取消的上分', 'top-ups cancelled')),
  option('downCancelled', 'downCancelled', t('取消的下分', 'withdrawals cancelled')),
  option('rebatesCancelled', 'rebatesCancelled', t('取消的回红', 'rebates cancelled')),
];

export type WorkKind = (typeof workKinds)[number]['value'];

interface Work {
  operator: string;
  kind: WorkKind;
  amount: Money;
}

export function orderWork(order: Order): Work {
  const direction = orderKindOf(order);
  const done = order.payType === manualPayType[direction] ? (order.inOrOut ? 'sent' : 'deducted') : direction;
  const kind = isProcessed(order) ? done : (`${direction}Cancelled` as const);
  return { operator: order.verifyAdmin, kind, amount: order.balance.abs() };
}

export const rebateWork = ({ upName: operator, actualRebate, expectedRebate }: Rebate): Work =>
  actualRebate?.sign
    ? { operator, kind: 'rebates', amount: actualRebate }
    : { operator, kind: 'rebatesCancelled', amount: expectedRebate };

const totalsOf = (work: readonly Work[]) =>
  workKinds.flatMap(({ value: kind }) => {
    const amounts = work.filter((item) => item.kind === kind).map(({ amount }) => amount);
    return amounts.length > 0 ? [{ kind, count: amounts.length, amount: Money.sum(amounts) }] : [];
  });

export function workTotals({ orders, rebates }: Settled) {
  const work = [...orders.map(orderWork), ...rebates.map(rebateWork)];
  return {
    operators: [...groupBy(work, ({ operator }) => operator)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([operator, own]) => totalsOf(own).map((total) => ({ operator, ...total }))),
    totals: totalsOf(work),
  };
}
