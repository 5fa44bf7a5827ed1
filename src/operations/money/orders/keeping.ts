// What our own record says of an order: who holds it, the request that waits on it, and once it is approved, its transfer.
import { type Order, orderKindOf } from '../../../api/money/orders.ts';
import { currentHolds, describeWho, type Hold, journalOf, recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { askedSubject } from '../../../state/record/entry.ts';
import { recentRequests } from '../../../state/record/requests.ts';
import { findTransfer, type TransferState } from '../../../state/record/transfers.ts';
import { zh } from '../../../text/phrase.ts';
import { isPending } from '../queue.ts';

export interface Keeping {
  heldBy: string | null;
  holdNote: string | null;
  /** The list that its transfer is on. */
  run: string | null;
  transfer: TransferState | null;
  transferReason: string | null;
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
    const subject = isPending(order) ? `${orderKindOf(order)} ${order.id}` : '';
    const hold = holds.get(subject);
    const transfer = isPending(order) || order.inOrOut ? undefined : findTransfer(recordOf(session), order.id);
    return {
      ...order,
      heldBy: hold ? describeWho(hold) : null,
      holdNote: hold?.note ?? null,
      request: requests.get(subject) ?? null,
      run: transfer && transfer.state !== 'owed' ? transfer.list : null,
      transfer: transfer?.state ?? null,
      transferReason: transfer?.reason ? zh(transfer.reason) : null,
    };
  });
}
