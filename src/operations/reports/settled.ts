// The lists filter by when a row was made, not by when it was settled, so these read further back and sift.

import { unreadable } from '../../api/http/wire.ts';
import { listOrders, type Order, orderKindOf, orderState } from '../../api/money/orders.ts';
import { listRebates, type Rebate } from '../../api/money/rebates.ts';
import { RefusedError } from '../../domain/errors.ts';
import { allRowsById, type Page } from '../../domain/paging.ts';
import { referenceIn } from '../../domain/reference.ts';
import { addDays, dayOf, type Range, startOfDay } from '../../domain/time.ts';
import { blankedIn } from '../../domain/unreadable.ts';
import type { Session } from '../../engine/session.ts';
import { type Entry, mayCount, referenceOf, subjectOf } from '../../state/record/entry.ts';
import { type LookedBack, lookBack } from '../money/look-back.ts';
import { isSettledIn } from '../money/orders/queue.ts';
import { isWithin } from '../money/queue.ts';

export interface Settled extends LookedBack {
  /** Processed and cancelled. */
  orders: Order[];
  rebates: Rebate[];
}

export const isProcessed = ({ state }: Order): boolean => state === orderState.processed;

/** A row whose time cannot be read would drop out of the sums unseen. */
function dated<Row>(page: Page<Row>): Page<Row> {
  const time = page.rows.flatMap(blankedIn).find((name) => name.endsWith('Time'));
  if (time) throw unreadable(time);
  return page;
}

async function read({ api }: Session, range: Range, madeSince: Date): Promise<Settled> {
  const made = { from: madeSince, to: range.to };
  const [up, down, rebates] = await Promise.all([
    allRowsById((page) => listOrders(api, 'up', { range: made }, page).then(dated)),
    allRowsById((page) => listOrders(api, 'down', { range: made }, page).then(dated)),
    allRowsById((page) => listRebates(api, { range: made }, page).then(dated)),
  ]);
  return {
    orders: [...up, ...down].filter((order) => isSettledIn(order, range)),
    rebates: rebates.filter(({ state, upTime }) => state !== 0 && upTime !== null && isWithin(upTime, range)),
    madeSince,
  };
}

/** What was settled in `range`, of all that was made up to a year before it. A `caveat` says if it went less far. */
export const allSettledIn = (session: Session, range: Range): Promise<Settled> =>
  lookBack(range, ({ from }) => read(session, range, from));

/** What was settled in `range`. It tries each look back, in days before the range, until the server accepts one. */
export async function settledIn(session: Session, range: Range, ...lookBacks: number[]): Promise<Settled> {
  const [days = 0, ...shorter] = lookBacks;
  try {
    return await read(session, range, startOfDay(addDays(dayOf(range.from), -days)));
  } catch (error) {
    if (error instanceof RefusedError && shorter.length > 0) return settledIn(session, range, ...shorter);
    throw error;
  }
}

/** The journal's entry for a row of the server's: by its order or rebate, or by the reference in its remark. */
export function entryFinder(entries: readonly Entry[]) {
  const known = new Map(
    entries
      .filter(mayCount)
      .flatMap((entry) => [referenceOf(entry), subjectOf(entry)].map((key) => [key, entry] as const)),
  );
  const find = (subject: string, remark: string) => known.get(subject) ?? known.get(referenceIn(remark) ?? '');
  return {
    ofOrder: (order: Order) => find(`${orderKindOf(order)} ${order.id}`, order.remark),
    ofRebate: ({ id, memo }: Rebate) => find(`rebate ${id}`, memo),
  };
}
