// When each scheduled job last ran to its end, so that an owner can tell that one has stopped.
import { ExpectedError } from '../../../domain/errors.ts';
import { isoTime } from '../../../domain/time.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import type { Sql } from '../../../state/record/database.ts';
import { Table } from '../../../state/record/table.ts';

export const jobs = ['sweep', 'backup', 'close'] as const;
export type Job = (typeof jobs)[number];

export interface LastRun {
  job: Job;
  time: string;
}

export const lastRuns = new Table<LastRun>('last_runs', ({ job }) => ({ job }));

export const findLastRun = (record: Sql, job: Job): LastRun | undefined => lastRuns.where(record, 'job = ?', job)[0];

/** Call it inside a transaction. */
export function saveLastRun(record: Sql, run: LastRun): void {
  lastRuns.remove(record, 'job = ?', run.job);
  lastRuns.add(record, run);
}

/** The job has done its work, so a record that cannot take the time does not fail it. */
export async function noteRun(session: Session, job: Job): Promise<void> {
  const record = recordOf(session);
  try {
    if (!record.trouble()) await record.transact(() => saveLastRun(record, { job, time: isoTime(session.now()) }));
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
  }
}

/** Null is never. Undefined is unknown: a record that is lost or cannot be read looks empty too. */
export function lastRunOf(session: Session, job: Job): Date | null | undefined {
  const record = recordOf(session);
  const run = findLastRun(record, job);
  if (run) return new Date(run.time);
  return record.trouble() ? undefined : null;
}
