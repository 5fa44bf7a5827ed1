// A search for any way to break the write path's promises. MODEL_ROUNDS makes it longer, and MODEL_SEED different.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawsFor, openModel, play, roundsOr } from './search.js';
import { departures } from './stops.js';
import { refundsOf } from './transfers.js';

const rounds = roundsOr(1);

function figuresOf(stage) {
  const { processes, witness, showings } = stage;
  const results = processes.flatMap(({ dead, result }) => (!dead && result?.results) || []);
  const outcomes = ['done', 'unknown', 'held', 'refused', 'skipped', 'notSent'];
  const passed = departures(stage).filter(({ standing }) => standing.length > 0);
  return {
    stories: [stage],
    runs: processes,
    items: results,
    ...Object.fromEntries(outcomes.map((name) => [name, results.filter(({ outcome }) => outcome === name)])),
    moved: witness.effects,
    listed: stage.bank.rows,
    listedAgain: stage.bank.rows.filter(({ id }, at, all) => all.findIndex((row) => row.id === id) < at),
    exported: stage.bank.rows.filter(({ isCopy }) => isCopy),
    bounced: stage.bank.payouts.filter(({ row }) => !row.isPaid),
    refunded: refundsOf(stage),
    shown: showings.flatMap(({ items }) => items),
    accepted: passed.filter(({ process }) => process.accepted.length > 0),
    typed: passed.filter(({ process }) => process.typed.length > 0),
    byStatement: witness.effects.filter(({ process }) => process.job.is === 'statement'),
    afterLoss: witness.effects.filter(({ intent }) => intent.era > 0),
    repairs: stage.entries.filter(({ line }) => line.action === 'audit.repair'),
    restores: stage.entries.filter(({ line }) => line.action === 'audit.restore'),
    byRequest: witness.effects.filter(({ process }) => process.request),
  };
}

test('whatever happens, and in whatever order, the promises hold', { timeout: (rounds + 2) * 60_000 }, async () => {
  const desk = await openModel();
  const seen = {};
  for (const { name, stories, options } of drawsFor(rounds)) {
    const property = fc.asyncProperty(stories, async (story) => {
      const { stage, broken } = await play(desk, story);
      const told = stage.processes.map(({ job, dead, result }) => ({ job: job.number, dead, ...result }));
      expect(broken, `${name}: ${JSON.stringify(told)}`).toEqual([]);
      if (story.isPastLastStep)
        expect(
          told.filter(({ dead }) => dead),
          name,
        ).toEqual([]);
      for (const [figure, { length }] of Object.entries(figuresOf(stage))) seen[figure] = (seen[figure] ?? 0) + length;
    });
    await fc.assert(property, options);
  }

  if (process.env.MODEL_ROUNDS) console.log(seen);
  // A client that sent nothing would keep every promise.
  for (const [figure, count] of Object.entries(seen)) expect(count, figure).toBeGreaterThan(rounds / 2);
});
