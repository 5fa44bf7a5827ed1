// Time and peak memory on a day's statement of 100,000 lines, beside a program that only parses the file.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureRun, median, pathTo, report, scratchFolder, startServer } from './support/bench.js';

const count = 100_000;
const wall = (time) => new Date(time + 8 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');
const han = (number) => String.fromCodePoint(0x4e00 + (number % 500));
const end = Date.now() - 60_000;

/** Five round amounts, 20,000 names that share 40 endings, and a fifth of them masked. */
const payments = Array.from({ length: count }, (_, n) => {
  const payer = (n * 7919) % 20_011;
  const name = `${han(payer)}${han(Math.floor(payer / 500) + 100)}`;
  return {
    n,
    name,
    amount: [100, 200, 500, 1000, 2000][payer % 5],
    time: end - Math.round((n * 86_400_000) / count),
  };
});

const file = join(scratchFolder(), 'statement.csv');
const lines = payments.map(
  ({ n, name, amount, time }) =>
    `${wall(time)},${n % 5 === 0 ? `*${name.slice(1)}` : name},转账,收入,${amount}.00,交易成功,2026${String(n).padStart(24, '0')}1\t,`,
);
writeFileSync(file, ['交易时间,交易对方,商品说明,收/支,金额,交易状态,交易订单号,备注', ...lines].join('\n'));

const parsing = "require('csv-parse/sync').parse(require('fs').readFileSync(process.argv[1]))";
const bareParse = () =>
  median(
    [1, 2, 3].map(() => {
      const start = performance.now();
      spawnSync(process.execPath, ['-e', parsing, file], { cwd: pathTo('../..'), stdio: 'inherit' });
      return (performance.now() - start) / 1000;
    }),
  );

const subjects = [
  ['approve --dry-run, 50 orders', 'approve --dry-run', ({ n }) => n % 20 === 1 && n < 1000],
  ['approve --dry-run, 5,000 orders', 'approve --dry-run', ({ n }) => n % 20 === 1],
  ['match, 5,000 orders, every line printed', 'match', ({ n }) => n % 20 === 1],
];
for (const [name, verb, hasOrder] of subjects) {
  const server = await startServer();
  await server.ask('topUps', payments.filter(hasOrder));
  const before = bareParse();
  const { seconds, peak, stdout } = measureRun(server, [
    ...`orders ${verb} --kind up --json --statement`.split(' '),
    file,
  ]);
  const bare = (before + bareParse()) / 2;
  const printed = JSON.parse(stdout);
  const left = (printed.unmatched ?? printed).filter(({ id, result }) => id && result === 'ambiguous').length;
  const figure = `${seconds.toFixed(1)} s, ${(seconds / bare).toFixed(1)}× the bare parse (${bare.toFixed(2)} s), ${peak.toFixed(0)} MB; ${left} ambiguous`;
  report(name, figure, '≤ 3×, < 400 MB', seconds <= 3 * bare && peak < 400);
  server.stop();
}
