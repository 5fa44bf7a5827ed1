// A job that runs every few minutes tells of a thing when it appears or changes, and then at most hourly.
import { ExpectedError } from '../domain/errors.ts';
import { digestOf } from '../state/record/folder.ts';
import { told } from '../state/record/tables.ts';
import type { Phrase } from '../text/phrase.ts';
import { recordOf, whoIs } from './record/entries.ts';
import type { Session } from './session.ts';

export interface News {
  /** The same for as long as the thing is unchanged, so it holds no line number and no time that has passed. */
  about: string;
  text: Phrase;
}

const hourMs = 3_600_000;

/**
 * Of all that a job has to tell now, what was told too lately to be told again. The rest is noted as told, and what
 * the job no longer has is forgotten. Without a usable record, everything is news.
 */
export async function toldLately(
  session: Session,
  commandLine: string,
  things: readonly string[],
): Promise<Set<string>> {
  const record = recordOf(session);
  // Each account has its own mail.
  const { osUser } = whoIs(session);
  const keyOf = (text: string) => digestOf(`${osUser} ${text}`);
  const [job, now] = [keyOf(commandLine), Date.now()];
  if (things.length === 0 && told.where(record, 'job = ?', job).length === 0) return new Set();
  const sift = () => {
    told.remove(record, 'at < ? OR at > ?', now - 24 * hourMs, now + hourMs);
    const before = new Map(told.all(record).map(({ about, at }) => [about, at]));
    // Reminders go out together, or ten things would make ten mails an hour.
    const remindedAt = before.get(job);
    const mayRemind = now - (remindedAt ?? 0) >= hourMs;
    const stale = new Set<string>();
    const rows = new Map(remindedAt ? [[job, remindedAt]] : []);
    for (const thing of things) {
      const at = before.get(keyOf(thing));
      const isStale = at !== undefined && !(mayRemind && now - at >= hourMs);
      if (isStale) stale.add(thing);
      else if (at !== undefined) rows.set(job, now);
      rows.set(keyOf(thing), isStale ? at : now);
    }
    told.remove(record, 'job = ?', job);
    for (const [about, at] of rows) {
      told.remove(record, 'about = ?', about);
      told.add(record, { about, job, at });
    }
    return stale;
  };
  return record.transact(sift).catch((error) => {
    if (error instanceof ExpectedError) return new Set<string>();
    throw error;
  });
}
