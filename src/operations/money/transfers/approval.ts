// Approving a withdrawal for a list. Its remark names the list, so the server can tell what a lost record knew.
import { listOrders, type Order, orderState, verifyOrder } from '../../../api/money/orders.ts';
import { GuardError } from '../../../domain/errors.ts';
import { allRowsById } from '../../../domain/paging.ts';
import { referenceIn, withReference } from '../../../domain/reference.ts';
import { isoTime } from '../../../domain/time.ts';
import { loadOptions } from '../../../engine/declare/options.ts';
import { recordOf, signedNow } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { longestDelayMs } from '../../../engine/write/claim.ts';
import type { Plan } from '../../../engine/write/plan.ts';
import { findTransfer, lists, saveTransfer, type Transfer, transferRows } from '../../../state/record/transfers.ts';
import { t } from '../../../text/phrase.ts';
import { ordersAsFarAsGiven } from '../../players/facts.ts';
import { payTypes } from '../../settings/names.ts';
import { approveOrders, payeeOf } from '../orders/actions.ts';

export const approvalAction = 'transfers.create';

const listIn = (remark: string) => (referenceIn(remark) ? /^转账名单 (.+) #\w+\s*$/.exec(remark)?.[1] : undefined);

/** The terms of these orders, as a transfer has them. */
export async function loadTransferTerms(session: Session) {
  const optionsOf = await loadOptions(session, [payTypes]);
  return (order: Order) => ({
    id: order.id,
    userId: order.userId,
    amount: order.balance.text,
    payee: payeeOf(order, optionsOf),
    placedAt: order.payTime && isoTime(order.payTime),
    approvedAt: isoTime(order.verifyTime ?? session.now()),
  });
}

/** Each that is approved is owed, until a list takes it. */
export async function planApprovals(session: Session, orders: readonly Order[], list: string): Promise<Plan> {
  const record = recordOf(session);
  const [plan, terms] = await Promise.all([approveOrders.plan(session, orders, undefined), loadTransferTerms(session)]);
  const changes = plan.changes.map((change, at) => ({
    ...change,
    transferList: list,
    async send(entry: string) {
      const [order, claimedAt] = [orders[at] as Order, Date.now()];
      // First, so that whatever happens to this process, a withdrawal that was debited is in sight.
      await record.transact(() => {
        if (findTransfer(record, order.id)) throw new GuardError(t('它已经是一笔转账', 'It is a transfer already'));
        saveTransfer(record, { ...terms(order), ...signedNow(session), state: 'owed', list, entry });
      });
      // A look or a repair would by then take it for one that can no longer arrive.
      if (Date.now() - claimedAt > longestDelayMs)
        throw new GuardError(
          t('发送前停顿过久，未发送；请重来', 'It stood still for too long, and was not sent; try again'),
        );
      return verifyOrder(session.api, order.id, true, withReference(`转账名单 ${list}`, entry));
    },
  }));
  const done = t('已通过并扣分，会列入下一份转账名单', 'Approved and debited; it goes on the next transfer list');
  return { ...plan, action: approvalAction, changes, messages: { ...plan.messages, done } };
}

/** The withdrawals that the server has debited. One with a `list` was approved for that, and may have been paid. */
export async function debitedOnServer(session: Session): Promise<Transfer[]> {
  const [terms, orders] = await Promise.all([
    loadTransferTerms(session),
    ordersAsFarAsGiven(session, (range) =>
      allRowsById((page) => listOrders(session.api, 'down', { range, state: orderState.processed }, page)),
    ),
  ]);
  return orders.flatMap((order): Transfer[] => {
    const [own, list = ''] = [terms(order), listIn(order.remark)];
    return order.state === orderState.processed && !order.inOrOut
      ? [{ ...own, operator: order.verifyAdmin, osUser: '', time: own.approvedAt, state: 'listed', list }]
      : [];
  });
}

export const unknownAmong = (session: Session, debited: readonly Transfer[]): Transfer[] =>
  debited.filter(({ id, list }) => list && !findTransfer(recordOf(session), id));

/** For a repair, inside its transaction: what is owed or failed may have been listed since. Gives the lists to check. */
export function takeOpenForListed(session: Session, debited: readonly Transfer[]): string[] {
  const record = recordOf(session);
  const onServer = new Map(debited.map((each) => [each.id, each]));
  // An approval that is still on its way has been on no list.
  const stored = transferRows
    .where(record, 'isOpen = 1')
    .filter(({ id, state }) => state !== 'listed' && (onServer.has(id) || findTransfer(record, id)));
  const unknown = unknownAmong(session, debited);
  for (const transfer of [...stored, ...unknown]) {
    // What is owed has not been held against its order, which the player may have changed as it was approved.
    const { amount, payee } = onServer.get(transfer.id) ?? transfer;
    saveTransfer(record, { ...transfer, amount, payee, state: 'listed' });
    lists.addIfNew(record, { name: transfer.list, ...signedNow(session) });
  }
  return [...new Set([...stored, ...unknown].flatMap(({ id, list }) => (findTransfer(record, id) ? list : [])))];
}
