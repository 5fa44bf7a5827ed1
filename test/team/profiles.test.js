import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';

test('the first profile becomes current, in a private file with a version', async () => {
  const desk = await openDesk();
  await desk.login('--profile night.shift');
  expect((await desk.run('profile list --json --fields name,current')).json).toEqual([
    { name: 'default', current: true },
    { name: 'night.shift', current: false },
  ]);
  const path = join(desk.folder, 'config.json');
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(JSON.parse(readFileSync(path, 'utf8')).version).toBe(1);
  expect(readFileSync(path, 'utf8')).not.toContain('sandbox123');
  expect((await desk.run('whoami --json', { env: { LOTDESK_PROFILE: 'night.shift' } })).json.profile).toBe(
    'night.shift',
  );
});

test('a wrong password stores nothing, and signing out ends the sign-in', async () => {
  const desk = await openDesk({ signedIn: false });
  const line = `login --url ${desk.sandbox.url} --username admin --password-stdin`;
  expect(await desk.run(line, { stdin: 'wrong-one' })).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('账号或密码错误'),
  });
  expect(await desk.run(line, { stdin: '12345' })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('密码长度必须大于6位'),
  });
  expect((await desk.run('profile list --json')).json).toEqual([]);
  expect((await desk.run(line, { stdin: 'sandbox123\r\n' })).code).toBe(0);
  await desk.run('logout');
  expect((await desk.run('whoami')).code).toBe(4);
});

test('processes that write at once lose no update', async () => {
  const desk = await openDesk();
  const settings = {
    'max-amount': '1',
    'max-total': '2',
    'max-count': '3',
    'max-daily-total': '4',
    lang: 'en',
    'mute-ctype': '5',
  };
  await Promise.all(Object.entries(settings).map((pair) => runBuilt(['profile', 'set', ...pair], { env: desk.env })));
  expect(desk.options.profiles.find('default').settings).toEqual(settings);
});

test('a corrupt config is moved aside with a message, and a newer one is left alone', async () => {
  const desk = await openDesk();
  const path = join(desk.folder, 'config.json');
  writeFileSync(path, '{"version":1,"prof');
  expect((await desk.run('profile list')).stderr).toContain('已损坏');
  const aside = readdirSync(desk.folder).find((name) => name.includes('corrupt'));
  expect(readFileSync(join(desk.folder, aside), 'utf8')).toBe('{"version":1,"prof');
  writeFileSync(path, '{"version":2}');
  expect((await desk.login()).code).toBe(3);
  expect(readFileSync(path, 'utf8')).toBe('{"version":2}');
});

test('a running process keeps the profile that it started with', async () => {
  const [desk, other] = await Promise.all([openDesk(), openDesk()]);
  const watch = desk.start('watch --json');
  await expect.poll(watch.stdout).toContain('"up":0');
  await desk.run(`login --profile other --url ${other.sandbox.url} --username admin --password-stdin`, {
    stdin: 'sandbox123',
  });
  await desk.run('profile use other');
  desk.topUp(10001, 5);
  await expect.poll(watch.stdout).toContain('"up":1');
});

test('an unknown setting or a bad value is named', async () => {
  const desk = await openDesk();
  expect(await desk.run('profile set colour red')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('colour'),
  });
  expect(await desk.run('profile set max-amount lots')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('max-amount'),
  });
});

test('odd values in fields that sign-in does not need do not stop it', async () => {
  const desk = await openDesk({ signedIn: false });
  desk.sandbox.faults.add(/account-login/, (run) => {
    const reply = run();
    const body = JSON.parse(reply.body);
    Object.assign(body.data, { userID: 'a-guid', userTelStatus: 'none', userIsSubAccount: 'no' });
    return Object.assign(reply, { body: JSON.stringify(body) });
  });
  expect((await desk.login()).code).toBe(0);
  expect((await desk.run('whoami --json')).json).toMatchObject({ username: 'admin', userID: null });
});
