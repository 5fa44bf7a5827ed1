import { expect, test } from 'vitest';
import { settleOrder } from '../../src/sandbox/world/orders.ts';
import { openChat } from '../support/chat.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';

const small = { columns: 80, rows: 24 };
const large = { columns: 160, rows: 45 };

/** Player 10001 has had a top-up of 500 cancelled, and three others accepted since. */
async function deskWithCancelled() {
  const desk = await openDesk();
  const cancelled = desk.topUp(10001, 500);
  await desk.run(`orders cancel --kind up ${cancelled} --reason 未收到款项 --yes`);
  for (const amount of [10, 20, 30])
    settleOrder(desk.world, BigInt(desk.topUp(10001, amount)), {
      approve: true,
      admin: 'night',
      time: desk.world.now() + 1000,
    });
  return { desk, cancelled };
}

test.each([small, large])(
  'P leads from a row to the facts and actions of its player at $columns columns',
  async (size) => {
    const { desk, cancelled } = await deskWithCancelled();
    const { payNo } = desk.db.get('SELECT payNo FROM player_accounts WHERE userId = 10001');
    desk.db.execute('UPDATE player_accounts SET payNo = ? WHERE userId = 10002', payNo);
    const pending = desk.topUp(10001, 300);
    const screen = openConsole(desk, { route: 'UpDownScore/1', ...size });
    await screen.sees('300.00');
    screen.type('P');
    await screen.sees(/10001 .*余额 2,060\.00.*正常[\s\S]*上次上分[\s\S]*概览/);
    await screen.sees(
      new RegExp(`${payNo}[\\s\\S]*与 \\d 人共用[\\s\\S]*10002[\\s\\S]*192\\.0\\.2\\.10[\\s\\S]*10041`),
    );
    screen.type('N', '已电话核实', keys.enter);
    await screen.sees('已电话核实 — admin');
    screen.type('Y', keys.enter);
    await expect.poll(screen.bytes).toContain(Buffer.from(payNo).toString('base64'));
    screen.type('a');
    await screen.confirm();
    await screen.sees('余额 2,360.00');
    expect(desk.stateOf('orders', pending)).toBe(1);
    screen.type('2');
    await screen.sees(new RegExp(`上分 ${cancelled} +500\\.00 +已取消 +未收到款项 +admin`));
    screen.type('u', keys.enter);
    await screen.sees(/10002 .*余额 2,000\.00/);
    expect(screen.text()).not.toContain('已电话核实 — admin');
  },
);

test('a part that cannot be read says so, and the rest still shows', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/balance-change-list/, faults.replyWith(403), Number.POSITIVE_INFINITY);
  const screen = openConsole(desk, { route: 'Player', uid: '10001', ...small });
  await screen.sees(/余额 2,000\.00[\s\S]*demo0@example.com[\s\S]*资金往来 未能读取/);
});

test('without a player the page asks for one, and keeps asking until there is one', async () => {
  const desk = await openDesk();
  desk.db.execute("UPDATE players SET name = '阿宝宝' WHERE id = 10007");
  const screen = openConsole(desk, { route: 'Player', ...small });
  await screen.sees('┏ 查找玩家');
  screen.type('查无此人', keys.enter);
  await screen.sees('没有ID或昵称是 查无此人 的玩家');
  screen.type(keys.ctrl('u'), '阿宝宝', keys.enter);
  await screen.sees(/10007 阿宝宝 +余额/);
});

test('the palette goes to a player, to an order in any state, and to a label by its initials', async () => {
  const { desk, cancelled } = await deskWithCancelled();
  desk.db.execute("UPDATE players SET name = '同名' || id WHERE id IN (10007, 10008)");
  const withdrawal = desk.withdrawal(10003, 70);
  const screen = openConsole(desk, { route: 'Audit', ...small });
  screen.type(':', 'sfdd', keys.enter);
  await screen.sees(/▌ *上分订单/);
  screen.type(':', '１０００２', keys.enter);
  await screen.sees(/10002 .*余额 2,000\.00/);
  screen.type(':', '同名', keys.enter);
  await screen.sees('哪个玩家');
  screen.type('10008', keys.enter);
  await screen.sees(/10008 同名10008 +余额/);
  screen.type(':', cancelled, keys.enter);
  await screen.sees(new RegExp(`订单 ${cancelled}[\\s\\S]*已取消 +未收到款项[\\s\\S]*余额 2,060\\.00`));
  screen.type(':', withdrawal, keys.enter);
  await screen.sees(new RegExp(`下分 ${withdrawal} +70\\.00 +等待`));
  screen.type('a');
  await screen.confirm();
  await screen.sees(new RegExp(`下分 ${withdrawal} +70\\.00 +已处理`));
  await screen.sees(`余额 ${desk.balanceOf(10003).toLocaleString('en', { minimumFractionDigits: 2 })}`);
  screen.type(':', '987654', keys.enter);
  await screen.sees('没有找到玩家或订单 987654');
});

test.each([small, large])('the chat answers "my 500 never arrived" without a key at $columns columns', async (size) => {
  const { desk, cancelled } = await deskWithCancelled();
  desk.withdrawal(10001, 40);
  const screen = await openChat(desk, 10001, size);
  await screen.sees(new RegExp(`上分 ${cancelled} +500\\.00 +已取消 +未收到款项`));
  await screen.sees(`余额 ${desk.balanceOf(10001).toLocaleString('en', { minimumFractionDigits: 2 })}`);
  screen.type(keys.tab, 'P');
  await screen.sees('概览');
});

test('a search for a name searches nicknames, and one that cannot apply stays in its form', async () => {
  const desk = await openDesk();
  desk.db.execute("UPDATE players SET name = '阿宝宝' WHERE id = 10007");
  const screen = openConsole(desk, { route: 'UserManage', ...small });
  screen.type('/', keys.tab, '阿宝宝', keys.enter);
  await screen.sees(/共 1 条[\s\S]*10007/);
  screen.type('/', keys.right, keys.enter);
  await screen.sees(/┏ 筛选[\s\S]*必须输入数字：阿宝宝/);
  expect((await desk.run('users list --search 阿宝宝 --json')).json).toMatchObject([{ id: '10007' }]);
  expect((await desk.run('users list --search 10002 --json')).json).toMatchObject([{ id: '10002' }]);
  expect((await desk.run('users list --by id --search 阿宝宝')).code).toBe(2);
});

test("a filter that the server refuses stays in its form, and a row's details lead to the page", async () => {
  const desk = await openDesk();
  const screen = openConsole(desk, { route: 'UserManage', ...small });
  await screen.sees('10001');
  desk.sandbox.faults.add(/user-list.*paramvalue/, faults.refuse('查询太频繁'));
  screen.type('/', keys.tab, '10002', keys.enter);
  await screen.sees(/┏ 筛选[\s\S]*查询太频繁/);
  screen.type(keys.enter);
  await screen.sees('共 1 条');
  screen.type(keys.enter, 'P');
  await screen.sees(/10002 .*余额 2,000\.00[\s\S]*概览/);
});
