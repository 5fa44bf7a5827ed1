import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';

const begin = (desk, phone) =>
  desk.run(`telegram link --appid 77 --phone ${phone} --hash-stdin --yes --debug`, { stdin: 'deadbeef\n' });
const statusOf = async (desk) => (await desk.run('telegram status --json')).json;

test('a script links in steps, each of which says what comes next', async () => {
  const desk = await openDesk();
  const first = await begin(desk, '+8610000001002');
  expect(first).toMatchObject({ code: 7, stderr: expect.stringContaining('--code CODE') });
  expect(first.stdout + first.stderr).not.toContain('deadbeef');
  expect((await desk.run('telegram link --code １２３４５ --yes')).code).toBe(7);
  expect((await desk.run('telegram link --code sandbox123 --yes')).code).toBe(2);
  expect((await desk.run('telegram link --code-stdin --yes', { stdin: 'sandbox123\n' })).code).toBe(0);
  expect(await statusOf(desk)).toMatchObject({ state: 'linked', robot: 1, account: { tgCode: 'sandbox_bot' } });
  expect((await desk.run('telegram unlink --yes')).code).toBe(0);
  expect((await desk.run('telegram unlink --yes --json')).json.summary.skipped).toBe(1);
  expect((await begin(desk, '+8610000001002')).code).toBe(0);
});

test('a wrong code fails the link, and a code that nobody asked for is refused', async () => {
  const desk = await openDesk();
  expect((await desk.run('telegram link --code 12345 --yes')).code).toBe(1);
  await begin(desk, '+8610000001001');
  expect(await desk.run('telegram link --code 1 --yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('验证失败'),
  });
  expect(await statusOf(desk)).toMatchObject({ status: 5, live: true });
});

test('where the server pushes nothing, the status is marked as remembered', async () => {
  const desk = await openDesk();
  desk.world.events.removeAllListeners('hubJoined');
  await begin(desk, '+8610000001001');
  expect(await statusOf(desk)).toMatchObject({ state: 'needsCode', live: false, robot: null });
});

test('a phone without its country code is refused before anything is sent', async () => {
  const desk = await openDesk();
  expect(await begin(desk, '10000001001')).toMatchObject({ code: 2, stderr: expect.stringContaining('--phone') });
  expect((await statusOf(desk)).state).toBe('none');
});
