import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';
import { attempt, listed, saying, sent, writes } from '../support/edits.js';

test('each of the six searches finds its players', async () => {
  const desk = await openDesk();
  const searches = { id: '１０００２', name: '好运来', phone: '10000001001', qq: '900101' };
  for (const [by, text] of Object.entries({ ...searches, 'register-ip': '192.0.2.11', 'last-ip': '198.51.100.11' })) {
    const found = await listed(desk, `users list --by ${by} --search ${text}`, 'id');
    expect([by, found[0], found.length <= 2]).toEqual([by, '10002', true]);
  }
  expect((await desk.run('users list --by id --search abc')).code).toBe(2);
  expect((await desk.run('users show 10001 --json')).json).not.toHaveProperty('wire');
});

test('an edit keeps the other fields and every digit of the id', async () => {
  const desk = await openDesk();
  const id = 9007199254740993n;
  desk.db.update('players', id, { qqNo: null });
  expect(await attempt(desk, `users set ${id} --name 新名`)).toEqual([0, saying('修改成功')]);
  expect(writes(desk)[0].text).toBe(`{"id":${id},"name":"新名","phoneNo":"10000001047","qqNo":null}`);
});

test('a player is muted, banned and restored, and asking twice sends once', async () => {
  const desk = await openDesk();
  const states = [];
  for (const verb of ['mute', 'mute', 'ban', 'restore']) {
    expect((await attempt(desk, `users ${verb} 10001`))[0]).toBe(0);
    states.push(desk.stateOf('players', 10001));
  }
  expect([states, writes(desk).length]).toEqual([[2, 2, 3, 1], 3]);
  expect(await attempt(desk, 'users ban 5')).toEqual([1, saying('找不到')]);
});

test('a payout account is changed only when it is clear which one is meant', async () => {
  const desk = await openDesk();
  desk.db.insert('player_accounts', { userId: 10001, payType: 4, payName: '赵甲', payNo: '0001' });
  expect(await attempt(desk, 'user-accounts set 10001 --pay-no 0002')).toEqual([2, saying('--type')]);
  expect(await attempt(desk, 'user-accounts set 10001 --type bank --pay-no 0002')).toEqual([0, saying('0001 → 0002')]);
  expect(sent(desk)).toEqual([['user-update-pay-info', { userId: 10001, payType: 4, payName: '赵甲', payNo: '0002' }]]);
  expect(await listed(desk, 'user-accounts list --user 10001', 'payNo')).toEqual(['demo0@example.com', '0002']);
  expect(await listed(desk, 'user-accounts list --type bank --pay-name 赵甲 --pay-no 0002', 'userId')).toEqual([
    '10001',
  ]);
});
