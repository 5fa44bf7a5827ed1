import { kindOf } from '../../api/pay.ts';
import type { Id } from '../../domain/ids.ts';
import { joined } from '../../text/phrase.ts';
import { kindLabels } from '../orders/actions.ts';
import { allPendingOrders, type Order } from '../orders/queue.ts';
import type { Session } from '../session.ts';

export const pendingOrdersOf = async (session: Session, user: Id): Promise<Order[]> =>
  (await Promise.all([allPendingOrders(session, 'up', { user }), allPendingOrders(session, 'down', { user })])).flat();

export const describeOrder = (order: Order) => joined([kindLabels[kindOf(order)], order.balance.format()]);
