// What the journal keeps of a batch under a key, beside its entries.
import { stampAt } from '../../domain/clock.ts';
import { onceFor } from '../../domain/once.ts';
import { dayOf, displayTime } from '../../domain/time.ts';
import { digestOf } from '../../state/journal/folder.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { journalOf } from '../journal/entries.ts';
import type { Session } from '../session.ts';
import type { Plan } from './plan.ts';

export function firstUse(session: Session, key: string): Phrase | undefined {
  const [first] = journalOf(session).underKey(key);
  const when = first && displayTime(new Date(first.time));
  return when && t(`key ${key} 首次使用于 ${when}`, `The key ${key} was first used at ${when}`);
}

export const digestOfSet = onceFor(({ action, changes }: Plan): string =>
  digestOf([action, ...changes.map(({ userId, amount }) => `${userId} ${amount?.text}`).sort()].join()),
);

export const recordBatch = (session: Session, plan: Plan, key: string): Promise<void> =>
  journalOf(session).transact((append) =>
    append(dayOf(session.now()), [{ type: 'batch', ...stampAt(session.now()), key, digest: digestOfSet(plan) }]),
  );
