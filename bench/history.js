// What everyday jobs cost on a record of one year and of ten, at 500 entries a day, against an empty one.
import { statSync, writeFileSync } from 'node:fs';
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

/** Moves the whole record into an empty folder. */
async function firstWriteAfterMerge(server) {
  const next = scratchFolder();
  server.env.LOTDESK_POLICY = join(next, 'policy.yaml');
  writeFileSync(server.env.LOTDESK_POLICY, `state-dir: ${next}`);
  const merging = await secondsOf(server, 'policy migrate');
  return { merging, first: await secondsOf(server, pay) };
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
async function compare(name, line) {
  const samples = years.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [at, server] of servers.entries()) samples[at].push(await secondsOf(server, line));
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

const merges = [];
for (const server of servers) merges.push(await firstWriteAfterMerge(server));
tell(
  'the first write after a merge',
  merges.map(({ first }) => first),
);
report('the merge itself', merges.map(({ merging }) => `${merging.toFixed(1)} s`).join(', '));
for (const server of servers) server.stop();
