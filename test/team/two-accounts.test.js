import { spawn } from 'node:child_process';
import { chmodSync, chownSync, cpSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { clockEnv } from '../support/clock.js';
import { openDesk, temporaryFolder } from '../support/desk.js';
import { launcher } from '../support/program.js';
import { first, send } from './support.js';

const gid = 64_000;

/** The checkout may be where other accounts cannot read, so they get a copy of what runs. */
function installIn(host) {
  const root = dirname(dirname(launcher));
  for (const name of ['bin', 'dist', 'package.json']) cpSync(join(root, name), join(host, name), { recursive: true });
  symlinkSync(realpathSync(join(root, 'node_modules')), join(host, 'node_modules'));
}

function accountOn(host, uid) {
  const home = join(host, String(uid));
  mkdirSync(home, { mode: 0o700 });
  chownSync(home, uid, gid);
  const env = { HOME: home, LOTDESK_CONFIG_DIR: home, LOTDESK_POLICY: join(host, 'policy.yaml') };
  return async (line, stdin = '') => {
    const child = spawn(process.execPath, [join(host, 'bin/lotdesk.js'), ...line.split(' ')], {
      env: { ...env, ...clockEnv() },
      uid,
      gid,
      cwd: home,
    });
    child.stdin.end(stdin);
    const [stdout, stderr] = await Promise.all([child.stdout, child.stderr].map(text));
    return { stderr, json: stdout && JSON.parse(stdout) };
  };
}

test.runIf(process.getuid?.() === 0)('two OS accounts work on one folder', { timeout: 60_000 }, async ({ skip }) => {
  const desk = await openDesk({ signedIn: false });
  const host = temporaryFolder();
  chmodSync(host, 0o755);
  installIn(host);
  const [day, night] = [64_001, 64_002].map((uid) => accountOn(host, uid));
  const signIn = (run, name) =>
    run(`login --url ${desk.sandbox.url} --username ${name} --password-stdin`, 'sandbox123');
  const signedIn = await signIn(day, 'admin').catch((error) => ({ stderr: error.code }));
  if (/EACCES|Cannot find module/.test(signedIn.stderr))
    skip('Node or its packages are out of reach of other accounts');
  await signIn(night, 'night');

  writeFileSync(join(host, 'policy.yaml'), '');
  await day(send(10003, 100, '--key old'));
  const team = join(host, 'team');
  mkdirSync(team);
  chownSync(team, 0, gid);
  chmodSync(team, 0o2770);
  writeFileSync(join(host, 'policy.yaml'), `state-dir: ${team}\nsecond-approval-above: 1000`);
  expect(first(await day('policy migrate --json')).outcome).toBe('done');
  expect(first(await night(send(10003, 100, '--key old'))).outcome).toBe('skipped');

  const { request } = first(await day(send(10001, 1500, '--key bonus')));
  expect(first(await night(`requests approve ${request} --yes --json`)).outcome).toBe('done');
  expect(first(await day(send(10001, 1500, '--key bonus'))).outcome).toBe('skipped');
  await night('users exclude 10002 --until 30d --reason x --yes --json');
  expect(first(await day('users exclude 10002 --until 60d --reason y --yes --json')).outcome).toBe('done');
  expect(first(await night(send(10002, 5))).outcome).toBe('held');
  const kinds = (await day('report close today --json')).json.exceptions.map(({ kind }) => kind);
  expect([kinds.includes('secondApproval'), kinds.includes('sameAccount')]).toEqual([true, false]);
  expect(desk.balanceOf(10001)).toBe(3500);
});
