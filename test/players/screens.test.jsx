import { expect, test } from 'vitest';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

const lastQuery = (desk, path) => desk.requests.findLast((request) => request.path.includes(path))?.query;

test("i opens the three views of a row's player, and the filters reach the server", async () => {
  const desk = await openDesk();
  desk.topUp(10001, 100);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  screen.type('i');
  await screen.sees(/上分 +2,000\.00[\s\S]*首次游戏/);
  screen.type('2');
  await screen.sees('余额 2,000.00');
  screen.type('/', keys.right, keys.tab, keys.tab, '2020-01-01', keys.enter);
  await screen.sees('不能早于');
  screen.type(keys.ctrl('u'), 'today', keys.enter);
  await screen.sees('加拿大 · 所有玩法');
  const query = lastQuery(desk, 'bet-report');
  expect([query.get('lotteryid'), query.get('userid')]).toEqual(['2', '10001']);
  expect(query.get('edate')).toBe(query.get('sdate').replace('00:00:00', '23:59:59'));
  screen.type('3');
  await screen.sees(desk.db.get('SELECT payNo FROM player_accounts WHERE userId = 10001').payNo);
});

test("an expanded rebate shows its own day's bets, and a jump leaves the dialog", async () => {
  const desk = await openDesk({ now: '2026-12-25T12:00:00+08:00' });
  desk.rebate(10002, 5);
  desk.db.execute('UPDATE rebates SET rebateDate = ?', Date.parse('2026-12-10T00:00:00+08:00'));
  const screen = openConsole(desk, { route: 'BackWater' });
  screen.type(keys.enter);
  await screen.sees('所有玩法 · 2026-12-10');
  expect(lastQuery(desk, 'bet-report').get('sdate')).toBe('2026-12-10T00:00:00');
  screen.type('w');
  await screen.seesNo('详情');
  await expect.poll(() => lastQuery(desk, 'balance-change-list')?.get('userid')).toBe('10002');
});

test('the messaging-app link goes through both codes, and shows no secret', async () => {
  const desk = await openDesk();
  const log = [];
  const screen = openConsole(desk, {
    route: 'TelegramLogin',
    session: desk.session({ debug: (line) => log.push(line) }),
  });
  await screen.sees(/Telegram 关[\s\S]*未登录/);
  screen.type('n', '77', keys.enter);
  await screen.sees(/Hash不能为空[\s\S]*Phone不能为空/);
  screen.type('deadbeef', keys.tab, '10000001002', keys.enter);
  await screen.sees('┏ 请输入验证码');
  screen.type('12345', keys.enter);
  await screen.sees('┏ 请输入两步验证码');
  screen.type('sandbox123', keys.enter);
  await screen.sees(/Telegram 开[\s\S]*已登录[\s\S]*@sandbox_bot/);
  await screen.sees('x 退出');
  screen.type('x');
  await screen.confirm();
  await screen.sees(/Telegram 关[\s\S]*未登录/);
  expect(screen.bytes() + log.join() + JSON.stringify(desk.options.profiles.read())).not.toMatch(/deadbeef|sandbox123/);
});
