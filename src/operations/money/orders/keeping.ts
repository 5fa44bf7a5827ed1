// What our own record says of a pending order: who holds it, the run that lists it, the request that waits on it.
import { kindOf, type Order } from '../../../api/money/orders.ts';
import { currentHolds, describeWho, type Hold, journalOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { askedSubject } from '../../../state/record/entry.ts';
import { recentRequests } from '../../../state/record/requests.ts';
import { isPending } from '../queue.ts';

export interface Keeping {
  heldBy: string | null;
  holdNote: string | null;
  run: string | null;
  request: string | null;
}

export type HeldOrder = Order & Keeping;

export function withHolds(session: Session, orders: readonly Order[]): HeldOrder[] {
  const holds = new Map<string, Hold>(
    currentHolds(session)
      .map((hold) => [`${hold.kind} ${hold.id}`, hold] as const)
      .reverse(),
  );
  const asked = session.options.policy.value('second-approval-above')
    ? recentRequests(journalOf(session), session.now())
    : [];
  const requests = new Map(
    asked.filter(({ state }) => state === 'waiting').map((each) => [askedSubject(each), each.id]),
  );
  return orders.map((order) => {
    const subject = isPending(order) ? `${kindOf(order)} ${order.id}` : '';
    const hold = holds.get(subject);
    const { note: holdNote = null, run = null } = hold ?? {};
    return { ...order, heldBy: hold ? describeWho(hold) : null, holdNote, run, request: requests.get(subject) ?? null };
  });
}
