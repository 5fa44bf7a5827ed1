// What a statement is held against: the server's top-ups, and the journal.

import { listOrders, type Order, orderState } from '../../../api/money/orders.ts';
import { listUserAccounts } from '../../../api/players/users.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { bulkPageSize, everyRow, type PageRequest, readById } from '../../../domain/paging.ts';
import { groupBy, inPool } from '../../../domain/pool.ts';
import { daysAround, type Range } from '../../../domain/time.ts';
import { describeUnreadable } from '../../../domain/unreadable.ts';
import { type Entry, journalOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { joinedIfAny, type Phrase, t } from '../../../text/phrase.ts';
import { isAccepted, isCredited, isManual } from '../../players/facts.ts';
import { findPlayers } from '../../players/lookup.ts';
import { allPendingOrders } from '../orders/queue.ts';
import { isPending, pastYear } from '../queue.ts';
import { type BankLine, isVoid, lengthMs, type Statement } from './line.ts';
import { undoneReceipts } from './opposites.ts';
import { type Credit, type Fit, fitsOf, type Holder, mostNumbers, type PairingFacts, type TopUp } from './pairing.ts';
import { mayBeOne, type Party, partyIn } from './party.ts';
import { type Recognised, recognise } from './same-line.ts';
import { type SpentLine, spentSince } from './spent.ts';

/** The server's ids have 63 bits. */
const mayBeId = (number: string) => /^[1-9]\d{0,17}$/.test(number);

/** The payout accounts in these names, and perhaps others. It asks name by name if that takes fewer requests. */
async function accountsNamed({ api }: Session, names: readonly string[]): Promise<Holder[]> {
  if (names.length === 0) return [];
  const reader = (payName?: string) => (page: PageRequest) => listUserAccounts(api, { payName }, page);
  const first = await reader()({ index: 1, size: bulkPageSize });
  if (first.rows.length === first.total) return first.rows;
  if (names.length * first.rows.length > first.total) {
    const { rows, unreadable, missing } = await everyRow(reader());
    if (unreadable.length + missing === 0) return rows;
  }
  const found: Holder[] = first.rows;
  await inPool(names, 8, async (payName) => {
    const { rows, unreadable, missing } = await everyRow(reader(payName));
    found.push(...rows, ...(unreadable.length + missing > 0 ? [{ userId: undefined, payName }] : []));
  });
  return found;
}

export type PendingTopUp = TopUp & { order: Order };

export interface Books extends PairingFacts {
  statement: Statement;
  /** By the server's clock. */
  now: Date;
  /** Every pending top-up, the ones in `pending` too. */
  orders: Order[];
  pending: PendingTopUp[];
  fits: Fit<TopUp>[];
  /** By order: an approval with a line, whose outcome is not known or has not shown yet. */
  underWay: Map<Id, Entry>;
  spent: Recognised<SpentLine>;
  /** Of an incoming line: it is among `receipts`. */
  canPay(line: BankLine): boolean;
  /** The journal's entries and the credited orders that were taken into account. */
  known: { entries: ReadonlySet<string>; credits: ReadonlySet<Id> };
  /** Why there may be orders that were not seen. Then no match is sure. */
  blind: Phrase | undefined;
}

/** From the day before the earliest order that a line of this time could fit. */
export function creditsRange(first: Date, windowMs: number, now: Date): Range {
  const limit = pastYear(now);
  const { from } = daysAround(new Date(Math.min(+first - windowMs, +now)), now);
  return { from: new Date(Math.max(+from, +limit.from)), to: limit.to };
}

/** Manual points bear no name, so they go by those on the player's orders. */
function creditsAmong(orders: readonly Order[], inDoubt: readonly Entry[], underWay: ReadonlyMap<Id, Entry>): Credit[] {
  const byPlayer = groupBy(orders, ({ userId }) => userId);
  const payerOf = (userId: Id, name: string): Party => {
    if (name) return partyIn(name);
    const written = new Set(byPlayer.get(userId)?.map(({ payName }) => payName));
    const names = [...new Set([...written].flatMap((each) => partyIn(each).names))];
    return { full: undefined, names };
  };
  const made = orders
    .filter((order) => isCredited(order) || (isPending(order) && underWay.has(order.id)))
    .map((order): Credit => {
      const { id, userId, balance: amount, payName, payTime, verifyTime } = order;
      const time = Number(payTime ?? verifyTime);
      const until = time && !isPending(order) ? Math.max(time, Number(verifyTime)) : Number.POSITIVE_INFINITY;
      return { id, userId, amount, party: payerOf(userId, payName), time, until, isManual: isManual(order) };
    });
  const perhapsMade = inDoubt.map(({ id, userId = '', amount = '0', time }): Credit => {
    const [at, party] = [Date.parse(time), payerOf(userId, '')];
    return { id, userId, amount: Money.of(amount), party, time: at, until: at, isManual: true };
  });
  return [...made, ...perhapsMade];
}

/** A line without a time may be from when any order was placed. */
const guessesAt = ({ unread }: Statement, pending: readonly TopUp[]): BankLine[] =>
  unread.flatMap(({ guesses, isDated }) =>
    isDated
      ? guesses
      : fitsOf(guesses, pending, Number.POSITIVE_INFINITY).map(([guess, { time }]) => ({
          ...guess,
          time: new Date(time),
          precision: 'minute' as const,
        })),
  );

/**
 * Who else a line might be from: the players whose ids its memo holds, and those who go by its name. It asks the server
 * only about the lines that fit an order.
 */
async function othersWhoMayHavePaid(session: Session, fits: readonly Fit<PendingTopUp>[], orders: readonly Order[]) {
  const known = new Set(orders.map(({ userId }) => userId));
  const numbers = fits.flatMap(([{ numbers }]) => (numbers.length > mostNumbers ? [] : numbers));
  const names = fits.flatMap(([{ party, numbers }, topUp]) =>
    party.full && party.full === topUp.party.full && !numbers.includes(topUp.userId) ? [party.full] : [],
  );
  const [players, accounts] = await Promise.all([
    findPlayers(
      session,
      [...new Set(numbers)].filter((number) => mayBeId(number) && !known.has(number)),
    ),
    accountsNamed(session, [...new Set(names)]),
  ]);
  // A name on an order is only a claim until a person has accepted it.
  const named = orders.filter(isAccepted);
  const holders = groupBy([...accounts, ...named], ({ payName }: Holder) => partyIn(payName).full);
  return { players: new Set([...known, ...players.keys()]), holders };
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
  const incoming = statement.incoming.filter((line) => !isVoid(line));
  const spent = recognise(spentLines, incoming);
  const pending = orders.flatMap((order) => {
    const { id, userId, balance: amount, payName, payTime } = order;
    return payTime && !backed.has(id) ? [{ id, userId, amount, party: partyIn(payName), time: +payTime, order }] : [];
  });
  const latest = +now + lengthMs.day;
  const canPay = (line: BankLine) => !isVoid(line) && !spent.same.has(line) && line.time.getTime() <= latest;
  const receipts = incoming.filter(canPay).concat(guessesAt(statement, pending));
  const fits = fitsOf(receipts, pending, windowMs);
  const withdrawals = async () =>
    (await readById((page) => listOrders(session.api, 'down', { range }, page))).rows.filter(
      (order) => !order.inOrOut && isAccepted(order),
    );
  const [others, undone] = await Promise.all([
    othersWhoMayHavePaid(session, fits, all),
    undoneReceipts(statement, withdrawals),
  ]);
  // A stranger's line may stand in for a spent one, whose credit then still has no line of its own here.
  const isItsOwn = ([line, { party, numbers }]: [BankLine, SpentLine]) =>
    mayBeOne(line.party, party) || numbers.some((number) => line.numbers.includes(number));
  const paidHere = new Set([...spent.same].filter(isItsOwn).map(([, { entry }]) => entry.target));
  const unreadable = history.unreadable.filter(({ state }) => state !== orderState.cancelled);
  const { missing } = history;
  return {
    statement,
    now,
    windowMs,
    orders,
    spent,
    receipts,
    canPay,
    pending,
    fits,
    ...others,
    unsure: spent.unsure,
    flawOf: (line) => line.flaw ?? undone.get(line),
    credits: creditsAmong(all, sendsInDoubt, backed).filter(({ id }) => !paidHere.has(id)),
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
