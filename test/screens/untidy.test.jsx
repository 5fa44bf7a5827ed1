import { expect, test } from 'vitest';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

test('an unreadable order is named and counted above its queue, and the others can be approved', async () => {
  const desk = await openDesk();
  const [good, odd] = [desk.topUp(10001, 5), desk.topUp(10002, 6)];
  desk.world.quirks.oddCells = { [odd]: { balance: null } };
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 80, rows: 24 });
  await screen.sees(`1 条无法读取，不能处理：${odd} (balance)`);
  await screen.sees('共 2 条');
  screen.type('a');
  await screen.confirm();
  await expect.poll(() => desk.stateOf('orders', good)).toBe(1);
  expect(desk.stateOf('orders', odd)).toBe(0);
});

test("a player's avatar is a link", async () => {
  const desk = await openDesk();
  desk.db.execute("UPDATE players SET head = '/uploads/head.png'");
  const screen = openConsole(desk, { route: 'UserManage', columns: 160, rows: 45 });
  await screen.sees('10036');
  screen.type(keys.enter);
  await screen.sees(`${desk.sandbox.url}/uploads/head.png`);
});
