import { exec } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { displayTime } from '../../src/domain/time.ts';
import { revokeAllTokens } from '../../src/sandbox/server/tokens.ts';
import { openDesk } from '../support/desk.js';
import { launcher } from '../support/program.js';
import { openPty } from '../support/pty.js';

const manual = ['setup', 'troubleshooting']
  .map((page) => readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8'))
  .join('\n');
const found = (pattern) => [...manual.matchAll(pattern)].map(([, command]) => command);

test('the recipes in the manual run as written, and twice over pay once', async () => {
  const desk = await openDesk();
  const home = desk.folder;
  symlinkSync(launcher, join(home, 'lotdesk'));
  const env = { ...desk.env, HOME: home, PATH: `${home}:${dirname(process.execPath)}:/usr/bin:/bin` };
  const shell = (command) => promisify(exec)(command, { env });

  const [verified, unverified] = [desk.topUp(10001, 100, { payName: '赵甲' }), desk.topUp(10002, 100)];
  desk.rebate(10003, 10);
  const large = desk.rebate(10004, 501);
  writeFileSync(join(home, '.lotdesk-password'), 'sandbox123\n');
  writeFileSync(join(home, 'statement.csv'), `交易时间,对方户名,金额\n${displayTime(new Date())},赵甲,+100\n`);
  // The shell has a clock of its own, whose week must not turn amid the test.
  writeFileSync(join(home, 'date'), '#!/bin/sh\nexec /bin/date -d 2026-12-29 "$@"\n', { mode: 0o755 });
  for (const folder of ['bonus', 'backups']) mkdirSync(join(home, folder));
  writeFileSync(join(home, 'bonus', '2026-w52.csv'), 'userId,amount\n10006,6.6\n');

  mkdirSync(join(home, 'team'));
  const [policy] = found(/```yaml\n([^`]*)/g);
  env.LOTDESK_POLICY = join(home, 'rules.yaml');
  writeFileSync(
    env.LOTDESK_POLICY,
    policy.replace('/var/lib/lotdesk', join(home, 'team')).replace('https://admin.example.com', desk.sandbox.url),
  );
  for (const command of found(/^(lotdesk profile .*)$/gm)) await shell(command);
  revokeAllTokens(desk.world);
  const cron = found(/^(?:[\d*/]+ ){5}(.*)$/gm).map((command) => command.replaceAll('\\%', '%'));
  const systemd = found(/^ExecStart=(.*)$/gm).map((command) => command.replaceAll('%h', home));
  expect([cron.length, systemd.length]).toEqual([7, 1]);
  // Last week's file is not this week's.
  await expect(shell(cron[2])).rejects.toMatchObject({ code: 2, stderr: expect.stringContaining('不存在') });
  writeFileSync(join(home, 'bonus', '2026-w53.csv'), 'userId,amount\n10005,8.8\n');
  for (const command of [...systemd, ...cron, ...cron.slice(0, 3)]) await shell(command);

  expect([10001, 10002, 10003, 10004, 10005].map(desk.balanceOf)).toEqual([2100, 2000, 2010, 2000, 2008.8]);
  expect([
    desk.stateOf('orders', verified),
    desk.stateOf('orders', unverified),
    desk.stateOf('rebates', large),
  ]).toEqual([1, 0, 0]);
  // The drill, and then the real thing.
  const [backup] = readdirSync(join(home, 'backups'));
  const asWritten = (command) => shell(command.replace('record-2026-12-29.db', backup));
  const [verify, restore] = found(/^(lotdesk audit (?:verify|restore) .*)$/gm);
  await asWritten(verify);
  rmSync(join(home, 'team', readdirSync(join(home, 'team'))[0]), { recursive: true });
  await expect(shell(cron[2])).rejects.toMatchObject({ code: 3 });
  await asWritten(restore);
  await shell(cron[2]);
  expect(desk.balanceOf(10005)).toBe(2008.8);
  expect(readFileSync(join(home, 'lotdesk.prom'), 'utf8')).toContain('lotdesk_pending{kind="up"} 1');
});

const readme = readFileSync(new URL('../../README.md', import.meta.url), 'utf8');

/** Runs a line of the README on a terminal, in the desk's folder, and says yes if it asks. */
async function typed(desk, line) {
  const command = line.replace(/^(node bin\/lotdesk\.js|lotdesk)/, `"${process.execPath}" "${launcher}"`);
  const terminal = openPty(['sh', '-c', command], { env: desk.env, cwd: desk.folder, rows: 400 });
  onTestFinished(terminal.close);
  terminal.child.onData((text) => text.includes('[y/N]') && terminal.type('y\r'));
  return (await terminal.exited).exitCode;
}

test("the README's statement recipe credits the sure matches", { timeout: 120_000 }, async () => {
  const desk = await openDesk();
  const demo = openPty([process.execPath, launcher, 'demo'], { env: desk.env });
  onTestFinished(demo.close);
  await demo.sees(/sandbox.*已连接/, 50_000);
  const lines = readme.match(/^node bin.*$/gm);
  expect(lines).toHaveLength(3);
  for (const line of lines) expect(await typed(desk, line), line).toBe(0);
  const entries = (await desk.run('audit list --json --profile sandbox')).json;
  expect(entries.length).toBeGreaterThan(0);
  for (const entry of entries) expect(entry).toMatchObject({ outcome: 'done', line: expect.any(Number) });
  await demo.close();
  await expect.poll(async () => (await desk.run('whoami --profile sandbox')).code).toBe(5);
});
