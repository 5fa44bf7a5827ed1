import { expect, test } from 'vitest';
import { drawTime, lastDrawn, lotteries } from '../../src/sandbox/world/rounds.ts';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';

const [canada] = lotteries;
const toCards = [keys.tab, keys.tab];

test("a card goes from open to closed to waiting to the next round, on the server's clock", async () => {
  const period = lastDrawn(canada, Date.now() + 3 * 3_600_000);
  const draw = drawTime(canada, period);
  const desk = await openDesk({ now: draw - 100_000 });
  const screen = openConsole(desk, { columns: 60 });
  const cue = (time) => {
    desk.world.clock.set(time);
    desk.topUp(10001, 1);
  };
  await screen.sees(/01:[012]\d 后封盘/);
  cue(draw - 19_000);
  await screen.sees(/00:[01]\d 后开奖/);
  const stopHolding = desk.sandbox.faults.add(/home\/data/, faults.dropRequest(), Number.POSITIVE_INFINITY);
  cue(draw + 5000);
  await screen.sees('等待开奖中');
  stopHolding();
  await screen.sees(new RegExp(`${period + 1}期 +开奖`));
});

test('more cards than fit scroll, and a switch is confirmed and read back', async () => {
  const desk = await openDesk();
  const screen = openConsole(desk, { columns: 80, rows: 24 });
  await screen.sees('还有 1 个');
  screen.type(...toCards, 'll', 'n');
  await screen.sees('禁投: 关 → 开');
  await screen.confirm();
  await screen.sees(/俄勒冈.*禁言○ 禁投●/);
  expect(desk.db.get('SELECT * FROM lottery_switches WHERE id = 3')).toMatchObject({ muteState: 0, banState: 1 });
});

test('manual points: bad input sends nothing, and a refusal keeps the form', async () => {
  const desk = await openDesk();
  const screen = openConsole(desk);
  screen.type('d', keys.enter);
  await screen.sees('ID不能为空');
  expect(screen.text()).toContain('操作金额不能为空');
  expect(screen.text()).toContain('表单验证失败，请检查!');
  screen.type('10001', keys.tab, '9000.555', keys.enter);
  await screen.sees('金额最多两位小数');
  expect(desk.posts()).toEqual([]);
  screen.type(keys.backspace, keys.enter);
  await screen.sees('玩家 10001 清风  9,000.55');
  await screen.confirm();
  await screen.sees('余额不足');
  expect(screen.line('金额')).toBeTruthy();
  expect(screen.text()).toContain('9000.55');
  expect(desk.balanceOf(10001)).toBe(2000);
});

test('a long queue takes the rows that the other does not need', async () => {
  const desk = await openDesk();
  for (let player = 10001; player <= 10028; player++) desk.topUp(player, 5);
  desk.withdrawal(10030, 7);
  const screen = openConsole(desk, { columns: 160, rows: 50 });
  await screen.sees(/^(?=[\s\S]* 10001 )(?=[\s\S]* 10028 )(?=[\s\S]* 10030 )/);
});
