import { expect, test } from 'vitest';
import { recordOf } from '../../src/engine/record/entries.ts';
import { runWrite } from '../../src/engine/write/run.ts';
import { markChatDone } from '../../src/operations/chat/done.ts';
import { waitingChats } from '../../src/operations/chat/unanswered.ts';
import { mergeRecord } from '../../src/operations/team/record/merge.ts';
import { withDatabase } from '../../src/state/record/database.ts';
import { openChat, playerSays, staffSaid } from '../support/chat.js';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

const minute = 60_000;
const day = 24 * 60 * minute;
const waiting = (desk) => waitingChats(desk.session());
const texts = async (desk) => (await waiting(desk)).map(({ text }) => text);
const ago = (desk, milliseconds) => ({ time: desk.world.now() - milliseconds });

test('a chat waits from the first unanswered message, read or not, and asking marks nothing read', async () => {
  const desk = await openDesk();
  playerSays(desk, 10001, '早先', ago(desk, 60 * minute));
  playerSays(desk, 10001, '答了', { ...ago(desk, 50 * minute), byStaff: true });
  playerSays(desk, 10002, '看过', ago(desk, 10 * minute));
  desk.db.execute('UPDATE private_messages SET isRead = 1');
  for (let n = 30; n > 0; n--) playerSays(desk, 10001, `还剩${n}`, ago(desk, n * minute));
  const rows = await waiting(desk);
  expect(rows).toMatchObject([{ userId: '10001', account: 1, text: '还剩1' }, { userId: '10002' }]);
  expect(Math.round((desk.world.now() - rows[0].since) / minute)).toBe(30);
  expect(desk.db.number('SELECT count(*) FROM private_messages WHERE isRead = 0')).toBe(30);
  await desk.run('chat send --user 10001 好的 --yes');
  expect(await texts(desk)).toEqual(['看过']);
});

test.each(['done', 'snooze --until 2h'])('chat %s ends the wait until the player writes again', async (verb) => {
  const desk = await openDesk();
  playerSays(desk, 10001, '在吗');
  expect((await desk.run(`chat ${verb} --user 10001`)).code).toBe(0);
  expect(await texts(desk)).toEqual([]);
  playerSays(desk, 10001, '在吗');
  expect(await texts(desk)).toEqual(['在吗']);
});

test('done does not reach a message that came after the row was shown', async () => {
  const desk = await openDesk();
  playerSays(desk, 10001, '谢谢');
  const session = desk.session();
  const rows = await waitingChats(session);
  playerSays(desk, 10001, '还有一事');
  await runWrite(session, await markChatDone.plan(session, rows), { name: 'console', confirm: async () => true });
  expect(await texts(desk)).toEqual(['还有一事']);
});

test.each([
  ['30m', 30],
  ['09:00', 21 * 60],
])('a snooze until %s ends by itself, and the handover has the chat meanwhile', async (until, minutes) => {
  const desk = await openDesk();
  playerSays(desk, 10001, '在吗');
  await desk.run(`chat snooze --user 10001 --until ${until}`);
  expect((await desk.run('report shift --json')).json.unanswered).toHaveLength(1);
  desk.passTime((minutes - 15) * minute);
  expect(await texts(desk)).toEqual([]);
  desk.passTime(16 * minute);
  expect(await texts(desk)).toEqual(['在吗']);
});

test.each(['0m', 'yesterday', '31d', '一会', '5x'])('a snooze until %s is refused', async (until) => {
  const desk = await openDesk();
  playerSays(desk, 10001, '在吗');
  const { code, stderr } = await desk.run(`chat snooze --user 10001 --until ${until}`);
  expect([code, stderr]).toEqual([2, expect.stringContaining(until)]);
});

