// The sandbox for benchmarks, in a process of its own. It imports TypeScript, so it is bundled before it runs.
import { sayInPrivate } from '../../src/sandbox/chat/messages.ts';
import { Sandbox } from '../../src/sandbox/sandbox.ts';
import { placeOrder } from '../../src/sandbox/world/orders.ts';
import { faults } from '../../test/support/faults.js';

const startedAt = Date.now();
let pageReads = 0;
const requests = [];
const onRequest = ({ url }) => {
  if (process.argv.includes('--log')) requests.push(url.pathname + url.search);
  if (/pay\/list\/true\/1\/50$/.test(url.pathname)) pageReads++;
};
const sandbox = await new Sandbox({ days: 7, pending: process.argv.includes('--pending'), onRequest }).start();
const { world } = sandbox;

const orders = {
  withdrawals: (count) => orders.queue(count, 0),
  /** Top-ups of 1,000, 1,001, …, which the console lists in that order. */
  queue(count, inOrOut = 1) {
    world.db.transaction(() => {
      for (let index = 0; index < count; index++) {
        const time = startedAt - 1000 - (count - index) * 10;
        const { random } = world;
        const player = world.db.get(
          'SELECT * FROM players JOIN player_accounts ON userId = id WHERE id >= ?',
          random.between(10001, 10036),
        );
        const { userId, payType, payName, payNo, lastLogIPAddress: payIPAddress } = player;
        const amounts = { balance: (1000 + index) * 100, lastBalance: random.between(0, 900_000) };
        world.db.insert('orders', {
          userId,
          payType,
          payName,
          payNo: inOrOut ? '' : payNo,
          payIPAddress,
          ...amounts,
          inOrOut,
          isFirst: 0,
          payTime: time,
        });
      }
    });
  },
  topUps(payments) {
    world.db.transaction(() => {
      for (const { n, name, amount, time } of payments)
        world.db.insert('orders', {
          userId: 20_000 + n,
          payType: 1,
          payName: name,
          balance: amount * 100,
          inOrOut: 1,
          isFirst: 0,
          payTime: time,
        });
    });
  },
  /** Orders of one amount, spread over `days` and over `players`. Returns the oldest one's id. */
  many({ count, days = 0, players = 1, state = 0 }) {
    const stepMs = Math.max(10, (days * 86_400_000) / count);
    const first = world.db.number('SELECT max(id) FROM orders') + 1;
    world.db.transaction(() => {
      for (let at = 0; at < count; at++) {
        const payTime = Math.round(startedAt - 1000 - (count - at) * stepMs);
        const userId = 10_010 + (at % players);
        world.db.insert('orders', {
          userId,
          state,
          payTime,
          payType: 1,
          payName: '张三',
          balance: 100 + at,
          inOrOut: 1,
          isFirst: 0,
        });
      }
    });
    return first;
  },
  withdrawal: () => Number(placeOrder(world, { userId: 10_004, topUp: false, cents: 100 })),
  forgetOrders: () => void world.db.exec('DELETE FROM orders'),
  chats(count) {
    world.db.transaction(() => {
      for (let userId = 30_000; userId < 30_000 + count; userId++) {
        world.db.insert('players', { id: userId, name: `玩家${userId}` });
        sayInPrivate(world, {
          userId,
          content: '请问下分什么时候到账？',
          time: startedAt + (userId - 30_000 - count) * 1000,
        });
      }
    });
  },
  reply: (userId) => void sayInPrivate(world, { userId, content: '马上到账', byStaff: true }),
  /** Returns when the push left, in Unix milliseconds. */
  order(amount) {
    placeOrder(world, { userId: 10001, topUp: true, cents: amount * 100 });
    return performance.timeOrigin + performance.now();
  },
  push(count) {
    for (let index = 0; index < count; index++) world.push('manage', 'setUpDwonCount', index);
  },
  pageReads: () => pageReads,
  requests: () => requests,
  delay: (milliseconds) => void sandbox.faults.add(/./, faults.delay(milliseconds), Number.POSITIVE_INFINITY),
  speedUp: (factor) => void setInterval(() => world.clock.advance(10 * (factor - 1)), 10),
};

process.on('message', ([name, value]) => process.send({ result: orders[name](value) }));
process.on('disconnect', () => process.exit());
process.send(sandbox.url);
