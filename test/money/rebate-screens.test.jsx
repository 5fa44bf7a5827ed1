import { expect, test } from 'vitest';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

test('an edited amount survives a reload, and the batch shows its count and total', async () => {
  const desk = await openDesk();
  desk.rebate(10001, 10.1);
  desk.rebate(10002, 20.2);
  const screen = openConsole(desk, { route: 'BackWater' });
  screen.type('e', keys.ctrl('u'), '20', keys.enter);
  await screen.sees('*20.00');
  desk.rebate(10003, 0.3);
  screen.type('r');
  await screen.sees('共 3 条');
  screen.type(keys.ctrl('a'), 'a');
  await screen.sees('共 3 项，合计 40.50，改过 1 项 +9.90');
  await screen.confirm();
  await screen.sees('回红 0');
  expect([10001, 10002, 10003].map(desk.balanceOf)).toEqual([2020, 2020.2, 2000.3]);
});

test('a settled rebate can be neither marked nor acted on', async () => {
  const desk = await openDesk();
  const id = desk.rebate(10001, 10);
  const screen = openConsole(desk, { route: 'BackWater' });
  screen.type('c');
  await screen.sees('请输入取消原因...');
  screen.type('对刷', keys.enter);
  await screen.confirm();
  await screen.sees('暂无数据');
  screen.type('/', keys.right, keys.enter, ' ');
  await screen.sees('这一项已处理');
  expect(screen.line('已取消')).toContain(id);
  expect(JSON.parse(desk.posts()[0].text)).toEqual([{ id: Number(id), isConfirm: false, balance: 0, memo: '对刷' }]);
});

test('the goodwill form needs all three fields', async () => {
  const desk = await openDesk();
  const screen = openConsole(desk, { route: 'BackWater' });
  screen.type('s', keys.enter);
  await screen.sees(/请输入ID[\s\S]*请输入金额[\s\S]*请输入备注/);
  screen.type('10004', keys.tab, '18.8', keys.tab, '生日', keys.enter);
  await screen.confirm();
  await screen.sees('操作成功');
  expect(desk.balanceOf(10004)).toBe(2018.8);
});

test("a row expands to the player's bet info", async () => {
  const desk = await openDesk();
  desk.rebate(10001, 10);
  const screen = openConsole(desk, { route: 'BackWater' });
  screen.type(keys.enter);
  await screen.sees('2,000.00');
});
