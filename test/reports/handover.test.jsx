import { expect, test } from 'vitest';
import { playerSays } from '../support/chat.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';

async function afterAShift() {
  const desk = await openDesk();
  desk.db.execute('DELETE FROM private_messages');
  playerSays(desk, 10001, '没人看');
  playerSays(desk, 10002, '看了没回');
  playerSays(desk, 10003, '已经回了');
  desk.db.execute('UPDATE private_messages SET isRead = 1 WHERE userId = 10002');
  await desk.run('chat send --user 10003 好的 --yes');
  await desk.run('users mute 10004 --yes');
  await desk.run('points send --user 10005 --amount 5 --yes');
  await desk.run('report shift-note 等玩家 回电 --yes');
  return desk;
}

test('the handover has changes, unanswered chats and notes, and marks nothing read', async () => {
  const desk = await afterAShift();
  await desk.run('report shift');
  const { json } = await desk.run('report shift --json');
  expect(json.unanswered.toSorted((a, b) => a.userId - b.userId)).toMatchObject([
    { userId: '10001', unread: 1, content: '没人看' },
    { userId: '10002', unread: 0, content: '看了没回' },
  ]);
  expect(json.changes).toMatchObject([{ action: 'users.state', userId: '10004', operator: 'admin', outcome: 'done' }]);
  expect(json.notes).toMatchObject([{ text: '等玩家 回电', operator: 'admin' }]);

  desk.passTime(2 * 3_600_000);
  const next = (await desk.run('report shift --since 1h --json')).json;
  expect(next).toMatchObject({ changes: [], notes: [{ text: '等玩家 回电' }], unanswered: json.unanswered });
});

test('with the chat down, its part is unknown and the rest is handed over', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 100);
  desk.sandbox.faults.add(/chat/i, faults.replyWith(404), Number.POSITIVE_INFINITY);
  const { json, stderr } = await desk.run('report shift --json');
  expect(json).toMatchObject({ unanswered: null, pending: [{ count: 1 }, {}, {}] });
  expect(stderr).toContain('未能读取客服会话');
});

test('the screen shows the same, and takes a note', async () => {
  const screen = openConsole(await afterAShift(), { route: 'Shift', columns: 80, rows: 40 });
  await screen.sees(/等玩家 回电[\s\S]*看了没回[\s\S]*10004[\s\S]*禁言[\s\S]*送分 +1 +5\.00/);
  screen.type('N', '银行维护到两点', keys.enter);
  await screen.sees(/admin +银行维护到两点\s[\s\S]*等玩家 回电/);
});

test('a draw leads to its bets', async () => {
  const desk = await openDesk({ days: 1 });
  const { qiShu, count } = desk.db.get(
    'SELECT qiShu, count(*) AS count FROM bets WHERE lotteryId = 2 GROUP BY qiShu ORDER BY qiShu LIMIT 1',
  );
  const screen = openConsole(desk, { route: 'Lottery' });
  screen.type('/', keys.tab, String(qiShu), keys.enter);
  await screen.sees('共 1 条');
  screen.type('b');
  await screen.sees(new RegExp(`投注查询.*共 ${count} 条`));
});
