import { expect, test } from 'vitest';
import { keys, openScreen } from '../support/console.jsx';
import { faults } from '../support/desk.js';

const clear = keys.ctrl('u');

test('a payout account is confirmed with old and new, and a failed save keeps the text', async () => {
  const { desk, screen } = await openScreen('UserAccount', 'demo0@example.com');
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
  const { desk, screen } = await openScreen('UserManage', '共 1 条', { uid: '10002' });
  screen.type(keys.enter);
  await screen.sees('投注信息');
  screen.type('q', 't', keys.right, keys.enter);
  await screen.sees('正常 → 禁言');
  await screen.confirm();
  await screen.sees('修改成功');
  expect(desk.stateOf('players', 10002)).toBe(2);
});
