// Everything that bears on one order, for the review pane and `orders show`.
import type { User } from '../../../api/players/users.ts';
import { explain } from '../../../domain/errors.ts';
import { type CheckResult, runCheck } from '../../../engine/write/checks.ts';
import type { Phrase } from '../../../text/phrase.ts';
import type { PlayerFacts } from '../../players/facts.ts';
import { type Note, notesOn } from '../../players/notes.ts';
import { type Moment, type SinceTopUp, sinceLastTopUp, timelineOf } from '../../players/timeline.ts';
import { isPending, week } from '../queue.ts';
import { byAge, checksOn } from './checks.ts';
import type { Order } from './queue.ts';

/** A part that is undefined could not be read, and `failure` says why. */
export interface OrderReview {
  readAt: Date;
  checks: CheckResult[];
  /** Null if the server has no such player. */
  player: User | null | undefined;
  notes: Note[] | undefined;
  otherPending: Order[] | undefined;
  sinceTopUp: SinceTopUp | null | undefined;
  timeline: Moment[] | undefined;
  failure?: Phrase | undefined;
}

export const checkOrder = (order: Order, facts: PlayerFacts): Promise<CheckResult[]> =>
  Promise.all(checksOn(order, facts).map(runCheck));

/** It never fails. */
export async function reviewOrder(order: Order, facts: PlayerFacts): Promise<OrderReview> {
  const { session } = facts;
  let failure: Phrase | undefined;
  const part = <T>(read: () => Promise<T>) =>
    read().catch((error) => {
      failure = explain(error);
      return undefined;
    });
  const isOtherPending = (other: Order) => isPending(other) && other.id !== order.id;
  const [checks, player, notes, otherPending, sinceTopUp, timeline] = await Promise.all([
    checkOrder(order, facts),
    part(async () => (await facts.player()) ?? null),
    part(async () => notesOn(session, order.userId)),
    part(async () => (await facts.allOrders()).rows.filter(isOtherPending).sort(byAge)),
    part(() => sinceLastTopUp(facts)),
    part(async () => (await timelineOf(facts, week(session.now()), (other) => !isOtherPending(other))).moments),
  ]);
  return { readAt: session.now(), checks, player, notes, otherPending, sinceTopUp, timeline, failure };
}
