// Each job at one size and at ten times that size, on a link without delay.
import { report, startFarServer } from './support/bench.js';
import { repeatLastPayment } from './support/journal.js';

const sweep = 'orders approve --kind up --all-pending --accept noReceipt --max-amount 5000';

/** A name, the smaller size, what to set up, and the command. */
const jobs = [
  ['orders of one player', 100, (server, count) => server.ask('many', { count }), `${sweep} --yes`],
  [
    'the same with --hold-flagged',
    100,
    (server, count) => server.ask('many', { count }),
    `${sweep} --hold-flagged --yes`,
  ],
  ['orders of 20 players', 100, (server, count) => server.ask('many', { count, players: 20 }), `${sweep} --yes`],
  [
    'pending, of which ten are planned',
    500,
    (server, count) => server.ask('many', { count, players: 20 }),
    `${sweep} --take 10 --dry-run`,
  ],
  [
    'settled orders, and a mistyped id',
    10_000,
    (server, count) => server.ask('many', { count, days: 300, players: 30, state: 1 }),
    'orders approve --kind up 9999999 --yes',
  ],
  [
    'identical payments that day, and one more',
    5000,
    (server, count) =>
      server
        .run('points send --user 10001 --amount 1 --accept harm,repeat --yes')
        .then(() => repeatLastPayment(server, count, 'done')),
    'points send --user 10001 --amount 1 --accept harm,repeat --yes',
  ],
];

for (const [name, size, setUp, line] of jobs) {
  const runs = [];
  for (const count of [size, size * 10]) {
    const server = await startFarServer(0);
    await server.ask('forgetOrders');
    await setUp(server, count);
    runs.push(await server.link.during(() => server.run(line)));
    server.stop();
  }
  const [small, large] = runs;
  const ratios = [
    large.seconds / small.seconds,
    large.bytes / small.bytes,
    large.requests.length / small.requests.length,
  ];
  const figures = runs.map(
    ({ seconds, bytes, requests }) =>
      `${seconds.toFixed(1)} s, ${(bytes / 1e6).toFixed(2)} MB, ${requests.length} requests`,
  );
  report(
    `${size} and ${size * 10} ${name}`,
    figures.join('; '),
    'each ≤ 12×',
    ratios.every((ratio) => ratio <= 12),
  );
}
