import { expect, onTestFinished, test, vi } from 'vitest';
import { RawReply } from '../../src/sandbox/server/area.ts';
import { revokeAllTokens } from '../../src/sandbox/server/tokens.ts';
import { Profiles } from '../../src/state/profiles.ts';
import { openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';

const hour = 3_600_000;
const renewals = (desk) => desk.requests.filter(({ headers }) => headers['x-authorization']);

test('processes that share an expired pair spend the refresh token once', async () => {
  const desk = await openDesk();
  desk.world.clock.advance(hour);
  const results = await Promise.all([1, 2, 3, 4].map(() => runBuilt('watch --once --json', { env: desk.env })));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(renewals(desk).map(({ method, path }) => `${method} ${path}`)).toEqual(['GET /api/member/user-pay-list/1/1']);
});

test('a late 401 for an old pair does not clear the newer one', async () => {
  const desk = await openDesk();
  const early = desk.session();
  revokeAllTokens(desk.world);
  await desk.login();
  await early.checkSignIn();
  expect((await desk.run('whoami')).code).toBe(0);
  expect(renewals(desk)).toEqual([]);
});

test('a write answered 401 is sent once more after the renewal, and runs once', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-agent-hand/, (run) => {
    desk.world.clock.advance(hour);
    return run();
  });
  expect((await desk.run('points send --user 10001 --amount 5 --yes')).code).toBe(0);
  expect(desk.balanceOf(10001)).toBe(2005);
});

test('a lapsed sign-in exits 4, unless the profile knows how to sign in again', async () => {
  const desk = await openDesk();
  revokeAllTokens(desk.world);
  expect((await desk.run('home')).code).toBe(4);
  await desk.run(['profile', 'set', 'password-command', 'echo sandbox123']);
  await desk.run(['profile', 'set', 'code-command', 'echo 123456']);
  expect((await desk.run('home')).code).toBe(0);
  expect(JSON.parse(desk.posts(/login/).at(-1).text).loginCode).toBe('123456');
  expect((await desk.run('profile list --json')).stdout).not.toContain('sandbox123');

  revokeAllTokens(desk.world);
  await desk.run(['profile', 'set', 'password-command', 'echo sandbox123; exit 3']);
  const failed = await desk.run('home');
  expect(failed).toMatchObject({ code: 4, stderr: expect.stringContaining('password-command') });
  expect(failed.stderr).not.toContain('sandbox123');
});

test('renewal works where the name lists allow anonymous callers', async () => {
  const desk = await openDesk({ quirks: { anonymousNameLists: true } });
  for (const line of ['home', 'points send --user 10001 --amount 5 --yes', 'chat send --user 10001 你好 --yes']) {
    desk.world.clock.advance(hour);
    expect((await desk.run(line)).code).toBe(0);
  }
  revokeAllTokens(desk.world);
  expect((await desk.run('whoami')).code).toBe(4);
});

test('a pair is not thrown away because no new one came back', async () => {
  const desk = await openDesk();
  desk.world.clock.advance(hour);
  const failing = (run, { headers }) => (headers['x-authorization'] ? new RawReply(502) : run());
  const mend = desk.sandbox.faults.add(/./, failing, Number.POSITIVE_INFINITY);
  expect((await desk.run('home')).code).toBe(4);
  mend();
  expect((await desk.run('home')).code).toBe(0);
});

function fillDisk() {
  const full = vi.spyOn(Profiles.prototype, 'update').mockImplementation(() => {
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  });
  onTestFinished(() => full.mockRestore());
  return () => full.mockRestore();
}

test('with a full disk the refresh token is left unspent, and the cause is named', async () => {
  const desk = await openDesk();
  const free = fillDisk();
  expect((await desk.run('doctor')).stdout).toMatch(/不符 +renewal.*磁盘已满/);
  desk.world.clock.advance(hour);
  expect(await desk.run('home')).toMatchObject({ code: 3, stderr: expect.stringContaining('磁盘已满') });
  expect(renewals(desk)).toEqual([]);
  free();
  expect((await desk.run('home')).code).toBe(0);
});

test('a disk that fills during the renewal is announced, and the run goes on', async () => {
  const desk = await openDesk();
  desk.world.clock.advance(hour);
  desk.sandbox.faults.add(/user-pay-list/, (run) => fillDisk() && run());
  expect(await desk.run('orders list --kind up')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/未能保存.*磁盘已满/),
  });
});
