// Wraps each guard of the list, so that it says nothing at one stage while that is `globalThis.mutant`.
import { guards } from '../../../../src/operations/team/guards.ts';

/** The mutants that could have changed something since this was cleared: their guard had an objection. */
export const objected = new Set();

function nameOf(guard) {
  const isShared = guards.filter(({ code }) => code === guard.code).length > 1;
  return isShared ? `${guard.code} (${guard.checkAll ? 'the whole run, ' : ''}${guard.stops})` : guard.code;
}

export const guardMutants = guards.flatMap((guard) => {
  const at = (stage) => `${nameOf(guard)} at the ${stage}`;
  const method = guard.checkAll ? 'checkAll' : 'check';
  const real = guard[method];
  guard[method] = (...given) => {
    const mutant = at(given.at(-1).stage);
    if (globalThis.mutant === mutant) return undefined;
    const answer = real(...given);
    if (answer && answer.result !== 'clear') objected.add(mutant);
    return answer;
  };
  return [at('review'), at('claim')];
});
