import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';
import { allCommands, operandsOf, wordsOf } from './commands.js';

/** The program names a list's fields when asked for one that it lacks. The example supplies what the list requires. */
async function fieldsOf(desk, { name, examples }, request) {
  const words = wordsOf(examples.find((line) => line.startsWith(name)).replace('7K2M9XQA', request));
  const inFolder = words.map(
    (word, at) =>
      ({ '--output': join(desk.folder, word), diff: join(desk.folder, word), '--statement': '-' })[words[at - 1]] ??
      word,
  );
  const { stderr } = await desk.run([...inFolder, '--fields', '?', '--lang', 'en'], { stdin: 'time,amount,payer\n' });
  const fields = /There are: (.*)/.exec(stderr)?.[1];
  expect(fields, `${name}: ${stderr}`).toBeDefined();
  return fields.replaceAll(',', '');
}

// Scripts depend on these names. Add to them with `npx vitest run test/reference/contract --update`; never rename one.
test('commands, flags and JSON fields hold still', async () => {
  const desk = await openDesk({ days: 1 });
  desk.withdrawal(10001, 5, { id: 883 });
  await desk.run(['settings', 'export', '--output', join(desk.folder, 'settings.yaml')]);
  writeFileSync(join(desk.folder, 'policy.yaml'), 'second-approval-above: 1');
  const [{ request }] = (await desk.run('points send --user 10001 --amount 2 --yes --json')).json.results;

  const lines = [];
  for (const entry of (await allCommands()).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const flags = entry.options.map(
      ({ short, long, required, argChoices }) =>
        [short, long].filter(Boolean).join(',') + (required ? `=${argChoices?.join('|') ?? ''}` : ''),
    );
    lines.push(['lotdesk', ...entry.path, ...operandsOf(entry.command)].join(' '));
    if (flags.length > 0) lines.push(`  flags: ${flags.sort().join(' ')}`);
    if (flags.includes('--fields=')) lines.push(`  fields: ${await fieldsOf(desk, entry, request)}`);
  }
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('contract.txt');
});
