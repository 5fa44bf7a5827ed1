import { expect, test } from 'vitest';
import { revokeAllTokens } from '../../src/sandbox/server/tokens.ts';
import { openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';

const hour = 3_600_000;
const renewals = (desk) => desk.requests.filter(({ headers }) => headers['x-authorization']);

test('processes that share an expired pair spend the refresh token once', async () => {
  const desk = await openDesk();
  desk.world.clock.advance(hour);
  const results = await Promise.all([1, 2, 3, 4].map(() => runBuilt('watch --once --json', { env: desk.env })));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(renewals(desk).map(({ method, path }) => `${method} ${path}`)).toEqual(['GET /api/play/lottery-name-list']);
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
