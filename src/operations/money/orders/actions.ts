import { cancelOrderForRisk, type Order, orderKindOf, orderState, verifyOrder } from '../../../api/money/orders.ts';
import { displayTime, isoTime } from '../../../domain/time.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { loadOptions, type OptionsOf } from '../../../engine/declare/options.ts';
import { operatorId, type Session } from '../../../engine/session.ts';
import type { Change, Plan, Verdict } from '../../../engine/write/plan.ts';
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

const [approved, cancelled] = [t('已通过', 'Approved'), t('已取消', 'Cancelled')];

/** Who settled it, how and why. */
export const describeSettled = ({ state, verifyAdmin, remark }: Order) =>
  settledBy(verifyAdmin, state === orderState.processed ? approved : cancelled, remark);

export const orderLabel = (order: Order) =>
  joined([kindLabels[orderKindOf(order)], t(`订单 ${order.id}`, `order ${order.id}`)]);

const timeOf = ({ payTime }: Order) => (payTime ? displayTime(payTime) : '');

const orderDifference = (seen: Order, now: Order) =>
  allDifferences([
    differenceIn(termLabels.user, seen.userId, now.userId),
    differenceIn(termLabels.amount, seen.balance.format(), now.balance.format()),
    differenceIn(termLabels.direction, orderKindOf(seen), orderKindOf(now)),
    differenceIn(termLabels.time, timeOf(seen), timeOf(now)),
    payeeDifference(seen, now),
  ]);

export function payeeOf({ payType, payName, payNo }: Order, optionsOf: OptionsOf) {
  const method = optionsOf(payTypes).find(({ value }) => value === payType)?.label ?? `#${payType ?? '?'}`;
  return { payType, payName, payNo, method };
}

/** What the plans that bring orders to a state share. `own` is how each is sent, and what rides on it. */
async function settling(
  session: Session,
  orders: readonly Order[],
  state: number,
  own: (order: Order) => Pick<Change, 'send' | 'reason' | 'traits'>,
  whyNotToSend?: (order: Order) => Promise<Verdict | undefined>,
): Promise<Pick<Plan, 'changes' | 'messages' | 'leftQueue'>> {
  const optionsOf = await loadOptions(session, [payTypes]);
  const changes = orders.map((order): Change => {
    const { decided, recheck } = settlementChecks({
      row: order,
      reread: () => rereadOrder(session, order),
      isAsIntended: (row) => row.state === state && !orderDifference(order, row),
      describe: describeSettled,
      difference: (row) => orderDifference(order, row),
    });
    return {
      id: order.id,
      userId: order.userId,
      amount: order.balance,
      label: orderLabel(order),
      payee: payeeOf(order, optionsOf),
      since: order.payTime,
      probe: { kind: 'order', direction: orderKindOf(order), state, near: order.payTime && isoTime(order.payTime) },
      ...own(order),
      decided,
      recheck: whyNotToSend ? async () => (await whyNotToSend(order)) ?? recheck() : recheck,
    };
  });
  return {
    changes,
    messages: { done: state === orderState.processed ? approved : cancelled, failed: t('失败', 'Failed') },
    leftQueue: leftQueues([...new Set(orders.map(orderKindOf))].map((kind) => orderQueue(session, kind))),
  };
}

export const approveOrders = defineAction<Order>({
  label: t('通过', 'Approve'),
  key: 'a',
  on: 'marked',
  unavailable: alreadySettled,
  async plan(session, orders) {
    // The figures are read afresh: the pane's may be a while old.
    const factsOf = factsByPlayer(session);
    return {
      action: 'orders.approve',
      title: t('通过订单', 'Approve orders'),
      unchecked: orders.some(({ inOrOut }) => inOrOut) ? arrivalUnchecked : undefined,
      ...(await settling(session, orders, orderState.processed, (order) => ({
        traits: approvalTraits(order, factsOf(order.userId)),
        send: () => verifyOrder(session.api, order.id, true),
      }))),
    };
  },
});

export const cancelOrders = defineAction<Order, { reason: string }>({
  label: t('取消', 'Cancel'),
  key: 'c',
  on: 'marked',
  unavailable: alreadySettled,
  form: cancelForm('orders.cancel'),
  plan: async (session, orders, { reason }) => ({
    action: 'orders.cancel',
    title: t('取消订单', 'Cancel orders'),
    uncounted: true,
    ...(await settling(session, orders, orderState.cancelled, ({ id }) => ({
      reason,
      send: () => verifyOrder(session.api, id, false, reason),
    }))),
  }),
});

export const riskOrders = defineAction<Order, { reason: string }>({
  label: t('风控取消', 'Risk cancel'),
  key: 'x',
  on: 'marked',
  unavailable: alreadySettled,
  form: cancelForm('orders.risk', t('风控：取消订单', 'Risk control: cancel the order')),
  async plan(session, orders, { reason }) {
    const own = ({ id }: Order) => ({
      reason,
      traits: [sends('orders.risk')],
      send: () => cancelOrderForRisk(session.api, id, operatorId(session), reason).then(() => true),
    });
    return {
      action: 'orders.risk',
      title: t('风控取消订单', 'Cancel orders for risk'),
      uncounted: true,
      alwaysReadBack: true,
      ...(await settling(session, orders, orderState.cancelled, own, (order) => collisionWith(session, order))),
    };
  },
});
