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
  targets: ['--stdin', '--file', '--all-pending', '--columns'],
  'order-filters': ['--pay-type', '--user', '--amount', '--introducer', '--downline'],
  limits: ['--max-amount', '--max-total', '--max-count', '--max-daily-total', '--take', '--concurrency'],
};

/** More than this are an editor's fields, whose names say little without their help. */
const mostFlags = 20;

const flagRow = ({ flags, description, argChoices }) => [
  flags,
  [description, argChoices?.join(' | ')].filter(Boolean).join(': '),
];

function synopsis({ name, command, options }) {
  const sets = Object.keys(sharedFlags).filter((set) =>
    sharedFlags[set].every((flag) => options.some(({ long }) => long === flag)),
  );
  const own = options.filter(({ long }) => !sets.some((set) => sharedFlags[set].includes(long)));
  const named = own.length > mostFlags ? [] : own;
  const words = [
    ...named.map((option) => option.long + (isRequired(option) ? '*' : '')),
    ...sets.map((set) => `[${set}]`),
  ];
  const flags =
    (named === own ? '' : ' Its `--help` lists a flag for each field.') +
    (words.length > 0 ? ` \`${words.join(' ')}\`` : '');
  return `- **\`${[name, ...operandsOf(command)].join(' ')}\`** ${command.description().replace(/\.?$/, '.')}${flags}`;
}

