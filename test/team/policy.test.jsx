import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { outcomes, payoutFile, recordPath, tamper } from '../money/support.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk, temporaryFolder } from '../support/desk.js';
import { first, openTeam, send } from './support.js';

function extraPolicy(text) {
  const path = join(temporaryFolder(), 'more.yaml');
  writeFileSync(path, text);
  return { env: { LOTDESK_POLICY: path } };
}

test('no profile, flag or second file loosens a limit, and each can tighten it', async () => {
  const desk = await openTeam('max-amount: 8,000 # 单笔');
  await desk.run('profile set max-amount 20000');
  const loose = await desk.run(send(10001, 9000, '--max-amount 20000'), extraPolicy('max-amount: 50000'));
  expect([loose.code, first(loose).outcome]).toEqual([7, 'held']);
  expect(first(loose).message).toContain('管理规则');
  expect(outcomes(await desk.run(send(10001, 600), extraPolicy('max-amount: 500')))).toEqual(['held']);
  expect(outcomes(await desk.run(send(10001, 600, '--max-amount 500')))).toEqual(['held']);
  expect(outcomes(await desk.run(send(10001, 8000)))).toEqual(['done']);
  expect(desk.balanceOf(10001)).toBe(10_000);
});

test("the day's total is the team's, whatever folder a profile or a second file names", async () => {
  const desk = await openTeam('max-daily-total: 1000');
  await desk.night(send(10001, 700));
  await desk.run(`profile set state-dir ${temporaryFolder()}`);
  const { code, stderr } = await desk.run(send(10002, 400), extraPolicy(`state-dir: ${temporaryFolder()}`));
  expect([code, stderr]).toEqual([3, expect.stringContaining('1,100.00')]);
});

test.each([
  ['max-amount: 100', '管理规则'],
  ['max-total: 100', '管理规则'],
  ['max-daily-total: 100', '管理规则'],
])('the console offers no way past %s', async (rule, words) => {
  const desk = await openTeam(rule);
  desk.topUp(10001, 500);
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 160 });
  await screen.sees('500.00');
  screen.type('a');
  await screen.sees(words);
  expect(screen.text()).not.toContain('请输入金额');
  expect(desk.posts()).toEqual([]);
});

test("typing past a profile's daily total does not take the policy's with it", async () => {
  const desk = await openTeam('max-daily-total: 1000');
  await desk.run('profile set max-daily-total 100');
  const id = desk.topUp(10001, 500);
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 160 });
  await screen.sees('500.00');
  screen.type('a');
  await screen.sees('请输入金额');
  await desk.night(send(10002, 700));
  screen.type('500');
  await screen.burstEnds();
  screen.type(keys.enter);
  await screen.sees('1,200.00');
  expect(desk.stateOf('orders', id)).toBe(0);
});

test.each([
  ['max-amount: 10\nmax-ammount: 5', 3, 'max-ammount'],
  ['max-amount: lots', 2, 'max-amount'],
  ['max-amount:', 2, 'max-amount'],
  ['max-count: 5\nmax-count: 50', 3, 'max-count'],
  ['max-amount: [1', 2, ''],
  ['max-amount：5000', 2, ''],
])('a policy with %j stops writes at its line, and reads go on', async (rules, line, name) => {
  const desk = await openTeam(rules);
  for (const write of [send(10001, 1), 'users ban 10001 --yes', 'profile set max-amount 5']) {
    const { code, stderr } = await desk.run(write);
    expect([code, stderr]).toEqual([3, expect.stringContaining(`policy.yaml 第 ${line} 行：${name}`)]);
  }
  expect(desk.posts()).toEqual([]);
  expect((await desk.run('users list')).code).toBe(0);
  expect((await desk.run('policy show')).code).toBe(3);
});

test('a named file that is missing stops writes, while an empty one has no rules', async () => {
  const desk = await openDesk();
  expect((await desk.run(send(10001, 1), { env: { LOTDESK_POLICY: join(desk.folder, 'none.yaml') } })).code).toBe(3);
  expect((await desk.run(send(10001, 1), extraPolicy('\ufeff# nothing yet\r\n'))).code).toBe(0);
  expect((await desk.run(send(10001, 1), extraPolicy('state-dir: here'))).stderr).toContain('绝对路径');
});

test('policy show gives each rule in force with its source', async () => {
  const desk = await openTeam('max-amount: 8000\nmax-count: 10');
  await desk.run('profile set max-amount 5000');
  await desk.run('profile set max-count 99');
  const more = extraPolicy('max-amount: 9000\nsecond-approval-above: 2000');
  expect((await desk.run('policy show --json', more)).json).toEqual([
    { rule: 'max-amount', value: '5000', from: 'profile', source: 'default', line: null },
    { rule: 'max-amount', value: '8000', from: 'policy', source: desk.policyPath, line: 2 },
    { rule: 'max-count', value: '10', from: 'policy', source: desk.policyPath, line: 3 },
    { rule: 'second-approval-above', value: '2000', from: 'policy', source: more.env.LOTDESK_POLICY, line: 2 },
    { rule: 'state-dir', value: desk.teamFolder, from: 'policy', source: desk.policyPath, line: 1 },
  ]);
});

test('an alias that the policy names shares the record, and any other address changes nothing', async () => {
  const desk = await openTeam();
  await desk.setPolicy(`server: [https://admin.example.com/, ${desk.sandbox.url}]`);
  expect((await desk.run(send(10001, 5))).code).toBe(0);
  expect(readdirSync(desk.teamFolder)).toEqual([expect.stringMatching(/^admin\.example\.com-/)]);
  await desk.setPolicy('server: admin.example.com');
  const { code, stderr } = await desk.run(send(10001, 5));
  expect([code, stderr]).toEqual([3, expect.stringContaining('https://admin.example.com')]);
});

