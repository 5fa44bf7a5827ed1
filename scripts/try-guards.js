// Takes each guard out in turn, at the review and at the claim, plants a few other faults, and expects a test to fail.
// An argument is a pattern that picks some of them by name.
import { fileURLToPath } from 'node:url';
import { createVitest } from 'vitest/node';

/** Nothing that these look at can change after the review, and nothing that they say at the claim is kept. */
const harmless = {
  'readOnly at the claim': 'a session is read-only from its start, so the review has ended the run',
  'warning at the claim': "a plan's warnings are fixed, and no front that is stopped by them can pass them",
};

const [wanted = ''] = process.argv.slice(2);
const root = fileURLToPath(new URL('..', import.meta.url));
const config = 'test/money/model/mutants/vitest.config.js';
const vitest = await createVitest('test', { root, config, watch: false, reporters: [{}] });

async function run(specifications) {
  const { testModules, unhandledErrors } = await vitest.runTestSpecifications(specifications);
  const modules = testModules.filter((module) => specifications.some(({ moduleId }) => moduleId === module.moduleId));
  const errors = [...unhandledErrors, ...modules.flatMap((module) => module.errors())];
  if (errors.length > 0) throw new Error(errors.map(({ stack, message }) => stack ?? message).join('\n'));
  return modules.flatMap((module) => [...module.children.allTests()]);
}

const hasFailed = (test) => test.result().state === 'failed';

/** Only the tests in which the guard has an objection, file by file, those of `stages` first. */
async function failingExample(mutant, examples) {
  const tests = examples.filter(({ objected }) => objected.includes(mutant));
  const files = [...new Set(tests.map(({ module }) => module))];
  const isStages = ({ moduleId }) => moduleId.endsWith('/stages.test.js');
  for (const { project, moduleId } of files.sort((a, b) => isStages(b) - isStages(a))) {
    project.provide('mutant', mutant);
    const testIds = tests.filter(({ module }) => module.moduleId === moduleId).map(({ id }) => id);
    const failed = (await run([project.createSpecification(moduleId, { testIds })])).find(hasFailed);
    if (failed) return failed;
  }
}

async function fateOf({ name, isGuard, breach }, examples) {
  if (breach) return ['model', `${breach.promise} (${breach.story})`];
  const failed = isGuard && (await failingExample(name, examples));
  if (failed) return ['example', `${failed.module.relativeModuleId}: ${failed.fullName}`];
  return name in harmless ? ['harmless', harmless[name]] : ['UNNOTICED', ''];
}

try {
  await vitest.standalone();
  vitest.provide('wanted', wanted);
  console.log('Running the model and the examples with every guard in, then the model with each one out…');
  const tests = await run(await vitest.globTestSpecifications());
  const failures = tests.filter(hasFailed).map((test) => `${test.fullName}: ${test.result().errors[0].stack}`);
  if (failures.length > 0) throw new Error(`These fail with nothing planted:\n${failures.join('\n')}`);

  const { mutants } = tests.find(({ project }) => project.name === 'model').meta();
  const examples = tests.map((test) => ({ id: test.id, module: test.module, objected: test.meta().objected ?? [] }));
  const counts = { model: 0, example: 0, harmless: 0, UNNOTICED: 0 };
  const width = Math.max(...mutants.map(({ name }) => name.length));
  for (const mutant of mutants) {
    const [fate, how] = await fateOf(mutant, examples);
    counts[fate]++;
    console.log(`${mutant.name.padEnd(width)}  ${fate.padEnd(9)}  ${how}`);
  }
  const { model, example, harmless: excused, UNNOTICED: unnoticed } = counts;
  console.log(
    `\n${mutants.length} mutants: ${model} found by the model, ${example} by an example, ${excused} harmless, ${unnoticed} unnoticed.`,
  );
  const isStale = !wanted && excused !== Object.keys(harmless).length;
  if (isStale) console.log('One that is listed as harmless was found, or is gone: take it off the list.');
  process.exitCode = unnoticed > 0 || isStale ? 1 : 0;
} finally {
  await vitest.close();
}
