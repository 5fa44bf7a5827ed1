// The faults of the write path that are no guard taken out. Each swaps one expression in the source for another.
const claimer = 'src/engine/write/claimer.ts';
const guards = 'src/operations/money/guards.ts';

export const faults = [
  {
    name: 'the claim ignores a rival that has just sent it',
    file: claimer,
    sound: 'historyOf(record, change) !== histories.get(change)',
    faulty: 'false',
  },
  {
    name: 'the claim ignores a rival transfer run',
    file: guards,
    sound: 'record.holdOn(change)',
    faulty: "[record.holdOn(change)].find((hold) => scene.stage === 'review' || hold?.run === undefined)",
  },
  {
    name: 'no retry window',
    file: guards,
    sound: 'entry.wasInDoubt ? retryWindowMs : key === undefined ? slipOfFingerMs : 0',
    faulty: 'key === undefined ? slipOfFingerMs : 0',
  },
  {
    name: "approving one's own request",
    file: 'src/operations/team/requests/approver.ts',
    sound: 'own.filter((mark) => held.has(mark))',
    faulty: '[]',
  },
  {
    name: 'statement lines are never spent',
    file: 'src/operations/money/statements/spent.ts',
    sound: '[...withReceipt]',
    faulty: '[]',
  },
  {
    name: 'no flush before sending',
    file: 'src/state/record/journal.ts',
    sound: 'promisify(fdatasync)(file)',
    faulty: 'undefined',
  },
  {
    name: 'a claim goes by facts of any age',
    file: 'src/operations/players/facts.ts',
    sound: 'Math.abs(Date.now() - this.readAt) >= freshMs',
    faulty: 'false',
  },
  {
    name: 'a claim goes by facts from before a sending',
    file: 'src/operations/players/facts.ts',
    sound: 'mark !== this.mark',
    faulty: 'false',
  },
  {
    name: '--accept passes what it does not name',
    file: 'src/engine/write/judge.ts',
    sound: 'front.accept?.includes(objection.guard.code)',
    faulty: 'front.accept?.length',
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
