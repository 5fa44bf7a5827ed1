// What a settings file leaves out, and what it does on a server that is not its own.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';
import { fileWith, writes } from './support.js';

const account = '--type 1 --title 新 --pay-name 甲 --pay-no 0077 --min 1 --max 9 --remark 新 --yes';
const exported = async (desk, more = '') => (await desk.run(`settings export ${more}`.trim())).stdout;
const run = (desk, verb, text, flags = '') =>
  desk.run(`settings ${verb} ${fileWith(desk, 's.yaml', text)} ${flags}`.trim());

test('a row that a file without a base lacks is named, and with --strict it is drift', async () => {
  const desk = await openDesk();
  desk.db.exec('DELETE FROM pay_accounts');
  const text = (await exported(desk, '--only payment')).replace(/^base: .*/m, '');
  expect((await run(desk, 'diff', text, '--strict')).code).toBe(0);
  expect((await desk.run(`pay-accounts add ${account}`)).code).toBe(0);
  const loose = await run(desk, 'diff', text);
  expect([loose.code, loose.stderr]).toEqual([
    0,
    expect.stringMatching(/文件里没有： payment\.1\.accounts\.\d+ .*0077/),
  ]);
  expect(loose.stderr).not.toContain('与服务器一致');
  expect(await run(desk, 'diff', text, '--strict --json')).toMatchObject({
    code: 8,
    json: [{ line: null, file: null }],
  });
  expect((await run(desk, 'apply', text, '--strict --yes')).code).toBe(8);
});

test("on another server, rows are paired by name or number, and never by the file's ids", async () => {
  const [source, target] = [await openDesk(), await openDesk()];
  target.db.update('pay_accounts', 1, { payNo: 'ours', title: '本地' });
  const [first, second] = (await target.run('plays list --json')).json;
  await target.run(`plays set ${first.id} --name ${second.name} --yes`);
  await target.run(`plays set ${second.id} --name ${first.name} --yes`);
  await source.run(`plays set ${first.id} --quota 54321 --yes`);
  const text = await exported(source);
  expect((await run(target, 'apply', text, '--yes')).code).toBe(0);

  expect(target.db.get('SELECT * FROM pay_accounts WHERE id = 1')).toMatchObject({ payNo: 'ours', title: '本地' });
  const quotas = await Promise.all([first, second].map(({ id }) => target.run(`plays show ${id}`)));
  expect(quotas.map(({ stdout }) => stdout.includes('54321'))).toEqual([false, true]);
  const again = await run(target, 'diff', text, '--json');
  expect([again.json, again.stderr]).toEqual([[], expect.stringContaining('payment.1.accounts.1 ')]);
});

test("a row of another server's file that cannot be told stops it all", async () => {
  const desk = await openDesk();
  const foreign = (text) =>
    run(desk, 'apply', `server: https://other.example\nsystem: { buy_min: 7 }\n${text}`, '--yes');
  for (const text of [
    'payment: { 1: { state: off } }',
    'odds: { 1: { knownAs: 没有的 } }',
    'support: { accounts: { 1: { state: off } } }',
  ])
    expect(await foreign(text), text).toMatchObject({ code: 2, stderr: expect.stringContaining('s.yaml:3') });
  expect(writes(desk)).toEqual([]);
});

test('a file of the first release, without a server, still goes by its ids', async () => {
  const desk = await openDesk();
  const text = readFileSync(new URL('released-export.yaml', import.meta.url), 'utf8');
  expect((await run(desk, 'diff', text, '--strict')).code).toBe(0);
  desk.db.update('pay_accounts', 1, { payNo: 'other' });
  expect((await run(desk, 'diff', text, '--json')).json).toMatchObject([{ key: 'payment.1.accounts.1.payNo' }]);
  expect((await run(desk, 'apply', text, '--yes')).code).toBe(0);
  expect((await run(desk, 'diff', text)).code).toBe(0);
});
