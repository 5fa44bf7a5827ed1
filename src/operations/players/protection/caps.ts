// The most that a player wants to top up in a day, a week or a month, and how much of that is used.
import type { Order } from '../../../api/money/orders.ts';
import { elapsedSince } from '../../../domain/clock.ts';
import { ExpectedError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { dayMs, lastDays, shortTime } from '../../../domain/time.ts';
import { journalOf, recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { mayCount } from '../../../state/record/entry.ts';
import { type CapLine, capLines, type Period, periods } from '../../../state/record/tables.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { isPending } from '../../money/queue.ts';
import { isCredited, isManual, type PlayerFacts } from '../facts.ts';

const capWaitMs = dayMs;

export const periodTerms: Record<Period, { days: number; label: Phrase }> = {
  daily: { days: 1, label: t('24小时', '24 hours') },
  weekly: { days: 7, label: t('7天', '7 days') },
  monthly: { days: 30, label: t('30天', '30 days') },
};

export interface Cap {
  period: Period;
  amount: Money;
  /** A raise or a removal that is still waiting. */
  next?: { amount: Money | null; from: Date } | undefined;
}

export function capIn(lines: readonly CapLine[], now: Date): Cap | undefined {
  const hasTakenEffect = (line: CapLine, next: CapLine | undefined) =>
    !line.waits || (next ? Date.parse(next.time) - Date.parse(line.time) : elapsedSince(line, now)) >= capWaitMs;
  const current = lines.findLast((line, at) => hasTakenEffect(line, lines[at + 1]));
  const last = lines.at(-1);
  if (!current?.amount || !last) return undefined;
  const next = {
    amount: last.amount === null ? null : Money.of(last.amount),
    from: new Date(Date.parse(last.time) + capWaitMs),
  };
  return { period: current.period, amount: Money.of(current.amount), next: last === current ? undefined : next };
}

export function capsOf(session: Session, userId: Id): Cap[] {
  const own = capLines.where(recordOf(session), 'player = ?', userId);
  return periods.flatMap(
    (period) =>
      capIn(
        own.filter((line) => line.period === period),
        session.now(),
      ) ?? [],
  );
}

export const cappedPlayers = (session: Session): Id[] => [
  ...new Set(capLines.all(recordOf(session)).map(({ userId }) => userId)),
];

export const noCap = t('不限', 'none');

export function describeCap({ period, amount, next }: Cap): Phrase {
  const from = next && shortTime(next.from).slice(0, -3);
  const later =
    next && joined([t(`（${from} 起 `, `(from ${from}: `), next.amount?.format() ?? noCap, t('）', ')')], '');
  return joined([periodTerms[period].label, amount.format(), later]);
}

export const describeCaps = (caps: readonly Cap[]): Phrase => joined(caps.map(describeCap), t('，', ', '));

/** An old order counts from when it was approved, so the whole year is wanted. Failing that, the longest period. */
export async function topUpsOf(facts: PlayerFacts, caps: readonly Cap[]): Promise<Order[]> {
  const year = await facts.orders('up');
  const days = Math.max(7, ...caps.map(({ period }) => periodTerms[period].days + 1));
  const { rows, isWhole } = year.isAllGiven
    ? { ...year, isWhole: true }
    : await facts.ordersIn('up', lastDays(days, facts.session.now()));
  if (isWhole) return [...new Map([...year.rows, ...rows].map((order) => [order.id, order])).values()];
  throw new ExpectedError(t('没有读全该玩家的上分', "not all of the player's top-ups could be read"));
}

/** The approvals that the journal has and this reading of the server does not: under way, in doubt, or made since. */
function notYetShown(session: Session, userId: Id, orders: readonly Order[], except: Id | undefined): Money {
  const settled = new Set([except, ...orders.filter((order) => !isPending(order)).map((order) => order.id)]);
  const waiting = orders.filter((order) => !settled.has(order.id));
  const isApproved = ({ id }: Order) =>
    journalOf(session)
      .about(`up ${id}`)
      .some((entry) => entry.userId === userId && entry.action === 'orders.approve' && mayCount(entry));
  return Money.sum(waiting.filter(isApproved).map(({ balance }) => balance));
}

function sumWithin(session: Session, { period }: Cap, orders: readonly Order[]): Money {
  const now = +session.now();
  const counts = (order: Order) =>
    isCredited(order) && now - +(order.verifyTime ?? order.payTime ?? now) < periodTerms[period].days * dayMs;
  return Money.sum(orders.filter(counts).map(({ balance }) => balance));
}

/** How much of a cap the player's top-ups have used, but for one order. */
export const toppedUp = (session: Session, userId: Id, orders: readonly Order[], cap: Cap, except?: Id): Money =>
  sumWithin(
    session,
    cap,
    orders.filter((order) => order.id !== except && !isManual(order)),
  ).plus(notYetShown(session, userId, orders, except));

/** Points sent and goodwill in a cap's period. The server lists the first among the top-ups, once they have arrived. */
export function givenByHand(session: Session, userId: Id, orders: readonly Order[], cap: Cap): Money {
  const from = new Date(+session.now() - periodTerms[cap.period].days * dayMs);
  const entries = journalOf(session)
    .forPlayer(userId, +from)
    .filter((entry) => mayCount(entry) && new Date(entry.time) > from);
  const journalled = (action: string) =>
    Money.sum(entries.filter((entry) => entry.action === action).map(({ amount = 0 }) => Money.of(amount)));
  const [listed, sent] = [sumWithin(session, cap, orders.filter(isManual)), journalled('points.send')];
  return (listed.exceeds(sent) ? listed : sent).plus(journalled('rebates.grant'));
}
