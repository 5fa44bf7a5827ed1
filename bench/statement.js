// Time and peak memory of `orders match` on a day's statement, at a tenth of the size and at the full size.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureRun, report, scratchFolder, startServer } from './support/bench.js';

const wall = (time) => new Date(time + 8 * 3_600_000).toISOString().slice(0, 19).replace('T', ' ');
const han = (number) => String.fromCodePoint(0x4e00 + (number % 500));
const end = Date.now() - 60_000;

/** Five round amounts, 20,000 names that share 40 endings, and a fifth of them masked. */
const payments = (count) =>
  Array.from({ length: count }, (_, n) => {
    const payer = (n * 7919) % 20_011;
    const name = `${han(payer)}${han(Math.floor(payer / 500) + 100)}`;
    return {
      n,
      name,
      amount: [100, 200, 500, 1000, 2000][payer % 5],
      time: end - Math.round((n * 86_400_000) / count),
    };
  });

const seconds = [];
for (const count of [10_000, 100_000]) {
  const server = await startServer();
  const all = payments(count);
  await server.ask(
    'topUps',
    all.filter(({ n }) => n % 20 === 1),
  );
  const file = join(scratchFolder(), 'statement.csv');
  const lines = all.map(
    ({ n, name, amount, time }) =>
      `${wall(time)},${n % 5 === 0 ? `*${name.slice(1)}` : name},转账,收入,${amount}.00,交易成功,2026${String(n).padStart(24, '0')}1\t,`,
  );
  writeFileSync(file, ['交易时间,交易对方,商品说明,收/支,金额,交易状态,交易订单号,备注', ...lines].join('\n'));
  const run = measureRun(server, ['orders', 'match', '--kind', 'up', '--json', '--statement', file]);
  const rows = JSON.parse(run.stdout);
  const counts = ['matched', 'ambiguous'].map(
    (result) => `${rows.filter((row) => row.id && row.result === result).length} ${result}`,
  );
  const figure = `${run.seconds.toFixed(1)} s, ${run.peak.toFixed(0)} MB; ${counts.join(', ')}`;
  report(`${count} lines against ${count / 20} orders`, figure, '< 10 s, < 400 MB', run.seconds < 10 && run.peak < 400);
  seconds.push(run.seconds);
  server.stop();
}
report(
  'ten times the size',
  `${(seconds[1] / seconds[0]).toFixed(1)}× the time`,
  '≤ 10×',
  seconds[1] <= seconds[0] * 10,
);