test('docs/commands.md is current', async () => {
  const [program, ...commands] = await allCommands();
  const leaves = commands.filter(({ command, options }) => command.commands.length === 0 || options.length > 0);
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
      "A command's help explains each of its flags, and gives examples:",
      '```sh\nlotdesk orders approve --help\n```',
      '[Scripting](scripting.md) has the rules that all commands share. Below, a flag marked `*` is required. These flags work everywhere:',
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

/** Keys that several screens have together, by their labels. The page lists each set once. */
const sharedKeys = {
  orders: ['Approve', 'Cancel', 'Risk cancel', 'Hold', 'Release'],
  statements: ['Load a statement', 'Pick its line and approve', 'How the statement was read', 'Put the statement away'],
  transfers: ['Was paid', 'Failed', 'Retry', 'Refund'],
  points: ['Send points', 'Deduct points'],
  players: ['Player', 'Statistics'],
  protection: ['Add a note', 'Top-up limit', 'Self-exclude'],
  marking: ['Mark', 'Mark all'],
  'moving rows': ['Move the row down', 'Move the row up'],
  editing: ['Change', 'Save', 'Undo this field', 'Find'],
};

const inWords = new Intl.ListFormat('en-GB');

/** `rowsOf` has each route's keys, each as the JSON of its names and its two labels. */
function keysPage(rowsOf) {
  const all = [...rowsOf.values()];
  const common = [...new Set(all.flat())].filter(
    (row) => all.filter((rows) => rows.includes(row)).length > all.length / 2,
  );
  const sets = Object.entries(sharedKeys).map(([name, labels]) => {
    const found = all.map((rows) => labels.map((label) => rows.find((row) => JSON.parse(row)[1] === label)));
    return { name, rows: found.find((rows) => rows.every(Boolean)) };
  });
  const table = (rows) => block(rows.map((row) => JSON.parse(row)));
  return page(
    '# Keys',
    generated,
    'Press `?` in the console for the keys that work where you are. This page has them all, with the name that `lotdesk open` takes for each screen.',
    '## On most screens',
    table(common),
    '## On several screens',
    sets.flatMap(({ name, rows }) => [`For ${name}:`, table(rows)]),
    [...rowsOf].flatMap(([{ name, title }, rows]) => {
      const has = sets.filter((set) => set.rows.every((row) => rows.includes(row)));
      const own = rows.filter((row) => !common.includes(row) && !has.some((set) => set.rows.includes(row)));
      const names = inWords.format(has.map((set) => set.name));
      return [
        `## ${en(title)} ${zh(title)} (\`${name}\`)`,
        has.length > 0 && `The [shared keys](#on-several-screens) for ${names}${own.length > 0 ? ', and:' : '.'}`,
        own.length > 0 && table(own),
      ];
    }),
  );
}

/** Screens that show the same object. */
const objects = {
  order: ['Home', 'Inbox', 'UpDownScore/1', 'UpDownScore/2', 'Transfers', 'Runs', 'Requests'],
  player: ['Player', 'Chat', 'UserManage', 'Care', 'Protected'],
};

/** Labels that are one meaning in the words of different screens. */
const sameMeanings = [
  ['Approve', 'Approve order', 'Confirm', 'Resolve as sent'],
  ['Cancel', 'Cancel order', 'Reject', 'Resolve as not sent'],
  ['Approve and list', 'List what is owed'],
  ['Transfers', 'Transfer lists'],
  ['Was paid', 'All were paid'],
  ['Mute/ban', 'State'],
  ['Add a note', 'Note for the next shift'],
];

/** Each letter that means two things on one screen or for one object; and for capitals, `m` and Ctrl-N, anywhere. */
function clashesIn(bound) {
  const scopesOf = ({ route, key }) => [
    route,
    ...Object.keys(objects).filter((object) => objects[object].includes(route)),
    ...(/^([A-Zm]|ctrl\+n)$/.test(key) ? ['anywhere'] : []),
  ];
  const uses = bound
    .flatMap(({ keys: all, ...rest }) => all.map((key) => ({ ...rest, key })))
    .filter(({ key }) => /^([a-zA-Z]|ctrl\+n)$/.test(key) && !'hjkl'.includes(key))
    .filter(({ key, label }) => key !== 'q' || !['Quit', 'Back'].includes(en(label)))
    .flatMap((use) => scopesOf(use).map((scope) => ({ ...use, scope })));
  return [...groupBy(uses, ({ scope, key }) => `${scope} ${key}`)].flatMap(([where, group]) => {
    const meanings = new Set(
      group.map(({ label }) => sameMeanings.find((same) => same.includes(en(label)))?.[0] ?? en(label)),
    );
    return meanings.size > 1 ? `${where}: ${[...meanings].join(', ')}` : [];
  });
}

/** What the palette knows of the screens that are not in front. */
function paletteSource(bound) {
  const isAction = ({ keys: [key] }) => /^(ctrl\+)?[a-zA-Z]$/.test(key);
  const lines = [
    ...groupBy(bound.filter(isAction), ({ keys: [key], label }) => `${key}|${zh(label)}|${en(label)}`),
  ].flatMap(([binding, uses]) => {
    const screens = [...groupBy(uses, ({ route }) => route).values()].map(([first]) => first);
    // A key that many screens have is named once, where it needs no change of pane.
    const named = screens.length > 10 ? [screens.find(({ pane }) => pane === 0) ?? screens[0]] : screens;
    return named.map(({ route, pane }) => `${route}|${Math.min(pane, 1)}|${binding}`);
  });
  return `// Made by \`npm run docs\`; do not edit. A line is a route, whether the key is in a later pane, the key and its label.\nexport const screenKeys = \`\n${lines.join('\n')}\n\`;\n`;
}

test('a letter keeps its meaning, and docs/keys.md and the palette are current', { timeout: 240_000 }, async () => {
  const desk = await openDesk({ days: 2, pending: true, now: '2026-06-15T20:00:00+08:00' });
  const paidOut = [10020, 10021].map((userId) => desk.withdrawal(userId, 1));
  await desk.run(`transfers create a ${paidOut.join(' ')} --output ${desk.folder}/a.csv --yes`);
  await desk.run(`transfers failed ${paidOut.join(' ')} --reason x --yes`);
  await desk.run(`transfers retry ${paidOut[0]} --yes`);
  const inboxRows = (await desk.run('inbox --json')).json.length;
  const settled = watchLoads();
  const rowsOf = new Map();
  const bound = [];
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
    // The inbox's keys are those of its rows.
    const isInbox = route.name === 'Inbox';
    for (let pane = 0; pane < (isInbox ? inboxRows : mostPanes); pane++) {
      await settled(screen);
      // Also those that another binding hides.
      for (const listener of screen.terminal.keyboard.handlers)
        for (const { keys: all, label } of listener.bindings())
          if (label) bound.push({ route: route.name, pane: isInbox ? 0 : pane, keys: all, label });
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
      screen.type(route.name === 'Chat' && pane === 0 ? keys.enter : isInbox ? 'j' : keys.tab);
    }
    rowsOf.set(route, [...rows]);
    await settled(screen);
    screen.terminal.close();
    await screen.session.close();
  }
  expect.soft(clashesIn(bound)).toEqual([]);
  await expect(paletteSource(bound)).toMatchFileSnapshot('../../src/screens/shell/screen-keys.ts');
  await expect(keysPage(rowsOf)).toMatchFileSnapshot('../../docs/keys.md');
});
