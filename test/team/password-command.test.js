import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { envelope } from '../../src/sandbox/server/router.ts';
import { revokeAllTokens } from '../../src/sandbox/server/tokens.ts';
import { faults, openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';

/** A profile with a password-command, whose sign-in has lapsed. */
async function lapsed(password = 'sandbox123') {
  const desk = await openDesk();
  const file = join(desk.folder, 'password');
  const setPassword = (text) => writeFileSync(file, text);
  setPassword(password);
  await desk.run(['profile', 'set', 'password-command', `cat '${file}'`]);
  revokeAllTokens(desk.world);
  desk.requests.length = 0;
  return { ...desk, setPassword, tries: () => desk.posts(/login/).length };
}

const stopped = { code: 4, stderr: expect.stringMatching(/password-command.*不再自动登录[\s\S]*lotdesk login/) };

test('after logout every command exits 4 until login, which uses the command', async () => {
  const desk = await lapsed();
  const running = desk.session();
  expect((await desk.run('logout')).code).toBe(0);
  for (const line of ['whoami', 'home', 'watch --once', 'chat tail', 'points send --user 10001 --amount 5 --yes'])
    expect((await desk.run(line)).code, line).toBe(4);
  await expect(running.checkSignIn()).rejects.toThrow('signed out');
  expect(desk.tries()).toBe(0);

  expect((await desk.run('login')).code).toBe(0);
  revokeAllTokens(desk.world);
  expect([(await desk.run('whoami')).code, desk.tries()]).toEqual([0, 2]);
});

test('a logout is not undone by a sign-in that was under way', async () => {
  const desk = await lapsed();
  desk.sandbox.faults.add(/login/, (run) => desk.run('logout').then(run));
  expect([(await desk.run('whoami')).code, (await desk.run('whoami')).code]).toEqual([4, 4]);
});

test('a wrong password is tried once, however many start together, until login', async () => {
  const desk = await lapsed('wrong-password');
  const results = await Promise.all([1, 2, 3, 4].map(() => runBuilt('whoami', { env: desk.env })));
  expect(results).toMatchObject(Array(4).fill(stopped));
  expect(results.map(({ stderr }) => stderr).join()).toContain('账号或密码错误');
  desk.setPassword('sandbox123');
  expect([await desk.run('home'), desk.tries()]).toMatchObject([stopped, 1]);

  expect((await desk.run('login')).code).toBe(0);
  revokeAllTokens(desk.world);
  expect((await desk.run('home')).code).toBe(0);
});

test("the command's password is not tried again after login was refused it", async () => {
  const desk = await lapsed('wrong-password');
  expect((await desk.run('login')).code).toBe(4);
  expect([await desk.run('home'), desk.tries()]).toMatchObject([stopped, 1]);
});

test("a mistyped login says nothing of the command's password", async () => {
  const desk = await lapsed();
  expect((await desk.run('login --password-stdin', { stdin: 'mistyped' })).code).toBe(4);
  expect((await desk.run('login --username nobody')).code).toBe(4);
  expect((await desk.run('home')).code).toBe(0);
});

test.each([
  ['a 401', faults.replyWith(401)],
  ['a 400', (_run, _request, world) => envelope(world, 400, '登录失败')],
  ["the framework's exception that names the password", faults.refuse('账号或密码错误')],
])('%s is a refusal too', async (_name, fault) => {
  const desk = await lapsed();
  desk.sandbox.faults.add(/login/, fault);
  await desk.run('home');
  expect([await desk.run('home'), desk.tries()]).toMatchObject([stopped, 1]);
});

test.each([
  ['a lost request', faults.dropRequest()],
  ['a 502', faults.replyWith(502)],
  ["a firewall's 403", faults.replyWith(403)],
  ['a crash', faults.refuse('Internal Server Error')],
])('%s is no wrong password', async (_name, fault) => {
  const desk = await lapsed();
  const mend = desk.sandbox.faults.add(/login/, fault, Number.POSITIVE_INFINITY);
  expect((await desk.run('whoami')).code).not.toBe(0);
  mend();
  expect((await desk.run('whoami')).code).toBe(0);
});

test.each(['exit 3', 'true'])('a command that gives no password (%s) sends none, and stops nothing', async (line) => {
  const desk = await lapsed();
  await desk.run(['profile', 'set', 'password-command', line]);
  expect(await desk.run('whoami')).toMatchObject({ code: 4, stderr: expect.stringContaining('password-command') });
  expect(desk.tries()).toBe(0);
  await desk.run(['profile', 'set', 'password-command', 'echo sandbox123']);
  expect((await desk.run('whoami')).code).toBe(0);
});

test('a config of the last release that has no tokens signs in', async () => {
  const desk = await lapsed();
  const path = join(desk.folder, 'config.json');
  const { url, username, settings } = JSON.parse(readFileSync(path, 'utf8')).profiles.default;
  const profiles = { default: { url, username, settings } };
  writeFileSync(path, JSON.stringify({ version: 1, current: 'default', profiles }));
  expect((await desk.run('whoami')).code).toBe(0);
});
