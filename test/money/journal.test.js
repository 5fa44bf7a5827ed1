import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { isInDoubt, journalOf } from '../../src/engine/record/entries.ts';
import { Database } from '../../src/state/record/database.ts';
import { openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';
import { openTeam } from '../team/support.js';
import { journalled, outcomes, payoutFile, recordFolder, recordPath, stall, tamper } from './support.js';

const send = (more = '') => `points send --user 10001 --amount 5 --yes --json ${more}`.trim();

test('the intent is on disk when the request arrives, and the outcome follows', async () => {
  const desk = await openDesk();
  const request = stall(desk, /pay-agent-hand/);
  const run = desk.run(send('--remark 补发'));
  await request.reached;
  expect(journalled(desk)).toMatchObject([{ amount: '5', result: undefined }]);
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
  expect(statSync(recordPath(desk)).mode & 0o777).toBe(0o600);
  expect((await desk.run('audit list --json --action orders')).json).toEqual([]);
});

test('when the intent cannot be written, nothing is sent', async () => {
  const desk = await openDesk();
  await desk.run(send());
  const { code, stderr } = await runBuilt(send('--repeat'), { env: desk.env, shell: 'ulimit -f 1' });
  expect([code, stderr]).toEqual([3, expect.stringContaining('记录不可用')]);
  expect(desk.posts()).toHaveLength(1);
  expect(outcomes(await desk.run(send('--repeat')))).toEqual(['done']);
});

test('a run reports what it sent when the disk fills up, and a later one finds the outcome', async () => {
  const desk = await openDesk();
  const line = `points send --file ${payoutFile(desk, '10001,1', '10001,2', '10001,3')} --key k --yes --json`;
  desk.sandbox.faults.add(/pay-agent-hand/, (run) => run());
  desk.sandbox.faults.add(/pay-agent-hand/, (run) => {
    vi.spyOn(Database.prototype, 'execute').mockImplementation(() => {
      throw Object.assign(new Error('full'), { code: 'ERR_SQLITE_ERROR', errcode: 13 });
    });
    return run();
  });
  const result = await desk.run(line);
  expect([result.code, outcomes(result)]).toEqual([7, ['done', 'done', 'notSent']]);
  expect(result.stderr).toContain('磁盘已满');
  vi.restoreAllMocks();
  expect(outcomes(await desk.run(line))).toEqual(['skipped', 'skipped', 'done']);
});

test("the journal's rows cannot be changed or deleted", async () => {
  const desk = await openDesk();
  await desk.run(send());
  const db = new Database(recordPath(desk));
  for (const sql of ['DELETE FROM outcomes', "UPDATE entries SET key = 'k'"])
    expect(() => db.exec(sql)).toThrow('only added');
  db.close();
});

test('a record from a later release is left alone', async () => {
  const desk = await openDesk();
  await desk.run(send());
  tamper(recordPath(desk), 'PRAGMA user_version = 99');
  for (const line of [send('--repeat'), 'audit repair --confirm default'])
    expect(await desk.run(line)).toMatchObject({ code: 3, stderr: expect.stringContaining('更新的版本') });
});

test('no everyday job reads a table that grows with history from end to end', async () => {
  const desk = await openTeam('second-approval-above: 100\nmax-daily-total: 9000');
  const asked = vi.spyOn(Database.prototype, 'all');
  const [topUp, withdrawal] = [desk.topUp(10002, 500), desk.withdrawal(10003, 5)];
  const lines = [
    ...['', '--key k', '--key k', '--key other'].map(send),
    'users limit 10002 --daily 900 --yes',
    `orders approve --kind up ${topUp} --yes`,
    `transfers create a ${withdrawal} --output ${desk.folder}/a.csv --yes`,
    'transfers paid a --yes',
    `orders show --kind down ${withdrawal}`,
    ...['requests list', 'requests approve 7K2M9XQA --yes', 'audit list', 'watch --once'],
    ...['report close', 'report shift', 'orders list --kind down'],
  ];
  for (const line of lines) await desk.run(line);
  const queries = new Map(asked.mock.calls.filter(([sql]) => /^SELECT/.test(sql)).map((call) => [call[0], call]));
  expect(queries.size).toBeGreaterThan(25);
  const db = new Database(recordPath(desk));
  const scans = [...queries.values()].filter(([sql, ...values]) =>
    db
      .all(`EXPLAIN QUERY PLAN ${sql}`, ...values)
      .some(({ detail }) =>
        /^SCAN (entries|outcomes|batches|days|spent|transfers|lists|notes|shift_notes)/.test(detail),
      ),
  );
  db.close();
  expect(scans).toEqual([]);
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
  expect(statSync(recordPath(desk)).mode & 0o777).toBe(0o660);
  expect(statSync(recordFolder(desk).at('locks')).mode & 0o777).toBe(0o770);
});
