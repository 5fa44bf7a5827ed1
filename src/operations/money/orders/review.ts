// Everything that bears on one order, for the review pane and `orders show`.

import type { User } from '../../../api/players/users.ts';
import { explain } from '../../../domain/errors.ts';
import { pastWeek } from '../../../domain/time.ts';
import { checksOf } from '../../../engine/write/judge.ts';
import type { CheckResult } from '../../../engine/write/plan.ts';
import type { Phrase } from '../../../text/phrase.ts';
import { signsOf } from '../../players/care/player.ts';
import type { Sign } from '../../players/care/signs.ts';
import type { PlayerFacts } from '../../players/facts.ts';
import { type Note, notesOn } from '../../players/notes.ts';
import { type MoneyEvent, type SinceTopUp, sinceLastTopUp, timelineOf } from '../../players/timeline.ts';
import { isPending } from '../queue.ts';
import { approvalTraits, byAge } from './checks.ts';
import type { Order } from './queue.ts';

/** A part that is undefined could not be read, and `failure` says why. */
export interface OrderReview {
  readAt: Date;
  checks: CheckResult[];
  /** Null if the server has no such player. */
  player: User | null | undefined;
  notes: Note[] | undefined;
  /** Looked for where a top-up is under review. */
  signs: Sign[] | undefined;
  otherPending: Order[] | undefined;
  sinceTopUp: SinceTopUp | null | undefined;
  timeline: MoneyEvent[] | undefined;
  failure?: Phrase | undefined;
}

export const checksOnOrder = (order: Order, facts: PlayerFacts): Promise<CheckResult[]> =>
  checksOf(facts.session, { userId: order.userId, traits: approvalTraits(order, facts) });

/** It never fails. `checks` are those of what is about to be done; `order` is left out of the player's other orders. */
export async function reviewPlayer(
  facts: PlayerFacts,
  checking: Promise<CheckResult[]>,
  order?: Order,
): Promise<OrderReview> {
  const { session, id } = facts;
  let failure: Phrase | undefined;
  const part = <T>(read: () => Promise<T>) =>
    read().catch((error) => {
      failure = explain(error);
      return undefined;
    });
  const isOtherPending = (other: Order) => isPending(other) && other.id !== order?.id;
  const [checks, player, notes, signs, otherPending, sinceTopUp, timeline] = await Promise.all([
    checking,
    part(async () => (await facts.player()) ?? null),
    part(async () => notesOn(session, id)),
    order?.inOrOut ? signsOf(facts).catch(() => undefined) : [],
    part(async () => (await facts.allOrders()).rows.filter(isOtherPending).sort(byAge)),
    part(() => sinceLastTopUp(facts)),
    part(async () => (await timelineOf(facts, pastWeek(session.now()), (other) => !isOtherPending(other))).moments),
  ]);
  return { readAt: session.now(), checks, player, notes, signs, otherPending, sinceTopUp, timeline, failure };
}

export const reviewOrder = (order: Order, facts: PlayerFacts): Promise<OrderReview> =>
  reviewPlayer(facts, checksOnOrder(order, facts), order);
