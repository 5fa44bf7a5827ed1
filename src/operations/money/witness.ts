// The server as the record's witness: the payments that it shows, whoever made them and from wherever.
import { changeType, listBalanceChanges } from '../../api/players/users.ts';
import { explain, RefusedError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import { onceFor } from '../../domain/once.ts';
import { allRows } from '../../domain/paging.ts';
import { isDerived, newReference, referenceIn } from '../../domain/reference.ts';
import { isoTime, type Range } from '../../domain/time.ts';
import { UnreadableRowsError } from '../../domain/unreadable.ts';
import { recordOf } from '../../engine/record/entries.ts';
import type { Session } from '../../engine/session.ts';
import type { Answer, Scene } from '../../engine/write/guard.ts';
import type { Plan } from '../../engine/write/plan.ts';
import { paymentKinds } from '../../engine/write/proof.ts';
import { type Entry, entryOf, mayCount, type PaymentMethod } from '../../state/record/entry.ts';
import type { Journal } from '../../state/record/journal.ts';
import { labelled, t } from '../../text/phrase.ts';
import { freshMs } from '../players/facts.ts';
import { reachOf } from './look-back.ts';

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
async function paymentsOnServer(session: Session, method: PaymentMethod, user?: Id): Promise<ServerPayment[]> {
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
  const methods = Object.keys(paymentKinds) as PaymentMethod[];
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
      ...{ action: paymentKinds[method], userId, amount: amount.text, movesPoints: true, key, reference },
      reason: remark.replace(/\s*#\w+\s*$/, ''),
      probe: { kind: 'payment', method },
    },
    [{ ...stamp, outcome: 'done', message: label }],
  );
}

/** The entries that may be this payment, by its reference. */
export const entriesForPayment = (
  journal: Journal,
  { reference = '', userId }: Pick<ServerPayment, 'reference' | 'userId'>,
) => journal.where('reference = ?1 OR id = ?1', reference).filter((entry) => entry.userId === userId);

/** A random reference names one try, which the close holds against its entry. A derived one may have been tried again. */
export function isNews(journal: Journal, payment: ServerPayment): boolean {
  const known = entriesForPayment(journal, payment);
  return isDerived(payment.reference ?? '') ? !known.some(mayCount) : known.length === 0;
}

/** Call it inside a transaction. False if the journal had it. */
export function learn(journal: Journal, payment: ServerPayment, key?: string): boolean {
  if (!isNews(journal, payment)) return false;
  const { day: _day, wasInDoubt: _wasInDoubt, result, ...intent } = asEntry(payment, key);
  journal.add({ ...intent, id: journal.freeId(intent.id) }, ...(result ? [result] : []));
  return true;
}

/** `unread` is a failure that may be about this player alone. Any other ends the run. */
type Shown = { all: ServerPayment[] } | { unread: unknown };

const readings = onceFor((_plan: Plan) => new Map<Id, { at: number; shown: Promise<Shown> }>());

/** For a guard. Once for each player, and again for a claim if that is old: what this run has sent since, the record knows. */
export function paymentsShown({ session, plan }: Scene, method: PaymentMethod, userId: Id): Promise<Shown> {
  const last = readings(plan).get(userId);
  if (last && Math.abs(Date.now() - last.at) < freshMs) return last.shown;
  const shown = paymentsOnServer(session, method, userId).then(
    (all): Shown => ({ all }),
    (error) => {
      if (error instanceof RefusedError || error instanceof UnreadableRowsError) return { unread: error };
      throw error;
    },
  );
  readings(plan).set(userId, { at: Date.now(), shown });
  return shown;
}

export const notAsked = (error: unknown): Answer => ({
  result: 'unknown',
  text: labelled(
    t('未能在服务器上核实是否已经付过', 'The server could not be asked whether it has been paid'),
    explain(error),
  ),
});

export async function learnAll(
  { session, front }: Scene,
  payments: readonly ServerPayment[],
  key?: string,
): Promise<void> {
  const record = recordOf(session);
  if (!front.dryRun && payments.some((payment) => isNews(record.journal, payment)))
    await record.transact(() => payments.map((payment) => learn(record.journal, payment, key)));
}

/** The payments of this amount since then whose reference does not tell what they were for. */
export const strangersAmong = (
  all: readonly ServerPayment[],
  amount: Money | undefined,
  since: number,
): ServerPayment[] =>
  all.filter(
    (payment) => payment.amount.equals(amount) && +payment.time > since && !isDerived(payment.reference ?? ''),
  );
