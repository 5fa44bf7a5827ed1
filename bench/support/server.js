// The sandbox for benchmarks, in a process of its own. It imports TypeScript, so it is bundled before it runs.
import { Sandbox } from '../../src/sandbox/sandbox.ts';
import { faults } from '../../src/sandbox/server/faults.ts';
import { placeOrder } from '../../src/sandbox/world/orders.ts';

let pageReads = 0;
const onRequest = ({ url }) => {
  if (/pay\/list\/true\/1\/50$/.test(url.pathname)) pageReads++;
};
const sandbox = await new Sandbox({ days: 1, pending: false, onRequest }).start();
const { world } = sandbox;

const orders = {
  /** Top-ups of 1,000, 1,001, …, which list in that order. */
  queue(count) {
    world.db.transaction(() => {
      for (let index = 0; index < count; index++) {
        const time = world.now() - 1000 - index * 10;
        world.db.insert('orders', { userId: 10001 + (index % 36), inOrOut: 1, payType: 1, balance: (1000 + index) * 100, lastBalance: 0, payName: '赵甲', payIPAddress: '广东深圳', payTime: time, isFirst: 0 });
      }
    });
  },
  /** Returns when the push left, in Unix milliseconds. */
  order(amount) {
    placeOrder(world, { userId: 10001, topUp: true, cents: amount * 100 });
    return performance.timeOrigin + performance.now();
  },
  push(count) {
    for (let index = 0; index < count; index++) world.push('manage', 'setUpDwonCount', index);
  },
  pageReads: () => pageReads,
  delay: (milliseconds) => void sandbox.faults.add(/./, faults.delay(milliseconds), Number.POSITIVE_INFINITY),
  speedUp: (factor) => void setInterval(() => world.clock.advance(10 * (factor - 1)), 10),
};

process.on('message', ([name, value]) => process.send({ result: orders[name](value) }));
process.on('disconnect', () => process.exit());
process.send(sandbox.url);
