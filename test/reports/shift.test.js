import { expect, test } from 'vitest';
import { shiftStart } from '../../src/operations/reports/shift.ts';
import { settleOrder } from '../../src/sandbox/world/orders.ts';
import { day, hour } from '../../src/sandbox/world/world.ts';
import { faults, openDesk } from '../support/desk.js';

test('the handover counts colleagues elsewhere, and lists what is pending, held and in doubt', async () => {
  const desk = await openDesk();
  const now = desk.world.now();
  desk.db.execute('UPDATE orders SET verifyTime = ?', now - 2 * day);
  const byNight = (id, approve, time) => settleOrder(desk.world, BigInt(id), { approve, admin: 'night', time });
  byNight(desk.topUp(10001, 100.1, { time: now - 20 * day }), true);
  byNight(desk.topUp(10002, 0.2), true);
  byNight(desk.withdrawal(10002, 50), false);
  byNight(desk.topUp(10003, 999, { time: now - 9 * hour }), true, now - 9 * hour);
  await desk.run(`rebates confirm ${desk.rebate(10001, 18.8)} --yes`);
  const held = desk.withdrawal(10004, 700);
  await desk.run(`orders hold --kind down ${held} --note 核实中 --yes`);
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  expect((await desk.run('points send --user 10005 --amount 66 --yes')).code).toBe(6);

  const { json } = await desk.run('report shift --json');
  expect(json.operators).toEqual([
    { operator: 'admin', kind: 'rebates', count: 1, amount: 18.8 },
    { operator: 'night', kind: 'up', count: 2, amount: 100.3 },
    { operator: 'night', kind: 'downCancelled', count: 1, amount: 50 },
  ]);
  expect(json.pending).toMatchObject([{ count: 0 }, { kind: 'down', count: 1, amount: 700 }, { count: 0 }]);
  expect(json.holds).toMatchObject([{ id: held, userId: '10004', note: '核实中' }]);
  expect(json.unknowns).toMatchObject([{ action: 'points.send', userId: '10005', amount: 66 }]);
  expect((await desk.run('report shift --since 10h')).stdout).toMatch(
    /night +上分 +3 +1,099\.30[\s\S]*核实中[\s\S]*66\.00/,
  );
});

test('a server that limits the range still gives a handover', async () => {
  const desk = await openDesk({ quirks: { maxRangeDays: 7 } });
  const { code, json } = await desk.run('report shift --json');
  expect(code).toBe(0);
  expect(Date.parse(json.until) - Date.parse(json.submittedSince)).toBeLessThan(7 * day);
});

const sixInTheMorning = new Date('2026-12-25T06:00:00+08:00');

test.each([
  ['22:00', '2026-12-24T22:00'],
  ['０５：３０', '2026-12-25T05:30'],
  ['12h', '2026-12-24T18:00'],
  ['昨天 20:00', '2026-12-24T20:00'],
  ['today', '2026-12-25T00:00'],
])('a shift since %s began at %s', (typed, start) => {
  expect(shiftStart.parse(typed, sixInTheMorning)).toEqual(new Date(`${start}+08:00`));
});

test.each([
  ['tomorrow', /future/],
  ['9000h', /366 days/],
])('a shift since %s is refused', (typed, message) => {
  expect(() => shiftStart.parse(typed, sixInTheMorning)).toThrow(message);
});
