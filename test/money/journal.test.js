import { appendFileSync, chmodSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isInDoubt, journalOf } from '../../src/engine/record/entries.ts';
import { openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';
import { journalFile, outcomes, recordFolder, stall } from './support.js';

const send = (more = '') => `points send --user 10001 --amount 5 --yes --json ${more}`.trim();

test('the intent is on disk when the request arrives, and the outcome follows', async () => {
  const desk = await openDesk();
  const request = stall(desk, /pay-agent-hand/);
  const run = desk.run(send('--remark 补发'));
  await request.reached;
  expect(JSON.parse(readFileSync(journalFile(desk), 'utf8'))).toMatchObject({ v: 1, type: 'intent', amount: '5' });
  expect((await desk.run('audit list --json')).json[0].outcome).toBe('sending');
  await request.commit();
  await run;
  const [entry] = (await desk.run('audit list --json')).json;
  expect(entry).toMatchObject({
    operator: 'admin',
    osUser: userInfo().username,
    front: 'command',
    action: 'points.send',
    userId: '10001',
    amount: 5,
    reason: '补发',
    outcome: 'done',
  });
  expect(JSON.parse(desk.posts()[0].text).remark).toBe(`补发 #${entry.id}`);
  expect(statSync(journalFile(desk)).mode & 0o777).toBe(0o600);
  expect((await desk.run('audit list --json --action orders')).json).toEqual([]);
});

test('a torn last line loses nothing else', async () => {
  const desk = await openDesk();
  await desk.run(send('--key a'));
  appendFileSync(journalFile(desk), Buffer.from('{"v":1,"type":"intent","reason":"补').subarray(0, -1));
  expect(outcomes(await desk.run(send('--repeat')))).toEqual(['done']);
  expect(outcomes(await desk.run(send('--key a')))).toEqual(['skipped']);
  expect((await desk.run('audit list --json')).json).toHaveLength(2);
});

test('when the intent cannot be written, nothing is sent', async () => {
  const desk = await openDesk();
  await desk.run(send());
  const folder = recordFolder(desk);
  rmSync(folder.at('journal'), { recursive: true });
  writeFileSync(folder.at('journal'), '');
  expect(await desk.run(send())).toMatchObject({ code: 3, stderr: expect.stringContaining('操作日志不可用') });
  expect(desk.posts()).toHaveLength(1);
});

test('a write does not read the years before it: here they would stop it', async () => {
  const desk = await openDesk();
  await desk.run(send());
  writeFileSync(recordFolder(desk).at('journal/2020-01-01.ndjson'), '{"v":99}\n');
  expect((await desk.run(send('--key new'))).code).toBe(0);
  expect((await desk.run('audit list --from 2020-01-01')).stderr).toContain('更新的版本');
});

test('processes that write at once each keep their entry', async () => {
  const desk = await openDesk();
  await Promise.all([1, 2, 3, 4].map(() => runBuilt(send('--repeat'), { env: desk.env })));
  expect((await desk.run('audit list --json')).json.map(({ outcome }) => outcome)).toEqual(Array(4).fill('done'));
  expect(desk.balanceOf(10001)).toBe(2020);
});

test('a write that ends between reading the journal and trying its lock is no doubt', async () => {
  const desk = await openDesk();
  const request = stall(desk, /pay-agent-hand/);
  const run = desk.run(send());
  await request.reached;
  const session = desk.session();
  const [entry] = journalOf(session).openEntries();
  await request.commit();
  await run;
  expect(entry.result).toBeUndefined();
  expect(isInDoubt(session, entry)).toBe(false);
});

test("the record is the server's: it outlives a profile, and is shared by others", async () => {
  const desk = await openDesk();
  await desk.run(send('--key k'));
  await desk.run('profile remove default');
  await desk.run(`login --profile again --url ${desk.sandbox.url}/ --username night --password-stdin`, {
    stdin: 'sandbox123',
  });
  expect(outcomes(await desk.run(send('--key k')))).toEqual(['skipped']);
});

test('a team shares a state folder that its group may write', async () => {
  const desk = await openDesk();
  const shared = join(desk.folder, 'team');
  mkdirSync(shared);
  chmodSync(shared, 0o2770);
  const colleague = { env: { LOTDESK_CONFIG_DIR: join(desk.folder, 'colleague') } };
  await desk.run(`login --url ${desk.sandbox.url} --username night --password-stdin`, {
    ...colleague,
    stdin: 'sandbox123',
  });
  for (const account of [{}, colleague]) await desk.run(`profile set state-dir ${shared}`, account);
  await desk.run(send('--key k'));
  expect(outcomes(await desk.run(send('--key k'), colleague))).toEqual(['skipped']);
  expect(statSync(journalFile(desk)).mode & 0o777).toBe(0o660);
  expect(statSync(recordFolder(desk).at('locks')).mode & 0o777).toBe(0o770);
});
