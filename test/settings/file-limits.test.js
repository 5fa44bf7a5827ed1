import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseJson, stringifyJson } from '../../src/domain/json.ts';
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
  ['200,000 numbers', () => JSON.stringify(Array(201).fill(Array(1000).fill(2 ** 53)))],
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

test('a long quoted value reads as the library reads it, whichever escapes it has', () => {
  const long = 'x'.repeat(40);
  for (const value of [`${long}\\n\\"\\u5f20 ' 三 `, `${long}\\x41`, `${long}\n  folded`, `${long}\t\\/`]) {
    const source = `"${long}": &a "${value}" # note\nb: *a\nc: |\n  "${long}"\n`;
    expect(Object.fromEntries(readItems('f', source).map(({ path, text }) => [path, text]))).toEqual(parse(source));
  }
  expect(() => readItems('f', `a: "\\x41${'x'.repeat(1_000_000)}"`)).toThrow(/limit of 1,000,000/);
});

test('long numbers in JSON keep their digits, and digits in a string stay text', () => {
  const source = '{"a":["\\\\",9007199254740993,"\\":9007199254740993",{"b":-0.12345678901234567891}],"c":1.5}';
  expect(stringifyJson(parseJson(source))).toBe(source);
  expect(parseJson('[1000000000000000,1.50000000000000000]')).toEqual([1e15, 1.5]);
  expect(String(parseJson(' 9007199254740993'))).toBe('9007199254740993');
  expect(() => parseJson('{"a":9007199254740993,9007199254740993:1}')).toThrow(SyntaxError);
});

test.each([
  ['orders approve --kind up --yes --file -', (long) => JSON.stringify([{ id: long }])],
  ['orders approve --kind up --yes --file -', (long) => JSON.stringify([{ id: long.replaceAll('xx', 'x\n') }])],
  ['settings diff -', (long) => `robots:\n  play_timeout: ${long}`],
  ['settings diff -', (long) => `robots:\n  play_timeout: "${long.replaceAll('xx', 'x\\n')}"`],
])('%s quotes only the ends of a long bad value', async (line, make) => {
  const desk = await openDesk();
  const { code, stderr } = await desk.run(line, { stdin: make(`begin${'x'.repeat(50_000)}end`) });
  expect([code, stderr.length < 1000]).toEqual([2, true]);
  expect(stderr).toMatch(/begin.*….*end/s);
});

test('a usage error quotes only the ends of a long argument', async () => {
  const { code, stderr } = await (await openDesk()).run(`orders list --kind ${'x'.repeat(5000)}`);
  expect([code, stderr.length < 1000]).toEqual([2, true]);
});
