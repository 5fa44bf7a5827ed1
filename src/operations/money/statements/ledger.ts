// What a statement is held against: the server's top-ups, and the journal.
import { listOrders, type Order, orderState } from '../../../api/money/orders.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { readById } from '../../../domain/paging.ts';
import { groupBy } from '../../../domain/pool.ts';
import { daysAround, type Range } from '../../../domain/time.ts';
import { describeUnreadable } from '../../../domain/unreadable.ts';
import { type Entry, journalOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { joinedIfAny, type Phrase, t } from '../../../text/phrase.ts';
import { isManual } from '../../players/facts.ts';
import { allPendingOrders } from '../orders/queue.ts';
import { isPending, year } from '../queue.ts';
import type { Claim, Credit, Ledger } from './pairing.ts';
import { lengthMs, type Payer, payerIn, type Receipt, type Statement } from './receipt.ts';
import { type Recognised, recognise } from './same-line.ts';
import { couldBeSpent, type SpentLine, spentSince } from './spent.ts';

export type PendingClaim = Claim & { order: Order };

export interface Books extends Ledger {
  statement: Statement;
  /** Every pending top-up, the ones in `pending` too. */
  orders: Order[];
  pending: PendingClaim[];
  /** By order: an approval with a line, whose outcome is not known or has not shown yet. */
  underWay: Map<Id, Entry>;
  spent: Recognised<SpentLine>;
  /** The journal's entries and the credited orders that were taken into account. */
  known: { entries: ReadonlySet<string>; credits: ReadonlySet<Id> };
  /** Why there may be orders that were not seen. Then no match is sure. */
  blind: Phrase | undefined;
}

export const isCredited = (order: Order): boolean => !isPending(order) && order.state !== orderState.cancelled;

/** From the day before the earliest order that a line of this time could fit. */
export function creditsRange(first: Date, windowMs: number, now: Date): Range {
  const limit = year(now);
  const { from } = daysAround(new Date(Math.min(+first - windowMs, +now)), now);
  return { from: new Date(Math.max(+from, +limit.from)), to: limit.to };
}

/** Manual points bear no name, so they go by those on the player's orders. */
function creditsAmong(orders: readonly Order[], inDoubt: readonly Entry[]): Credit[] {
  const byPlayer = groupBy(orders, ({ userId }) => userId);
  const payerOf = (userId: Id, name: string): Payer => {
    if (name) return payerIn(name);
    const written = new Set(byPlayer.get(userId)?.map(({ payName }) => payName));
    const names = [...new Set([...written].flatMap((each) => payerIn(each).names))];
    return { full: undefined, names };
  };
  const made = orders.filter(isCredited).map((order): Credit => {
    const { id, userId, balance: amount, payName, payTime, verifyTime } = order;
    const time = Number(payTime ?? verifyTime);
    const until = time ? Math.max(time, Number(verifyTime)) : Number.POSITIVE_INFINITY;
    return { id, userId, amount, payer: payerOf(userId, payName), time, until, isManual: isManual(order) };
  });
  const perhapsMade = inDoubt.map(({ id, userId = '', amount = '0', time }): Credit => {
    const [at, payer] = [Date.parse(time), payerOf(userId, '')];
    return { id, userId, amount: Money.of(amount), payer, time: at, until: at, isManual: true };
  });
  return [...made, ...perhapsMade];
}

export async function readBooks(session: Session, statement: Statement, windowMs: number): Promise<Books> {
  const now = await session.serverNow();
  const first = statement.span?.from ?? now;
  const range = creditsRange(first, windowMs, now);
  const [queue, history] = await Promise.all([
    allPendingOrders(session, 'up', {}),
    readById((page) => listOrders(session.api, 'up', { range }, page)),
  ]);
  // After the server: whatever a run has credited by then, it has journalled.
  const spentLines = spentSince(session, range.from);
  const sendsInDoubt = journalOf(session)
    .openEntries()
    .filter(({ probe }) => probe?.kind === 'payment' && probe.method === 'up');

  // An order that was settled between the two readings is settled.
  const readings = [...queue, ...history.rows].filter(({ inOrOut }) => inOrOut);
  const all = [...groupBy(readings, ({ id }) => id).values()].map(
    (seen) => (seen.find((each) => !isPending(each)) ?? seen[0]) as Order,
  );
  const orders = all.filter(isPending);
  const backed = new Map(spentLines.map(({ entry }) => [entry.target ?? '', entry]));
  const spent = recognise(
    spentLines,
    statement.receipts.filter(({ unfinished }) => unfinished === undefined),
    couldBeSpent(statement),
  );
  const canPay = (receipt: Receipt) =>
    receipt.unfinished === undefined && !spent.same.has(receipt) && +receipt.time <= +now + lengthMs.day;
  const unreadable = history.unreadable.filter(({ state }) => state !== orderState.cancelled);
  const { missing } = history;
  return {
    statement,
    windowMs,
    orders,
    spent,
    receipts: statement.receipts.filter(canPay),
    unsure: spent.unsure,
    pending: orders.flatMap((order) => {
      const { id, userId, balance: amount, payName, payTime } = order;
      return payTime && !backed.has(id) ? [{ id, userId, amount, payer: payerIn(payName), time: +payTime, order }] : [];
    }),
    credits: creditsAmong(all, sendsInDoubt).filter(({ id }) => !backed.has(id)),
    players: new Set(all.map(({ userId }) => userId)),
    underWay: backed,
    known: {
      entries: new Set(spentLines.map(({ entry }) => entry.id)),
      credits: new Set(all.filter(isCredited).map(({ id }) => id)),
    },
    blind: joinedIfAny(
      [
        unreadable.length > 0 && describeUnreadable(unreadable),
        missing > 0 && t(`服务器少给了 ${missing} 条订单`, `the server gave ${missing} fewer orders than it counts`),
      ],
      '; ',
    ),
  };
}
