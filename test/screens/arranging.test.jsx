import { expect, test } from 'vitest';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';

/** Oldest first, the amounts are 1 to `count`. */
async function queueOf(count, more = () => ({})) {
  const desk = await openDesk();
  desk.db.transaction(() => {
    for (let at = 1; at <= count; at++)
      desk.topUp(10004 + (at % 5), at, { time: Date.now() - (count - at) * 1000, ...more(at) });
  });
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees(`共 ${count} 条`);
  return { desk, screen };
}

test('sorting covers every page, compares figures by value, reverses and is undone', async () => {
  const { screen } = await queueOf(120);
  screen.type('S金额', keys.enter);
  await screen.sees(/金额↓[\s\S]*▸.* 120\.00.*\n.* 119\.00/);
  screen.type('l');
  await screen.sees(/▸.* 70\.00/);
  screen.type('S', keys.enter);
  await screen.sees(/金额↑[\s\S]*▸.* 1\.00.*\n.* 2\.00/);
  screen.type('S恢复', keys.enter);
  await screen.seesNo('金额↑');
});

test("narrowing finds a payer's name on any page, and the keys then act on what is left", async () => {
  const { desk, screen } = await queueOf(120, (at) => (at === 111 ? { payName: '欧阳壬' } : {}));
  screen.type('F阳');
  await screen.sees(/找到 1\/120 条[\s\S]*▸.*111\.00/);
  screen.type(keys.enter, 'a');
  await screen.confirm();
  await screen.sees('没有哪一行含有这些字');
  expect(desk.db.all('SELECT balance FROM orders WHERE state = 1 AND payName = ?', '欧阳壬')).toHaveLength(1);
  await screen.escape();
  await screen.sees('共 119 条 1/3 页');
});

test('what is typed to narrow is no hotkey, and an amount is found with or without its comma', async () => {
  const { desk, screen } = await queueOf(3, (at) => ({ cents: at * 1200_00, payName: at === 2 ? 'Acqy' : '甲' }));
  screen.type('Facqy');
  await screen.sees('找到 1/3 条');
  screen.type(keys.ctrl('u'), '３６００');
  await screen.sees(/▸.*3,600\.00/);
  expect(desk.posts()).toEqual([]);
});

test('a mark ends when its row is narrowed out of sight', async () => {
  const { screen } = await queueOf(3, (at) => ({ payName: `名${at}` }));
  screen.type(' F名3', keys.enter, 'a');
  await screen.sees('共 1 项，合计 3.00');
});

test('past 5,000 rows it says how much it covers', async () => {
  const { screen } = await queueOf(5003);
  screen.type('F');
  await screen.sees('只涵盖 5003 条中的前 5000 条');
});

test('the rows of an earlier filter are not shown for one that failed', async () => {
  const { desk, screen } = await queueOf(3);
  desk.sandbox.faults.add(/pay\/list/, faults.replyWith(502, 'Bad gateway'), Number.POSITIVE_INFINITY);
  screen.type('/', keys.tab, keys.tab, '10004', keys.enter);
  await screen.sees('用户ID:10004');
  await screen.seesNo('加载中');
  expect(screen.text()).toContain('502');
  expect(screen.text()).not.toMatch(/▸|共 3 条/);
});
