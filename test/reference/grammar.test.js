// Walks the command tree, so that a flag learnt on one command works on the next, and on any that is added.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isRequired } from '../../src/commands/kit/usage.ts';
import { presets } from '../../src/domain/ranges.ts';
import { openDesk } from '../support/desk.js';
import { allCommands, operandsOf, wordsOf } from './commands.js';

const leavesIn = async (language) =>
  (await allCommands(language)).filter(({ command }) => command.commands.length === 0);
const leaves = await leavesIn('en');
const flagsOf = ({ options }) => options.map(({ long }) => long);
const has = (flag) => (leaf) => flagsOf(leaf).includes(flag);
const lacking = (some, flags) =>
  some.flatMap((leaf) => flags.filter((flag) => !has(flag)(leaf)).map((flag) => `${leaf.name} ${flag}`));

/** They print no data, or have a shape of their own: a stream, YAML, a script, a secret, a verdict. */
const neither =
  /^(demo|open|login|logout|profile (use|set|remove)|completion|watch|chat tail|settings export|sandbox statement|admins two-factor|audit (backup|verify))$/;
const writes = leaves.filter(has('--dry-run'));
const reads = leaves.filter((leaf) => !writes.includes(leaf) && !neither.test(leaf.name));
/** One object or one page, not rows. */
const single =
  /^(whoami|doctor|telegram status|(orders|users|requests) show|report (data|daily|shift|close|reconcile))$/;
const lists = reads.filter(({ name }) => !single.test(name));

/** The first example, without what it says about output. Undefined where it needs a file or an id that only a person has. */
function plainRun({ name, examples }) {
  if (/^(settings diff|doctor|(orders|requests) show|orders match)$/.test(name)) return undefined;
  const words = wordsOf(examples.find((line) => line.startsWith(name)));
  const valued = ['--output', '--sort', '--order', '--range', '--from', '--to', '--date', '--since'];
  const keeps = (word, at) =>
    !['--json', '--all', '--labels', ...valued].includes(word) && !valued.includes(words[at - 1]);
  return name === 'report close' ? name.split(' ') : name === 'report bet-detail' ? words : words.filter(keeps);
}

const runnable = (some) => some.filter(plainRun).map((leaf) => [leaf.name, plainRun(leaf), leaf]);

describe('flags', () => {
  test('every read takes the output flags', () =>
    expect(lacking(reads, ['--format', '--json', '--fields', '--output'])).toEqual([]));
  test('every list takes --all and --sort', () => expect(lacking(lists, ['--all', '--sort'])).toEqual([]));
  test('every write takes --yes, --accept and --json', () =>
    expect(lacking(writes, ['--yes', '--accept', '--json'])).toEqual([]));

  test('every dated command takes --from, --to and --range', () => {
    const dated = leaves.filter((leaf) =>
      ['--date', '--since', '--from', '--to', '--range'].some((flag) => has(flag)(leaf)),
    );
    expect(lacking(dated, ['--from', '--to', '--range'])).toEqual([]);
  });

  test('show only reads', () => {
    expect(writes.filter(({ path }) => path.at(-1).startsWith('show')).map(({ name }) => name)).toEqual([]);
  });
});

