import { homeOrders } from '../../../api/home/cards.ts';
import { listOrders, type Order, type OrderKind, type OrderQuery, orderKindOf } from '../../../api/money/orders.ts';
import { listUsers } from '../../../api/players/users.ts';
import { InputError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { allRows, type Page, type PageRequest, readById, shortfallOf } from '../../../domain/paging.ts';
import type { Range } from '../../../domain/time.ts';
import { pastWeek } from '../../../domain/time.ts';
import { blankedIn } from '../../../domain/unreadable.ts';
import { computed } from '../../../engine/declare/list.ts';
import type { Session } from '../../../engine/session.ts';
import { t } from '../../../text/phrase.ts';
import { isManual } from '../../players/facts.ts';
import { rereadRow } from '../find-rows.ts';
import { lookBack } from '../look-back.ts';
import { allPending, gatheredPage, isPending, isWithin, type OnUnreadable, pendingPage, type Queue } from '../queue.ts';

export type { Order, OrderKind };

export interface OrderFilter extends OrderQuery {
  introducer?: Id | undefined;
  downline?: Id | undefined;
  /** Who settled it. */
  by?: string | undefined;
  settled?: Range | undefined;
  /** True for manual points alone, false for none of them. */
  manual?: boolean | undefined;
}

export const isSettledIn = (order: Order, range: Range): boolean => {
  const time = order.verifyTime ?? order.payTime;
  return !isPending(order) && time !== null && isWithin(time, range);
};

const isSettledBy = (order: Order, name: string): boolean =>
  !isPending(order) && order.verifyAdmin.trim().toLowerCase() === name.toLowerCase();

const matchesOrder = (
  order: Order,
  { user, downline, amount, payType, range, by, settled, manual }: OrderFilter,
): boolean =>
  (!user || order.userId === user) &&
  (!downline || order.userId === downline) &&
  (!amount || amount.equals(order.balance)) &&
  (!payType || order.payType === payType) &&
  (!by || isSettledBy(order, by)) &&
  // One whose time cannot be read may be in any range.
  (!settled || isSettledIn(order, settled) || (!isPending(order) && blankedIn(order).includes('verifyTime'))) &&
  (manual === undefined || isManual(order) === manual) &&
  isWithin(order.payTime, range);

const ordersIn =
  ({ api }: Session, kind: OrderKind, filter: OrderFilter, range: Range) =>
  (page: PageRequest) =>
    listOrders(api, kind, { ...filter, user: filter.user ?? filter.downline, range }, page);

export const orderQueue = (session: Session, kind: OrderKind, filter: OrderFilter = {}): Queue<Order> => ({
  session,
  name: kind,
  player: filter.user,
  ofPlayer: (user) => orderQueue(session, kind, { ...filter, user }),
  reader: (state, range) => ordersIn(session, kind, { ...filter, state }, range),
  async undated() {
    const { rows, unreadable } = await homeOrders(session.api);
    return { rows: rows.filter((order) => orderKindOf(order) === kind && matchesOrder(order, filter)), unreadable };
  },
});

export const rereadOrder = (session: Session, order: Order): Promise<Order | undefined> =>
  rereadRow(orderQueue(session, orderKindOf(order), { user: order.userId }), order.id, order.payTime);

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

/** For the filters that the server lacks. Asked only who settled, it takes what they settled in the last week. */
async function sifted(session: Session, kind: OrderKind, given: OrderFilter) {
  const recent = pastWeek(await session.serverNow());
  const filter = given.by && !given.range ? { ...given, settled: given.settled ?? recent } : given;
  const read = (range: Range) => readById(ordersIn(session, kind, filter, range));
  const found =
    filter.settled && !filter.range
      ? await lookBack(filter.settled, read)
      : { ...(await read(filter.range ?? recent)), caveat: undefined };
  return {
    slots: [...found.unreadable, ...found.rows.filter(await orderMatcher(session, filter))],
    caveat: found.caveat ?? shortfallOf(found),
  };
}

const siftedPages = {
  up: computed<Order, OrderFilter>((session, filter) => sifted(session, 'up', filter)),
  down: computed<Order, OrderFilter>((session, filter) => sifted(session, 'down', filter)),
};

export async function orderPage(
  session: Session,
  kind: OrderKind,
  filter: OrderFilter,
  page: PageRequest,
): Promise<Page<Order>> {
  const { introducer, downline, by, settled, manual } = filter;
  const filteredHere = [introducer, downline, by, settled, manual].some((value) => value !== undefined);
  if (filter.state !== 0) {
    if (filteredHere) return siftedPages[kind](session, filter, page);
    return ordersIn(session, kind, filter, filter.range ?? pastWeek(session.now()))(page);
  }
  if (by || settled) {
    throw new InputError(
      t('待处理的订单还没有处理人和处理日期', 'A pending order has not been settled by anyone, or on any day'),
    );
  }
  if (filteredHere) return gatheredPage((onUnreadable) => allPendingOrders(session, kind, filter, onUnreadable), page);
  return pendingPage(orderQueue(session, kind, filter), page, filter.range);
}
