// Transfer runs. `runs.json` has the open ones, which every write reads; a closed one moves to a file of its own.
import * as v from 'valibot';
import { digestOf } from './folder.ts';
import { type Hold, holdList } from './holds.ts';
import type { Journal } from './journal.ts';
import { decimal, payee, time, wording } from './lines.ts';
import { SharedList } from './shared-list.ts';

const signed = { operator: v.string(), osUser: v.string(), time };

/** A person's word on a transfer, and the journal entry that records it. */
const word = v.object({ ...signed, entry: v.string(), note: v.string() });

/** A withdrawal as it was listed. */
const member = v.object({
  id: v.string(),
  userId: v.string(),
  amount: decimal,
  payee: v.object({ ...payee.entries, method: wording }),
  /** The order's own time, by which it is found again. */
  near: v.nullable(time),
  /** The journal entry that listed it, and that entry's day. */
  entry: v.string(),
  day: v.string(),
  flags: v.array(wording),
  /** The money went, although the order is no longer as listed. */
  paid: v.optional(word),
  /** The money did not go. */
  released: v.optional(word),
  /** The order is settled, and nothing about it is left to say. */
  settled: v.optional(v.boolean()),
});

/** `files` are the digests of its list and the copies, by which it knows a file for its own. */
const run = v.object({ name: v.string(), ...signed, members: v.array(member), files: v.array(v.string()) });

export type Member = v.InferOutput<typeof member>;
export type Run = v.InferOutput<typeof run>;

const isSound = (item: unknown): item is Run => v.is(run, item);

export const runList = new SharedList<Run>('runs', { isSound });

const archiveOf = (name: string) => new SharedList<Run>('runs', { isSound, file: `runs/${digestOf(name)}.json` });

export const isClaimed = ({ released, settled }: Member): boolean => !released && !settled;

export const findRun = (journal: Journal, name: string): Run | undefined =>
  runList.read(journal).find((each) => each.name === name) ?? archiveOf(name).read(journal)[0];

/** Open and closed. */
export const allRuns = (journal: Journal): Run[] => [
  ...runList.read(journal),
  ...journal.folder
    .list('runs')
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => new SharedList<Run>('runs', { isSound, file: `runs/${file}` }).read(journal)),
];

/** By order id. */
export function claimedMembers(journal: Journal): Map<string, { run: Run; member: Member }> {
  const places = runList.read(journal).flatMap((run) => run.members.map((member) => ({ run, member })));
  return new Map(places.filter(({ member }) => isClaimed(member)).map((place) => [place.member.id, place]));
}

/** No operator has this name, so that nobody passes it as a hold of their own. */
const standIn = ({ name, operator, osUser, time }: Run, { id }: Member): Hold => ({
  kind: 'down',
  id,
  note: `已在转账名单上，不要再付 / on a transfer list, do not pay it again (${operator})`,
  operator: `run:${name}`,
  osUser,
  time,
  run: name,
});

/** The runs' claims first. Either file may have lost one: an older build's `release` lifts the stand-in alone. */
export function holdsInForce(journal: Journal): Hold[] {
  const claimed = claimedMembers(journal);
  const stored = holdList.read(journal).filter(({ run, id }) => run === undefined || !claimed.has(id));
  return [...[...claimed.values()].map(({ run, member }) => standIn(run, member)), ...stored];
}

/**
 * Stores a run, and a hold for each member that it claims: those keep an older build off them, and remain if
 * `runs.json` is lost. Call it inside the journal's `transact`. A run without members is forgotten.
 */
export function saveRun(journal: Journal, run: Run): void {
  const others = runList.read(journal).filter(({ name }) => name !== run.name);
  const holds = holdList.read(journal).filter((hold) => hold.run !== run.name);
  const claimed = run.members.filter(isClaimed);
  if (claimed.length === 0 && run.members.length > 0) archiveOf(run.name).write(journal, [run]);
  holdList.write(journal, [...claimed.map((member) => standIn(run, member)), ...holds]);
  runList.write(journal, claimed.length > 0 ? [...others, run].sort((a, b) => a.time.localeCompare(b.time)) : others);
}
