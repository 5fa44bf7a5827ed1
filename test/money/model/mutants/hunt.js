// Plays the model test's stories once as they are, and then with each mutant until a promise breaks.
import fc from 'fast-check';
import { expect, inject, test } from 'vitest';
import { journalPromise } from '../promises.js';
import { drawsFor, openModel, play, roundsOr } from '../search.js';
import { faults } from './faults.js';
import { guardMutants, objected } from './guards.js';

/** A gap in the journal is the least that can show, so the search goes on for something worse. */
async function firstBreach(desk, stories) {
  let least;
  for (const { name, story } of stories) {
    const broken = (await play(desk, story)).broken.map(({ promise }) => ({ promise, story: name }));
    const worse = broken.find(({ promise }) => promise !== journalPromise);
    if (worse) return worse;
    least ??= broken[0];
  }
  return least;
}

test('the model meets each mutant', { timeout: 0 }, async ({ task }) => {
  const desk = await openModel();
  const all = drawsFor(roundsOr(2)).flatMap(({ name, stories, options }) =>
    fc.sample(stories, options).map((story) => ({ name, story })),
  );
  for (const each of all) {
    objected.clear();
    const { broken } = await play(desk, each.story);
    expect(broken, `${each.name}: ${JSON.stringify(broken)}`).toEqual([]);
    each.objected = new Set(objected);
  }

  task.meta.mutants = [];
  const names = [...guardMutants, ...faults.map((fault) => fault.name)];
  for (const name of names.filter((each) => new RegExp(inject('wanted')).test(each))) {
    globalThis.mutant = name;
    // A story in which a guard had no objection goes the same way without it.
    const isLikely = (each) => each.name === faults.find((fault) => fault.name === name).story;
    const stories = guardMutants.includes(name)
      ? all.filter((each) => each.objected.has(name))
      : all.toSorted((a, b) => isLikely(b) - isLikely(a));
    task.meta.mutants.push({ name, isGuard: guardMutants.includes(name), breach: await firstBreach(desk, stories) });
  }
});
