import { expect, test } from 'vitest';
import { routeNamed } from '../../src/screens/routes.ts';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { rowOf, writes } from '../support/edits.js';

async function open(route, ready, more) {
  const desk = await openDesk();
  const screen = openConsole(desk, { route, columns: 80, rows: 24, ...more });
  await screen.sees(ready);
  return { desk, screen };
}

const clear = keys.ctrl('u');

/** Each route of the web client, with something that its screen shows once it has loaded. */
const webRoutes = {
  'UpDownScore/1': /上分订单.*共 \d+ 条/,
  'UpDownScore/2': /下分订单.*共 \d+ 条/,
  Home: /加拿大[\s\S]*禁投/,
  Bet: /投注查询.*共 \d+ 条/,
  ChatRecord: /聊天记录.*共 \d+ 条/,
  AccountChang: /账变明细.*共 \d+ 条/,
  PlaySetting: '台湾28',
  AccountNumber: '支付宝一号',
  Announcement: '谨防假冒客服',
  DataReport: '上下分差',
  GeneralSetting: '最低投注',
  PromotionManagement: /推广管理.*共 \d+ 条/,
  RobotSetting: '在线',
  UserAccount: 'demo0@example.com',
  UserManage: '10000001000',
  User: '加拿大一群',
  Telegram: 'demo10001',
  Odds: /单注最低[\s\S]*1\.95/,
  Report: /报表.*共 \d+ 条/,
  Lottery: /开奖历史.*共 \d+ 条/,
  BalanceReport: /报表.*共 \d+ 条/,
  Robot: '平台机器人',
  BackWater: /回红管理.*共 \d+ 条/,
  SystemSetting: '密钥',
  ActivitySetting: '每日回红',
  AdminerManage: '超级管理员',
  CustomerServiceManage: /客服.*共 \d+ 条/,
};

test('all 27 routes open from the palette', async () => {
  const { screen } = await open('Audit', /共 0 条/, { columns: 120, rows: 40 });
  expect(Object.keys(webRoutes)).toHaveLength(27);
  for (const [name, mark] of Object.entries(webRoutes)) {
    screen.type(':', name, keys.enter);
    await screen.sees(new RegExp(`▌ *${routeNamed(name).title.zh}`));
    await screen.sees(mark);
  }
}, 90_000);

test('a payout account is confirmed with old and new, and a failed save keeps the text', async () => {
  const { desk, screen } = await open('UserAccount', 'demo0@example.com');
  desk.sandbox.faults.add(/update-pay-info/, faults.refuse('不行'));
  screen.type('e', keys.tab, clear, 'new@example.com', keys.enter);
  await screen.sees(/玩家 10001[\s\S]*demo0@example.com → new@example.com/);
  await screen.confirm();
  await screen.sees(/\*new@example.com[\s\S]*不行/);
  screen.type(keys.enter);
  await screen.confirm();
  await screen.sees(/10001 .*new@example.com/);
});

test('a user opens by uid, expands to bet info and is muted', async () => {
  const { desk, screen } = await open('UserManage', '共 1 条', { uid: '10002' });
  screen.type(keys.enter);
  await screen.sees('投注信息');
  screen.type('q', 't', keys.right, keys.enter);
  await screen.sees('正常 → 禁言');
  await screen.confirm();
  await screen.sees('修改成功');
  expect(desk.stateOf('players', 10002)).toBe(2);
});

test('a balance that moves while the question is open is not overwritten', async () => {
  const { desk, screen } = await open('Telegram', 'demo10001');
  screen.type('b', keys.up, keys.up, keys.down, keys.enter);
  await screen.sees(/100\.00[\s\S]*2,000\.00 → 2,100\.00/);
  desk.db.update('players', 10001, { balance: 1950_00 });
  await screen.confirm();
  await screen.sees('变为 1,950.00');
  expect(writes(desk)).toEqual([]);
});

test('fetching members needs a group, and starts from the filtered one', async () => {
  const { screen } = await open('Telegram', '共 14 条');
  screen.type('f', keys.enter);
  await screen.sees('未选择群');
  await screen.escape();
  screen.type('/', keys.right, keys.enter);
  await screen.sees('共 10 条');
  screen.type('f', keys.enter);
  await screen.confirm();
  await screen.sees('共 12 条');
});

test('an open group says why it cannot be opened or rebound', async () => {
  const { screen } = await open('User', '加拿大一群');
  screen.type('o');
  await screen.sees('当前群已开盘');
  screen.type('b');
  await screen.sees('开盘中不能换绑游戏');
});

test('a group is not opened if its game changes while the question is open', async () => {
  const { desk, screen } = await open('User', '台湾体验群');
  screen.type('j', 'o');
  await screen.sees('不能再换绑游戏');
  desk.db.update('app_groups', -1001002, { telGpLotteryid: 3 });
  await screen.confirm();
  await screen.sees('刚被他人修改');
  expect(rowOf(desk, 'app_groups', -1001002).telGpStatus).toBe(0);
});

test('the automatic message shows its split while it is typed', async () => {
  const { screen } = await open('User', '台湾体验群');
  screen.type('j', 'm', '甲||乙|| ||丙');
  await screen.sees(/将分 3 条发送[\s\S]*1\. 甲[\s\S]*2\. 乙[\s\S]*3\. 丙/);
});

test("an activity's content is asked for only while it jumps", async () => {
  const { screen } = await open('ActivitySetting', '每日回红');
  screen.type('n');
  await screen.sees('活动图片');
  expect(screen.text()).not.toContain('跳转内容');
  screen.type('周末', keys.tab, keys.tab, keys.tab, ' ', keys.enter);
  await screen.sees(/跳转内容[\s\S]*内容不能为空/);
});

test('the super admin is first, and the setup code fits a small terminal whole', async () => {
  const { screen } = await open('AdminerManage', /超级管理员.*admin[\s\S]*管理员账号1.*night/);
  expect(screen.text()).not.toContain('SANDBOX');
  screen.type('T');
  await screen.sees('SANDBOXSANDBOX23');
  expect(screen.text().match(/^┃ [█▀▄ ]{33}/gm)).toHaveLength(17);
});
