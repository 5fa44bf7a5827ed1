// A session's record, and who is writing in it.
import { userInfo } from 'node:os';
import { stampAt } from '../../domain/clock.ts';
import { newReference } from '../../domain/reference.ts';
import { isoTime } from '../../domain/time.ts';
import type { Profile } from '../../state/profiles.ts';
import { type Entry, type Intent, isOpen } from '../../state/record/entry.ts';
import type { Journal } from '../../state/record/journal.ts';
import type { Signed } from '../../state/record/table.ts';
import { type Hold, holds } from '../../state/record/tables.ts';
import type { Phrase } from '../../text/phrase.ts';
import { perSession, type Session } from '../session.ts';
import { KnownRecord } from './known.ts';

export type { Entry, Hold };

/** The record belongs to the server, not to the profile. Whoever has read one that is in trouble is told at the end. */
export const recordOf = perSession((session) => {
  const { options, name, profile } = session;
  const record = new KnownRecord(options, name, profile);
  session.onClose(() => {
    try {
      const warning = record.warning();
      if (!warning) record.remember();
      else if (!record.isTold) options.profiles.warn(warning);
    } finally {
      record.close();
    }
  });
  return record;
});

export const journalOf = (session: Session): Journal => recordOf(session).journal;

function osUser(): string {
  try {
    return userInfo().username;
  } catch {
    return `uid ${process.getuid?.()}`;
  }
}

export const whoIs = ({ profile }: { profile: Profile }) => ({ operator: profile.username, osUser: osUser() });

export const signedNow = (session: Session): Signed => ({ ...whoIs(session), time: isoTime(session.now()) });

export const describeWho = ({ operator, osUser }: { operator: string; osUser: string }): string =>
  `${operator} (${osUser})`;

/** For what is done to the record itself, and so has no claim of its own. Call it inside a transaction. */
export function journalAsDone(
  journal: Journal,
  { profile, now }: { profile: Profile; now: Date },
  details: Pick<Intent, 'action' | 'label'> & Partial<Intent>,
  message: Phrase,
): void {
  const [id, stamp] = [newReference(), stampAt(now)];
  journal.add(
    { id, ...stamp, ...whoIs({ profile }), run: id, front: 'command', minor: true, ...details },
    { ...stamp, outcome: 'done', message },
  );
}

/** Its run is still going, so its outcome is on its way. */
export const isInFlight = (session: Session, { result, run }: Entry): boolean =>
  !result && recordOf(session).folder.isLocked(`run-${run}`);

export function isInDoubt(session: Session, entry: Entry): boolean {
  if (isInFlight(session, entry)) return false;
  // Its run may have recorded the outcome and ended since the entry was read.
  return isOpen(entry.result ? entry : (journalOf(session).byId(entry.id) ?? entry));
}

/** The writes whose outcome nobody knows. */
export const openUnknowns = (session: Session): Entry[] =>
  journalOf(session)
    .openEntries()
    .filter((entry) => isInDoubt(session, entry));

export const currentHolds = (session: Session): Hold[] => holds.all(recordOf(session));
