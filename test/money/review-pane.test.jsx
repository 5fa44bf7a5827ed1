import { expect, test } from 'vitest';
import { post } from '../../src/sandbox/world/ledger.ts';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';
import { stall } from './support.js';

const narrow = { route: 'UpDownScore/2', columns: 80, rows: 24 };
const ago = (seconds) => ({ time: Date.now() - seconds * 1000 });
const aboutPlayer = (desk, id) => desk.requests.filter(({ path, query }) => `${path}?${query}`.includes(id));

test('at 80×24 the payee, the balance and every hit are there without a key', async () => {
  const desk = await openDesk();
  desk.withdrawal(10004, 3100, { payNo: '6222021234567890123', payName: '蒋壬' });
  const screen = openConsole(desk, narrow);
  await screen.sees(/▸.*3,100\.00.*! 4/);
  for (const fact of [
    '支付宝  蒋壬',
    '6222021234567890123',
    '余额 2,000.00',
    '少 1,100.00',
    '已绑定的不符',
    '以前是 李丁',
    '! 首单',
  ])
    await screen.sees(fact);
});

test('with room it stands beside the list, on Home too, and shows the notes', async () => {
  const desk = await openDesk();
  desk.topUp(10004, 500);
  await desk.run('users note 10004 上次转错了账号 --yes');
  const screen = openConsole(desk, { columns: 160, rows: 45 });
  await screen.sees(/上分订单.*│ 上分 \d+ +500\.00/);
  await screen.sees('备注 上次转错了账号');
  await screen.sees(/- 未排除[\s\S]*姓名一致[\s\S]*无重复订单[\s\S]*未核对款项是否到账/);
});

test("the cursor does not wait, and one player's facts never stand under another's order", async () => {
  const desk = await openDesk();
  for (let at = 0; at < 6; at++) desk.withdrawal(10004 + at, 10 + at, ago(60 - at));
  const slow = stall(desk, /user-list.*10009/);
  const screen = openConsole(desk, narrow);
  await screen.sees('10004 阿宝');
  screen.type('G');
  await screen.sees(/▸.*10009[\s\S]*正在读取玩家资料/);
  expect(screen.text()).not.toMatch(/阿宝|余额 /);
  await slow.commit();
  await screen.sees('10009 橘子汽水');
});

test('rows that are scrolled past, or never in sight, are not read', async () => {
  const desk = await openDesk();
  for (let at = 0; at < 44; at++) desk.withdrawal(10001 + at, 10, ago(100 - at));
  const screen = openConsole(desk, narrow);
  await screen.sees('10001 清风');
  screen.type('G');
  await screen.sees(/▸.*10044.*! \d/);
  await screen.seesNo('…');
  expect([aboutPlayer(desk, '10043').length > 0, aboutPlayer(desk, '10022')]).toEqual([true, []]);
});

test('the confirmation reads the figures again, and its all-clear says what it covers', async () => {
  const desk = await openDesk();
  desk.topUp(10005, 5);
  desk.withdrawal(10004, 1500);
  const screen = openConsole(desk, narrow);
  await screen.sees('余额足够');
  post(desk.world, { userId: 10004, type: 'bet', change: -800_00, time: Date.now() });
  screen.type('a');
  await screen.sees(/┃ +! 余额不足：少 300\.00/);
  await screen.escape();
  screen.type(':上分订单', keys.enter, 'a');
  await screen.sees(
    /┃ \? 未核对款项是否到账[\s\S]*已核对：自我排除、上分限额、姓名、玩家状态、首单、重复订单、[\s\S]*账户/,
  );
});

test("approving one order brings the marks of the player's others up to date", async () => {
  const desk = await openDesk();
  desk.withdrawal(10004, 100, ago(9));
  desk.withdrawal(10004, 1950, ago(5));
  const screen = openConsole(desk, narrow);
  await screen.sees('余额 2,000.00');
  screen.type('a');
  await screen.confirm();
  await screen.sees(/余额 1,900\.00[\s\S]*余额不足：少 50\.00(?!（)/);
});

test('Y copies the account or the bare amount, and is no yes', async () => {
  const desk = await openDesk();
  desk.withdrawal(10004, 1500);
  const screen = openConsole(desk, narrow);
  const copied = () => [...screen.bytes().matchAll(/\x1b\]52;c;(.*?)\x07/g)].map(([, text]) => atob(text));
  screen.type('Y', keys.enter, 'Y金额', keys.enter, 'vY', keys.enter, 'q', keys.enter, 'Y', keys.enter, 'q');
  await expect.poll(copied).toEqual(['demo3@example.com', '1500.00', 'demo3@example.com', 'demo3@example.com']);
  screen.type('a');
  await screen.asks();
  await screen.burstEnds();
  screen.type('Y');
  await screen.burstEnds();
  screen.type('n?');
  await screen.sees('按键');
  expect(desk.posts()).toEqual([]);
});

test("s and d start with the row's player, and typing another id replaces it", async () => {
  const desk = await openDesk();
  desk.withdrawal(10004, 10);
  const screen = openConsole(desk, narrow);
  screen.type('s', keys.tab, '7', keys.enter);
  await screen.confirm();
  await screen.sees('余额 2,007.00');
  screen.type('d', '10005', keys.tab, '3', keys.enter);
  await screen.confirm();
  await expect.poll(() => [10004, 10005].map(desk.balanceOf)).toEqual([2007, 1997]);
});

test('the console has the oldest first, and the command keeps its order', async () => {
  const desk = await openDesk();
  const ids = Array.from({ length: 55 }, (_, at) => desk.withdrawal(10004, 100 + at, ago(100 - at)));
  const screen = openConsole(desk, narrow);
  await screen.sees(/▸.* 100\.00.*\n.* 101\.00/);
  screen.type('l');
  await screen.sees(/▸.* 150\.00/);
  expect((await desk.run('orders list --kind down --json')).json[0].id).toBe(ids.at(-1));
});

test('order history keeps its time at 80 columns', async () => {
  const screen = openConsole(await openDesk(), { ...narrow, route: 'UpDownScore/1' });
  screen.type('/', keys.right, keys.enter);
  await screen.sees(/提交时间.*\n.*2,000\.00.*\d\d:\d\d:\d\d/);
});

test('an edited rebate comes first in the confirmation, and one far off must be typed', async () => {
  const desk = await openDesk();
  for (let at = 0; at < 30; at++) desk.rebate(10001 + at, 25.92);
  const screen = openConsole(desk, { ...narrow, route: 'BackWater' });
  screen.type('Ge', keys.ctrl('u'), '50', keys.enter, keys.ctrl('a'), 'a');
  await screen.sees(/确认回红.*\n.*玩家 10030 +50\.00/);
  await screen.sees('改过 1 项 +24.08');
  screen.type('n', 'e', keys.ctrl('u'), '2592', keys.enter, 'a');
  await screen.sees(/确认回红.*\n.*不发送.*玩家 10030 +2,592\.00[\s\S]*共 29 项.*另有 1 项不发送/);
  await screen.confirm();
  await screen.sees('搁置 1');
  await screen.escape();
  await screen.sees('共 1 条');
  screen.type('a');
  await screen.sees('确实如此，请输入 2592');
});
