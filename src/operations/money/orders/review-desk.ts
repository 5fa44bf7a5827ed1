// Keeps the reviews that the order screens show: the cursor's first, then its neighbours, then the marks of the rest.

import type { Id } from '../../../domain/ids.ts';
import { perSession, type Session } from '../../../engine/session.ts';
import type { CheckResult } from '../../../engine/write/plan.ts';
import { Cue } from '../../../state/store.ts';
import { PlayerFacts } from '../../players/facts.ts';
import { pendingWatch } from '../pending.ts';
import { isPending } from '../queue.ts';
import type { Order } from './queue.ts';
import { checksOnOrder, type OrderReview, reviewOrder } from './review.ts';

/** The cursor's row and the one on either side get a whole review. */
const reviewed = 3;
/** A screenful is read at once, but a cursor on the move must not ask for every row that it passes. */
const loadsAtOnce = { resting: 40, moving: 3 };
const restsAfterMs = 400;
/** A review that the cursor comes back to after this long is read again. A cursor that rests reads nothing. */
const freshMs = 30_000;
const mostKept = 400;

interface Kept {
  /** The facts that it was made from: once the player's are newer, it is stale. */
  facts: PlayerFacts;
  checks: CheckResult[];
  review?: OrderReview;
}

/** A result belongs to the order with exactly these terms, and so never shows under another. */
export const termsKey = ({ id, userId, state, inOrOut, balance, payType, payName, payNo }: Order) =>
  [id, userId, state, inOrOut, balance.text, payType, payName, payNo].join('\n');

const resultsIn = (checks?: readonly CheckResult[]) => checks?.map(({ result }) => result).join();

function remember<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): void {
  map.delete(key);
  map.set(key, value);
  if (map.size > mostKept) map.delete(map.keys().next().value as Key);
}

class ReviewDesk {
  /** Fires when a result has come. */
  readonly arrived = new Cue();
  /** Fires when that has changed which of an order's checks are clear. */
  readonly marked = new Cue();
  private readonly kept = new Map<string, Kept>();
  private readonly facts = new Map<Id, { facts: PlayerFacts; madeAt: number }>();
  private readonly loading = new Set<string>();
  private moving: NodeJS.Timeout | undefined;
  /** By table: its rows in sight, the nearest to its cursor first. */
  private readonly wanted = new Map<object, readonly Order[]>();

  constructor(private readonly session: Session) {
    // After anyone's write, or a reconnect, any figure may have moved. Those under a cursor, and those that failed, are read now.
    const doubt = () => {
      for (const known of this.facts.values()) known.madeAt = Number.NEGATIVE_INFINITY;
      const hasFailed = (order: Order) => this.checksOf(order)?.some(({ result }) => result === 'unknown');
      const due = [...this.wanted.values()].flatMap((orders) =>
        orders.filter((order, at) => at === 0 || hasFailed(order)),
      );
      this.refresh(due.map(({ userId }) => userId));
    };
    for (const cue of [session.changed, pendingWatch(session).record]) cue.subscribe(doubt);
  }

  checksOf(order: Order): CheckResult[] | undefined {
    return this.kept.get(termsKey(order))?.checks;
  }

  reviewOf(order: Order): OrderReview | undefined {
    return this.kept.get(termsKey(order))?.review;
  }

  /** Replaces what this table wanted before, so rows that have scrolled past are never read. */
  want(table: object, orders: readonly Order[]): void {
    const [cursor] = orders;
    const hasMoved = cursor && cursor.id !== this.wanted.get(table)?.[0]?.id;
    if (hasMoved && performance.now() - (this.facts.get(cursor.userId)?.madeAt ?? 0) > freshMs)
      this.facts.delete(cursor.userId);
    if (hasMoved && this.wanted.has(table)) {
      clearTimeout(this.moving);
      this.moving = setTimeout(this.rest, restsAfterMs).unref();
    }
    if (cursor) this.wanted.set(table, orders);
    else this.wanted.delete(table);
    // After the cursor's move has been painted.
    setImmediate(() => this.next());
  }

  /** What is shown of these players stays until their facts have been read again. */
  forget(players: Iterable<Id>): void {
    for (const id of players) this.facts.delete(id);
  }

  refresh(players: Iterable<Id>): void {
    this.forget(players);
    this.next();
  }

  private readonly rest = (): void => {
    this.moving = undefined;
    this.next();
  };

  private factsOf(id: Id): PlayerFacts {
    const known = this.facts.get(id) ?? { facts: new PlayerFacts(this.session, id), madeAt: performance.now() };
    if (!this.facts.has(id)) remember(this.facts, id, known);
    return known.facts;
  }

  private next(): void {
    const places = [...this.wanted.values()].flatMap((orders) => [...orders.entries()]).sort(([a], [b]) => a - b);
    const most = this.moving ? loadsAtOnce.moving : loadsAtOnce.resting;
    for (const [place, order] of places) {
      // One load is kept free for a cursor.
      if (this.session.closing || this.loading.size >= most - Number(place > 0)) return;
      const [key, whole] = [termsKey(order), place < reviewed];
      const kept = this.kept.get(key);
      const isCurrent = kept && kept.facts === this.facts.get(order.userId)?.facts && (!whole || kept.review);
      if (!isCurrent && !this.loading.has(key) && (whole || isPending(order))) void this.load(key, order, whole);
    }
  }

  private async load(key: string, order: Order, whole: boolean): Promise<void> {
    const facts = this.factsOf(order.userId);
    this.loading.add(key);
    const review = whole ? await reviewOrder(order, facts) : undefined;
    const checks = review?.checks ?? (await checksOnOrder(order, facts));
    const isNews = resultsIn(checks) !== resultsIn(this.kept.get(key)?.checks);
    remember(this.kept, key, { facts, checks, review });
    this.loading.delete(key);
    this.arrived.fire();
    if (isNews) this.marked.fire();
    this.next();
  }
}

export const reviewDesk = perSession((session) => new ReviewDesk(session));
