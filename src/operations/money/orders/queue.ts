import { homeOrders } from '../../../api/home/cards.ts';
import { kindOf, listOrders, type Order, type OrderKind, type OrderQuery } from '../../../api/money/orders.ts';
import { listUsers } from '../../../api/players/users.ts';
import type { Id } from '../../../domain/ids.ts';
import { allRows, type Page, type PageRequest, pageOf, readById } from '../../../domain/paging.ts';
import type { Session } from '../../../engine/session.ts';
import {
  allPending,
  gatheredPage,
  isWithin,
  type OnUnreadable,
  pendingPage,
  type Queue,
  rereadRow,
  week,
} from '../queue.ts';

export type { Order, OrderKind };

export interface OrderFilter extends OrderQuery {
  introducer?: Id | undefined;
  downline?: Id | undefined;
}

const matchesOrder = (order: Order, { user, downline, amount, payType, range }: OrderFilter): boolean =>
  (!user || order.userId === user) &&
  (!downline || order.userId === downline) &&
  (!amount || amount.equals(order.balance)) &&
  (!payType || order.payType === payType) &&
  isWithin(order.payTime, range);

export const orderQueue = (session: Session, kind: OrderKind, filter: OrderFilter = {}): Queue<Order> => ({
  session,
  name: kind,
  reader: (state, range) => (page) =>
    listOrders(session.api, kind, { ...filter, user: filter.user ?? filter.downline, state, range }, page),
  async undated() {
    const { rows, unreadable } = await homeOrders(session.api);
    return { rows: rows.filter((order) => kindOf(order) === kind && matchesOrder(order, filter)), unreadable };
  },
});

export const rereadOrder = (session: Session, order: Order): Promise<Order | undefined> =>
  rereadRow(orderQueue(session, kindOf(order), { user: order.userId }), order.id, order.payTime);

/** The server has no filter by introducer, so the downline is worked out from the players. */
async function orderMatcher(session: Session, filter: OrderFilter): Promise<(order: Order) => boolean> {
  if (!filter.introducer) return (order) => matchesOrder(order, filter);
  const players = await allRows((page) => listUsers(session.api, undefined, page));
  const downline = new Set(players.filter(({ introduceId }) => introduceId === filter.introducer).map(({ id }) => id));
  return (order) => downline.has(order.userId) && matchesOrder(order, filter);
}

/** Each row is checked against the filter here too: a filter that the server ignored must not widen a batch. */
export async function allPendingOrders(
  session: Session,
  kind: OrderKind,
  filter: OrderFilter,
  onUnreadable?: OnUnreadable,
): Promise<Order[]> {
  const orders = await allPending({ ...orderQueue(session, kind, filter), onUnreadable }, filter.range);
  return orders.filter(await orderMatcher(session, filter));
}

export async function orderPage(
  session: Session,
  kind: OrderKind,
  filter: OrderFilter,
  page: PageRequest,
): Promise<Page<Order>> {
  const filteredHere = filter.introducer !== undefined || filter.downline !== undefined;
  if (filter.state === 0) {
    if (filteredHere)
      return gatheredPage((onUnreadable) => allPendingOrders(session, kind, filter, onUnreadable), page);
    return pendingPage(orderQueue(session, kind, filter), page, filter.range);
  }
  const query = { ...filter, user: filter.user ?? filter.downline, range: filter.range ?? week(session.now()) };
  const read = (part: PageRequest) => listOrders(session.api, kind, query, part);
  if (!filteredHere) return read(page);
  const { rows, unreadable } = await readById(read);
  return pageOf<Order>([...unreadable, ...rows.filter(await orderMatcher(session, filter))], page);
}
