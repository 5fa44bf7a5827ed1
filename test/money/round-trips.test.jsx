// How many requests a job takes. Their depth at a real round trip is for bench/trips.js.
import { expect, test } from 'vitest';
import { sayInPrivate } from '../../src/sandbox/chat/messages.ts';
import { openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { outcomes } from './support.js';

const day = 86_400_000;

/** Returns the first one's id. `timeOf` is by position, and rises with it unless told. */
function manyOrders(
  { db, world },
  count,
  { state = 1, timeOf = (at) => world.now() - 300 * day + (at * 290 * day) / count } = {},
) {
  db.exec('DELETE FROM orders');
  db.transaction(() => {
    for (let at = 0; at < count; at++)
      db.insert('orders', {
        id: 1000 + at,
        userId: 10_010 + (state ? at % 20 : 0),
        state,
        payTime: Math.round(timeOf(at)),
        payType: 1,
        balance: 100,
        inOrOut: 1,
      });
  });
  return 1000;
}

async function counting(desk, work) {
  const before = desk.requests.length;
  const result = await work();
  return { result, requests: desk.requests.slice(before) };
}

const approve = (desk, stdin) =>
  counting(desk, () => desk.run('orders approve --kind up --stdin --yes --json', { stdin }));

test('an id is found, or not, in a few of many pages', async () => {
  const desk = await openDesk({ quirks: { maxPageSize: 30 } });
  const first = manyOrders(desk, 3000);
  for (const [id, outcome] of [
    [first, 'skipped'],
    [first + 1234, 'skipped'],
    [first + 2999, 'skipped'],
    [99_999, 'refused'],
    [7, 'refused'],
  ]) {
    const { result, requests } = await approve(desk, `${id}`);
    expect([id, outcomes(result), requests.length <= 15]).toEqual([id, [outcome], true]);
  }
});

test('where ids keep no order every page is read, unless the row names its player', async () => {
  const desk = await openDesk({ quirks: { maxPageSize: 30 } });
  const first = manyOrders(desk, 900, { timeOf: (at) => desk.world.now() - 10 * day - ((at * 7919) % 900) * 60_000 });
  for (const id of [first + 1, first + 450, first + 899])
    expect(outcomes((await approve(desk, `${id}`)).result)).toEqual(['skipped']);
  const { result, requests } = await approve(desk, `id,userId\n${first + 440},10010`);
  expect([outcomes(result), requests.length <= 5]).toEqual([['skipped'], true]);
});

test("each of one player's many orders is read again, on a small page", async () => {
  const desk = await openDesk();
  await desk.proved('orders.approve');
  manyOrders(desk, 60, { state: 0, timeOf: (at) => desk.world.now() - 100_000 + at * 1000 });
  const { result, requests } = await counting(desk, () =>
    desk.run('orders approve --kind up --all-pending --accept noReceipt --max-amount 5 --yes --json'),
  );
  const rereads = requests.filter(({ query }) => query.has('userid'));
  expect([result.json.summary.done, rereads.length]).toEqual([60, 60]);
  expect(rereads.filter(({ path }) => path.endsWith('/5'))).toHaveLength(59);
});

test('a dialog does not wait for a doubt about something else', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  await desk.run('points send --user 10002 --amount 5 --yes');
  const id = desk.topUp(10001, 100);
  desk.sandbox.faults.add(/userid=10002/, () => new Promise(() => {}), 99);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees('100.00');
  screen.type('a');
  await screen.confirm();
  await expect.poll(() => desk.stateOf('orders', id)).toBe(1);
  await desk.sandbox.stop();
});

test('the console reads its names once, and after an approval each queue once', async () => {
  const desk = await openDesk({ timing: { offlinePollMs: 60_000 } });
  desk.topUp(10005, 100);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees(/已连接[\s\S]*读于/);
  const queueReads = (requests) =>
    requests.filter(({ path, query }) => /pay\/list\/true/.test(path) && !query.has('userid'));
  await expect.poll(() => queueReads(desk.requests).length).toBeGreaterThan(1);
  screen.type('a');
  await screen.sees('所查各项');
  const { requests } = await counting(desk, async () => {
    await screen.confirm();
    await screen.sees(/上分 0[\s\S]*暂无数据/);
  });
  expect(queueReads(requests)).toHaveLength(1);
  expect(desk.requests.filter(({ path }) => path.includes('pay-name-list'))).toHaveLength(1);
});

test("a colleague's reply is placed without reading a list again", async () => {
  const desk = await openDesk();
  sayInPrivate(desk.world, { userId: 10020, content: '在吗' });
  const screen = openConsole(desk, { route: 'Chat', columns: 160 });
  await screen.sees(/10020.*\(1\)/);
  // From here on, reading the list would fail, and the count would stay.
  desk.sandbox.hubs.methods.delete('chat getuserlist');
  sayInPrivate(desk.world, { userId: 10020, content: '在的', byStaff: true });
  await screen.seesNo(/10020.*\(1\)/);
});
