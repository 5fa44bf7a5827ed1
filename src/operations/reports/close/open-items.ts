// What has been left open for too long, and withdrawals that were cancelled after a list had them.

import { type Order, orderState } from '../../../api/money/orders.ts';
import { elapsedSince } from '../../../domain/clock.ts';
import { Money } from '../../../domain/money.ts';
import { dayMs } from '../../../domain/time.ts';
import { journalOf, openUnknowns, recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { mayCount } from '../../../state/record/entry.ts';
import { findTransfer, openTransfersIn } from '../../../state/record/transfers.ts';
import { joined, labelled, t } from '../../../text/phrase.ts';
import { findRows } from '../../money/find-rows.ts';
import { orderQueue } from '../../money/orders/queue.ts';
import { describeTransfer } from '../../money/transfers/standing.ts';
import { actionName } from '../../team/action-names.ts';
import { type BookFinding, discrepancy } from '../findings.ts';
import type { Settled } from '../settled.ts';

/** As they stand now, whatever the range. */
export function overdue(session: Session): BookFinding[] {
  const now = session.now();
  const doubts = openUnknowns(session)
    .filter((entry) => elapsedSince(entry, now) > dayMs)
    .map(({ id, action, userId, amount, time }): BookFinding => {
      const about = joined([
        actionName(action),
        `#${id}`,
        amount && Money.of(amount).format(),
        t('结果不明已超过一天', 'has been in doubt for over a day'),
      ]);
      return discrepancy('oldDoubt', about, { userId, time: new Date(time), entry: id });
    });
  const transfers = openTransfersIn(recordOf(session))
    .filter(({ approvedAt }) => +now - Date.parse(approvedAt) > dayMs)
    .map((transfer): BookFinding => {
      const { id, userId, amount, approvedAt } = transfer;
      const about = labelled(
        t(`下分 ${id} 扣分已超过一天，还没了结`, `Withdrawal ${id} was debited over a day ago, and is still open`),
        describeTransfer(transfer),
      );
      return discrepancy('oldTransfer', about, { id, userId, found: Money.of(amount), time: new Date(approvedAt) });
    });
  return [...doubts, ...transfers];
}

/** The list that it was last put on. A run of an earlier release could give a withdrawal back. */
function listOf(session: Session, { id, userId, payTime }: Order): string | undefined {
  const last = journalOf(session)
    .forPlayer(userId, Number(payTime) - dayMs)
    .findLast((entry) => entry.target === id && entry.transferList && entry.result && mayCount(entry) && !entry.asks);
  const isListed = last?.result?.outcome === 'done' && last.action !== 'orders.run-release';
  return findTransfer(recordOf(session), id)?.list ?? (isListed ? last.transferList : undefined);
}

export async function cancelledAfterListing(
  session: Session,
  settling: Promise<Settled | undefined>,
): Promise<BookFinding[]> {
  const settled = new Map((await settling)?.orders.map((order) => [order.id, order]));
  const open = openTransfersIn(recordOf(session)).flatMap(({ id }) => (settled.has(id) ? [] : id));
  const others = open.length > 0 ? await findRows(orderQueue(session, 'down'), open) : [];
  return [...new Map([...settled, ...others]).values()].flatMap((order): BookFinding[] => {
    const { id, userId, balance, verifyAdmin, verifyTime, state, inOrOut } = order;
    const list = state === orderState.cancelled && !inOrOut && listOf(session, order);
    if (!list) return [];
    const about = joined([
      t(
        `下分 ${id} 上过转账名单 ${list}，后来被取消`,
        `Withdrawal ${id} was on the list ${list}, and was then cancelled`,
      ),
      verifyAdmin,
    ]);
    return [discrepancy('cancelledAfterListing', about, { id, userId, found: balance, time: verifyTime })];
  });
}
