import { expect, test, vi } from 'vitest';
import { openChat } from '../support/chat.js';
import { keys, openScreen } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

function quitsOf({ terminal }) {
  const quits = vi.fn();
  terminal.on('quit', quits);
  return quits;
}

test('with nothing typed, Ctrl-C quits at once', async () => {
  const { screen } = await openScreen('Home', '加拿大');
  const quits = quitsOf(screen);
  screen.type(keys.ctrl('c'));
  await expect.poll(() => quits).toHaveBeenCalled();
});

test.each([
  ['an editor screen', 'GeneralSetting', '最低投注', ['/', '最低投注', keys.enter, '25'], '1 项未保存'],
  ['a form', 'Announcement', '发布时间', ['n', '停机'], '1 项未保存'],
  ['rich text', 'Announcement', '发布时间', ['n', keys.tab, '停机'], /内容 \*1 项未保存/],
])('Ctrl-C asks about an edit in %s, and a second one quits', async (_where, route, ready, typed, mark) => {
  const { screen } = await openScreen(route, ready);
  const quits = quitsOf(screen);
  screen.type(...typed);
  await screen.sees(mark);
  screen.type(keys.ctrl('c'));
  await screen.sees('1 项修改未保存');
  screen.type('n');
  await screen.seesNo('并退出');
  await screen.sees(mark);
  expect(quits).not.toHaveBeenCalled();
  screen.type(keys.ctrl('c'), keys.ctrl('c'));
  await expect.poll(() => quits).toHaveBeenCalled();
});

test('q and signing out ask about a chat draft', async () => {
  const screen = await openChat(await openDesk(), 10001);
  const quits = quitsOf(screen);
  screen.type('写到一半', keys.tab, 'q');
  await screen.sees('1 条聊天草稿未发送');
  screen.type('n', ':退出登录', keys.enter);
  await screen.sees('并退出登录？');
  await screen.confirm();
  await screen.sees('用户名');
  expect(quits).not.toHaveBeenCalled();
});
