// The server as the record's witness: the payments that it shows, whoever made them and from wherever.
import { changeType, listBalanceChanges } from '../../api/players/users.ts';
import type { Id } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import { allRows } from '../../domain/paging.ts';
import { isDerived, newReference, referenceIn } from '../../domain/reference.ts';
import { isoTime, type Range } from '../../domain/time.ts';
import type { Session } from '../../engine/session.ts';
import { paymentKinds } from '../../engine/write/proof.ts';
import { type Entry, entryOf, mayCount, type PaymentMethod } from '../../state/record/entry.ts';
import type { Journal } from '../../state/record/journal.ts';
import { t } from '../../text/phrase.ts';
import { reachOf } from './look-back.ts';

export const paymentActions = paymentKinds;

const changeTypes = { up: changeType.sent, down: changeType.deducted, goodwill: changeType.goodwill };

export interface ServerPayment {
  method: PaymentMethod;
  userId: Id;
  amount: Money;
  /** Now, where the server gives none: it may be recent. */
  time: Date;
  remark: string;
  reference: string | undefined;
}

const asFarAsGiven = reachOf(({ api }, range) =>
  listBalanceChanges(api, { type: changeType.sent, range }, { index: 1, size: 1 }),
);

/** A year back, or as far as the server goes. Without a player, everyone's. It throws unless it has them all. */
export async function paymentsOnServer(session: Session, method: PaymentMethod, user?: Id): Promise<ServerPayment[]> {
  const type = changeTypes[method];
  const read = (range: Range) => allRows((page) => listBalanceChanges(session.api, { user, type, range }, page));
  return (await asFarAsGiven(session, read))
    .filter(({ upType, userId }) => upType === type && (user === undefined || userId === user))
    .map(({ userId, changeBalance, upTime, memo: remark }) => {
      const [amount, time] = [changeBalance.abs(), upTime ?? session.now()];
      return { method, userId, amount, time, remark, reference: referenceIn(remark) };
    })
    .sort((a, b) => +a.time - +b.time);
}

export async function allPayments(session: Session): Promise<ServerPayment[]> {
  const methods = Object.keys(paymentActions) as PaymentMethod[];
  const found = await Promise.all(methods.map((method) => paymentsOnServer(session, method)));
  return found.flat().sort((a, b) => +a.time - +b.time);
}

const label = t('记录里原本没有，从服务器得知', 'Not in the record; learnt from the server');

/** As the journal would have it. */
export function asEntry({ method, userId, amount, time, remark, reference = '' }: ServerPayment, key?: string): Entry {
  const stamp = { time: isoTime(time) };
  return entryOf(
    {
      ...{ id: reference, ...stamp, run: newReference(), operator: '', osUser: '', front: 'server', label },
      ...{ action: paymentActions[method], userId, amount: amount.text, movesPoints: true, key, reference },
      reason: remark.replace(/\s*#\w+\s*$/, ''),
      probe: { kind: 'payment', method },
    },
    [{ ...stamp, outcome: 'done', message: label }],
  );
}

/** The entries that may be this payment, by its reference. */
export const entriesOf = (journal: Journal, { reference = '', userId }: Pick<ServerPayment, 'reference' | 'userId'>) =>
  journal.where('reference = ?1 OR id = ?1', reference).filter((entry) => entry.userId === userId);

/** A random reference names one try, which the close holds against its entry. A derived one may have been tried again. */
export function isNews(journal: Journal, payment: ServerPayment): boolean {
  const known = entriesOf(journal, payment);
  return isDerived(payment.reference ?? '') ? !known.some(mayCount) : known.length === 0;
}

/** Call it inside a transaction. False if the journal had it. */
export function learn(journal: Journal, payment: ServerPayment, key?: string): boolean {
  if (!isNews(journal, payment)) return false;
  const { day: _day, wasInDoubt: _wasInDoubt, result, ...intent } = asEntry(payment, key);
  journal.add({ ...intent, id: journal.freeId(intent.id) }, ...(result ? [result] : []));
  return true;
}
