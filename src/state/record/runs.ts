// Transfer runs. A withdrawal that one of them claims is in `listed`, which has room for it once.
import type { Phrase } from '../../text/phrase.ts';
import type { Sql } from './database.ts';
import type { Payee } from './entry.ts';
import { type Hold, holds } from './holds.ts';
import { byTime, type Signed, Table } from './table.ts';

/** A person's word on a transfer, and the journal entry that records it. */
interface Word extends Signed {
  entry: string;
  note: string;
}

/** A withdrawal as it was listed. */
export interface Member {
  id: string;
  userId: string;
  amount: string;
  payee: Payee & { method: Phrase };
  /** The order's own time, by which it is found again. */
  near: string | null;
  /** The journal entry that listed it, and that entry's day. */
  entry: string;
  day: string;
  flags: Phrase[];
  /** The money went, although the order is no longer as listed. */
  paid?: Word;
  /** The money did not go. */
  released?: Word;
  /** The order is settled, and nothing about it is left to say. */
  settled?: boolean;
  /** This other run had it too, when two records were joined. */
  alsoIn?: string | undefined;
}

/** `files` are the digests of its list and the copies, by which it knows a file for its own. */
export interface Run extends Signed {
  name: string;
  members: Member[];
  files: string[];
}

export const isClaimed = ({ released, settled }: Member): boolean => !released && !settled;

const runs = new Table<Run>('runs', ({ name, members }) => ({ name, isOpen: Number(members.some(isClaimed)) }));

export const findRun = (record: Sql, name: string): Run | undefined => runs.where(record, 'name = ?', name)[0];

/** Oldest first, each with only the members that it still claims. */
export const openRunsIn = (record: Sql): Run[] =>
  runs
    .where(record, 'isOpen = 1')
    .map((run) => ({ ...run, members: run.members.filter(isClaimed) }))
    .sort(byTime);

export const claimedPlaces = (record: Sql): { run: Run; member: Member }[] =>
  openRunsIn(record).flatMap((run) => run.members.map((member) => ({ run, member })));

/** A place in a run keeps an order back as a hold does. No operator has its name, so nobody passes it as their own. */
export const runHolds = (record: Sql): Hold[] =>
  claimedPlaces(record).map(({ run: { name, operator, osUser, time }, member: { id } }) => ({
    kind: 'down',
    id,
    note: `已在转账名单上，不要再付 / on a transfer list, do not pay it again (${operator})`,
    operator: `run:${name}`,
    osUser,
    time,
    run: name,
  }));

export const holdsInForce = (record: Sql): Hold[] => [...runHolds(record), ...holds.all(record)];

/** Call it inside a transaction. A run without members is forgotten. */
export function saveRun(record: Sql, run: Run): void {
  runs.remove(record, 'name = ?', run.name);
  record.run('DELETE FROM listed WHERE run = ?', run.name);
  if (run.members.length > 0) runs.add(record, run);
  for (const { id, alsoIn } of run.members.filter(isClaimed))
    if (!alsoIn) record.run('INSERT INTO listed VALUES (?, ?)', id, run.name);
}
