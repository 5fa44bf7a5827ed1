import { expect, test } from 'vitest';
import { sessionAt } from '../../src/operations/team/sign-in.ts';
import { revokeAllTokens } from '../../src/sandbox/server/tokens.ts';
import { routes } from '../../src/screens/routes.ts';
import { en } from '../../src/text/phrase.ts';
import { widthOf } from '../../src/text/width.ts';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

test('the palette takes a route name or either label, and Esc goes back', async () => {
  const screen = openConsole(await openDesk());
  screen.type(':BackWater', keys.enter);
  await screen.sees('预计回红');
  screen.type(':withdrawals', keys.enter);
  await screen.sees(/▌下分订单/);
  await screen.escape();
  await screen.sees('预计回红');
  screen.type('q');
  await screen.sees('加拿大');
  const quit = new Promise((resolve) => screen.terminal.once('quit', resolve));
  screen.type('q');
  await quit;
});

test('the menu opens a screen, and collapses', async () => {
  const screen = openConsole(await openDesk(), { route: 'UpDownScore/1' });
  screen.type(keys.tab, 'j', keys.enter);
  await screen.sees(/▌下分订单/);
  screen.type('M');
  await screen.seesNo('首页');
});

test.each(['Home', 'UpDownScore/1'])('no key of %s takes the place of the menu key', async (route) => {
  const screen = openConsole(await openDesk(), { route });
  await screen.sees('投注查询');
  screen.type('M');
  await screen.seesNo('投注查询');
});

test('when the sign-in lapses the console asks again, and comes back with the typed text', async () => {
  const desk = await openDesk();
  const screen = openConsole(desk);
  await screen.sees('加拿大');
  screen.type('s', '10001', keys.tab, '88', keys.tab, '补发');
  await screen.sees('补发');
  revokeAllTokens(desk.world);
  desk.topUp(10002, 1);
  await screen.sees('登录已失效');
  screen.type('12345', keys.enter);
  await screen.sees('密码长度必须大于6位');
  screen.type('6', keys.enter);
  await screen.sees('账号或密码错误');
  screen.type(keys.ctrl('u'), 'sandbox123', keys.enter);
  await screen.sees('补发');
  screen.type(keys.enter);
  await screen.confirm();
  await screen.sees('操作成功');
  expect(desk.balanceOf(10001)).toBe(2088);
  expect(screen.bytes()).not.toContain('sandbox123');
});

test('signing out clears the tokens', async () => {
  const desk = await openDesk();
  const screen = openConsole(desk);
  screen.type(':OutLogin', keys.enter);
  await screen.sees('欢迎使用');
  expect(desk.options.profiles.find('default').tokens).toBeUndefined();
});

test('the first run offers to connect', async () => {
  const desk = await openDesk({ signedIn: false });
  const screen = openConsole(desk, { session: null });
  await screen.sees('试用沙盒');
  screen.type(keys.enter, desk.sandbox.url, keys.tab, 'admin', keys.tab, 'sandbox123', keys.enter);
  await screen.sees('default · admin');
});

test('the welcome stays whole when every field of its form has an error', async () => {
  const screen = openConsole(await openDesk({ signedIn: false }), { session: null, columns: 80, rows: 24 });
  await screen.sees('试用沙盒');
  screen.type(keys.enter, keys.enter);
  await screen.sees(/欢迎使用 lotdesk 后台\s+还没有配置服务器。\s[\s\S]*password不能为空[\s\S]*表单验证失败/);
});

test('it shows offline while the server is down, and reloads when it is back', async () => {
  const desk = await openDesk();
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees('已连接');
  await desk.sandbox.stop();
  await screen.sees('离线  上分 ?');
  desk.topUp(10001, 4321);
  await desk.sandbox.start();
  await screen.sees('已连接');
  await screen.sees('4,321.00');
});

test.each(routes.map((route) => [route.name, route]))('%s opens in English and fits 80×24', async (name, { title }) => {
  const desk = await openDesk({ days: 1, pending: true });
  const screen = openConsole(desk, { route: name, language: 'en', columns: 80, rows: 24 });
  await screen.sees('online');
  await screen.seesNo('Loading');
  const lines = screen.text().split('\n');
  expect(lines).toHaveLength(24);
  expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(80);
  expect(screen.text()).toContain(en(title).slice(0, 8));
  expect(screen.text()).not.toMatch(/failed|unreadable|undefined/);
});

test.each([
  ['sandbox', true],
  ['prod', false],
])('signed out of the profile %s, the sandbox account is named: %s', async (name, isNamed) => {
  const desk = await openDesk({ signedIn: false });
  const screen = openConsole(desk, { session: sessionAt(name, desk.sandbox.url, false, desk.options) });
  await screen.sees('欢迎使用');
  expect(screen.text().includes('admin / sandbox123')).toBe(isNamed);
});
