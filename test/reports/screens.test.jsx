import { expect, test } from 'vitest';
import { drawTime, lastDrawn, lotteries, sumOf } from '../../src/sandbox/world/rounds.ts';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';

test.each([
  ['Bet', '用户ID:10002', 'SELECT count(*) FROM bets WHERE userId = 10002'],
  ['AccountChang', '用户ID:10002', 'SELECT count(*) FROM ledger WHERE userId = 10002'],
  ['PromotionManagement', '介绍人ID:10002', 'SELECT count(*) FROM players WHERE introduceId = 10002'],
])('%s opens on the player that uid names', async (route, filter, sql) => {
  const desk = await openDesk({ days: 2 });
  const screen = openConsole(desk, { route, uid: '10002' });
  await screen.sees(`共 ${desk.db.number(sql)} 条`);
  expect(screen.text()).toContain(filter);
});

test('the bet report tags its rows, keeps its totals first, and opens one order', async () => {
  const desk = await openDesk({ days: 1 });
  const [first, second] = desk.db.all('SELECT id FROM bets ORDER BY id DESC LIMIT 2');
  desk.db.execute('UPDATE bets SET orderTime = 0 WHERE id < ?', second.id);
  const time = desk.world.now() + 86_000_000 - (desk.world.now() % 1000);
  desk.db.update('bets', first.id, { isJieSuan: 0, qiShu: 999_999_999, stake: 100, orderTime: time });
  desk.db.update('bets', second.id, { isJieSuan: 2, stake: 200, orderTime: time });
  const screen = openConsole(desk, { route: 'Report', columns: 80, rows: 24 });
  await screen.sees(/合计 +3\.00.*\n.*▸ +1 .*未结算.*\n.* 2 .*已取消/);
  screen.type('v');
  await screen.sees(/投注明细.*共 1 条/);
  await screen.escape();
  await screen.sees(/投注报表.*共 2 条/);
});

test("a top-up's business id is never looked up as a bet", async () => {
  const desk = await openDesk();
  desk.db.execute('UPDATE ledger SET upTime = ?', desk.world.now() + 60_000);
  const screen = openConsole(desk, { route: 'BalanceReport' });
  await screen.sees('2,000.00');
  screen.type('v');
  await screen.sees('这一行没有注单');
});

test('the banner counts down, closes, and brings in the next draw', async () => {
  const desk = await openDesk();
  const [lottery] = lotteries;
  const next = lastDrawn(lottery, desk.world.now()) + 1;
  desk.world.clock.set(drawTime(lottery, next) - 200_000);
  const screen = openConsole(desk, { route: 'Lottery' });
  await screen.sees(
    new RegExp(`${next}期 0[23]:\\d\\d 后封盘 +${next - 1}期 \\d \\d \\d = ${sumOf(lottery, next - 1)} +\\d番`),
  );
  expect(screen.line('和值').trim()).toMatch(new RegExp(` ${sumOf(lottery, next - 1)}$`));
  desk.world.clock.set(drawTime(lottery, next) - 19_000);
  screen.type('r');
  await screen.sees('已封盘');
  desk.world.clock.set(drawTime(lottery, next) + 5000);
  await screen.sees(new RegExp(`${next + 1}期 .* 后封盘`));
  await screen.sees(new RegExp(`共[\\s\\S]*[▸ ]  ${next}  `));
});

test('a draw that is older than the bet list goes back says how far that is', async () => {
  const desk = await openDesk();
  const draw = { qiShu: '777001', openTime: '2020-01-01T12:00:00', results: '1,2,3' };
  const reply = JSON.stringify({ statusCode: 200, succeeded: true, data: { data: [draw], rows: 1 } });
  desk.sandbox.faults.add(/results\/list\/\d+\/\d+\/\d+/, faults.replyWith(200, reply), 9);
  const screen = openConsole(desk, { route: 'Lottery' });
  await screen.sees('777001');
  screen.type('b');
  await screen.sees('投注只能查询');
  expect(screen.text()).toContain('投注只能查询 366 天以内');
});

test('the data report charts its days and opens each detail', async () => {
  const desk = await openDesk({ days: 3, now: '2026-06-15T20:00:00+08:00' });
  const screen = openConsole(desk, { route: 'DataReport', rows: 40 });
  screen.type('3');
  await screen.sees(/ ~ [\s\S]*\[3 近7日\][\s\S]*上下分差[\s\S]*支付宝.*█[\s\S]*█│█/);
  const details = {
    u: /上分类型 .*近7日[\s\S]*%/,
    w: /下分类型 .*近7日[\s\S]*%/,
    t: /平台对各玩家的盈亏[\s\S]*100\d\d/,
    b: /留存余额 .*日期[\s\S]*100\d\d/,
  };
  for (const [key, shown] of Object.entries(details)) {
    screen.type(key);
    await screen.sees(shown);
    await screen.escape();
    await screen.sees('上下分差');
  }
});

test('a slow reply never replaces a newer range, and a failed refresh keeps the figures', async () => {
  const desk = await openDesk({ now: '2026-11-01T12:00:00+08:00' });
  const session = desk.session();
  await session.checkSignIn();
  const screen = openConsole(desk, { route: 'DataReport', session });
  await screen.sees('74,000.00');
  screen.type('4');
  await screen.sees('今天是 1 号');

  const gate = {};
  const held = new Promise((resolve) => Object.assign(gate, { open: resolve }));
  const answered = new Promise((resolve) => {
    desk.sandbox.faults.add(/data-report/, (run) => held.then(run).finally(resolve));
  });
  screen.type('2', '3');
  await screen.sees('2026-10-25 ~ 2026-10-31');
  gate.open();
  await answered;
  desk.sandbox.faults.add(/data-report/, faults.refuse('忙'));
  screen.type('r');
  await screen.sees(/已过时.*2026-10-25 ~ 2026-10-31[\s\S]*上下分差/);
  screen.type('/', keys.ctrl('u'), '2024-09-01', keys.enter);
  await screen.sees('366 天以内');
});
