// Time and peak memory on the most awkward files that are inside the limits, and on some that are past them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureRun, report, scratchFolder, startServer } from './support/bench.js';

const server = await startServer();
const file = join(scratchFolder(), 'input');

const [yaml, json] = [160 * 1024, 2 ** 20];

/** As many pieces as fit in `size` bytes, between `start` and `end`. */
function filled(size, piece, start = '', end = '') {
  const pieces = [];
  for (let room = size - start.length - end.length; ; ) {
    const next = typeof piece === 'function' ? piece(pieces.length.toString(36)) : piece;
    room -= next.length;
    if (room < 0) return start + pieces.join('') + end;
    pieces.push(next);
  }
}

const settings = 'settings diff';
const list = 'orders approve --kind up --dry-run --file';
const body = 'api POST /api/x --dry-run --input';
const longId = '9007199254740993';
const deep = (size) => `[{"n":${longId},"id":${'['.repeat(size / 2 - 20)}${']'.repeat(size / 2 - 20)}}]`;
const doubling = Array.from({ length: 40 }, (_, n) => `k${n + 1}: &k${n + 1} {a: *k${n}, b: *k${n}}\n`).join('');

const subjects = [
  ['YAML: one quoted value', settings, () => filled(yaml, '\\n', 'system:\n  weihuMessage: "', '"')],
  ['YAML: open brackets', settings, () => filled(yaml, '[')],
  ['YAML: lists in lists', settings, () => filled(yaml, '- ')],
  ['YAML: an error at every byte', settings, () => filled(yaml, ']')],
  ['YAML: commas', settings, () => filled(yaml, ',', '[', ']')],
  ['YAML: empty pairs', settings, () => filled(yaml, ':,', '[', ']')],
  ['YAML: the same, 500 levels down', settings, () => filled(yaml, ':,', '['.repeat(500), ']'.repeat(500))],
  ['YAML: keys', settings, () => filled(yaml, (n) => `${n}:\n`)],
  ['YAML: documents', settings, () => filled(yaml, '---\n')],
  ['YAML: anchors and aliases', settings, () => filled(yaml, '&a x,*a,', '[', ']')],
  ['YAML: aliases that double', settings, () => `k0: &k0 {}\n${doubling}`],
  ['YAML: past the limit', settings, () => filled(8e6, '[')],
  ['JSON list: one string', list, () => filled(json, '\\n', `[{"id":${longId},"note":"`, '"}]')],
  ['JSON list: one number', list, () => filled(json, '1', '[{"id":', '}]')],
  ['JSON list: huge exponents', list, () => filled(json, '1.0000000000000001e999999999,', '[', '1]')],
  ['JSON list: nesting', list, () => deep(json)],
  ['JSON list: empty objects', list, () => filled(json, '{},', `[{"id":${longId},"n":[`, '{}]}]')],
  ['JSON list: keys', list, () => filled(json, (n) => `"${n}":1,`, '[{', '"id":1}]')],
  ['JSON list: a key for each row', list, () => filled(json, (n) => `{"id":1,"key-of-${n}":1}\n`)],
  ['JSON list: 100,000 bad lines', list, () => `{"id":1}\n${'x\n'.repeat(99_999)}`],
  ['JSON list: past the limit', list, () => filled(19e6, '[')],
  ['JSON body: nesting', body, () => deep(json)],
  ['JSON body: empty objects', body, () => filled(json, '{},', `[${longId},`, '{}]')],
  ['JSON body: keys', body, () => filled(json, (n) => `"${n}":1,`, '{', '"id":1}')],
  ['API document: nesting', 'doctor --openapi', () => deep(2 * json)],
  ['API document: empty objects', 'doctor --openapi', () => filled(2 * json, '{},', '[', '{}]')],
];
for (const [name, line, make] of subjects) {
  writeFileSync(file, make());
  const { seconds, peak, status, stdout, stderr } = measureRun(server, [...line.split(' '), file], 10_000);
  const printed = stdout.length + stderr.length;
  const figure = `${seconds.toFixed(1)} s, ${peak.toFixed(0)} MB; exit ${status}, ${printed} bytes printed`;
  report(name, figure, '≤ 2 s, ≤ 300 MB', seconds <= 2 && peak <= 300);
}
server.stop();
