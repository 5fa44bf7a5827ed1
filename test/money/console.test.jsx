import { expect, test } from 'vitest';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { stall } from './support.js';

test('the approval opens at once, says what is still being looked up, and then what it found', async () => {
  const desk = await openDesk();
  desk.topUp(10031, 5);
  const lookUp = stall(desk, /user-list/);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('a');
  await screen.sees('核对中：玩家状态');
  await lookUp.commit();
  await screen.sees('! 玩家被禁言');
});

test('one item can pass a limit by its amount being typed, and the journal says so', async () => {
  const desk = await openDesk();
  await desk.run('profile set max-amount 100');
  desk.topUp(10001, 1500);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('a');
  await screen.sees('请输入金额 1500.00');
  screen.type('y', keys.enter);
  await screen.sees('输入的内容不符');
  screen.type(keys.backspace, '1,500', keys.enter);
  await screen.sees('暂无数据');
  expect((await desk.run('audit list --json')).json).toMatchObject([{ front: 'console', overrode: 'max-amount' }]);
});

test('the console and a script never send the same order twice', async () => {
  const desk = await openDesk();
  const id = desk.topUp(10001, 5);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('a');
  await screen.sees('y / n');
  const request = stall(desk, /pay-verify/);
  const script = desk.run(`orders approve --kind up ${id} --yes`);
  await request.reached;
  screen.type('y');
  await screen.sees('发送中');
  await request.commit();
  await screen.sees('此前已处理');
  expect([(await script).code, desk.posts().length]).toEqual([0, 1]);
});

test('a hold shows who has it, and its holder can still approve', async () => {
  const desk = await openDesk();
  desk.withdrawal(10001, 5);
  const screen = openConsole(desk, { route: 'UpDownScore/2' });
  screen.type('H', '正在转账', keys.enter);
  await screen.confirm();
  await screen.sees('搁置 admin');
  screen.type('a');
  await screen.confirm();
  await screen.sees('暂无数据');
  expect(desk.balanceOf(10001)).toBe(1995);
});

test('an unknown stays in the status bar until it is resolved on the journal screen', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  await desk.run('points send --user 10001 --amount 5 --yes');
  const screen = openConsole(desk, { route: 'Audit' });
  await screen.sees('!待核 1');
  await screen.sees(/points\.send.*结果不明/);
  screen.type('c');
  await screen.confirm();
  await screen.sees('服务器可能还在执行这一笔');
  desk.passTime(121_000);
  screen.type('c');
  await screen.confirm();
  await screen.seesNo('待核');
});

test('the bell rings again for an order that has waited too long', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 5, { time: Date.now() - 11 * 60_000 });
  const screen = openConsole(desk);
  await expect.poll(screen.bytes).toContain('\x07\x1b]9;有订单已等待 11分');
});
