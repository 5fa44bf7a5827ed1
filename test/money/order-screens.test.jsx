import { expect, test } from 'vitest';
import { settleOrder } from '../../src/sandbox/world/orders.ts';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';

async function queueOf(...amounts) {
  const desk = await openDesk();
  const ids = amounts.map((amount, index) =>
    desk.topUp(10001 + index, amount, { time: Date.now() - (amounts.length - index) * 60_000 }),
  );
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees(`共 ${amounts.length} 条`);
  return { desk, ids, screen };
}

test('an operator approves a top-up, and the balance and the count change', async () => {
  const { desk, ids, screen } = await queueOf(1000, 50);
  screen.type('a');
  await screen.sees(new RegExp(`订单 ${ids[0]}.*玩家 10001  1,000.00`));
  await screen.confirm();
  await screen.sees('上分 1');
  await screen.sees('共 1 条');
  expect(desk.balanceOf(10001)).toBe(3000);
});

test('cancelling needs a reason, and keeps the form until there is one', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10002, 300);
  const screen = openConsole(desk, { route: 'UpDownScore/2' });
  await screen.sees('300.00');
  screen.type('c', keys.enter);
  await screen.sees('未输入取消原因');
  screen.type('账号不符', keys.enter);
  await screen.confirm();
  await screen.sees('暂无数据');
  expect(desk.db.get('SELECT state, remark FROM orders WHERE id = ?', id)).toEqual({ state: 2, remark: '账号不符' });
  expect(desk.balanceOf(10002)).toBe(2000);
});

test('the cursor follows its order when a push moves the rows', async () => {
  const { desk, screen } = await queueOf(111, 222);
  screen.type('j');
  await screen.sees(/上分 2[\s\S]*▸.*222\.00/);
  desk.topUp(10009, 999, { time: Date.now() - 300_000 });
  await screen.sees('999.00');
  expect(screen.line('222.00')).toContain('▸');
  await expect.poll(screen.bytes).toContain('\x07\x1b]9;有新订单');
});

test('nothing is sent for an order that is settled while its confirmation is open', async () => {
  const { desk, ids, screen } = await queueOf(111, 222);
  screen.type('a');
  await screen.asks();
  settleOrder(desk.world, Number(ids[0]), { approve: false, admin: 'night', remark: '没有到账' });
  await screen.sees(/通过订单[\s\S]*已取消（处理人 night）：没有到账[\s\S]*没有可发送的/);
  expect(screen.text()).not.toContain('y / n');
  screen.type('y', 'n');
  await screen.seesNo('通过订单');
  expect(desk.posts()).toEqual([]);
});

test('marks end with their rows and join no later action', async () => {
  const { desk, ids, screen } = await queueOf(111, 222, 333);
  screen.type(' j ');
  await screen.sees('已选 2');
  settleOrder(desk.world, Number(ids[0]), { approve: true, admin: 'night' });
  await screen.sees('已选 1');
  screen.type('a');
  await screen.sees('共 1 项，合计 222.00');
  await screen.confirm();
  await screen.sees('共 1 条');
  expect(screen.text()).not.toContain('已选');
  expect(desk.stateOf('orders', ids[2])).toBe(0);
});

test('neither Enter nor a y typed ahead confirms money', async () => {
  const { desk, screen } = await queueOf(111);
  screen.type('ay');
  await screen.asks();
  screen.type(keys.enter, 'n', '?');
  await screen.sees('按键');
  expect(desk.posts()).toEqual([]);
});

test('a paste is no hotkey outside a field, and is text inside one', async () => {
  const { desk, screen } = await queueOf(111);
  screen.type(keys.paste('a\ry\rq'), 'c', keys.paste('第一行\n第二行\n'));
  await screen.sees('第一行 第二行');
  expect(screen.text()).not.toContain('y / n');
  expect(desk.posts()).toEqual([]);
});

test('a burst, split inside a character and a sequence, does what slow typing does', async () => {
  const desk = await openDesk();
  for (const [index, amount] of [11, 22, 33].entries())
    desk.withdrawal(10001, amount, { time: Date.now() - (3 - index) * 1000 });
  const screen = openConsole(desk);
  for (const byte of Buffer.from(`:下分订单\r${keys.down}${keys.down}c𠮷祥\r`)) screen.type([byte]);
  await screen.sees('共 1 项，合计 33.00');
  expect(screen.text()).toContain('备注：𠮷祥');
});

test('filters, pages, sizes and the jump to a page', async () => {
  const desk = await openDesk();
  for (let index = 0; index < 120; index++)
    desk.topUp(10001 + (index % 2), 1000 + index, { time: Date.now() - (120 - index) * 1000 });
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees('共 120 条 1/3 页');
  screen.type('l');
  await screen.sees(/▸.*1,050\.00/);
  screen.type('z', '20', keys.enter, 'p', '6', keys.enter);
  await screen.sees(/▸.*1,100\.00/);
  screen.type('/', keys.tab, keys.tab, '１０００２', keys.tab, '1,003', keys.enter);
  await screen.sees('共 1 条');
  expect(screen.line('1,003.00')).toContain('10002');
});

test('a push reloads the visible page, not the whole queue', async () => {
  const desk = await openDesk();
  for (let index = 0; index < 600; index++) desk.topUp(10001, 10);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees('已连接');
  desk.topUp(10002, 777, { time: Date.now() + 1 });
  await screen.sees('共 601 条');
  const sizes = desk.requests
    .filter(({ path, query }) => path.startsWith('/api/pay/list') && !query.has('userid'))
    .map(({ path }) => Number(path.split('/').at(-1)));
  expect(Math.max(...sizes)).toBe(50);
});

test('the account dialog, the expanded row, copy and reorder', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 11, { time: Date.now() - 1000 });
  desk.topUp(10011, 22);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('v');
  await screen.sees(/赵甲 +│ 支付宝 +│ demo0@example.com/);
  screen.type('q', 'j', 'v');
  await screen.sees('未绑定');
  screen.type('q', keys.enter);
  await screen.sees('198.51.100.20');
  screen.type('q', 'K');
  await screen.sees(/11\.00.*\n.*▸.*22\.00/);
  screen.type('Y', '整行', keys.enter);
  await screen.sees('复制成功！');
  expect(Buffer.from(/\x1b\]52;c;(.*?)\x07/.exec(screen.bytes())[1], 'base64').toString()).toContain(
    '10011\t支付宝\t22.00',
  );
});

test('a failed refresh keeps the rows and marks them stale', async () => {
  const { desk, screen } = await queueOf(111);
  desk.sandbox.faults.add(/pay\/list/, faults.replyWith(200, '<html>'), Number.POSITIVE_INFINITY);
  screen.type('r');
  await screen.sees('已过时');
  expect(screen.text()).toContain('111.00');
});

test('remote text cannot steer the terminal', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 5, { payName: '\x1b]52;c;QQ==\x07坏\x1b[2J\u202e人\r\n' });
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('a');
  await screen.sees(/订单 \d+ .* 坏人/);
  expect(screen.bytes()).not.toMatch(/\x1b\]52|\u202e/);
  expect(screen.bytes().split('\x1b[2J')).toHaveLength(2);
});

test('read-only mode says why a key does nothing', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 5);
  const screen = openConsole(desk, { route: 'UpDownScore/1', session: desk.session({ readOnly: true }) });
  screen.type('a');
  await screen.sees('只读模式');
});
