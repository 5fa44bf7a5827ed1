// When each scheduled job last ran to its end, so that an owner can tell that one has stopped.
import { ExpectedError } from '../../../domain/errors.ts';
import { isoTime } from '../../../domain/time.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { type Job, jobTimes } from '../../../state/record/tables.ts';

/** The job has done its work, so a record that cannot take the time does not fail it. */
export async function noteJobDone(session: Session, job: Job): Promise<void> {
  const record = recordOf(session);
  try {
    if (!record.trouble()) await record.transact(() => jobTimes.put(record, { job, time: isoTime(session.now()) }));
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
  }
}

/** Null is never. Undefined is unknown: a record that is lost or cannot be read looks empty too. */
export function lastDone(session: Session, job: Job): Date | null | undefined {
  const record = recordOf(session);
  const done = jobTimes.find(record, job);
  if (done) return new Date(done.time);
  return record.trouble() ? undefined : null;
}
