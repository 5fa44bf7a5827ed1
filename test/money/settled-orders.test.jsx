import { expect, test } from 'vitest';
import { addDays, dayOf } from '../../src/domain/time.ts';
import { allSettledIn } from '../../src/operations/reports/settled.ts';
import { movePoints, settleOrder } from '../../src/sandbox/world/orders.ts';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

const day = 86_400_000;
const daysAgo = (days) => addDays(dayOf(new Date()), -days);

async function deskWithSettledOrders(quirks) {
  const desk = await openDesk({ quirks });
  desk.db.exec('DELETE FROM orders');
  const settled = (placed, ago, admin, approve = true) => {
    const id = desk.topUp(10001, 5, { time: Date.now() - placed * day });
    settleOrder(desk.world, BigInt(id), { approve, admin, time: Date.now() - ago * day });
    return id;
  };
  const ids = {
    old: settled(12, 0, 'amy'),
    ancient: settled(300, 0, 'bo', false),
    earlier: settled(41, 40, 'amy'),
    pending: desk.topUp(10002, 6),
  };
  movePoints(desk.world, { userId: 10003, topUp: true, cents: 700 }, 'bo');
  ids.manual = String(desk.db.number('SELECT id FROM orders WHERE payType = 98'));
  const listed = async (flags) => {
    const { json } = await desk.run(`orders list --kind up --json ${flags}`);
    return json.map(({ id }) => Object.keys(ids).find((name) => ids[name] === id));
  };
  return { desk, ids, listed };
}

test('orders are found by the day of settling, however long they waited', async () => {
  const { listed } = await deskWithSettledOrders();
  expect(await listed('--settled today')).toEqual(['manual', 'old', 'ancient']);
  expect(await listed('--settled today --state cancelled')).toEqual(['ancient']);
  expect(await listed('--settled today --from yesterday')).toEqual(['manual']);
  expect(await listed(`--settled-from ${daysAgo(45)} --settled-to yesterday`)).toEqual(['earlier']);
  expect(await listed('--settled today --page-size 2 --page 2')).toEqual(['ancient']);
});

test('orders are found by who settled them', async () => {
  const { listed } = await deskWithSettledOrders();
  expect(await listed('--by AMY')).toEqual(['old']);
  expect(await listed(`--settled-by amy --from ${daysAgo(50)}`)).toEqual(['old', 'earlier']);
  expect(await listed('--by am')).toEqual([]);
});

test('manual points can be left out', async () => {
  const { listed } = await deskWithSettledOrders();
  expect(await listed('--state all --no-manual')).toEqual(['pending']);
  expect(await listed('--by bo --no-manual')).toEqual(['ancient']);
  expect(await listed('--state all --manual only')).toEqual(['manual']);
});

test('what is about settling does not go with pending orders', async () => {
  const { desk } = await deskWithSettledOrders();
  for (const line of [
    'list --state pending --by amy',
    'list --by amy --settled-by bo',
    'list --settled today --settled-from today',
    'cancel --all-pending --reason x --yes --by amy',
    'cancel --all-pending --reason x --yes --settled today',
    'cancel --all-pending --reason x --yes --no-manual',
  ])
    expect((await desk.run(`orders ${line} --kind up`)).code, line).toBe(2);
  expect((await desk.run('orders list --kind up --settled never')).stderr).toContain('--settled');
});

test('a server that will not look a year back leaves a list that says how far it went', async () => {
  const { desk, ids } = await deskWithSettledOrders({ maxRangeDays: 31 });
  const result = await desk.run('orders list --kind up --settled today --no-manual --json');
  expect(result).toMatchObject({ code: 7, json: [{ id: ids.old }], stderr: expect.stringContaining(daysAgo(30)) });
  const today = { from: new Date(Date.now() - 60_000), to: new Date() };
  expect(await allSettledIn(desk.session(), today)).toMatchObject({ orders: [{}, {}], caveat: expect.anything() });
});

test('in the console, naming who settled leaves the pending queue', async () => {
  const { desk, ids } = await deskWithSettledOrders();
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees('10002');
  screen.type('/');
  await screen.sees('处理人');
  screen.type(keys.tab.repeat(7), 'amy', keys.enter);
  await screen.sees('状态:全部 处理人:amy');
  await screen.sees(new RegExp(`${ids.old} +10001`));
});

test('a list goes a year back when asked, and says where it stopped when not', async () => {
  const { desk, listed } = await deskWithSettledOrders();
  expect(await listed(`--state all --range ${daysAgo(300).slice(0, 7)}`)).toEqual(['ancient']);
  for (const list of [
    'orders list --kind up --state all',
    'rebates list --state all',
    'bets list',
    'balances list',
    'chat records',
    'report days',
  ]) {
    expect((await desk.run(`${list} --json`)).stderr, list).toContain('只查了');
    const asked = await desk.run(`${list} --from ${daysAgo(360)} --to ${daysAgo(358)} --json`);
    expect([asked.code, asked.stderr], list).toEqual([0, '']);
    expect((await desk.run(`${list} --from ${daysAgo(400)}`)).code, list).toBe(2);
  }
  expect((await desk.run('orders list --kind up --json')).stderr).toBe('');
});
