import { orderKindOf, orderState } from '../../api/money/orders.ts';
import { compareIds, type Id } from '../../domain/ids.ts';
import { pastWeek } from '../../domain/time.ts';
import type { Session } from '../../engine/session.ts';
import { joined } from '../../text/phrase.ts';
import { findRows } from '../money/find-rows.ts';
import { allPendingOrders, type Order, orderQueue } from '../money/orders/queue.ts';
import { kindLabels } from '../money/orders/review-text.ts';
import { isPending } from '../money/queue.ts';
import type { PlayerFacts, Rows } from './facts.ts';

export const pendingOrdersOf = async (session: Session, user: Id): Promise<Order[]> =>
  (await Promise.all([allPendingOrders(session, 'up', { user }), allPendingOrders(session, 'down', { user })])).flat();

export const describeOrder = (order: Order) => joined([kindLabels[orderKindOf(order)], order.balance.format()]);

const lastEventOf = ({ verifyTime, payTime }: Order) => Number(verifyTime ?? payTime);

/** The pending ones, then the rest by when they were settled, the latest first. */
export async function latestOrders(facts: PlayerFacts): Promise<Rows<Order>> {
  const { rows, isWhole } = await facts.allOrders();
  const sorted = rows.toSorted(
    (a, b) => Number(isPending(b)) - Number(isPending(a)) || lastEventOf(b) - lastEventOf(a) || compareIds(b.id, a.id),
  );
  return { rows: sorted, isWhole };
}

/** The settled orders, led by the week's last cancelled one: that is the one that a player writes about. */
export function askedAboutFirst<Row extends Order>(latest: readonly Row[], now: Date): Row[] {
  const settled = latest.filter((order) => !isPending(order));
  const cancelled = settled.find(
    (order) => order.state === orderState.cancelled && lastEventOf(order) >= +pastWeek(now).from,
  );
  return cancelled ? [cancelled, ...settled.filter((order) => order !== cancelled)] : settled;
}

const kinds = ['up', 'down'] as const;

/** Of either kind, in any state. The pending ones are few, so they are searched before the year's history. */
export async function findOrder(session: Session, id: Id): Promise<Order | undefined> {
  const queues = await Promise.allSettled(kinds.map((kind) => allPendingOrders(session, kind, {})));
  const pending = queues.flatMap((queue) => (queue.status === 'fulfilled' ? queue.value : []));
  const waiting = pending.find((order) => order.id === id);
  if (waiting) return waiting;
  const searches = kinds.map(async (kind) => (await findRows(orderQueue(session, kind), [id])).get(id));
  // The first hit is the answer, but "none" needs both searches to have succeeded.
  return Promise.any(searches.map(async (search) => (await search) ?? Promise.reject())).catch(() =>
    Promise.all(searches).then(() => undefined),
  );
}
