import { expect, test } from 'vitest';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { stall } from './support.js';

test('the approval opens at once, says what is still being looked up, and then what it found', async () => {
  const desk = await openDesk();
  desk.topUp(10031, 5);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees('! 玩家被禁言');
  const lookUp = stall(desk, /user-list/, 99);
  screen.type('a');
  await screen.sees('核对中：玩家状态');
  await lookUp.commit();
  await screen.sees(/┃ +! 玩家被禁言/);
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
  expect((await desk.run('audit list --action orders --json')).json).toMatchObject([
    { front: 'console', overrode: 'max-amount' },
  ]);
});

test('the console and a script never send the same order twice', async () => {
  const desk = await openDesk();
  const id = desk.topUp(10001, 5);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('a');
  await screen.asks();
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
  await screen.sees(/送分.*结果不明/);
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

/** The server tells nobody of it. */
const changePayee = (desk, id, payNo) => desk.db.update('orders', Number(id), { payNo });

test('a withdrawal shows its payee, and is not sent if that changes before the yes', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10004, 5);
  const screen = openConsole(desk, { route: 'UpDownScore/2' });
  screen.type('a');
  await screen.sees(/┃.*支付宝 {2}李丁 {2}demo3@example.com/);
  await screen.asks();
  await screen.burstEnds();
  changePayee(desk, id, 'b@example.com');
  screen.type('y');
  await screen.sees('demo3@example.com → b@example.com');
  expect(desk.posts()).toEqual([]);
});

test('a confirmation that has nothing left to send asks for no amount', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10004, 5, { payNo: 'a@example.com' });
  const screen = openConsole(desk, { route: 'UpDownScore/2' });
  await screen.sees('已连接');
  screen.type('a');
  await screen.sees('请输入金额 5.00');
  changePayee(desk, id, 'b@example.com');
  desk.withdrawal(10001, 6);
  await screen.sees(/a@example.com → b@example.com[\s\S]*没有可发送的/);
  expect(screen.text()).not.toMatch(/请输入金额|y \/ n/);
});

test('a row that the confirmation has struck off stays off, though it changes back', async () => {
  const desk = await openDesk();
  const ids = [desk.withdrawal(10004, 5), desk.withdrawal(10004, 6)];
  const screen = openConsole(desk, { route: 'UpDownScore/2' });
  await screen.sees(/已连接[\s\S]*共 2 条/);
  screen.type(keys.ctrl('a'), 'a');
  await screen.asks();
  changePayee(desk, ids[0], 'b@example.com');
  desk.withdrawal(10001, 7);
  await screen.sees('共 1 项，合计 6.00');
  changePayee(desk, ids[0], 'demo3@example.com');
  await screen.confirm();
  await screen.sees('完成 1');
  expect(ids.map((id) => desk.stateOf('orders', id))).toEqual([0, 1]);
});

test('passing one limit lifts no other', async () => {
  const desk = await openDesk();
  await desk.run('profile set max-amount 100');
  await desk.run('profile set max-daily-total 200');
  const id = desk.topUp(10001, 150);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('a');
  await screen.sees(/1 项有疑点[\s\S]*请输入金额 150\.00/);
  await desk.run('points send --user 10002 --amount 60 --yes');
  screen.type('150', keys.enter);
  await screen.sees(/今日累计将达\s+210.00[\s\S]*未发送/);
  expect(desk.stateOf('orders', id)).toBe(0);
  screen.type('a');
  await screen.sees(/! 金额 150.00，超过 max-amount[\s\S]*! 今日累计将达 210.00/);
  screen.type('150', keys.enter);
  await screen.sees('暂无数据');
  expect((await desk.run('audit list --json')).json[0].overrode).toBe('max-amount,max-daily-total');
});

test('paying again what turned out done takes a typed answer', async () => {
  const desk = await openDesk();
  const request = stall(desk, /pay-agent-hand/);
  await desk.run('points send --user 10001 --amount 5 --yes --timeout 0.2');
  await request.commit();
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('s', '10001', keys.tab, '5', keys.enter);
  await screen.sees(/后来查明已经完成[\s\S]*确实要再付一次，请输入金额 5.00/);
  screen.type('5', keys.enter);
  await expect.poll(() => desk.balanceOf(10001)).toBe(2010);
});

test.each(['pay 500', 'yes', 'today'])('a y in the pasted text "%s" confirms nothing', async (text) => {
  const desk = await openDesk();
  const id = desk.topUp(10001, 5);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('wechat', keys.enter);
  await screen.asks();
  screen.type(text);
  await screen.sees('未确认');
  expect([desk.stateOf('orders', id), desk.posts()]).toEqual([0, []]);
});

test('a queue that may be short says so above its rows and in the status bar', async () => {
  const desk = await openDesk({ quirks: { maxRangeDays: 7 } });
  desk.rebate(10001, 5);
  const screen = openConsole(desk, { route: 'BackWater' });
  await screen.sees(/回红 1\+[\s\S]*只查了最近 7 天/);
});