test("changes to a profile's limits and folder are journalled, and show in the close", async () => {
  const desk = await openDesk();
  for (const line of ['max-amount 5000', 'lang en', 'max-amount ', `state-dir ${temporaryFolder()}`, 'state-dir '])
    expect((await desk.run(`profile set ${line}`)).code).toBe(0);
  const details = (await desk.run('audit list --json')).json.map(({ detail }) => detail).reverse();
  expect(details).toEqual(
    ['— → 5000', '5000 → —', 'state-dir: — →', '→ —'].map((part) => expect.stringContaining(part)),
  );
  const { exceptions } = (await desk.run('report close today --json')).json;
  expect(exceptions.filter(({ kind }) => kind === 'profileLimits')).toHaveLength(4);
});

test('an old record stops writes until it is moved, and then all of it counts', async () => {
  const desk = await openTeam(null);
  const file = payoutFile(desk, '10001,100');
  const keyed = `points send --file ${file} --key week --yes --json`;
  const [held, listed, theirs] = [desk.topUp(10002, 50), desk.withdrawal(10003, 60), desk.withdrawal(10008, 70)];
  await desk.run(keyed);
  await desk.run(`orders hold --kind up ${held}`);
  await desk.run(`transfers create a ${listed} --output ${join(desk.folder, 'a.csv')} --yes`);
  await desk.run('users exclude 10005 --until 30d --reason 本人要求 --yes');
  await desk.run('users note 10006 换过卡');
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  expect((await desk.run(send(10004, 30))).code).toBe(6);
  await desk.night(`transfers create a ${theirs} --output ${join(desk.folder, 'b.csv')} --yes`);

  await desk.setPolicy('max-daily-total: 300');
  const stopped = await desk.run(keyed);
  expect([stopped.code, stopped.stderr]).toEqual([3, expect.stringContaining('lotdesk policy migrate')]);
  expect((await desk.run(`profile set state-dir ${temporaryFolder()}`)).code).toBe(3);
  expect(outcomes(await desk.night('policy migrate --json'))).toEqual(['done']);
  expect(outcomes(await desk.run('policy migrate --json'))).toEqual(['done']);
  expect(outcomes(await desk.run('policy migrate --json'))).toEqual(['skipped']);

  expect(outcomes(await desk.night(keyed))).toEqual(['skipped']);
  expect(outcomes(await desk.night(`orders approve --kind up ${held} --yes --json`))).toEqual(['held']);
  expect(outcomes(await desk.night(send(10004, 30)))).toEqual(['unknown']);
  expect(outcomes(await desk.night(send(10005, 1)))).toEqual(['held']);
  expect((await desk.night(send(10007, 41))).stderr).toContain('301.00');
  expect((await desk.night('transfers list --json')).json.map(({ list, id }) => [list.slice(0, 2), id]).sort()).toEqual(
    [
      ['a', theirs],
      ['a-', listed],
    ],
  );
  expect((await desk.night(`orders show --kind up ${desk.topUp(10006, 1)}`)).stdout).toContain('换过卡');
});

test('a record that was copied by hand before is not counted twice', async () => {
  const desk = await openTeam(null);
  await desk.run(send(10001, 100));
  cpSync(desk.options.folders.state, desk.teamFolder, { recursive: true });
  await desk.run(send(10002, 50));
  await desk.setPolicy('max-daily-total: 150');
  await desk.run('policy migrate');
  expect((await desk.run(send(10003, 1))).stderr).toContain('151.00');
});

test.each([
  ['has lost a row', (path) => tamper(path, 'DELETE FROM entries')],
  ['is no database', (path) => writeFileSync(path, 'not a database')],
])('an old record that %s is still damage after the move, and can be repaired there', async (_how, spoil) => {
  const desk = await openTeam(null);
  await desk.run(send(10001, 100, '--key k'));
  spoil(recordPath(desk));
  await desk.setPolicy('');
  await desk.night(send(10002, 5));
  expect((await desk.run('policy migrate')).code).toBe(0);
  expect((await desk.run(send(10001, 100, '--key k'))).stderr).toContain('audit repair');
  await desk.run('audit repair --confirm default --yes');
  expect(outcomes(await desk.run(send(10001, 100, '--key k')))).toEqual(['skipped']);
});

test('a console that was open before the policy came obeys it', async () => {
  const desk = await openTeam(null);
  desk.topUp(10001, 500);
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 160 });
  await screen.sees('500.00');
  writeFileSync(desk.policyPath, `state-dir: ${desk.teamFolder}`);
  screen.type('a');
  await screen.sees('请重新启动');
});

test('the console shows the rules, and moves the old record', async () => {
  const desk = await openTeam(null);
  await desk.run(send(10001, 5));
  await desk.setPolicy('max-amount: 8000');
  const screen = openConsole(desk, { route: 'Policy', columns: 160 });
  await screen.sees(/还有旧记录[\s\S]*max-amount +8000 +管理规则/);
  screen.type('f');
  await screen.confirm();
  await screen.sees('已并入');
  expect((await desk.run(send(10001, 6))).code).toBe(0);
});

test.each([
  ['old Mac line ends', 'max-amount: 8000\rmax-count: 20\r'],
  ['no-break spaces from a web page', 'max-amount:\u00a08000\nmax-count:\u00a020\n'],
])('a policy with %s reads like a clean one', async (_name, text) => {
  const desk = await openDesk();
  writeFileSync(join(desk.folder, 'policy.yaml'), text);
  const { code, json } = await desk.run('policy show --json');
  expect(code).toBe(0);
  expect(json.slice(0, 2)).toMatchObject([
    { rule: 'max-amount', value: '8000' },
    { rule: 'max-count', value: '20' },
  ]);
});
