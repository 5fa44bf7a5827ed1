// When each scheduled job last ran to its end, so that an owner can tell that one has stopped.
import { ExpectedError } from '../../../domain/errors.ts';
import { isoTime } from '../../../domain/time.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import type { Sql } from '../../../state/record/database.ts';
import { Table } from '../../../state/record/table.ts';

export const jobs = ['sweep', 'backup', 'close'] as const;
export type Job = (typeof jobs)[number];

export interface JobTime {
  job: Job;
  time: string;
}

export const jobTimes = new Table<JobTime>('job_times', ({ job }) => ({ job }));

export const findJobTime = (record: Sql, job: Job): JobTime | undefined => jobTimes.where(record, 'job = ?', job)[0];

/** Call it inside a transaction. */
export function saveJobTime(record: Sql, done: JobTime): void {
  jobTimes.remove(record, 'job = ?', done.job);
  jobTimes.add(record, done);
}

/** The job has done its work, so a record that cannot take the time does not fail it. */
export async function noteJobDone(session: Session, job: Job): Promise<void> {
  const record = recordOf(session);
  try {
    if (!record.trouble()) await record.transact(() => saveJobTime(record, { job, time: isoTime(session.now()) }));
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
  }
}

/** Null is never. Undefined is unknown: a record that is lost or cannot be read looks empty too. */
export function lastDone(session: Session, job: Job): Date | null | undefined {
  const record = recordOf(session);
  const done = findJobTime(record, job);
  if (done) return new Date(done.time);
  return record.trouble() ? undefined : null;
}
