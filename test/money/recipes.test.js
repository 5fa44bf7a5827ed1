import { exec } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { displayTime } from '../../src/domain/time.ts';
import { revokeAllTokens } from '../../src/sandbox/server/tokens.ts';
import { openDesk } from '../support/desk.js';
import { launcher } from '../support/program.js';

const manual = readFileSync(new URL('../../docs/setup.md', import.meta.url), 'utf8');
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
  writeFileSync(join(home, 'bonus.csv'), 'userId,amount\n10005,8.8\n');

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
  expect([cron.length, systemd.length]).toEqual([6, 1]);
  for (const command of [...systemd, ...cron, ...cron.slice(0, 3)]) await shell(command);

  expect([10001, 10002, 10003, 10004, 10005].map(desk.balanceOf)).toEqual([2100, 2000, 2010, 2000, 2008.8]);
  expect([
    desk.stateOf('orders', verified),
    desk.stateOf('orders', unverified),
    desk.stateOf('rebates', large),
  ]).toEqual([1, 0, 0]);
  expect(readFileSync(join(home, 'lotdesk.prom'), 'utf8')).toContain('lotdesk_pending{kind="up"} 1');
});
