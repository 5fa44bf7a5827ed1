import { expect, test } from 'vitest';
import { parseLastDay } from '../../src/domain/ranges.ts';
import { openChat, playerSays } from '../support/chat.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { openTeam, send } from '../team/support.js';

const small = { columns: 80, rows: 24 };
const next = keys.ctrl('n');
const ago = ({ world }, minutes) => ({ time: world.now() - minutes * 60_000 });

async function failedTransfer(desk, userId, run = desk.run, more = {}) {
  const id = desk.withdrawal(userId, 800, more);
  await run(`transfers create l${id} ${id} --output ${desk.folder}/${id}.csv --yes`);
  await run(`transfers failed ${id} --reason 卡号有误 --yes`);
  return id;
}

test('the command lists every kind, the longest wait first', async () => {
  const desk = await openTeam('second-approval-above: 1000');
  const down = desk.withdrawal(10001, 300, ago(desk, 50));
  playerSays(desk, 10002, '怎么还没到', ago(desk, 40));
  const transfer = await failedTransfer(desk, 10003, desk.run, ago(desk, 30));
  const up = desk.topUp(10004, 500, ago(desk, 20));
  for (const amount of [1, 2]) desk.rebate(10005, amount);
  await desk.night(send(10006, 5000));
  desk.passTime(2000);
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  await desk.run(send(10007, 5));
  const { json, code } = await desk.run('inbox --json');
  expect(code).toBe(0);
  expect(Object.keys(json[0])).toEqual(['kind', 'id', 'userId', 'amount', 'since', 'why']);
  expect(json.filter(({ kind }) => kind === 'rebates')).toMatchObject([{ amount: 3 }]);
  expect(json.filter(({ kind }) => kind !== 'rebates')).toMatchObject([
    { kind: 'down', id: down, userId: '10001', amount: 300 },
    { kind: 'chat', userId: '10002', why: '怎么还没到' },
    { kind: 'transfer', id: transfer, why: expect.stringContaining('卡号有误') },
    { kind: 'up', id: up },
    { kind: 'request', userId: '10006', amount: 5000 },
    { kind: 'unknown', userId: '10007' },
  ]);
});

test('a source that cannot be read is named, and costs no other', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 500);
  desk.sandbox.faults.add(/pay\/list\/false/, faults.dropRequest(), Number.POSITIVE_INFINITY);
  const { json, stderr, code } = await desk.run('inbox --json');
  expect([json.length, code]).toEqual([1, 7]);
  expect(stderr).toContain('未能读取下分');
  await openConsole(desk, { route: 'Inbox' }).sees(/未能读取下分[\s\S]*500\.00/);
});

test('each row is dealt with where it is listed, and the cursor moves on', async () => {
  const desk = await openDesk();
  desk.withdrawal(10001, 300, ago(desk, 50));
  playerSays(desk, 10002, '谢谢', ago(desk, 40));
  await failedTransfer(desk, 10003, desk.run, ago(desk, 30));
  const up = desk.topUp(10004, 500, ago(desk, 20));
  const screen = openConsole(desk, { route: 'Audit', ...small });
  await screen.sees('已连接');
  screen.type(next);
  await screen.sees(/▸.*下分 +10001/);
  screen.type('H', '核查中', keys.enter);
  await screen.sees(/搁置.*\n.*▸.*未回复/);
  screen.type('D');
  await screen.sees(/▸.*转账失败/);
  await screen.seesNo('未回复');
  screen.type('b');
  await screen.confirm();
  await screen.sees(/▸.*上分 +10004/);
  screen.type('a');
  await screen.confirm();
  await screen.sees(/共 1 条[\s\S]*▸.*10001/);
  expect([desk.balanceOf(10003), desk.stateOf('orders', up)]).toEqual([2000, 1]);
});

test('Ctrl-N comes back from a chat to the row after it, and a message costs no reading of the queues', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 100, ago(desk, 50));
  desk.topUp(10003, 300, ago(desk, 10));
  const screen = openConsole(desk, { route: 'Inbox', ...small });
  await screen.sees(/已连接[\s\S]*读于/);
  screen.type(next);
  await screen.sees(/▸.*10003[\s\S]*读于/);
  const reads = () => desk.requests.filter(({ path, query }) => /pay\/list/.test(path) && !query.has('userid')).length;
  const before = reads();
  playerSays(desk, 10002, '在吗', ago(desk, 30));
  await screen.sees(/未回复 +10002/);
  expect(reads()).toBe(before);
  screen.type('k', keys.enter);
  await screen.sees('Ctrl-G');
  screen.type('在的', keys.enter, next);
  await screen.sees(/共 2 条[\s\S]*▸.*10003/);
});

