// What has been done since this operator last closed the console.
import { ExpectedError } from '../../domain/errors.ts';
import { groupBy } from '../../domain/pool.ts';
import { briefTime, dayOf, isoTime, pastWeek } from '../../domain/time.ts';
import { journalOf } from '../../engine/record/entries.ts';
import type { Session } from '../../engine/session.ts';
import { joined, joinedIfAny, labelled, type Phrase, t } from '../../text/phrase.ts';
import { actionName } from '../team/action-names.ts';

/** Returns the way to leave. */
export function arrive(session: Session): () => void {
  const { username } = session.profile;
  return () => {
    try {
      session.options.profiles.updateProfile(session.name, (stored) => {
        stored.leftAt = { ...stored.leftAt, [username]: isoTime(session.now()) };
      });
    } catch (error) {
      // A config that is full or gone must not keep anyone from quitting.
      if (!(error instanceof ExpectedError)) throw error;
    }
  };
}

/** From the journal, the rarest kind first: one change of the odds is more news than a hundred approvals. */
export function describeAbsence(session: Session): Phrase | undefined {
  const { username } = session.profile;
  const closed = session.options.profiles.find(session.name)?.leftAt?.[username];
  if (!closed) return undefined;
  const now = session.now();
  const from = Math.max(Date.parse(closed) || 0, +pastWeek(now).from);
  const entries = journalOf(session)
    .entriesOn(dayOf(new Date(from)))
    .filter(({ time }) => Date.parse(time) >= from);
  // A console that was killed could not note its end.
  const lastOwn = entries.findLastIndex(({ operator, front }) => operator === username && front === 'console');
  const since = new Date(entries[lastOwn]?.time ?? from);
  const done = entries.slice(lastOwn + 1).filter(({ result }) => result?.outcome === 'done');
  const counts = [...groupBy(done, ({ action }) => action)]
    .sort(([, a], [, b]) => a.length - b.length)
    .map(([action, { length }]) => joined([actionName(action), String(length)]));
  const when = briefTime(since, now);
  return labelled(
    +since > +pastWeek(now).from ? t(`你 ${when} 离开后`, `Since you left at ${when}`) : t('最近 7 天', 'In 7 days'),
    joinedIfAny(counts, t('，', ', ')) ?? t('日志里没有新的操作', 'nothing new in the journal'),
  );
}
