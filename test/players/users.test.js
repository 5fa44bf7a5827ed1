import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveAppInfo } from '../../src/api/team/admins.ts';
import { twoFactorSetup } from '../../src/operations/team/two-factor.ts';
import { faults, openDesk } from '../support/desk.js';
import { attempt, listed, rowOf, saying, sent, writes } from '../support/edits.js';

test('each of the six searches finds its players', async () => {
  const desk = await openDesk();
  const searches = { id: '１０００２', name: '好运来', phone: '10000001001', qq: '900101' };
  for (const [by, text] of Object.entries({ ...searches, 'register-ip': '192.0.2.11', 'last-ip': '198.51.100.11' })) {
    const found = await listed(desk, `users list --by ${by} --search ${text}`, 'id');
    expect([by, found[0], found.length <= 2]).toEqual([by, '10002', true]);
  }
  expect((await desk.run('users list --search abc')).code).toBe(2);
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

test('an untouched password is left out of a save', async () => {
  const desk = await openDesk();
  expect(await attempt(desk, 'admins set 2 --name 晚班')).toEqual([0, saying('操作成功')]);
  expect(sent(desk)).toEqual([['updateing', { id: 2, name: '晚班', loginName: 'night' }]]);
  expect((await desk.run('admins list --json')).json).toEqual([
    { superAdmin: true, id: '1', name: '超级管理员', loginName: 'admin' },
    { superAdmin: false, id: '2', name: '晚班', loginName: 'night' },
  ]);
});

test('a password reaches the server, and no output, log or file', async () => {
  const desk = await openDesk();
  const add = 'admins add --name 白班 --login-name day --password-stdin --debug';
  const results = [
    await attempt(desk, add, { stdin: 'hush-one\n' }),
    await attempt(desk, 'admins set 2 --password-stdin --debug --json', { stdin: 'hush-two\n' }),
  ];
  expect(results.map(([code]) => code)).toEqual([0, 0]);
  expect([3, 2].map((id) => rowOf(desk, 'admins', id).loginPwd)).toEqual(['hush-one', 'hush-two']);
  const files = readdirSync(desk.folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8')).join();
  expect(stored).toContain('admins.add');
  expect(stored + results).not.toContain('hush');

  expect(await attempt(desk, add, { stdin: 'hush-one\n' })).toEqual([1, saying('登录账号已存在')]);
  expect(await attempt(desk, add, { stdin: '12345\n' })).toEqual([2, saying('密码长度必须大于6位')]);
  expect(await attempt(desk, add, { stdin: '******\n' })).toEqual([2, saying('星号')]);
});

test('a password change whose reply is lost is in doubt, since it cannot be read back', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/account\/updateing/, faults.dropReply());
  expect((await attempt(desk, 'admins set 2 --password-stdin', { stdin: 'hush-two\n' }))[0]).toBe(6);
});

test('the two-factor code is drawn from the key, and is not written to a pipe', async () => {
  const desk = await openDesk();
  const { renderUnicodeCompact } = await import('uqr');
  const { key, rows } = await twoFactorSetup(desk.session());
  expect(rows.join('\n')).toBe(renderUnicodeCompact(`otpauth://totp/lotdesk:admin?secret=${key}`, { border: 2 }));
  expect(await desk.run('admins two-factor')).toMatchObject({ code: 3, stdout: '' });
});

test('app info passes through unchanged', async () => {
  const desk = await openDesk();
  expect(await saveAppInfo(desk.session().api, 2, { any: 1 })).toBe(true);
  expect(desk.world.recall('appInfo2')).toBe('{"any":1}');
});
