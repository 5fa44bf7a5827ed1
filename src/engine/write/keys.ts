// A key names a set of payments. Each has a reference that follows from the key, so the server can show it to anyone.
import { stampAt } from '../../domain/clock.ts';
import { onceFor } from '../../domain/once.ts';
import { groupBy } from '../../domain/pool.ts';
import { derivedReference } from '../../domain/reference.ts';
import { displayTime } from '../../domain/time.ts';
import type { PaymentMethod } from '../../state/record/entry.ts';
import { digestOf } from '../../state/record/folder.ts';
import { batches } from '../../state/record/journal.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { journalOf, recordOf } from '../record/entries.ts';
import type { Session } from '../session.ts';
import { defineTrait } from './guard.ts';
import type { Change, Plan } from './plan.ts';

/** `nth` tells like payments under one key apart, from 1. What is paid rests on this never changing. */
export const keyedReference = (key: string, method: PaymentMethod, userId: string, amount: string, nth: number) =>
  derivedReference(key, method, userId, amount, nth);

const samePayments = onceFor(({ changes }: Plan) =>
  groupBy(changes, ({ userId, amount }) => `${userId} ${amount?.text}`),
);

/** A payment that can be made only once for its cause, as a refund for its order. */
export const knownBy = defineTrait<string>();

/** For a payment that has a key or such a cause, or carries out a request. Any other's is the id of its entry. */
export function derivedReferenceOf(change: Change, plan: Plan, key: string | undefined): string | undefined {
  const { probe, answers, userId = '', amount } = change;
  if (probe?.kind !== 'payment' || !amount) return undefined;
  if (knownBy.of(change)) return knownBy.of(change);
  if (answers) return answers.asks.reference ?? derivedReference(answers.id);
  const nth = (samePayments(plan).get(`${userId} ${amount.text}`)?.indexOf(change) ?? 0) + 1;
  return key === undefined ? undefined : keyedReference(key, probe.method, userId, amount.text, nth);
}

export function firstUse(session: Session, key: string): Phrase | undefined {
  const [first] = journalOf(session).where('seq = (SELECT min(seq) FROM entries WHERE key = ?)', key);
  const when = first && displayTime(new Date(first.time));
  return when && t(`key ${key} 首次使用于 ${when}`, `The key ${key} was first used at ${when}`);
}

export const digestOfSet = onceFor(({ action, changes }: Plan): string =>
  digestOf([action, ...changes.map(({ userId, amount }) => `${userId} ${amount?.text}`).sort()].join()),
);

export function rememberKey(session: Session, plan: Plan, key: string): Promise<void> {
  const record = recordOf(session);
  return record.transact(() => batches.add(record, { ...stampAt(session.now()), key, digest: digestOfSet(plan) }));
}
