import { expect, test } from 'vitest';
import { keys, openScreen } from '../support/console.jsx';
import { rowOf, writes } from '../support/edits.js';

test('a balance that moves while the question is open is not overwritten', async () => {
  const { desk, screen } = await openScreen('Telegram', 'demo10001');
  screen.type('b', keys.up, keys.up, keys.down, keys.enter);
  await screen.sees(/100\.00[\s\S]*2,000\.00 → 2,100\.00/);
  desk.db.update('players', 10001, { balance: 1950_00 });
  await screen.confirm();
  await screen.sees('变为 1,950.00');
  expect(writes(desk)).toEqual([]);
});

test('fetching members needs a group, and starts from the filtered one', async () => {
  const { screen } = await openScreen('Telegram', '共 14 条');
  screen.type('f', keys.enter);
  await screen.sees('未选择群');
  await screen.escape();
  screen.type('/', keys.right, keys.enter);
  await screen.sees('共 10 条');
  screen.type('f', keys.enter);
  await screen.confirm();
  await screen.sees('共 12 条');
});

test('an open group says why it cannot be opened or rebound', async () => {
  const { screen } = await openScreen('User', '加拿大一群');
  screen.type('o');
  await screen.sees('当前群已开盘');
  screen.type('b');
  await screen.sees('开盘中不能换绑游戏');
});

test('a group is not opened if its game changes while the question is open', async () => {
  const { desk, screen } = await openScreen('User', '台湾体验群');
  screen.type('j', 'o');
  await screen.sees('不能再换绑游戏');
  desk.db.update('app_groups', -1001002, { telGpLotteryid: 3 });
  await screen.confirm();
  await screen.sees('刚被他人修改');
  expect(rowOf(desk, 'app_groups', -1001002).telGpStatus).toBe(0);
});

test('the automatic message shows its split while it is typed', async () => {
  const { screen } = await openScreen('User', '台湾体验群');
  screen.type('j', 's', '甲||乙|| ||丙');
  await screen.sees(/将分 3 条发送[\s\S]*1\. 甲[\s\S]*2\. 乙[\s\S]*3\. 丙/);
});
