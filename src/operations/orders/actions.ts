import { cancelOrderForRisk, kindOf, type Order, orderState, verifyOrder } from '../../api/pay.ts';
import { RefusedError } from '../../domain/errors.ts';
import { isoTime } from '../../domain/time.ts';
import { joined, t } from '../../text/phrase.ts';
import { defineAction } from '../declare/action.ts';
import { rereadRow } from '../queue.ts';
import { operatorId, type Session } from '../session.ts';
import { alreadySettled, cancelForm, isOrderAsIntended, settlementChecks } from '../settlement.ts';
import type { Change } from '../write/plan.ts';
import { orderQueue } from './queue.ts';
import { secondLook } from './second-look.ts';

export const kindLabels = { up: t('上分', 'top-up'), down: t('下分', 'withdrawal') };

const messages = { done: t('成功', 'Done'), failed: t('失败', 'Failed') };

export const orderLabel = (order: Order) =>
  joined([kindLabels[kindOf(order)], t(`订单 ${order.id}`, `order ${order.id}`), order.payName]);

function orderChange(session: Session, order: Order, state: number, send: Change['send'], reason?: string): Change {
  const kind = kindOf(order);
  const isUnchanged = ({ userId, balance }: Order) => userId === order.userId && balance.equals(order.balance);
  return {
    id: order.id,
    userId: order.userId,
    amount: order.balance,
    reason,
    label: orderLabel(order),
    since: order.payTime,
    probe: { kind: 'order', direction: kind, state, near: order.payTime && isoTime(order.payTime) },
    send,
    ...settlementChecks({
      row: order,
      reread: () => rereadRow(orderQueue(session, kind, { user: order.userId }), order.id, order.payTime),
      isAsIntended: (row) => isOrderAsIntended(row, state, order.balance),
      isUnchanged,
    }),
  };
}

async function verify(session: Session, { id }: Order, isConfirm: boolean, remark?: string): Promise<boolean> {
  const result = await verifyOrder(session.api, id, isConfirm, remark);
  if (result === 'forbidden') throw new RefusedError(t('无权限', 'No permission'));
  return result === 'done';
}

export const approveOrders = defineAction<Order>({
  label: t('通过', 'Approve'),
  key: 'a',
  on: 'marked',
  unavailable: alreadySettled,
  plan(session, orders) {
    const lookUpsOf = secondLook(session);
    const changes = orders.map((order) => ({
      ...orderChange(session, order, orderState.processed, () => verify(session, order, true)),
      lookUps: lookUpsOf(order),
    }));
    return { action: 'orders.approve', title: t('通过订单', 'Approve orders'), messages, changes };
  },
});

export const cancelOrders = defineAction<Order, { reason: string }>({
  label: t('取消', 'Cancel'),
  key: 'c',
  on: 'marked',
  unavailable: alreadySettled,
  form: cancelForm,
  plan: (session, orders, { reason }) => ({
    action: 'orders.cancel',
    title: t('取消订单', 'Cancel orders'),
    cancels: true,
    messages,
    changes: orders.map((order) =>
      orderChange(session, order, orderState.cancelled, () => verify(session, order, false, reason), reason),
    ),
  }),
});

export const riskOrders = defineAction<Order, { reason: string }>({
  label: t('风控', 'Risk'),
  key: 'x',
  on: 'marked',
  unavailable: alreadySettled,
  form: { ...cancelForm, title: t('风控', 'Risk control') },
  plan(session, orders, { reason }) {
    const send = (order: Order) =>
      cancelOrderForRisk(session.api, order.id, operatorId(session), reason).then(() => true);
    return {
      action: 'orders.risk',
      title: t('风控取消订单', 'Cancel orders for risk'),
      messages,
      cancels: true,
      alwaysLook: true,
      changes: orders.map((order) => orderChange(session, order, orderState.cancelled, () => send(order), reason)),
    };
  },
});