test("the inbox, the player's page and the chat give one answer, and follow a colleague", async () => {
  const desk = await openTeam();
  const pending = desk.withdrawal(10001, 70);
  desk.rebate(10001, 12);
  playerSays(desk, 10001, '我的提现呢', ago(desk, 3 * 1440));
  const wide = { columns: 160, rows: 45 };
  const screens = [
    openConsole(desk, { route: 'Inbox', ...wide }),
    openConsole(desk, { route: 'Player', uid: '10001', ...wide }),
    await openChat(desk, 10001, wide),
  ];
  for (const screen of screens) await screen.sees('回红待确认 1 笔 12.00');
  await failedTransfer(desk, 10001, desk.night);
  for (const screen of screens) await screen.sees('卡号有误');
  await screens[1].sees(/7 天 .*下分 800\.00/);
  await desk.night(`orders hold --kind down ${pending} --note 核查中 --yes`);
  for (const screen of screens) await screen.sees('核查中');
  await desk.night('users exclude 10001 --until 半年 --reason 本人要求 --yes');
  for (const screen of screens) await screen.sees('2027-06-29');
});

test('Home has the note and what was done meanwhile, and the handover leads to its rows', async () => {
  const desk = await openTeam();
  const ids = [desk.topUp(10001, 100, ago(desk, 9)), desk.topUp(10002, 200), desk.topUp(10003, 300)];
  const earlier = openConsole(desk);
  await earlier.sees('已连接');
  earlier.type(':OutLogin', keys.enter);
  await earlier.sees('欢迎使用');
  await desk.login();
  await desk.night(`orders approve --kind up ${ids[2]} --accept noReceipt --yes`);
  await desk.night(`orders hold --kind up ${ids[1]} --note 核查中 --yes`);
  await desk.night('report shift-note 工行卡限额 --yes');
  const screen = openConsole(desk, small);
  await screen.sees(/留言 night .*工行卡限额.*\n.*你 .* 离开后：.*通过订单 1/);
  screen.type(':Shift', keys.enter);
  await screen.sees('核查中');
  screen.type(keys.enter, '核查中', keys.enter);
  await screen.sees(/待办[\s\S]*▸.*10002/);
});

test.each([
  ['提现', /▌下分订单/],
  ['sy', /▌首页/],
  ['禁言', /▌首页[\s\S]*u 禁言/],
  ['返水', /▌回红管理/],
])('the palette finds %s from another screen', async (typed, shown) => {
  const screen = openConsole(await openDesk(), { route: 'Audit' });
  screen.type(':', typed, keys.enter);
  await screen.sees(shown);
});

test('a queue says when it is sorted otherwise, a form what it needs, and the help what the marks mean', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 100);
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 160, rows: 45 });
  await screen.sees('100.00');
  screen.type('S', '金额', keys.enter);
  await screen.sees('不是最早的在前');
  screen.type('?');
  await screen.sees(/处理[\s\S]*前往[\s\S]*移动[\s\S]*标记[\s\S]*款未核实/);
  screen.type('q', 's');
  await screen.sees(/金额 +必填/);
});

test.each([
  ['半年', '2027-06-29'],
  ['一年半', '2028-06-29'],
  ['两周', '2027-01-12'],
  ['三十天', '2027-01-28'],
  ['十二个月', '2027-12-29'],
])('%s is a length of time', (typed, day) => {
  expect(parseLastDay(typed, new Date('2026-12-29T12:00:00+08:00'))).toBe(day);
});

test('a screenshot is named as one, and the key for signs of harm is bound where it is offered', async () => {
  const desk = await openDesk();
  playerSays(desk, 10002, '/uploads/paid.png');
  const screen = openConsole(desk, { route: 'Inbox', ...small });
  await screen.sees(/▸.*未回复.*\[图片\]/);
  screen.type('V');
  await screen.sees('玩家关怀');
});
