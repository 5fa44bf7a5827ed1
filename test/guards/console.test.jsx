import { expect, test } from 'vitest';
import { stall } from '../money/support.js';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';
import { openTeam } from '../team/support.js';
import { ban, suspectWithdrawals } from './support.js';

const withdrawals = { route: 'UpDownScore/2', columns: 80, rows: 24 };
const overrode = async (desk) => (await desk.run('audit list --json')).json[0].overrode;

test('a batch leaves the suspect rows out, and says so above the others', async () => {
  const desk = await openDesk();
  const ids = Object.values(suspectWithdrawals(desk));
  const screen = openConsole(desk, withdrawals);
  await screen.sees('共 6 条');
  screen.type(keys.ctrl('a'), 'a');
  await screen.sees(/通过订单.*\n.*不发送.*2,500\.00[\s\S]*余额不足[\s\S]*共 1 项，合计 10\.00，另有 5 项不发送/);
  await screen.confirm();
  await screen.sees('完成 1，搁置 5');
  expect(ids.map((id) => desk.stateOf('orders', id))).toEqual([0, 0, 0, 0, 0, 1]);
});

test('one alone goes only with its amount typed', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10004, 120, { payNo: 'new@example.com' });
  const screen = openConsole(desk, withdrawals);
  screen.type('a');
  await screen.sees(/┃ ! 账号与已绑定的不符[\s\S]*请输入金额 120\.00/);
  screen.type('y', keys.enter);
  await screen.sees('输入的内容不符');
  screen.type(keys.backspace, '120', keys.enter);
  await screen.sees('暂无数据');
  expect([desk.stateOf('orders', id), await overrode(desk)]).toEqual([1, 'unboundPayee']);
});

test('a yes that comes before the facts passes nothing', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10004, 120);
  const screen = openConsole(desk, withdrawals);
  await screen.sees(/已连接[\s\S]*读于/);
  ban(desk, 10004);
  const slow = stall(desk, /user-list/, 99);
  screen.type('a');
  await screen.sees(/核对中[\s\S]*y \/ n/);
  await screen.burstEnds();
  screen.type('y');
  await screen.sees('发送中');
  await slow.commit();
  await screen.sees(/未发送.*玩家被封号/s);
  expect(desk.stateOf('orders', id)).toBe(0);
});

test('typing passes what was shown, and not what has come up since', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10004, 120, { payNo: 'new@example.com' });
  const screen = openConsole(desk, withdrawals);
  screen.type('a');
  await screen.sees(/1 项有疑点[\s\S]*请输入金额 120\.00/);
  ban(desk, 10004);
  desk.passTime(10_000);
  screen.type('120', keys.enter);
  await screen.sees(/未发送.*玩家被封号/s);
  expect(desk.stateOf('orders', id)).toBe(0);
});

test.each(['max-total: 25', 'max-count: 2'])(
  'a policy of %s that comes while the dialog is open stops all of it',
  async (rule) => {
    const desk = await openTeam('');
    for (const user of [10004, 10005, 10006]) desk.withdrawal(user, 10);
    const screen = openConsole(desk, withdrawals);
    await screen.sees('共 3 条');
    screen.type(keys.ctrl('a'), 'a');
    await screen.sees(/3 项有疑点[\s\S]*共 3 项/);
    await desk.setPolicy(rule);
    await screen.confirm();
    await screen.sees(/管理规则，不能越过/);
    expect(desk.posts()).toEqual([]);
  },
);

test('the same points again within ten minutes take a typed answer', async () => {
  const desk = await openDesk();
  await desk.run('points send --user 10004 --amount 5 --yes');
  const screen = openConsole(desk, withdrawals);
  screen.type('s', '10004', keys.tab, '5', keys.enter);
  await screen.sees(/刚做过同样的一笔[\s\S]*确实要再付一次，请输入金额 5\.00/);
  screen.type('5', keys.enter);
  await expect.poll(() => desk.balanceOf(10004)).toBe(2010);
  expect(await overrode(desk)).toBe('repeat');
});

test("the requester's hold from before the request does not stop its approval", async () => {
  const desk = await openTeam('second-approval-above: 100');
  const id = desk.withdrawal(10004, 500);
  const screen = openConsole(desk, withdrawals);
  screen.type('H', '核查中', keys.enter);
  await screen.sees('搁置 admin');
  screen.type('a');
  await screen.confirm();
  await screen.sees('已提交申请');
  const [request] = (await desk.night('requests list --json')).json;
  expect((await desk.night(`requests approve ${request.id} --yes`)).code).toBe(0);
  expect(desk.stateOf('orders', id)).toBe(1);
});