test('whoever opens a chat handles it for a while, and it waits on however old it gets', async () => {
  const desk = await openDesk();
  playerSays(desk, 10002, '别处看过', ago(desk, 8 * day));
  desk.db.execute('UPDATE private_messages SET isRead = 1');
  playerSays(desk, 10001, '很久了', ago(desk, 8 * day));
  await openChat(desk, 10001);
  await expect.poll(() => waiting(desk)).toMatchObject([{ text: '很久了', unread: 0, handledBy: 'admin' }]);

  const colleague = desk.session();
  colleague.profile = { ...colleague.profile, username: 'night' };
  const screen = openConsole(desk, { route: 'Chat', session: colleague });
  await screen.sees(/10001 .*@admin 8天/);
  screen.type('n');
  await screen.sees(/Enter 发送.*@admin 8天/);
  screen.type('我来', keys.enter);
  await screen.seesNo('8天');
});

test('D and Z end the wait in the console', async () => {
  const desk = await openDesk();
  for (const userId of [10001, 10002]) playerSays(desk, userId, '在吗', ago(desk, 5 * minute));
  const screen = openConsole(desk, { route: 'Chat', columns: 80, rows: 24 });
  await screen.sees('2人在等');
  screen.type('n', keys.tab, 'D');
  await screen.sees('1人在等');
  screen.type('n', keys.tab, 'Z', keys.enter);
  await screen.sees(/10002 .*→13:/);
  expect(screen.text()).not.toContain('人在等');
  expect(await texts(desk)).toEqual([]);
});

test('a merge keeps the later word on each chat', async () => {
  const [ours, theirs] = [await openDesk(), await openDesk()];
  for (const desk of [ours, theirs]) for (const userId of [10001, 10002]) playerSays(desk, userId, String(userId));
  await ours.run('chat snooze --user 10001 --until 1m');
  await theirs.run('chat done --user 10002');
  ours.passTime(2 * minute);
  await theirs.run('chat done --user 10001');
  await ours.run('chat snooze --user 10002 --until 1m');
  ours.passTime(2 * minute);
  const record = recordOf(ours.session());
  await withDatabase(recordOf(theirs.session()).path, (from) =>
    record.transact(() => mergeRecord(from, record, new Date())),
  );
  expect(await texts(ours)).toEqual(['10002']);
});

test.each(['10002', '好运来'])('a search for %s opens the account that the player wrote to', async (typed) => {
  const desk = await openDesk();
  desk.db.execute("UPDATE players SET name = '别人' WHERE name LIKE '%好运来%' AND id != 10002");
  playerSays(desk, 10002, '找财务', { type: 2 });
  const screen = openConsole(desk, { route: 'Chat' });
  screen.type('/', typed, keys.enter);
  await screen.sees('│   找财务');
});

test('of two chats that wait, a search opens the one on the account in sight', async () => {
  const desk = await openDesk();
  for (const type of [1, 2]) playerSays(desk, 10002, `找${type}`, { type });
  const screen = openConsole(desk, { route: 'Chat' });
  await screen.sees(/1人在等.*1人在等/);
  screen.type(keys.right, '/10002', keys.enter);
  await screen.sees('│   找2');
});

test('a search offers all who share a nickname, and says when nobody has it', async () => {
  const desk = await openDesk();
  desk.db.execute("UPDATE players SET name = '同名' WHERE id IN (10003, 10004)");
  const screen = openConsole(desk, { route: 'Chat' });
  screen.type('/无此人', keys.enter);
  await screen.sees('没有昵称含');
  screen.type(keys.ctrl('u'), '同名', keys.enter);
  await screen.sees(/同名 +10003[\s\S]*同名 +10004/);
  screen.type(keys.down, keys.enter);
  await screen.sees('│ 10004 同名');
  screen.type('你好', keys.enter);
  await expect.poll(() => staffSaid(desk)).toMatchObject([{ userId: 10004 }]);
});

test("the sandbox's players wait, some with a screenshot", async () => {
  const desk = await openDesk({ days: 1, pending: true });
  expect(await texts(desk)).toEqual(
    expect.arrayContaining([expect.stringContaining('下分怎么还没到'), expect.stringMatching(/\.png$/)]),
  );
});
