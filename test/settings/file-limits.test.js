import { expect, test } from 'vitest';
import { parseJson, stringifyJson } from '../../src/domain/json.ts';
import { readItems } from '../../src/operations/settings/file/read.ts';
import { openDesk } from '../support/desk.js';

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const doubling = `k0: &k0 x\n${lines(40, (n) => `k${n + 1}: &k${n + 1} {a: *k${n}, b: *k${n}}`)}`;

test.each([
  ['over the size', 'limit of 160 KB', () => `a: ${'张'.repeat(90_000)}`],
  ['doubled by aliases', 'limit of 160 KB', () => doubling],
  ['of empty maps doubled by aliases', 'limit of 160 KB', () => doubling.replace('x', '{}')],
  ['with one long value in many places', 'limit of 160 KB', () => `a: &a ${'x'.repeat(100_000)}\nb: *a\nc: *a`],
  ['of brackets', 'Nested too deeply', () => `a: ${'['.repeat(100_000)}`],
  ['of lists in lists', 'Nested too deeply', () => `${'- '.repeat(50_000)}x\na: b`],
  ['of several documents', 'several documents', () => 'a: 1\n---\n'.repeat(10_000)],
])('YAML %s is refused, as settings and as an API document', async (_name, cause, make) => {
  const desk = await openDesk();
  for (const line of ['settings apply --yes -', 'doctor --openapi -']) {
    const { code, stderr } = await desk.run(`${line} --lang en`, { stdin: make() });
    expect({ code, stderr }).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
  expect(desk.posts()).toEqual([]);
});

test('an export that apply would refuse says so, and how to split it', async () => {
  const desk = await openDesk();
  expect((await desk.run('settings export')).stderr).toBe('');
  desk.db.execute('UPDATE questions SET reply = ?', '张'.repeat(90_000));
  const { code, stdout, stderr } = await desk.run('settings export --quiet --lang en');
  expect([code, stderr]).toEqual([0, expect.stringMatching(/160 KB.*--only/)]);
  expect((await desk.run('settings diff -', { stdin: stdout })).code).toBe(2);
});

const nested = (inner) => `[{"id":${'['.repeat(100_000)}${inner}${']'.repeat(100_000)}}]`;
const jsonReaders = ['orders approve --kind up --yes --file -', 'api POST /api/x --yes --input -'];

test.each([
  ['over the size', 'limit of 1 MB', jsonReaders, () => `["${'x'.repeat(2 ** 20)}"]`],
  ['too large for an API document', 'limit of 2 MB', ['doctor --openapi -'], () => `["${'x'.repeat(2 ** 21)}"]`],
  ['nested deeply', 'Nested too deeply', jsonReaders, () => nested(1)],
  ['nested deeply around a long number', 'Nested too deeply', jsonReaders, () => nested('9007199254740993')],
  ['with a field for each row', 'same fields', [jsonReaders[0]], () => lines(20_000, (n) => `{"k${n}":1}`)],
  [
    'with a huge exponent',
    'line 1',
    ['points send --key k --yes --file -'],
    () => '[{"userId":10001,"amount":1.00000000000000001e999999999}]',
  ],
])('JSON %s is refused', async (_name, cause, readers, make) => {
  const desk = await openDesk();
  for (const line of readers) {
    const { code, stderr } = await desk.run(`${line} --lang en`, { stdin: make() });
    expect({ code, stderr }).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
  expect(desk.posts()).toEqual([]);
});

test('a list that is one line of unclosed brackets is refused', async () => {
  const desk = await openDesk();
  const { code } = await desk.run('orders approve --kind up --yes --file -', { stdin: `x${'['.repeat(1_000_000)}` });
  expect([code, desk.posts()]).toEqual([2, []]);
});

test('an alias stands for the latest anchor before it, and never for itself', () => {
  const texts = readItems('f', 'a: &x 1\nb: *x\nc: &x 2\nd: *x').map(({ text }) => text);
  expect(texts).toEqual(['1', '1', '2', '2']);
  expect(readItems('f', 'a: &m\n  k: &x 1\nb: &x 2\nc: *m\nd: *x').at(-1).text).toBe('2');
  expect(() => readItems('f', 'a: &x\n  b: *x')).toThrow(/f:2: .*no anchor/);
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
