import { expect, test } from 'vitest';
import { outcomes } from '../money/support.js';
import { openChat, playerSays } from '../support/chat.js';
import { openDesk } from '../support/desk.js';

const unread = ({ db }, userId = 10001) =>
  db.number('SELECT count(*) FROM private_messages WHERE userId = ? AND isRead = 0', userId);

async function withTwoUnread() {
  const desk = await openDesk();
  for (const content of ['在吗', '还没到账']) playerSays(desk, 10001, content);
  return desk;
}

function changeHistory({ sandbox }, change) {
  const method = sandbox.hubs.methods.get('chat getprivatelist');
  sandbox.hubs.methods.set('chat getprivatelist', { ...method, ...change(method) });
}

test.each([
  'chat history --user 10001',
  'chat history --user 10001 --read-only',
  'chat history --user 10001 --all',
  'chat players',
  'report shift',
])('%s leaves the chat unread', async (line) => {
  const desk = await withTwoUnread();
  expect(await desk.run(`${line} --json`)).toMatchObject({ code: 0, stdout: expect.stringContaining('还没到账') });
  expect(unread(desk)).toBe(2);
});

test('a server whose message ids have 32 bits is read in the same way', async () => {
  const desk = await withTwoUnread();
  changeHistory(desk, ({ parameters }) => ({ parameters: { ...parameters, minId: 'int' } }));
  expect((await desk.run('chat history --user 10001 --json')).json).toHaveLength(2);
  expect(unread(desk)).toBe(2);
});

test.each([
  [true, 2],
  [false, 0],
])('a console with read-only %s leaves %i unread in the chat that it opens', async (readOnly, left) => {
  const desk = await withTwoUnread();
  await desk.run(`profile set read-only ${readOnly}`);
  const screen = await openChat(desk, 10001);
  await screen.sees('在吗');
  expect(unread(desk)).toBe(left);
});

test("chat done marks one player's chats read, without asking, and is journalled", async () => {
  const desk = await withTwoUnread();
  playerSays(desk, 10001, '另一个客服', { type: 2 });
  playerSays(desk, 10002, '别人');
  expect(outcomes(await desk.run('chat done --user 10001 --account 2 --json'))).toEqual(['done']);
  expect(unread(desk)).toBe(2);
  playerSays(desk, 10001, '再问一次', { type: 2 });
  const done = await desk.run('chat done --user 10001 --json');
  expect([done.code, outcomes(done), unread(desk), unread(desk, 10002)]).toEqual([0, ['done', 'done'], 0, 1]);
  expect(outcomes(await desk.run('chat done --user 10001 --json'))).toEqual(['skipped']);
  expect((await desk.run('audit list --json')).json.map(({ action }) => action)).toEqual(Array(3).fill('chat.done'));
});

test('chat done changes nothing in a dry run, in read-only mode, or without a player', async () => {
  const desk = await withTwoUnread();
  const codes = [];
  for (const flags of ['--user 10001 --dry-run', '--user 10001 --read-only', '--user 99999', '--json'])
    codes.push((await desk.run(`chat done ${flags}`)).code);
  expect([codes, unread(desk)]).toEqual([[0, 3, 1, 2], 2]);
});