describe('help', () => {
  test.each(['en', 'zh'])('each says in a sentence what it does, and has an example, in %s', async (language) => {
    const isSentence = (text) =>
      language === 'en' ? text.split(' ').length >= 2 && !/^(An?|The|Every|\w+s)\b/.test(text) : text.length >= 4;
    const poor = (await leavesIn(language)).filter(
      ({ command, examples }) => !isSentence(command.description()) || examples.length === 0,
    );
    expect(poor.map(({ name, command }) => `${name}: ${command.description()}`)).toEqual([]);
  });

  test('each read says that it changes nothing, and each write that it does', () => {
    const silent = [
      ...reads.filter(({ help }) => !/changes\s+nothing|only\s+reads/.test(help)),
      ...writes.filter(({ help }) => !/makes\s+a\s+change/.test(help)),
    ];
    expect(silent.map(({ name }) => name)).toEqual([]);
  });

  test('a flag without which a command refuses to run is marked as required', async () => {
    const desk = await openDesk({ days: 1 });
    for (const leaf of writes.filter((each) => !has('--file')(each) || has('--all-pending')(each))) {
      const operands = wordsOf(leaf.examples[0])
        .slice(leaf.path.length)
        .filter((word) => !word.startsWith('--'));
      const marked = leaf.options.filter(isRequired).map(({ long }) => long);
      const given = leaf.options
        .filter(({ mandatory }) => mandatory)
        .flatMap(({ long, argChoices }) => [long, argChoices?.[0] ?? '1']);
      const { stderr } = await desk.run([
        ...leaf.path,
        ...operands.slice(0, operandsOf(leaf.command).length),
        ...given,
        '--dry-run',
      ]);
      const demanded = [...stderr.matchAll(/^(--[a-z-]+)：/gm)].map(([, flag]) => flag);
      expect(marked, `${leaf.name}: ${stderr}`).toEqual(expect.arrayContaining(demanded));
      if (marked.length > 0) expect(leaf.help).toContain('Required.');
    }
  });
});

describe('behaviour', () => {
  test('every read writes the same to stdout with --output -, and tabs to a .tsv', { timeout: 120_000 }, async () => {
    const desk = await openDesk({ days: 1, pending: true });
    for (const [name, words] of runnable(reads)) {
      const { code, json } = await desk.run([...words, '--json', '--output', '-']);
      expect([name, code, Array.isArray(json)]).toEqual([name, 0, !single.test(name) || name === 'report data']);
      if (/^report (daily|shift|close|reconcile)$/.test(name)) continue;
      const path = join(desk.folder, 'out.tsv');
      await desk.run([...words, '--output', path]);
      expect(readFileSync(path, 'utf8').split('\n')[0], name).toMatch(/^\ufeff\w+(\t[\w-]+)+$/);
    }
  });

  test('an --output that cannot be stdout refuses -, before anything is sent', async () => {
    const desk = await openDesk();
    const lines = {
      'audit backup': '',
      'transfers create': `a ${desk.withdrawal(10001, 5)} --yes`,
      'transfers export': 'a --yes',
    };
    const needsFile = ({ options }) => options.some(({ long, mandatory }) => long === '--output' && mandatory);
    expect(
      leaves
        .filter(needsFile)
        .map(({ name }) => name)
        .sort(),
    ).toEqual(Object.keys(lines));
    for (const [name, rest] of Object.entries(lines))
      expect(await desk.run(`${name} --output - --lang en ${rest}`.trim()), name).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('needs the name of a file'),
      });
    expect([existsSync('-'), desk.posts()]).toEqual([false, []]);
  });

  test('every list sorts by a field, and takes --user if its rows have a player', { timeout: 120_000 }, async () => {
    const desk = await openDesk({ days: 1, pending: true });
    for (const [name, words, leaf] of runnable(lists)) {
      const { json: rows } = await desk.run([...words, '--json', '--all']);
      const fields = /There are: (.*)/
        .exec((await desk.run([...words, '--sort', '?', '--lang', 'en'])).stderr)?.[1]
        .split(', ');
      expect(fields, name).toBeDefined();
      const figure = fields.find(
        (field) =>
          !/state|type|level/i.test(field) && rows.length > 1 && rows.every((row) => typeof row[field] === 'number'),
      );
      const sorted =
        figure &&
        (await desk.run([...words, '--json', '--all', '--sort', `${figure}:desc`])).json.map((row) => row[figure]);
      if (sorted) expect(sorted, name).toEqual(sorted.toSorted((a, b) => b - a));
      if (fields.some((field) => /^(userId|MCode)$/.test(field))) expect(flagsOf(leaf), name).toContain('--user');
    }
  });

  test('every dated read takes the same range names', { timeout: 120_000 }, async () => {
    const desk = await openDesk({ now: '2026-12-15T12:00:00+08:00' });
    for (const [name, words] of runnable(reads.filter(has('--range')))) {
      const refused = [];
      for (const preset of Object.values(presets))
        if ((await desk.run([...words, '--range', preset.name])).code === 2) refused.push(preset.name);
      expect([name, refused]).toEqual([name, []]);
    }
  });
});
