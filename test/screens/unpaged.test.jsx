import { expect, test } from 'vitest';
import { playerSays } from '../support/chat.js';
import { openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';
import { spoilHubList, spoilList } from '../support/spoil.js';

test.each([
  ['PlaySetting', /play-name-list/, { value: 'x' }, '赔率'],
  ['Odds', /Odds\/List/, { oLotteryId: 'x' }, '单注最低'],
  ['AccountNumber', /pay\/pay-type/, { id: 'x' }, '支付账号'],
  ['DataReport', /pay-report/, { balance: null }, '总盈亏'],
])('%s names an unreadable row, and shows the rest', async (route, call, cells, rest) => {
  const desk = await openDesk({ days: 1 });
  spoilList(desk, call, cells, -1);
  const screen = openConsole(desk, { route, columns: 80, rows: 24 });
  await screen.sees(rest);
  await screen.sees('条无法读取');
});

test('the chat shows an unreadable message in its place, and counts the chats that it cannot list', async () => {
  const desk = await openDesk();
  for (const content of ['第一句', '第二句', '第三句']) playerSays(desk, 10030, content);
  spoilHubList(desk, 'getprivatelist', { speakId: null }, 1);
  spoilHubList(desk, 'getgroup', { playId: 'x' });
  const screen = openConsole(desk, { route: 'Chat', uid: '10030', columns: 80, rows: 24 });
  await screen.sees(/第一句.*无法读取.*\d+ \(speakId\).*第三句/s);
  await expect.poll(() => screen.line('群聊')).toContain('1 条无法读取');
});

test('a list of names with no readable row is not called empty', async () => {
  const desk = await openDesk();
  desk.db.exec('DELETE FROM plays WHERE id > 1');
  spoilList(desk, /play-name-list/, { value: 'x' });
  await openConsole(desk, { route: 'PlaySetting' }).sees('1 条无法读取');
});
