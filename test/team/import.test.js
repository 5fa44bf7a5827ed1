import { appendFileSync, cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { withDatabase } from '../../src/state/record/database.ts';
import { tablesOf } from '../../src/state/record/verify.ts';
import { outcomes, payoutFile, recordFolder } from '../money/support.js';
import { openDesk } from '../support/desk.js';
import { attempt, listed, saying } from '../support/edits.js';
import { runBuilt, spawnProgram } from '../support/program.js';
import { openSample, sample } from './samples.js';
import { openTeam, send } from './support.js';

const [day, copies] = ['journal/2026-12-28.ndjson', 'copies/2026-12-28.ndjson'];

const editing =
  (file, edit) =>
  ({ record }) =>
    writeFileSync(record.at(file), edit(readFileSync(record.at(file), 'utf8')));
const removing =
  (...files) =>
  ({ record }) =>
    files.map((file) => rmSync(record.at(file), { recursive: true }));

const weekly = (desk, key = 'weekly') =>
  desk.run(`points send --file ${payoutFile(desk, '10001,5', '10002,6')} --key ${key} --yes --json`);
const outcomeOf = async (desk, line) => outcomes(await desk.run(line))[0];
const approve = (desk, id) => outcomeOf(desk, `orders approve --kind down ${id} --yes --json`);
const repair = (desk) => desk.run('audit repair --confirm default');

const contents = ({ record }) =>
  record
    .list('')
    .filter((name) => !/-(wal|shm|journal)$/.test(name))
    .sort();

/** Every row but the record's own id. */
const rowsOf = ({ record }) =>
  withDatabase(record.at('record.db'), (db) =>
    tablesOf(db).flatMap((table) => (table === 'about' ? [] : db.all(`SELECT '${table}', body FROM ${table}`))),
  );

const intentsIn = (name) =>
  ['28', '29']
    .flatMap((date) =>
      readFileSync(sample(`${name}/record/journal/2026-12-${date}.ndjson`), 'utf8')
        .trim()
        .split('\n'),
    )
    .map((line) => JSON.parse(line))
    .filter(({ type }) => type === 'intent');

test.each(['first', 'second'])(
  "the %s release's record opens whole, and its keys, doubts and holds bind",
  async (name) => {
    const desk = await openSample(name);
    const { json, stderr } = await desk.run('audit list --range 7d --all --json');
    expect(stderr.trim().split('\n')).toEqual([saying(desk.record.at('earlier-files'))]);
    expect(json.map(({ id }) => id).reverse()).toEqual(intentsIn(name).map(({ id }) => id));
    const stored = (await rowsOf(desk)).map(({ body }) => JSON.parse(body));
    for (const { v: _v, type: _type, transferRun, ...intent } of intentsIn(name)) {
      const row = stored.find(({ id, run }) => id === intent.id && run);
      expect(row).toMatchObject(intent);
      expect(row.transferList).toBe(transferRun);
    }
    expect(contents(desk)).toEqual(['earlier-files', 'locks', 'record.db']);
    expect(readFileSync(desk.record.at(`earlier-files/${day}`))).toEqual(readFileSync(sample(`${name}/record/${day}`)));
    expect(statSync(desk.record.at('locks/journal.lock')).isDirectory()).toBe(true);

    expect(outcomes(await weekly(desk))).toEqual(['skipped', 'skipped']);
    expect(await weekly(desk, 'other')).toMatchObject({ code: 3, stderr: saying('weekly') });
    expect(await outcomeOf(desk, send('9007199254740993', 3, '--key daily'))).toBe('skipped');
    expect(await outcomeOf(desk, send(10003, 7))).toBe('unknown');
    expect(await approve(desk, 882)).toBe('held');
    expect(desk.posts()).toEqual([]);
    expect(await approve(desk, 883)).toBe('done');
    expect((await desk.run('audit verify')).code).toBe(0);
  },
);

test("the first release's sandbox opens, with every digit of its ids", async () => {
  const desk = await openSample('first');
  expect((await desk.run('users list --user 9007199254740993 --json')).json).toMatchObject([
    { id: '9007199254740993' },
  ]);
  expect([10001, 10004].map(desk.balanceOf)).toEqual([2005, 2100]);
});

test('runs, spent lines, requests, exclusions, limits, notes and undo keep their effect', async () => {
  const desk = await openSample('second');
  expect((await desk.run('transfers list --state all --json')).json).toMatchObject([{ list: 'closed', state: 'paid' }]);
  const listAgain = (name) => `transfers create ${name} 895 896 --output ${desk.folder}/a.csv`;
  expect((await desk.run(`${listAgain('new')} --yes --json`)).json.results).toMatchObject(
    Array(2).fill({ outcome: 'held', message: saying('转账名单 open 上，可能已付') }),
  );
  expect((await attempt(desk, listAgain('closed')))[1]).toMatch(/已有转账名单 closed/);

  const statement = `${desk.folder}/statement.csv`;
  const line = '2026-12-29 09:31:00,王五,收入,88,交易成功,T1001';
  writeFileSync(statement, `交易时间,交易对方,收/支,金额,交易状态,交易单号\n${line}\n`);
  const again = desk.topUp(10017, 88, { payName: '王五', time: Date.parse('2026-12-29T09:30:30+08:00') });
  await desk.run(`orders approve --kind up --statement ${statement} --yes`);
  expect(desk.stateOf('orders', again)).toBe(0);

  expect(await attempt(desk, 'users restore 10007')).toEqual([3, saying('2027-06-30')]);
  expect((await attempt(desk, `orders approve --kind up ${desk.topUp(10008, 51)}`))[1]).toContain('50.00');
  expect((await desk.run(`orders show --kind up ${desk.topUp(10009, 1)}`)).stdout).toContain('换过银行卡');
  expect((await desk.run('report shift')).stdout).toContain('留意大额下分');
  const idOf = (action) => intentsIn('second').find((intent) => intent.action === action).id;
  expect(await attempt(desk, `audit undo ${idOf('system.set')}`)).toEqual([0, saying('已撤销')]);

  await desk.run(`login --url ${desk.sandbox.url} --username night --password-stdin`, { stdin: 'sandbox123' });
  expect(await outcomeOf(desk, `requests approve ${idOf('requests.ask')} --yes --json`)).toBe('done');
  expect(await outcomeOf(desk, send(10015, 600, '--key big'))).toBe('skipped');
  expect(desk.balanceOf(10015)).toBe(2600);
});

test("the close classes the first release's settings files by what they changed", async () => {
  const desk = await openSample('first');
  const { json } = await desk.run('report close --range today --json');
  const ofFiles = json.exceptions.filter(({ action }) => action === 'settings.apply');
  expect(ofFiles.map(({ kind }) => kind).sort()).toEqual(['oddsOrLimits', 'payAccount']);
});

test('a torn line, a line that is there twice and damage that was repaired are no damage', async () => {
  const desk = await openDesk({ now: '2026-12-01T11:00:00+08:00' });
  const record = recordFolder(desk);
  cpSync(sample('torn'), record.path, { recursive: true });
  const [time, closedKeys] = ['2026-12-01T10:30:00+08:00', record.list('keys')];
  const repaired = JSON.stringify({ v: 1, type: 'repair', time, by: 'admin', closedKeys });
  editing('journal/2026-12-01.ndjson', (text) => `${text}garbage\n${text}${repaired}\n`)({ record });
  expect(await listed(desk, 'audit list --from 2026-12-01 --to 2026-12-01', 'outcome')).toEqual([
    ...['done', 'unknown'],
    ...Array(4).fill('done'),
  ]);
  expect(await outcomeOf(desk, send(10006, 8))).toBe('held');
  expect(await outcomeOf(desk, send(10006, 9))).toBe('done');
  expect(await weekly(desk)).toMatchObject({ code: 3, stderr: saying('不能再用') });
});

test('a withdrawal that a merge left on two lists stays on both', async () => {
  const desk = await openSample('second');
  editing('runs.json', (text) => {
    const { version, runs } = JSON.parse(text);
    return JSON.stringify({ version, runs: [...runs, { ...runs[0], name: 'other' }] });
  })(desk);
  const holds = (await desk.run('report shift --json')).json.holds.filter(({ id }) => id === '895');
  expect(holds.map(({ operator }) => operator)).toEqual(['run:open', 'run:other']);
  expect(await approve(desk, 895)).toBe('held');
});

test.each([
  ['a garbled intent', editing(day, (text) => text.replace('"intent"', 'garbage')), /第 2, \d 行有误/],
  ['an altered intent', editing(day, (text) => text.replace('"amount":"5"', '"amount":"4"')), /缺少记录 \w{8}/],
  ['a missing day', removing(day), /文件不见了/],
])('%s is taken from its copy, and stops writes until a repair', async (_name, spoil, place) => {
  const desk = await openSample('second');
  spoil(desk);
  const { code, stderr } = await weekly(desk);
  expect([code, stderr]).toEqual([3, saying(desk.record.at(`earlier-files/${day}`))]);
  expect(stderr).toMatch(place);
  expect((await desk.run(send(10020, 1))).code).toBe(3);
  expect((await repair(desk)).code).toBe(0);
  expect(outcomes(await weekly(desk))).toEqual(['skipped', 'skipped']);
  expect(desk.posts()).toEqual([]);
});

test.each([
  ['an intent cut short', 'first', editing(day, (text) => text.replace(/("type":"intent".{20}).*/, '$1'))],
  ['an emptied day', 'first', editing(day, () => '')],
  ['a missing day', 'first', removing(day)],
  ['a day lost with its copies', 'second', removing(day, copies)],
])('after %s of the %s release, a repair says that the keys of that day are closed', async (_name, name, spoil) => {
  const desk = await openSample(name);
  spoil(desk);
  expect(await weekly(desk)).toMatchObject({ code: 3, stderr: saying(day) });
  expect((await desk.run('audit repair --yes')).code).toBe(3);
  const { code, stdout, stderr } = await repair(desk);
  expect([code, stdout + stderr]).toEqual([0, saying('2026-12-28 用过的 key 已停用')]);
  expect(await weekly(desk)).toMatchObject({ code: 3, stderr: saying('不能再用') });
  expect(await outcomeOf(desk, send('9007199254740993', 3, '--key daily'))).toBe('skipped');
  expect(await outcomeOf(desk, send(10009, 1, '--key fresh'))).toBe('done');
});

test.each([
  ['exclusions.json', '10007'],
  ['top-up-limits.json', '10008'],
  ['notes.json', '10009'],
  ['shift-notes.json', '缺少'],
  ['holds.json', '882'],
  ['runs.json', '895 open'],
])('the journal shows that %s is lost', async (file, what) => {
  const desk = await openSample('second');
  removing(file)(desk);
  const { code, stderr } = await desk.run(send(10020, 1));
  expect([code, stderr]).toEqual([3, expect.stringMatching(`/${file}.*${what}`)]);
  await repair(desk);
  expect(await outcomeOf(desk, send(10021, 1))).toBe('done');
});

test.each([[['runs.json']], [['runs.json', 'holds.json']]])(
  'without %s, a listed withdrawal is held',
  async (files) => {
    const desk = await openSample('second');
    removing(...files)(desk);
    await repair(desk);
    const { results } = (await desk.run('orders approve --kind down 895 --yes --json')).json;
    expect(results).toMatchObject([{ outcome: 'held', message: saying('转账名单 open') }]);
  },
);

test.each([
  ['is cut short', (text) => text.slice(0, -60), '读出 1 项'],
  ['has a bad item', (text) => text.replace('2027-03-31', 'soon'), '第 2 项有误'],
])('a list that %s keeps its sound items', async (_name, edit, fault) => {
  const desk = await openSample('second');
  editing('exclusions.json', edit)(desk);
  const { stderr } = await desk.run(send(10020, 1));
  expect(stderr).toContain(fault);
  expect(stderr).toMatch(/缺少.*: \w{8} 10010$|缺少.*：\w{8} 10010$/m);
  await repair(desk);
  expect(await attempt(desk, 'users restore 10007')).toEqual([3, saying('2027-06-30')]);
});

test.each([
  [day, (text) => `${text}{"v":2}\n`],
  ['notes.json', (text) => text.replace('"version": 1', '"version": 2')],
])('nothing is imported while %s is from a newer release', async (file, edit) => {
  const desk = await openSample('second');
  editing(file, edit)(desk);
  expect(await weekly(desk)).toMatchObject({ code: 3, stderr: saying(`${file} 来自更新的版本`) });
  expect([desk.record.has('record.db'), desk.record.has(day)]).toEqual([false, true]);
});

test('an old folder that is copied back doubles nothing, revives no hold, and adds what is new', async () => {
  const desk = await openSample('second');
  await attempt(desk, 'orders release --kind down 882');
  await attempt(desk, 'orders release --kind down 895');
  const before = await rowsOf(desk);
  desk.putBack();
  expect((await desk.run('audit list')).stderr).toContain('earlier-files-2');
  expect(await rowsOf(desk)).toEqual(before);

  desk.putBack();
  const late = { ...intentsIn('second')[0], id: 'LATE0001', userId: '10030', key: 'late' };
  appendFileSync(desk.record.at(day), `${JSON.stringify(late)}\n`);
  expect(await outcomeOf(desk, send(10030, 5, '--key late'))).toBe('unknown');
  expect(await approve(desk, 882)).toBe('done');
});

test('old files beside a damaged record wait for its repair', async () => {
  const desk = await openSample('second');
  writeFileSync(desk.record.at('record.db'), 'not a database'.repeat(100));
  const { code, stderr } = await weekly(desk);
  expect([code, stderr]).toEqual([3, saying('已损坏')]);
  expect((await repair(desk)).code).toBe(0);
  expect(await attempt(desk, 'users restore 10007')).toEqual([3, saying('2027-06-30')]);
});

test('an old record in another folder goes through policy migrate', async () => {
  const desk = await openSample('second', (options) => openTeam(null, options));
  await desk.setPolicy('');
  expect(await weekly(desk)).toMatchObject({ code: 3, stderr: saying('policy migrate') });
  expect(await outcomeOf(desk, 'policy migrate --json')).toBe('done');
  const night = { ...desk, run: desk.night };
  expect(outcomes(await weekly(night))).toEqual(['skipped', 'skipped']);
  expect([await approve(night, 882), await approve(night, 895)]).toEqual(['held', 'held']);
  expect(await attempt(night, 'users restore 10007')).toEqual([3, saying('2027-06-30')]);
});

test('killed before any of its steps, the import is made whole by the next command', { timeout: 120_000 }, async () => {
  const desk = await openSample('second');
  const config = readFileSync(desk.options.profiles.path);
  await desk.run('audit list');
  const whole = await rowsOf(desk);
  const preload = JSON.stringify(fileURLToPath(new URL('../support/die-at.cjs', import.meta.url)));
  const env = { ...desk.env, NODE_OPTIONS: `${desk.env.NODE_OPTIONS} --require ${preload}`, DIE_IN: desk.record.path };
  for (let step = 1; ; step++) {
    rmSync(desk.record.path, { recursive: true });
    writeFileSync(desk.options.profiles.path, config);
    desk.putBack();
    const { signal } = await runBuilt('audit list', { env: { ...env, DIE_AT: step } });
    expect((await desk.run('audit list')).code).toBe(0);
    expect(await rowsOf(desk), `step ${step}`).toEqual(whole);
    expect(contents(desk), `step ${step}`).toEqual(['earlier-files', 'locks', 'record.db']);
    if (!signal) return expect(step).toBeGreaterThan(15);
  }
});

test('on a full disk the old files stay, and nothing is sent', async () => {
  const desk = await openSample('second');
  const full = await runBuilt(send(10020, 1), { env: desk.env, shell: "trap '' XFSZ; ulimit -f 64" });
  expect([full.code, desk.posts(), desk.record.has('record.db')]).toEqual([3, [], false]);
  expect(outcomes(await weekly(desk))).toEqual(['skipped', 'skipped']);
});

test('two that start together wait for an older run to end, and one of them imports', async () => {
  const desk = await openSample('first');
  const endRun = desk.record.tryLock('run-OLDER');
  const both = [10021, 10022].map((user) => spawnProgram(send(user, 1), { env: desk.env }));
  await expect.poll(() => both.map(({ output }) => output.stderr).join(), { timeout: 20_000 }).toContain('还在发送');
  const { id, time } = intentsIn('first').at(-1);
  const outcome = { v: 1, type: 'outcome', id, time, outcome: 'notSent', message: '' };
  appendFileSync(desk.record.at('journal/2026-12-29.ndjson'), `${JSON.stringify(outcome)}\n`);
  endRun();
  const results = await Promise.all(both.map(({ finished }) => finished));
  expect(results.map(({ code }) => code)).toEqual([0, 0]);
  expect(results.filter(({ stderr }) => stderr.includes('已导入'))).toHaveLength(1);
  expect(await listed(desk, 'audit list --range 7d --all', 'id')).toHaveLength(intentsIn('first').length + 2);
  expect(await outcomeOf(desk, send(10003, 7))).toBe('done');
});
