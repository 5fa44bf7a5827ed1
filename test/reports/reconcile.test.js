import { expect, test } from 'vitest';
import { settleOrder } from '../../src/sandbox/world/orders.ts';
import { day, startOfDay } from '../../src/sandbox/world/world.ts';
import { faults, openDesk } from '../support/desk.js';

const dayBefore = (desk, days) => new Date(startOfDay(desk.world.now()) - (days - 1) * day).toISOString().slice(0, 10);
const reconcile = (desk, days = 3) => desk.run(`report reconcile --from ${dayBefore(desk, days)} --json`);
const checksOf = (findings) => findings.map(({ check }) => check).sort();

test('seeded history agrees, also beyond the last week', async () => {
  const desk = await openDesk({ days: 10, pending: true });
  const { code, json } = await reconcile(desk, 9);
  expect(json.differences).toEqual([]);
  expect(code).toBe(0);
  expect(checksOf(json.notChecked)).toEqual(['otherFigures']);
  expect(json.agreed.find(({ check }) => check === 'sumReturn.orders').found).toBeGreaterThan(0);
});

test('a row that does not add up is named', async () => {
  const desk = await openDesk({ days: 2 });
  const { id, userId } = desk.db.get('SELECT id, userId FROM ledger WHERE upType = 6');
  desk.db.execute('UPDATE ledger SET lastBalance = lastBalance + 1 WHERE id = ?', id);
  const { code, json } = await reconcile(desk);
  expect(code).toBe(8);
  expect(json.differences).toMatchObject([{ check: 'rowSum', userId: String(userId), difference: 0.01 }]);
});

test('an order that moved no points is named, and so is a rebate that was paid twice', async () => {
  const desk = await openDesk({ days: 3 });
  const lost = desk.db.get('SELECT * FROM ledger WHERE upType = 2 ORDER BY id DESC');
  desk.db.execute('DELETE FROM ledger WHERE id = ?', lost.id);
  const { id: _id, ...twice } = desk.db.get('SELECT * FROM ledger WHERE upType = 8 ORDER BY id DESC');
  desk.db.insert('ledger', twice);
  const { code, json } = await reconcile(desk);
  expect(code).toBe(8);
  expect(json.differences).toMatchObject([
    { check: 'payInBalance.changes', difference: -lost.changeBalance / 100 },
    { check: 'sumReturn.changes', difference: twice.changeBalance / 100 },
    { check: 'noBalanceChange', id: String(lost.bizId) },
    { check: 'noOrder', userId: String(twice.userId) },
  ]);
  const { stdout } = await desk.run(`report reconcile --from ${dayBefore(desk, 3)}`);
  expect(stdout).toContain(`订单 ${lost.bizId} 没有对应的账变`);
});

test('a data report that is wrong differs from both sources', async () => {
  const desk = await openDesk();
  const misstate = (run) => {
    const reply = run();
    return { ...reply, body: reply.body.replace('"payHandselBalance":0', '"payHandselBalance":88') };
  };
  desk.sandbox.faults.add(/data-report/, misstate);
  expect(checksOf((await reconcile(desk)).json.differences)).toEqual([
    'payHandselBalance.changes',
    'payHandselBalance.orders',
  ]);
});

test('an old order that was approved today is no difference', async () => {
  const desk = await openDesk();
  const id = desk.topUp(10001, 300, { time: desk.world.now() - 40 * day });
  settleOrder(desk.world, BigInt(id), { approve: true, admin: 'admin' });
  expect((await reconcile(desk)).json.differences).toEqual([]);
});

test('a source that the server refuses is not checked, and the rest is', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/balance-change-list/, faults.refuse('无权限'));
  const { code, json } = await reconcile(desk);
  expect(code).toBe(0);
  expect(json.notChecked[0]).toMatchObject({ check: 'changes', about: expect.stringContaining('无权限') });
  expect(checksOf(json.agreed)).toContain('payInBalance.orders');
  expect(checksOf(json.agreed)).not.toContain('payInBalance.changes');
});
