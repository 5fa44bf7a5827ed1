import { expect, test } from 'vitest';
import { readItems } from '../../src/operations/settings/file/read.ts';
import { openDesk } from '../support/desk.js';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const doubling = `k0: &k0 x\n${lines(40, (n) => `k${n + 1}: &k${n + 1} {a: *k${n}, b: *k${n}}`)}`;

test.each([
  ['1,000 aliases', () => `a: &a x\n${lines(20_000, (n) => `k${n}: *a`)}`],
  ['64 levels', () => '['.repeat(7_000_000)],
  ['64 levels', () => '- '.repeat(1_000_000)],
  ['100,000 lines', () => '\n'.repeat(1_000_000)],
  ['300,000 words and signs', () => `a: [${'b,'.repeat(1_000_000)}]`],
  ['100,000 keys and values', () => doubling],
  ['8,388,608 characters', () => `a: &a ${'x'.repeat(100_000)}\n${lines(100, (n) => `k${n}: *a`)}`],
])('YAML past the limit of %s is refused, as settings and as an API document', async (limit, make) => {
  const desk = await openDesk();
  for (const line of ['settings apply --yes -', 'doctor --openapi -']) {
    const { code, stderr } = await desk.run(`${line} --lang en`, { stdin: make() });
    expect({ code, stderr }).toMatchObject({ code: 2, stderr: expect.stringContaining(`limit of ${limit}`) });
  }
  expect(desk.posts()).toEqual([]);
});

test.each([
  ['64 levels', () => '[{"a":'.repeat(1_000_000)],
  ['64 levels', () => '['.repeat(7_000_000)],
  ['100,000 rows', () => JSON.stringify(Array(100_001).fill(0))],
  ['1,500,000 values', () => JSON.stringify(Array(2000).fill(Array(1000).fill(0)))],
])('JSON past the limit of %s is refused by every reader', async (limit, make) => {
  const desk = await openDesk();
  for (const line of [
    'orders approve --kind up --yes --file -',
    'api POST /api/x --yes --input -',
    'doctor --openapi -',
  ]) {
    const { code, stderr } = await desk.run(`${line} --lang en`, { stdin: make() });
    expect({ code, stderr }).toMatchObject({ code: 2, stderr: expect.stringContaining(`limit of ${limit}`) });
  }
  expect(desk.posts()).toEqual([]);
});

test('a list that is one line of unclosed brackets is refused', async () => {
  const desk = await openDesk();
  const { code } = await desk.run('orders approve --kind up --yes --file -', { stdin: `x${'['.repeat(1_000_000)}` });
  expect([code, desk.posts()]).toEqual([2, []]);
});

test('within the limits an alias stands for the latest anchor before it, and never for itself', () => {
  const texts = readItems('f', 'a: &x 1\nb: *x\nc: &x 2\nd: *x').map(({ text }) => text);
  expect(texts).toEqual(['1', '1', '2', '2']);
  expect(() => readItems('f', 'a: &x\n  b: *x')).toThrow(/f:2: .*no anchor/);
});
