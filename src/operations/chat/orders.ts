import { kindOf } from '../../api/money/orders.ts';
import type { Id } from '../../domain/ids.ts';
import type { Session } from '../../engine/session.ts';
import { joined } from '../../text/phrase.ts';
import { allPendingOrders, type Order } from '../money/orders/queue.ts';
import { kindLabels } from '../money/orders/review-text.ts';

export const pendingOrdersOf = async (session: Session, user: Id): Promise<Order[]> =>
  (await Promise.all([allPendingOrders(session, 'up', { user }), allPendingOrders(session, 'down', { user })])).flat();

export const describeOrder = (order: Order) => joined([kindLabels[kindOf(order)], order.balance.format()]);
