import { expect, test } from 'vitest';
import { dayOf, startOfDay } from '../../src/domain/time.ts';
import { post } from '../../src/sandbox/world/ledger.ts';
import { settleOrder } from '../../src/sandbox/world/orders.ts';
import { outcomes } from '../money/support.js';
import { openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { first, hour, send } from '../team/support.js';

/** 10001 to 10004 each show one sign, and 10005 comes close to them all. Hours count from midnight two days ago. */
async function openWithHistory() {
  const desk = await openDesk();
  const { world } = desk;
  desk.db.exec('DELETE FROM orders');
  const at = (hours) => +startOfDay(dayOf(new Date(world.now()))) + (hours - 48) * hour;
  const order = (userId, amount, hours, more = {}) =>
    settleOrder(world, Number(desk.topUp(userId, amount, { time: at(hours), ...more })), {
      approve: more.topUp !== false,
      admin: 'night',
      time: at(hours),
    });
  const bet = (userId, amount, hours) => post(world, { userId, type: 'bet', change: -amount * 100, time: at(hours) });
  for (const hours of [14, 15.5, 17]) order(10001, 100, hours);
  for (const hours of [14.8, 16.2]) bet(10001, 90, hours);
  for (const hours of [14, 15.5, 17]) order(10005, 100, hours);
  for (const hours of [0.5, 1.5, 3.5, 5.9]) bet(10002, 10, hours);
  for (const hours of [-0.5, 1.5, 1.6, 3.5, 5.9, 6.1]) bet(10005, 10, hours);
  for (const days of [20, 15, 10]) order(10003, 100, -24 * days);
  order(10003, 500, 12);
  order(10005, 499, 30);
  for (const userId of [10004, 10005]) order(userId, 800, 20, { topUp: false });
  bet(10004, 400, 21);
  bet(10005, 399, 21);
  return desk;
}

test('each sign is listed with its figures, and the thresholds are settings', async () => {
  const desk = await openWithHistory();
  expect((await desk.run('report care --json')).json).toMatchObject([
    { userId: '10001', signs: 'repeatedTopUps', sessionTopUps: 3, sessionAmount: 300 },
    { userId: '10002', signs: 'nightPlay', nightHours: 4, nightStaked: 40 },
    { userId: '10003', signs: 'largeTopUp', largeTopUp: 500, usualTopUp: 100 },
    { userId: '10004', signs: 'cancelledWithdrawal', cancelledWithdrawal: 800, stakedAfter: 400 },
  ]);
  expect((await desk.run('report care')).stderr).toContain('不是诊断');
  for (const setting of ['session-gap 90', 'night-hours 3', 'times-usual 4', 'replayed-percent 49'])
    await desk.run(`profile set care-${setting}`);
  expect((await desk.run('report care --user 10005 --json')).json).toMatchObject([
    { signs: 'repeatedTopUps,nightPlay,largeTopUp,cancelledWithdrawal' },
  ]);
});

test("the signs show in a top-up's review and hold nothing, while a bonus is held", async () => {
  const desk = await openWithHistory();
  const id = desk.topUp(10002, 50);
  expect((await desk.run(`orders show --kind up ${id} --json`)).json.signs).toMatchObject([{ code: 'nightPlay' }]);
  expect(outcomes(await desk.run(`orders approve --kind up ${id} --yes --json`))).toEqual(['done']);
  expect(first(await desk.run(send(10002, 5, '--accept harm')))).toMatchObject({
    outcome: 'done',
    flags: [expect.stringContaining('通宵')],
  });
  expect(outcomes(await desk.run(send(10002, 6)))).toEqual(['held']);
  expect(first(await desk.run(send(10005, 5))).flags).toBeUndefined();
});

test('a history that cannot be read is no all-clear', async () => {
  const desk = await openWithHistory();
  desk.sandbox.faults.add(/balance-change-list/, faults.refuse('不行'), 99);
  expect(first(await desk.run(send(10005, 5, '--dry-run'))).flags).toEqual([expect.stringContaining('未能查明')]);
  expect((await desk.run('report care')).code).not.toBe(0);
});

test('the console shows the figures, and leads to the chat, a note, a limit and an exclusion', async () => {
  const desk = await openWithHistory();
  const screen = openConsole(desk, { route: 'Care', columns: 80, rows: 24 });
  await screen.sees(/不是诊断[\s\S]*一场之中上分 3 次，共 300\.00/);
  expect(screen.text()).toMatch(/N 写备注.*B 上分限额.*X 自我排除/);
  screen.type('C');
  await screen.sees('沉迷迹象：连续上分');
});
