// Requests and their serial depth, on a link with a round trip of 150 ms.
import { setTimeout as sleep } from 'node:timers/promises';
import { report, startFarServer } from './support/bench.js';
import { repeatLastPayment } from './support/journal.js';
import { depthOf } from './support/link.js';

const roundTripMs = 150;
const quietMs = 1200;

const figure = ({ requests, depth }) => `${requests.length} requests, ${depth} deep`;
const isReview = ({ line }) => /userid=|paramvalue=|payno=/.test(line);
const isPoll = ({ line }) => /home\/.*lottery/i.test(line);
const repeated = (requests) => requests.map(({ line }) => line).filter((line, at, all) => all.indexOf(line) < at);
const show = (name, crossed) =>
  process.env.TRIPS &&
  console.log(
    name,
    crossed.requests.map(({ line, from }) => `${Math.round(from - crossed.requests[0].from)} ${line.slice(0, 110)}`),
  );
function deep(name, crossed, most) {
  show(name, crossed);
  report(name, figure(crossed), `≤ ${most} deep`, crossed.depth <= most);
}

async function consoleJobs() {
  const server = await startFarServer(roundTripMs, '--pending');
  const { link } = server;
  let pty;
  const start = await link.during(() => {
    pty = server.openPty('open Home');
    return pty.sees('已连接');
  }, quietMs);
  deep('console start until quiet', start, 4);
  const again = repeated(start.requests.filter((request) => !isReview(request)));
  const others = again.filter((line) => !/pay\/list|rebate|home\//.test(line));
  report('read twice, beside the queues and cards', String(others.length), '0', others.length === 0);

  pty.type('a');
  await pty.sees('y / n');
  await link.during(() => {}, quietMs);
  const approval = await link.during(() => pty.timeKey('y', '已通过'), quietMs);
  const sent = approval.requests.findIndex(({ line }) => line.startsWith('POST')) + 1;
  const [before, after] = [approval.requests.slice(0, sent), approval.requests.slice(sent)];
  deep(
    'after y, until it is sent',
    { requests: before, depth: depthOf(before.filter((request) => !isPoll(request))) },
    2,
  );
  const lists = after.filter((request) => !isReview(request) && !isPoll(request));
  show('reloads', { requests: after });
  report(
    'lists reloaded then',
    `${lists.length}, ${repeated(lists).length} of them again`,
    'each once',
    repeated(lists).length === 0,
  );
  await pty.close();

  const opening = await link.during(() => {
    pty = server.openPty('open UpDownScore/2');
    return pty.sees('读于');
  }, quietMs);
  const reviews = opening.requests.filter(isReview);
  deep('the review pane, cold', { requests: reviews, depth: depthOf(reviews) }, 2);
  const next = await pty.timeKey('j', () => /▸ +(\d+)[\s\S]*/.test(pty.text()) && !pty.text().includes('正在读取'));
  await sleep(50);
  report(
    "the next row's review",
    pty.text().includes('正在读取') ? 'was not there' : 'was there',
    'there',
    next < roundTripMs && !pty.text().includes('正在读取'),
  );
  await pty.close();

  await server.run('points send --user 10001 --amount 1 --accept harm,repeat --yes');
  const dialogAfter = async () => {
    pty = server.openPty('open UpDownScore/1');
    await pty.sees('读于');
    const seconds = (await pty.timeKey('a', 'y / n')) / 1000;
    await pty.close();
    return seconds;
  };
  const plain = await dialogAfter();
  repeatLastPayment(server, 200, 'unknown', (at) => ({ amount: String(at + 2) }));
  const doubting = await dialogAfter();
  report(
    'the dialog with 200 doubts open',
    `${doubting.toFixed(2)} s, against ${plain.toFixed(2)} s`,
    'no round trip more',
    doubting - plain < roundTripMs / 1000,
  );
  server.stop();
}

async function commandJobs() {
  const server = await startFarServer(roundTripMs);
  const { link, run } = server;
  // The first write of a kind is read back, which is one trip more.
  await run(`orders approve --kind up ${await server.ask('many', { count: 1 })} --yes`);
  const id = await server.ask('many', { count: 2, players: 2 });
  deep('orders approve ID', await link.during(() => run(`orders approve --kind up ${id} --yes`)), 3);
  await server.ask('forgetOrders');
  const other = await server.ask('many', { count: 1 });
  deep(
    'with --hold-flagged',
    await link.during(() => run(`orders approve --kind up ${other} --hold-flagged --yes`)),
    5,
  );
  const withdrawal = await server.ask('withdrawal');
  deep(
    'a withdrawal, with its guards',
    await link.during(() => run(`orders approve --kind down ${withdrawal} --yes`)),
    3,
  );
  deep('watch --once', await link.during(() => run('watch --once')), 2);

  const sweep = async (more) => {
    await server.ask('forgetOrders');
    await server.ask('many', { count: 200, players: 20 });
    return link.during(() =>
      run(`orders approve --kind up --all-pending --accept noReceipt --max-amount 5000 --yes${more}`),
    );
  };
  const [without, checked] = [await sweep(''), await sweep(' --hold-flagged')];
  const ratio = checked.depth / without.depth;
  report(
    '200 orders with --hold-flagged',
    `${figure(checked)}; without, ${figure(without)}; ${ratio.toFixed(2)}×`,
    '≤ 1.5×',
    ratio <= 1.5,
  );

  await server.ask('many', { count: 5000, players: 20 });
  const taken = await link.during(() =>
    run('orders approve --kind up --all-pending --accept noReceipt --max-amount 5000 --take 10 --dry-run'),
  );
  const players = new Set(taken.requests.flatMap(({ line }) => /userid=(\d+)/.exec(line)?.[1] ?? []));
  report(
    '--dry-run --take 10 on 5,000 pending',
    `${figure(taken)}, about ${players.size} players`,
    'only the ten',
    players.size <= 10,
  );

  await server.ask('forgetOrders');
  const oldest = await server.ask('many', { count: 100_000, days: 300, players: 30, state: 1 });
  for (const [name, input] of [
    ['a mistyped id', `${oldest + 900_000}`],
    ['an old settled id', `${oldest + 30}`],
    ['an old settled row that names its player', `id,userId\n${oldest + 30},10010`],
  ]) {
    const found = await link.during(() => run('orders approve --kind up --stdin --yes', input));
    report(`${name} among 100,000 orders`, figure(found), '≤ 30 requests', found.requests.length <= 30);
  }
  server.stop();
}

async function chatJob() {
  const server = await startFarServer(roundTripMs);
  await server.ask('chats', 2000);
  const pty = server.openPty('open Chat');
  await pty.sees('31999');
  // The start reads the end of every recent chat, over the hub.
  while ((await server.link.during(() => {}, 2000)).bytes > 1000);
  for (const userId of [31_997, 30_500]) {
    const { bytes } = await server.link.during(() => server.ask('reply', userId), 2000);
    const which = userId > 31_000 ? 'a recent one' : 'an old one';
    report(
      `a colleague's reply to ${which} of 2,000 chats`,
      `${(bytes / 1000).toFixed(1)} kB`,
      'no list',
      bytes < 20_000,
    );
  }
  await pty.close();
  server.stop();
}

for (const job of [consoleJobs, commandJobs, chatJob])
  if (!process.argv[2] || job.name.startsWith(process.argv[2])) await job();
