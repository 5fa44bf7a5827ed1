// Importing a year of an earlier release's files, at 500 entries a day: its peak memory, and whether it shows progress.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launcher, pathTo, report, startServer } from './support/bench.js';

const [days, perDay] = [365, 500];

const server = await startServer();
server.run('points send --user 10001 --amount 1 --accept harm --yes');
const state = join(server.env.LOTDESK_CONFIG_DIR, 'state');
const folder = join(state, readdirSync(state)[0]);
rmSync(folder, { recursive: true });

const sampleDay = '2026-12-28';
const sample = readFileSync(pathTo(`../../test/team/samples/second/record/journal/${sampleDay}.ndjson`), 'utf8');
const payments = sample
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ probe }) => probe && probe.direction !== 'down');
const outcome = JSON.parse(sample.match(/.*"type":"outcome".*/)[0]);

for (const name of ['journal', 'copies']) mkdirSync(join(folder, name), { recursive: true });
for (let ago = days; ago > 0; ago--) {
  const day = new Date(Date.now() - ago * 86_400_000).toISOString().slice(0, 10);
  const lineOf = (line, more) => `${JSON.stringify({ ...line, ...more }).replaceAll(sampleDay, day)}\n`;
  const entries = Array.from({ length: perDay }, (_, at) => {
    const [payment, serial] = [payments[at % payments.length], String(ago * perDay + at)];
    const id = serial.padStart(8, 'B');
    const own = { id, userId: String(10001 + at), target: payment.target && serial, key: payment.key && day };
    return [lineOf(payment, own), lineOf(outcome, { id })];
  });
  writeFileSync(join(folder, 'journal', `${day}.ndjson`), entries.flat().join(''));
  writeFileSync(join(folder, 'copies', `${day}.ndjson`), entries.map(([intent]) => intent).join(''));
}

const printPeak = "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";
const start = performance.now();
const { stdout, stderr } = spawnSync(
  process.execPath,
  ['--import', printPeak, launcher, 'audit', 'list', '--lang', 'en'],
  {
    env: { ...process.env, ...server.env },
    encoding: 'utf8',
  },
);
const [seconds, peak] = [(performance.now() - start) / 1000, stdout.trim().split('\n').at(-1) / 1000];
const progress = stderr.match(/Importing/g)?.length ?? 0;
report('a year is imported', `${seconds.toFixed(1)} s`, undefined, stderr.includes('is imported'));
report('peak memory', `${Math.round(peak)} MB`, 'under 300 MB', peak < 300);
report('lines of progress', progress, 'one in every 10 s', progress >= Math.floor(seconds / 10));
server.stop();
