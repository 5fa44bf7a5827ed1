import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';
import { allCommands, wholeProgram, wordsOf } from './commands.js';

test.each(['zh', 'en'])('every help has an example of its own command (%s)', async (language) => {
  const without = (await allCommands(language)).filter(
    ({ name, examples }) => !examples.some((line) => line.startsWith(name)),
  );
  expect(without.map(({ name }) => name)).toEqual([]);
});

test('every example parses: its command, flags and arguments exist', async () => {
  const failures = [];
  for (const example of new Set((await allCommands()).flatMap(({ examples }) => examples))) {
    const program = await wholeProgram();
    const parsed = new Error('parsed');
    program.hook('preAction', () => Promise.reject(parsed));
    const error = await program.parseAsync(wordsOf(example), { from: 'user' }).catch((thrown) => thrown);
    if (error !== parsed) failures.push(`${example}: ${error.message}`);
  }
  expect(failures).toEqual([]);
});

test.each([
  ['ordres list', /没有这个命令.*ordres[\s\S]*是不是 orders？/],
  ['ordres --lang en', /unknown command 'ordres'[\s\S]*Did you mean orders\?/],
  ['orders aprove', /是不是 approve？/],
  ['orders aprove --lang en', /Did you mean approve\?/],
  ['help doctr', /是不是 doctor？/],
  ['doctr --help', /是不是 doctor？/],
  ['doctor --fxi', /是不是 --fix？/],
])('%s gets a suggestion', async (line, suggestion) => {
  const desk = await openDesk({ signedIn: false });
  expect(await desk.run(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(suggestion) });
});
