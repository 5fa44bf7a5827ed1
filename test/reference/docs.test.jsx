// These write docs/commands.md and docs/keys.md under `npm run docs`, and otherwise fail when a page is stale.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { Client } from '../../src/api/http/client.ts';
import { isRequired } from '../../src/commands/kit/usage.ts';
import { groupBy } from '../../src/domain/pool.ts';
import { Hub } from '../../src/hub/hub.ts';
import { routes } from '../../src/screens/routes.ts';
import { en, zh } from '../../src/text/phrase.ts';
import { fit, widthOf } from '../../src/text/width.ts';
import { keyName } from '../../src/ui/keys.tsx';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';
import { allCommands, operandsOf } from './commands.js';

const generated = '<!-- Made by `npm run docs`; do not edit. -->';
const page = (...parts) => `${parts.flat().filter(Boolean).join('\n\n')}\n`;

function block(rows) {
  const widthAt = (column) => Math.max(...rows.filter((row) => row[column + 1]).map((row) => widthOf(row[column])), 0);
  const lines = rows.map((row) =>
    row
      .map((cell, column) => (row[column + 1] ? fit(cell, widthAt(column)) : cell))
      .join('  ')
      .trimEnd(),
  );
  return ['```text', ...lines, '```'].join('\n');
}

const sharedFlags = {
  output: ['--format', '--json', '--fields', '--labels', '--output'],
  paging: ['--page', '--page-size', '--all', '--sort'],
  range: ['--from', '--to', '--range'],
  write: ['--yes', '--dry-run', '--accept', '--json'],
};

const flagRow = ({ flags, description, argChoices }) => [
  flags,
  [description, argChoices?.join(' | ')].filter(Boolean).join(': '),
];

function synopsis({ name, command, options }) {
  const sets = Object.keys(sharedFlags).filter((set) =>
    sharedFlags[set].every((flag) => options.some(({ long }) => long === flag)),
  );
  const own = options.filter(({ long }) => !sets.some((set) => sharedFlags[set].includes(long)));
  const words = [
    ...own.map((option) => option.long + (isRequired(option) ? '*' : '')),
    ...sets.map((set) => `[${set}]`),
  ];
  const flags = words.length > 0 ? ` \`${words.join(' ')}\`` : '';
  return `- **\`${[name, ...operandsOf(command)].join(' ')}\`** ${command.description().replace(/\.?$/, '.')}${flags}`;
}

test('docs/commands.md is current', async () => {
  const [program, ...commands] = await allCommands();
  const leaves = commands.filter(({ command, isListed }) => isListed && command.commands.length === 0);
  const shared = Object.entries(sharedFlags).flatMap(([set, flags]) => {
    const { options } = leaves.find((leaf) => flags.every((flag) => leaf.options.some(({ long }) => long === flag)));
    return [
      `\`[${set}]\` stands for:`,
      block(
        options
          .filter(({ long }) => flags.includes(long))
          .map(flagRow)
          .map(([flag, text]) => [flag, text.replace(/; default.*/, '')]),
      ),
    ];
  });
  const nouns = groupBy(leaves, ({ path }) => (path.length > 1 ? path[0] : 'Single commands'));
  await expect(
    page(
      '# Commands',
      generated,
      '`lotdesk COMMAND --help` explains each flag and gives examples. A flag marked `*` is required. These work everywhere:',
      block(program.options.map(flagRow)),
      shared,
      [...nouns].flatMap(([noun, verbs]) => [`## ${noun}`, verbs.map(synopsis).join('\n')]),
    ),
  ).toMatchFileSnapshot('../../docs/commands.md');
});

/** Returns the way to wait until nothing is being loaded and no key is being handled. */
function watchLoads() {
  const spies = [
    vi.spyOn(Client.prototype, 'signedRead'),
    vi.spyOn(Hub.prototype, 'ask'),
    vi.spyOn(Hub.prototype, 'connect'),
  ];
  return async ({ terminal: { keyboard } }) => {
    for (let quietTurns = 0; quietTurns < 50; quietTurns++) {
      await nextTurn();
      const isLoading = spies.some(({ mock }) => mock.settledResults.some(({ type }) => type === 'incomplete'));
      if (isLoading || keyboard.holds.size > 0 || keyboard.awaitingCommit || keyboard.queue.length > 0) quietTurns = 0;
    }
  };
}

const mostPanes = 5;

test('docs/keys.md is current', { timeout: 240_000 }, async () => {
  const desk = await openDesk({ days: 2, pending: true, now: '2026-06-15T20:00:00+08:00' });
  const settled = watchLoads();
  const rowsOf = new Map();
  for (const route of routes) {
    const screen = openConsole(desk, {
      route: route.name,
      uid: route.name === 'Player' ? '10001' : undefined,
      language: 'en',
      columns: 120,
      rows: 40,
    });
    await screen.sees('● online');
    const rows = new Set();
    for (let pane = 0; pane < mostPanes; pane++) {
      await settled(screen);
      for (const binding of screen.terminal.keyboard.bindings()) {
        const names = binding.keys.map(keyName);
        rows.add(
          JSON.stringify([
            names.length > 4 ? `${names[0]} … ${names.at(-1)}` : names.join(' '),
            en(binding.label),
            zh(binding.label),
          ]),
        );
      }
      // The chat's other pane is there only once a chat is open.
      screen.type(route.name === 'Chat' && pane === 0 ? keys.enter : keys.tab);
    }
    rowsOf.set(route, [...rows]);
    await settled(screen);
    screen.terminal.close();
    await screen.session.close();
  }
  const all = [...rowsOf.values()];
  const common = [...new Set(all.flat())].filter(
    (row) => all.filter((rows) => rows.includes(row)).length > all.length / 2,
  );
  const table = (rows) => block(rows.map((row) => JSON.parse(row)));
  await expect(
    page(
      '# Keys',
      generated,
      '`?` lists the keys of the pane that has the focus. Ctrl-C quits from anywhere.',
      '## On most screens',
      table(common),
      [...rowsOf].flatMap(([{ name, title }, rows]) => {
        const own = rows.filter((row) => !common.includes(row));
        return [`## ${en(title)} ${zh(title)} (\`${name}\`)`, own.length > 0 ? table(own) : 'No keys of its own.'];
      }),
    ),
  ).toMatchFileSnapshot('../../docs/keys.md');
});
