// The faults of the write path that are no guard taken out. Each swaps one expression in the source for another.
// `story` is the collision that is played first, as the likeliest to show it.
const claimer = 'src/engine/write/claimer.ts';
const keys = 'src/operations/money/keys.ts';
const known = 'src/engine/record/known.ts';
const guards = 'src/operations/money/guards.ts';

export const faults = [
  {
    name: 'the claim ignores a rival that has just sent it',
    story: 'a rival approval, after the review',
    file: claimer,
    sound: 'historyOf(record, change) !== histories.get(change)',
    faulty: 'false',
  },
  {
    name: 'the claim ignores a rival transfer run',
    story: 'a rival list, after the review',
    file: guards,
    sound: 'record.holdsOn(change)',
    faulty: "record.holdsOn(change).filter((hold) => scene.stage === 'review' || hold.run === undefined)",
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
    sound: 'derivedReferenceOf(change, this.matter.plan, this.matter.front.key)',
    faulty: 'undefined',
  },
  {
    name: "a claim goes by the server's payments of any age",
    story: 'a second host, after the review',
    file: keys,
    sound: 'Math.abs(Date.now() - last.at) < freshMs',
    faulty: 'true',
  },
  {
    name: 'an unread server is taken for "not paid"',
    story: 'a server that cannot be read',
    file: keys,
    sound: '{ unread: error }',
    faulty: '{ all: [], own: [] }',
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
    sound: '!hasEntry(this, alarm) || (alarm.record === idOf(this) && outcomesIn(this) < alarm.outcomes)',
    faulty: 'alarm.record !== idOf(this)',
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
];

/** The source with every fault in it, each asleep until it is the mutant. It fails when one no longer fits. */
export function withFaults(source, path) {
  return faults
    .filter(({ file }) => path.endsWith(file))
    .reduce((text, { name, file, sound, faulty }) => {
      const parts = text.split(sound);
      if (parts.length !== 2) throw new Error(`"${name}" no longer fits: ${file} must have "${sound}" once.`);
      return parts.join(`(globalThis.mutant === ${JSON.stringify(name)} ? ${faulty} : ${sound})`);
    }, source);
}
