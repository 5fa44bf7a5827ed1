import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { exitCodes } from '../../src/commands/kit/exit.ts';
import { guards } from '../../src/operations/team/guards.ts';
import { allCommands } from './commands.js';
import { pages, proseOf, root, textOf } from './manual.js';

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => ({
    page,
    target: file ? posix.join(posix.dirname(page), file) : page,
    anchor,
  }));

test('every link leads to a file, and to a heading of it', () => {
  const links = pages.flatMap(linksOf);
  const resolves = ({ target, anchor }) =>
    existsSync(new URL(target, root)) && (anchor === undefined || anchorsOf(target).includes(anchor));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((link) => !resolves(link))).toEqual([]);
});

test('the README leads to every page', () => {
  const linked = linksOf('README.md').map(({ target }) => target);
  expect(pages.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});

test.each(pages)('no cell of a table in %s is a paragraph', (page) => {
  const cells = (proseOf(page).match(/^\|.*/gm) ?? [])
    .flatMap((row) => row.split(/(?<!\\)\|/))
    .map((cell) => cell.replace(/\[([^\]]*)\]\([^)]*\)/g, '$1').trim())
    .filter((cell) => !/^-+$/.test(cell));
  expect(cells.filter((cell) => cell.length > 160)).toEqual([]);
});

test('every flag that the manual names exists', async () => {
  const flags = (await allCommands()).flatMap(({ options }) => options.flatMap(({ long }) => long));
  const known = new Set([...flags, '--help']);
  const named = pages
    .filter((page) => !/CHANGELOG|architecture|performance/.test(page))
    .flatMap((page) => proseOf(page).match(/(?<=[` ])--[a-z][\w-]*/g) ?? []);
  expect(named.length).toBeGreaterThan(100);
  expect(named.filter((flag) => !known.has(flag))).toEqual([]);
});

test('the page for trouble names every exit code and every guard', () => {
  const page = textOf('docs/troubleshooting.md');
  const listed = [...page.matchAll(/^\| (\d+) /gm)].map(([, code]) => Number(code));
  expect(listed).toEqual(Object.values(exitCodes));
  expect(guards.map(({ code }) => code).filter((code) => !page.includes(`\`${code}\``))).toEqual([]);
});
