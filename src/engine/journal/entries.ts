import { userInfo } from 'node:os';
import { isoTime } from '../../domain/time.ts';
import { type Entry, isOpen } from '../../state/journal/entry.ts';
import type { Hold } from '../../state/journal/holds.ts';
import { Journal } from '../../state/journal/journal.ts';
import { holdsInForce } from '../../state/journal/runs.ts';
import type { Signed } from '../../state/journal/shared-list.ts';
import { recordOf } from '../policy/record.ts';
import { perSession, type Session } from '../session.ts';

export type { Entry, Hold };

/** The journal belongs to the server, not to the profile. */
export const journalOf = perSession(({ options, profile }) => new Journal(recordOf(options, profile)));

function osUser(): string {
  try {
    return userInfo().username;
  } catch {
    return `uid ${process.getuid?.()}`;
  }
}

export const whoIs = ({ profile }: Pick<Session, 'profile'>) => ({ operator: profile.username, osUser: osUser() });

export const signedNow = (session: Session): Signed => ({ ...whoIs(session), time: isoTime(session.now()) });

export const describeWho = ({ operator, osUser }: { operator: string; osUser: string }): string =>
  `${operator} (${osUser})`;

/** Its run is still going, so its outcome is on its way. */
export const isInFlight = (session: Session, { result, run }: Entry): boolean =>
  !result && journalOf(session).folder.isLocked(`run-${run}`);

export function isInDoubt(session: Session, entry: Entry): boolean {
  if (isInFlight(session, entry)) return false;
  // Its run may have recorded the outcome and ended since the entry was read.
  return isOpen(journalOf(session).day(entry.day).entries.get(entry.id) ?? entry);
}

/** The writes whose outcome nobody knows. */
export const openUnknowns = (session: Session): Entry[] =>
  journalOf(session)
    .openEntries()
    .filter((entry) => isInDoubt(session, entry));

export const currentHolds = (session: Session): Hold[] => holdsInForce(journalOf(session));
