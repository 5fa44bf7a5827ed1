import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveAppInfo } from '../../src/api/team/admins.ts';
import { twoFactorSetup } from '../../src/operations/team/admins.ts';
import { faults, openDesk } from '../support/desk.js';
import { attempt, rowOf, saying, sent } from '../support/edits.js';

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
