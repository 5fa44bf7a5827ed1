// The faults of the write path that are no guard taken out. Each swaps one expression in the source for another.
// `story` is the collision that is played first, as the likeliest to show it.
const claimer = 'src/engine/write/claim.ts';
const witness = 'src/operations/money/witness.ts';
const known = 'src/engine/record/known.ts';
const guards = 'src/operations/money/guards.ts';
const [approval, listing, standing] = ['approval', 'listing', 'standing'].map(
  (name) => `src/operations/money/transfers/${name}.ts`,
);

export const faults = [
  {
    name: 'the claim ignores a rival that has just sent it',
    story: 'a rival approval, after the review',
    file: claimer,
    sound: 'entriesOn(history, change) !== histories.get(change)',
    faulty: 'false',
  },
  {
    name: 'no retry window',
    story: 'a late retry',
    file: guards,
    sound: 'entry.wasInDoubt ? retryWindowMs : key === undefined ? slipOfFingerMs : 0',
    faulty: 'key === undefined ? slipOfFingerMs : 0',
  },
  {
    name: "approving one's own request",
    story: "one's own request",
    file: 'src/operations/team/requests/approver.ts',
    sound: 'own.filter((mark) => held.has(mark))',
    faulty: '[]',
  },
  {
    name: 'statement lines are never spent',
    story: 'a line in doubt',
    file: 'src/operations/money/statements/spent.ts',
    sound: 'entries.filter(mayCount)',
    faulty: '[]',
  },
  {
    name: 'no flush before sending',
    story: 'a file again',
    file: 'src/state/record/file.ts',
    sound: "'PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON'",
    faulty: "'PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = NORMAL'",
  },
  {
    name: 'no entry before sending',
    story: 'a file again',
    file: claimer,
    sound: 'journal.claim(intent)',
    faulty: 'undefined',
  },
  {
    name: 'a claim goes by facts of any age',
    story: 'a ban, after the review',
    file: 'src/operations/players/facts.ts',
    sound: 'Math.abs(Date.now() - this.readAt) >= freshMs',
    faulty: 'false',
  },
  {
    name: 'a claim goes by facts from before a sending',
    story: 'a ban and a payment, after the review',
    file: 'src/operations/players/facts.ts',
    sound: 'mark !== this.mark',
    faulty: 'false',
  },
  {
    name: '--accept passes what it does not name',
    story: 'no account',
    file: 'src/engine/write/judge.ts',
    sound: 'front.accept?.includes(objection.guard.code)',
    faulty: 'front.accept?.length',
  },
  {
    name: 'a random reference under a key',
    story: 'a file after a rollback',
    file: claimer,
    sound: 'derivedReferenceOf(change, this.run.plan, this.run.front.key)',
    faulty: 'undefined',
  },
  {
    name: "a claim goes by the server's payments of any age",
    story: 'a second host, after the review',
    file: witness,
    sound: 'Math.abs(Date.now() - last.at) < freshMs',
    faulty: 'true',
  },
  {
    name: 'an unread server is taken for "not paid"',
    story: 'a server that cannot be read',
    file: witness,
    sound: '{ unread: error }',
    faulty: '{ all: [] }',
  },
  {
    name: 'a profile remembers nothing',
    story: 'a deleted record',
    file: known,
    sound: 'stored.seen = mark',
    faulty: 'undefined',
  },
  {
    name: 'an older record passes for the same',
    story: 'an older record',
    file: known,
    sound: '!hasEntry(this, alarm) || (alarm.record === this.id && outcomesIn(this) < alarm.outcomes)',
    faulty: 'alarm.record !== this.id',
  },
  {
    name: 'a repair learns nothing',
    story: 'a repeat after a repair',
    file: 'src/operations/team/record/repair.ts',
    sound: 'learn(record.journal, payment)',
    faulty: 'false',
  },
  {
    name: 'a repair does not wait for a request that may be running',
    story: 'a payment on its way',
    file: 'src/operations/team/record/repair.ts',
    sound: 'seconds > 0',
    faulty: 'false',
  },
  {
    name: 'a list is written before it is committed',
    story: 'a list without its file',
    file: listing,
    sound: 'writeFile(draft, bytes)',
    faulty: 'writeFile(file.path, bytes)',
  },
  {
    name: 'a list takes what a rival has just listed',
    story: 'two lists of what is owed, at the last moment',
    file: listing,
    sound: "rows.some(({ id }) => findTransfer(record, id)?.state !== 'owed')",
    faulty: 'false',
  },
  {
    name: 'a list is not held against the server',
    story: 'an edit as it is approved',
    file: listing,
    sound: '!difference',
    faulty: 'true',
  },
  {
    name: 'a list is a file before a profile knows of it',
    story: 'a backup during a list',
    file: listing,
    sound: 'record.remember()',
    faulty: 'undefined',
  },
  {
    name: 'an approval for a list leaves however late',
    story: 'an approval that stands still',
    file: approval,
    sound: 'Date.now() - claimedAt > longestDelayMs',
    faulty: 'false',
  },
  {
    name: 'an approval without our remark is taken for ours',
    story: 'an approval by hand',
    file: 'src/operations/money/probes.ts',
    sound: "bySettler === 'applied'",
    faulty: 'false',
  },
  {
    name: 'a step is taken on a transfer that has gone round since',
    story: 'a failure that is old news, after the review',
    file: standing,
    sound: 'now.list === seen.list',
    faulty: 'true',
  },
  {
    name: 'a refund in doubt does not hold its transfer',
    story: 'a refund in doubt',
    file: 'src/state/record/transfers.ts',
    sound: '{ ...row, refunding: id }',
    faulty: 'row',
  },
  {
    name: 'a repair leaves what is owed as it is',
    story: 'a list since the backup',
    file: approval,
    sound: "state !== 'listed'",
    faulty: "state === 'failed'",
  },
  {
    name: 'a repair keeps the terms that were asked for',
    story: 'an edit, and then a repair',
    file: approval,
    sound: 'onServer.get(transfer.id)',
    faulty: 'undefined',
  },
  {
    name: 'a restore goes by what the server said before its question',
    story: 'a list during a restore, after the review',
    file: 'src/operations/team/record/repair.ts',
    sound: 'aside ? await askServer(session) : earlier',
    faulty: 'earlier',
  },
];

/** The source with every fault in it, each asleep until it is the mutant. It fails when one no longer fits. */
export function withFaults(source, path) {
  return faults
    .filter(({ file }) => path.endsWith(file))
    .reduce((text, { name, file, sound, faulty }) => {
      const parts = text.split(sound);
      if (parts.length !== 2) throw new Error(`"${name}" no longer fits: ${file} must have "${sound}" once.`);
      return parts.join(`(globalThis.mutant === ${JSON.stringify(name)} ? ${faulty} : (${sound}))`);
    }, source);
}
