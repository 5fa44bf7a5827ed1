import { join } from 'node:path';
import { expect, test } from 'vitest';
import { movePoints } from '../../src/sandbox/world/orders.ts';
import { openChat, playerSays, staffSaid } from '../support/chat.js';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

async function cancelled(key) {
  const desk = await openDesk();
  const id = desk.topUp(10001, 1300);
  playerSays(desk, 10001, '怎么还没到', { type: 2 });
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 80, rows: 24 });
  await screen.sees(/客服 1[\s\S]*共 1 条/);
  screen.type(key, '未收到款', keys.enter);
  await screen.confirm();
  await screen.sees('Ctrl-P');
  return { desk, id, screen };
}

test('a cancel offers a draft, which goes only once it has been seen', async () => {
  const { desk, id, screen } = await cancelled('c');
  screen.type(keys.ctrl('p'), keys.enter);
  await screen.sees(/告知玩家 · 10001 清风.*\n.*怎么还没到.*\n.*已取消/);
  screen.type('请重试');
  await screen.sees('请重试');
  expect(staffSaid(desk)).toEqual([]);
  screen.type(keys.enter);
  await screen.seesNo('请重试');
  expect(staffSaid(desk)).toMatchObject([
    { userId: 10001, type: 2, content: `您的上分订单 ${id}（1,300.00）已取消，原因：未收到款。请重试` },
  ]);
});

test("a risk cancel's draft keeps the reason back, and can be discarded", async () => {
  const { desk, screen } = await cancelled('x');
  screen.type(keys.ctrl('p'));
  await screen.sees('（1,300.00）已取消。');
  screen.type(keys.ctrl('x'));
  await screen.seesNo('您的上分');
  expect(staffSaid(desk)).toEqual([]);
});

test('a failed transfer offers a draft, and is among the saved replies afterwards', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10003, 300);
  await desk.run(`transfers create a ${id} --output ${join(desk.folder, 'a.csv')} --yes`);
  const screen = openConsole(desk, { route: 'Transfers' });
  await screen.sees('转账中');
  screen.type('f', '卡号有误', keys.enter);
  await screen.confirm();
  await screen.sees('Ctrl-P');
  screen.type(keys.ctrl('p'));
  const news = `您的下分订单 ${id}（300.00）转账未成功，原因：卡号有误。`;
  await screen.sees(news);
  const chat = await openChat(desk, 10003);
  chat.type(keys.ctrl('r'));
  await chat.sees(news);
});

test('a saved reply is filled in for each order that fits it', async () => {
  const desk = await openDesk();
  const [gone, pending] = [desk.topUp(10001, 100), desk.topUp(10001, 200)];
  await desk.run(`orders cancel ${gone} --kind up --reason $&不符 --yes`);
  movePoints(desk.world, { userId: 10001, topUp: false, cents: 88_00 }, 'admin');
  desk.db.insert('questions', { state: 0, question: '解释', reply: '{订单}的 {amount} 元：{原因}' });
  const screen = await openChat(desk, 10001);
  screen.type(keys.ctrl('r'));
  await screen.sees(`您的上分订单 ${pending}（200.00）已收到`);
  expect(screen.text().match(/解释/g)).toHaveLength(1);
  expect(screen.text()).not.toContain('您的下分');
  screen.type('解释', keys.enter);
  await screen.sees(`┃ 上分订单 ${gone}的 100.00 元：$&不符`);
  expect(staffSaid(desk)).toEqual([]);
});
