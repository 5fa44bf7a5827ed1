import { cancelOrderForRisk, kindOf, type Order, orderState, verifyOrder } from '../../../api/money/orders.ts';
import { displayTime, isoTime } from '../../../domain/time.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { loadOptions, type OptionsOf } from '../../../engine/declare/options.ts';
import { operatorId, type Session } from '../../../engine/session.ts';
import { withTrait } from '../../../engine/write/guard.ts';
import type { Change } from '../../../engine/write/plan.ts';
import { sends } from '../../../engine/write/proof.ts';
import { joined, t } from '../../../text/phrase.ts';
import { factsByPlayer } from '../../players/facts.ts';
import { payTypes } from '../../settings/names.ts';
import {
  allDifferences,
  alreadySettled,
  cancelForm,
  differenceIn,
  leftQueues,
  payeeDifference,
  settledBy,
  settlementChecks,
  termLabels,
} from '../settlement.ts';
import { approvalTraits, arrivalUnchecked } from './checks.ts';
import { collisionWith } from './legacy-requests.ts';
import { orderQueue, rereadOrder } from './queue.ts';
import { kindLabels } from './review-text.ts';

const failed = t('失败', 'Failed');
const [approved, cancelled] = [t('已通过', 'Approved'), t('已取消', 'Cancelled')];

/** Who settled it, how and why. */
export const describeSettled = ({ state, verifyAdmin, remark }: Order) =>
  settledBy(verifyAdmin, state === orderState.processed ? approved : cancelled, remark);

const leftQueue = (session: Session, orders: readonly Order[]) =>
  leftQueues([...new Set(orders.map(kindOf))].map((kind) => orderQueue(session, kind)));

export const orderLabel = (order: Order) =>
  joined([kindLabels[kindOf(order)], t(`订单 ${order.id}`, `order ${order.id}`)]);

const timeOf = ({ payTime }: Order) => (payTime ? displayTime(payTime) : '');

const orderDifference = (seen: Order, now: Order) =>
  allDifferences([
    differenceIn(termLabels.user, seen.userId, now.userId),
    differenceIn(termLabels.amount, seen.balance.format(), now.balance.format()),
    differenceIn(termLabels.direction, kindOf(seen), kindOf(now)),
    differenceIn(termLabels.time, timeOf(seen), timeOf(now)),
    payeeDifference(seen, now),
  ]);

export function payeeOf({ payType, payName, payNo }: Order, optionsOf: OptionsOf) {
  const method = optionsOf(payTypes).find(({ value }) => value === payType)?.label ?? `#${payType ?? '?'}`;
  return { payType, payName, payNo, method };
}

async function orderChanges(
  session: Session,
  orders: readonly Order[],
  state: number,
  send: (order: Order) => Promise<boolean>,
  more: (order: Order) => Pick<Change, 'reason' | 'traits'>,
): Promise<Change[]> {
  const optionsOf = await loadOptions(session, [payTypes]);
  return orders.map((order) => {
    const kind = kindOf(order);
    return {
      id: order.id,
      userId: order.userId,
      amount: order.balance,
      label: orderLabel(order),
      payee: payeeOf(order, optionsOf),
      since: order.payTime,
      probe: { kind: 'order', direction: kind, state, near: order.payTime && isoTime(order.payTime) },
      send: () => send(order),
      ...more(order),
      ...settlementChecks({
        row: order,
        reread: () => rereadOrder(session, order),
        isAsIntended: (row) => row.state === state && !orderDifference(order, row),
        describe: describeSettled,
        difference: (row) => orderDifference(order, row),
      }),
    };
  });
}

export const approveOrders = defineAction<Order>({
  label: t('通过', 'Approve'),
  key: 'a',
  on: 'marked',
  unavailable: alreadySettled,
  async plan(session, orders) {
    // The figures are read afresh: the pane's may be a while old.
    const factsOf = factsByPlayer(session);
    const send = ({ id }: Order) => verifyOrder(session.api, id, true);
    const changes = await orderChanges(session, orders, orderState.processed, send, (order) => ({
      traits: approvalTraits(order, factsOf(order.userId)),
    }));
    return {
      action: 'orders.approve',
      title: t('通过订单', 'Approve orders'),
      messages: { done: approved, failed },
      changes,
      unchecked: orders.some(({ inOrOut }) => inOrOut) ? arrivalUnchecked : undefined,
      leftQueue: leftQueue(session, orders),
    };
  },
});

export const cancelOrders = defineAction<Order, { reason: string }>({
  label: t('取消', 'Cancel'),
  key: 'c',
  on: 'marked',
  unavailable: alreadySettled,
  form: cancelForm('orders.cancel'),
  async plan(session, orders, { reason }) {
    const send = ({ id }: Order) => verifyOrder(session.api, id, false, reason);
    const changes = await orderChanges(session, orders, orderState.cancelled, send, () => ({ reason }));
    return {
      action: 'orders.cancel',
      title: t('取消订单', 'Cancel orders'),
      uncounted: true,
      messages: { done: cancelled, failed },
      changes,
      leftQueue: leftQueue(session, orders),
    };
  },
});

export const riskOrders = defineAction<Order, { reason: string }>({
  label: t('风控取消', 'Risk cancel'),
  key: 'x',
  on: 'marked',
  unavailable: alreadySettled,
  form: cancelForm('orders.risk', t('风控：取消订单', 'Risk control: cancel the order')),
  async plan(session, orders, { reason }) {
    const send = ({ id }: Order) => cancelOrderForRisk(session.api, id, operatorId(session), reason).then(() => true);
    const changes = await orderChanges(session, orders, orderState.cancelled, send, () => ({ reason }));
    return {
      action: 'orders.risk',
      title: t('风控取消订单', 'Cancel orders for risk'),
      messages: { done: cancelled, failed },
      leftQueue: leftQueue(session, orders),
      uncounted: true,
      alwaysReadBack: true,
      changes: changes.map((change, at) => ({
        ...withTrait(change, sends('orders.risk')),
        recheck: async () => (await collisionWith(session, orders[at] as Order)) ?? change.recheck?.(),
      })),
    };
  },
});
