// What everyday jobs cost on a record of one year and of ten, at 500 entries a day, against an empty one.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { median, report, scratchFolder, startFarServer } from './support/bench.js';
import { recordPathOf, repeatLastPayment } from './support/journal.js';

const [perDay, dayMs, rounds] = [500, 86_400_000, 9];
const pay = 'points send --user 10002 --amount 1 --accept harm,repeat --yes';

const stampAt = (ms) => {
  const time = `${new Date(ms + 8 * 3_600_000).toISOString().slice(0, 19)}+08:00`;
  return { time, hostTime: time };
};

/** Approvals, some with a statement's line, keyed payments and requests, up to the day before yesterday. */
const pastOf = (days) => (at) => {
  const stamp = stampAt(Date.now() - (days + 2) * dayMs + (at * dayMs) / perDay);
  const common = { ...stamp, userId: String(10_001 + (at % 48)), amount: String(100 + (at % 900)) };
  if (at % 10 === 0) return { ...common, key: `bonus-${Math.floor(at / perDay)}`, reference: `U${at}` };
  const probe = { kind: 'order', direction: 'up', state: 1, near: stamp.time };
  const order = { ...common, target: String(5_000_000 + at) };
  if (at % 50 === 1)
    return {
      ...order,
      action: 'requests.ask',
      minor: true,
      probe: undefined,
      asks: { action: 'orders.approve', probe },
    };
  const line = { account: '', ref: `R${at}`, precision: 'second', name: '赵甲', memo: '', file: 'a.csv', line: at };
  return { ...order, action: 'orders.approve', probe, receipt: at % 3 ? undefined : { ...line, ...common } };
};

async function secondsOf(server, line) {
  const start = performance.now();
  await server.run(line);
  return (performance.now() - start) / 1000;
}

/** A colleague who has worked alone brings a small record into this one, and then pays. */
async function firstWriteAfterMerge(server) {
  const own = server.env.LOTDESK_CONFIG_DIR;
  server.env.LOTDESK_CONFIG_DIR = scratchFolder();
  await server.run(`login --url ${server.link.url} --username night --password-stdin`, 'sandbox123');
  for (const line of [pay, `profile set state-dir ${join(own, 'state')}`, 'policy migrate']) await server.run(line);
  const seconds = await secondsOf(server, pay);
  server.env.LOTDESK_CONFIG_DIR = own;
  return seconds;
}

const years = [0, 1, 10];
const servers = [];
for (const count of years) {
  const server = await startFarServer(0);
  await server.run(pay);
  repeatLastPayment(server, count * 365 * perDay, 'done', pastOf(count * 365));
  await server.run(pay);
  servers.push(server);
}

/** In turns, so that all three meet the same load. */
async function compare(name, job) {
  const samples = years.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [at, server] of servers.entries())
      samples[at].push(await (typeof job === 'string' ? secondsOf(server, job) : job(server)));
  tell(name, samples.map(median));
}

function tell(name, [empty, ...others]) {
  const figures = others.map((seconds, at) => `${years[at + 1]} y ${(seconds / empty).toFixed(2)}×`);
  const isMet = others.every((seconds) => seconds <= 1.5 * empty);
  report(name, `${empty.toFixed(2)} s empty; ${figures.join(', ')}`, '≤ 1.5×', isMet);
}

report('sizes', servers.map((server) => `${(statSync(recordPathOf(server)).size / 1e6).toFixed(0)} MB`).join(', '));
await compare('a plain payment', pay);
await compare('a keyed payment that was made', `${pay} --key this-week`);
await compare('a mistyped request id', 'requests approve 7K2M9XQA --yes');
await compare("a day's close", 'report close yesterday');

for (const server of servers) {
  await server.run(pay);
  const doubt = (at) => ({ ...stampAt(Date.now() - (at + 3) * dayMs), userId: '10003', amount: String(at + 2) });
  repeatLastPayment(server, 40, 'unknown', doubt, 'D');
}
await compare('a payment with doubts spread over 40 days', pay);

await compare('the first write after a merge', firstWriteAfterMerge);

const [, year] = servers;
const copy = join(scratchFolder(), 'copy.db');
report("a year's backup", `${(await secondsOf(year, `audit backup --output ${copy}`)).toFixed(1)} s`);
for (const server of servers) server.stop();
