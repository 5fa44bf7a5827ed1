// Time and peak memory on the most awkward files that are inside the limits, and on some that are past them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureRun, report, scratchFolder, startServer } from './support/bench.js';

const server = await startServer();
const file = join(scratchFolder(), 'input');

const text = (megabytes, unit = 'x') => unit.repeat((megabytes * 1e6) / unit.length);
const each = (count, make, separator = '\n') => Array.from({ length: count }, (_, n) => make(n)).join(separator);
const settings = 'settings diff';
const list = 'orders approve --kind up --dry-run --file';
const longId = '9007199254740993';

const subjects = [
  ['one quoted value of 7 MB', settings, () => `system:\n  weihu_message: "${text(7)}"\n`],
  ['the same, all escapes', settings, () => `system:\n  weihu_message: "${text(7, '\\n')}"\n`],
  ['the same, with escapes that JSON lacks', settings, () => `system:\n  weihu_message: "\\x41${text(7)}"\n`],
  ['the same, in single quotes', settings, () => `system:\n  weihu_message: '${text(7, 'x ')}'\n`],
  ['7,000 quoted values of 1 kB', settings, () => `system:\n${each(7000, (n) => `  k${n}: "${text(0.001)}"`)}`],
  ['20,000 aliases', settings, () => `a: &a x\n${each(20_000, (n) => `k${n}: *a`)}`],
  ['7 MB of [', settings, () => text(7, '[')],
  ['a string of 19 MB and a long number', list, () => `[{"id":${longId},"note":"${text(19)}"}]`],
  ['the same, all escapes', list, () => `[{"id":${longId},"note":"${text(19, '\\n')}"}]`],
  [
    '200,000 long numbers',
    list,
    () => `[{"id":1,"n":[${each(200, () => `[${each(1000, () => longId, ',')}]`, ',')}]}]`,
  ],
  ['an id of 19 MB', list, () => `[{"id":"${text(19)}","n":${longId}}]`],
  ['a number of 19 MB', list, () => `[{"id":${text(19, '1')}}]`],
];
for (const [name, line, make] of subjects) {
  writeFileSync(file, make());
  const { seconds, peak, status, stdout, stderr } = measureRun(server, [...line.split(' '), file], 10_000);
  const printed = stdout.length + stderr.length;
  const figure = `${seconds.toFixed(1)} s, ${peak.toFixed(0)} MB; exit ${status}, ${printed} bytes printed`;
  report(name, figure, '≤ 2 s, ≤ 300 MB', seconds <= 2 && peak <= 300);
}
server.stop();
