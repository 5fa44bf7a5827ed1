// A record that is not the one we left stops writes, until it is back or a person has repaired it.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { outcomes, payoutFile, recordFolder, recordPath, stall, tamper } from '../money/support.js';
import { openConsole } from '../support/console.jsx';
import { faults, openDesk, temporaryFolder } from '../support/desk.js';
import { runBuilt } from '../support/program.js';
import { first, hour, openTeam, send } from './support.js';

const repair = 'audit repair --confirm default --json';
const stopped = (words) => ({ code: 3, stderr: expect.stringMatching(words) });

function overwrite(path, at) {
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.fill(0x5a, at(bytes), at(bytes) + 4096));
}

/** Admin pays, the record is copied, the night operator writes a note, and admin pays again. */
async function teamWithHistory(rules) {
  const desk = await openTeam(rules);
  const [path, older] = [recordPath(desk), join(desk.folder, 'older.db')];
  await desk.run(send(10001, 5, '--key k1'));
  await desk.night('users note 10001 老客户');
  await desk.run(`audit backup --output ${older}`);
  await desk.run(send(10002, 6, '--key k2'));
  return { ...desk, path, older };
}

const losses = {
  deleted: [({ path }) => rmSync(path), /不见了/],
  'deleted with its folder': [({ path }) => rmSync(dirname(path), { recursive: true }), /不见了/],
  'on a disk that is not mounted': [({ teamFolder }) => rmSync(teamFolder, { recursive: true }), /目录 .* 不存在/],
  'put back from last night': [({ path, older }) => copyFileSync(older, path), /比上次见到的旧/],
  'swapped for another': [
    async ({ path }) => {
      const other = await openDesk();
      await other.run('users note 10001 x');
      copyFileSync(recordPath(other), path);
    },
    /换成了另一份/,
  ],
  emptied: [({ path }) => truncateSync(path), /已损坏/],
  'cut in half': [({ path }) => truncateSync(path, statSync(path).size / 2), /已损坏/],
  'overwritten in its first page': [({ path }) => overwrite(path, () => 0), /已损坏/],
  'overwritten where the notes are': [
    ({ path }) => overwrite(path, (bytes) => 4096 * Math.floor(bytes.lastIndexOf('老客户') / 4096)),
    /已损坏/,
  ],
};

test.each(Object.keys(losses))(
  'a record that is %s stops everyone, reads go on, and one repair clears all',
  async (how) => {
    const desk = await teamWithHistory();
    const [lose, words] = losses[how];
    await lose(desk);
    const again = [send(10001, 5, '--key k1'), send(10002, 6, '--key k2')];
    expect(await desk.run(again[1])).toMatchObject(stopped(words));
    for (const line of [again[0], 'users note 10003 x', 'lottery mute 1 --yes', `audit backup --output ${desk.older}`])
      expect(await desk.night(line), line).toMatchObject(stopped(/audit repair --confirm default/));
    expect(await desk.night('orders list --kind up --json')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(words),
    });
    expect((await desk.night('watch --once --json')).json.unknown).toBe(null);
    expect([(await desk.night('audit verify')).code, (await desk.night('audit repair --yes')).code]).toEqual([8, 3]);

    const repaired = await desk.night(repair);
    expect([repaired.code, repaired.json.notes.join()]).toEqual([0, expect.stringMatching(/排除.*限额.*搁置.*备注/)]);
    for (const run of [desk.run, desk.night])
      for (const line of again) expect(first(await run(line)).outcome).toBe('skipped');
    expect(first(await desk.run(send(10003, 7))).outcome).toBe('done');
    expect(desk.posts()).toHaveLength(3);
    expect([(await desk.run('audit verify')).code, (await desk.run(repair)).json.results]).toEqual([0, []]);
  },
);

test('a folder that does not exist is not made by a write', async () => {
  const desk = await openDesk();
  const folder = join(desk.folder, 'mnt', 'lotdesk');
  await desk.run(`profile set state-dir ${folder}`);
  expect(await desk.run(send(10001, 5))).toMatchObject(stopped(/不存在/));
  expect(existsSync(dirname(folder))).toBe(false);
  mkdirSync(folder, { recursive: true });
  expect((await desk.run(send(10001, 5))).code).toBe(0);
});

test('when the record itself comes back, no repair is needed', async () => {
  const desk = await teamWithHistory();
  renameSync(desk.path, `${desk.path}.away`);
  expect((await desk.run(send(10003, 7))).code).toBe(3);
  renameSync(`${desk.path}.away`, desk.path);
  for (const run of [desk.night, desk.run]) expect((await run('users note 10003 x')).code).toBe(0);
});

test('a second loss is not excused by the first repair', async () => {
  const desk = await teamWithHistory();
  rmSync(desk.path);
  await desk.run(repair);
  await desk.run(`audit backup --output ${desk.older}`);
  await desk.night('users exclude 10004 --until 30d --reason x --yes');
  copyFileSync(desk.older, desk.path);
  expect(await desk.night('users restore 10004 --yes')).toMatchObject({ code: 3 });
});

test('a batch stops when the record goes from under it', async () => {
  const desk = await openDesk();
  const request = stall(desk, /pay-agent-hand/);
  const run = desk.run(`points send --file ${payoutFile(desk, '10001,1', '10001,2')} --key k --yes --json`);
  await request.reached;
  rmSync(recordFolder(desk).root, { recursive: true });
  await request.commit();
  expect(outcomes(await run)).toEqual(['done', 'notSent']);
  expect(await desk.run(send(10002, 1))).toMatchObject(stopped(/不见了/));
});

describe('a repair', () => {
  test('saves what a damaged record still has, and keeps the file', async () => {
    const desk = await teamWithHistory();
    await desk.run('users exclude 10004 --until 30d --reason x --yes');
    tamper(desk.path, `UPDATE entries SET body = replace(body, '"amount":"6"', '"amount":"9"')`);
    expect(first(await desk.run(repair)).message).toMatch(/补回 1 笔.*record\.db\.replaced/);
    expect(first(await desk.run(send(10004, 5))).guard).toBe('excluded');
    expect((await desk.run('audit list --user 10002 --json')).json).toMatchObject([{ amount: 6, front: 'server' }]);
    expect(readdirSync(dirname(desk.path)).filter((name) => /replaced-\d+-\w+$/.test(name))).toHaveLength(1);
  });

  test("gives the day's total no fresh start", async () => {
    const desk = await teamWithHistory('max-daily-total: 200');
    await desk.run(`orders approve --kind up ${desk.topUp(10005, 100)} --yes`);
    desk.passTime(hour);
    await desk.night(`orders approve --kind up ${desk.topUp(10006, 50)} --yes`);
    rmSync(desk.path);
    await desk.run(repair);
    expect(await desk.run(send(10003, 40))).toMatchObject(stopped(/201\.00/));
    expect((await desk.run(send(10003, 39))).code).toBe(0);
  });

  test('changes nothing while the server cannot be read', async () => {
    const desk = await teamWithHistory();
    rmSync(desk.path);
    const mend = desk.sandbox.faults.add(/balance-change-list/, faults.dropRequest(), Number.POSITIVE_INFINITY);
    expect((await desk.run(repair)).code).toBe(5);
    mend();
    expect((await desk.run(send(10003, 1))).code).toBe(3);
  });

  test('can be made in the console, which shows the loss while it is open', async () => {
    const desk = await teamWithHistory();
    const screen = openConsole(desk, { route: 'Audit', columns: 120 });
    await screen.sees('10002');
    rmSync(desk.path);
    screen.type('f');
    await screen.sees(/不见了[\s\S]*自我排除/);
    screen.type('default', '\r');
    await screen.sees('已修复');
    expect(first(await desk.night(send(10002, 6, '--key k2'))).outcome).toBe('skipped');
  });
});

describe('backups', () => {
  test('taken while other processes write are whole', async () => {
    const desk = await openDesk();
    const rows = Array.from({ length: 60 }, (_, at) => `${10001 + (at % 30)},${at + 1}`);
    const request = stall(desk, /pay-agent-hand/);
    const paying = runBuilt(`points send --file ${payoutFile(desk, ...rows)} --key k --yes`, { env: desk.env });
    await request.reached;
    void request.commit();
    const copy = join(temporaryFolder(), 'copy.db');
    for (let taken = 0; taken < 3; taken++) {
      expect((await desk.run(`audit backup --output ${copy}`)).code).toBe(0);
      expect((await desk.run(`audit verify ${copy} --json`)).json).toMatchObject({ sound: true });
    }
    expect((await paying).code).toBe(0);
    expect([readdirSync(dirname(copy)), statSync(copy).mode & 0o777]).toEqual([['copy.db'], 0o600]);
  });

  test.each([
    ['cut short', (path) => truncateSync(path, 9000)],
    ['empty', (path) => truncateSync(path)],
    ['some other file', (path) => writeFileSync(path, 'userId,amount\n'.repeat(99))],
    [
      'altered by one digit',
      (path) => writeFileSync(path, readFileSync(path, 'latin1').replaceAll('"amount":"5"', '"amount":"4"'), 'latin1'),
    ],
    [
      'short of an entry',
      (path) => tamper(path, 'DELETE FROM outcomes WHERE seq = 1; DELETE FROM entries WHERE seq = 1'),
    ],
  ])('one that is %s fails the check, and is not restored', async (_how, spoil) => {
    const desk = await teamWithHistory();
    spoil(desk.older);
    expect(await desk.run(`audit verify ${desk.older}`)).toMatchObject({
      code: 8,
      stdout: expect.stringContaining('已损坏'),
    });
    expect((await desk.run(`audit restore ${desk.older} --confirm default`)).code).toBe(2);
    expect((await desk.run(send(10003, 1))).code).toBe(0);
  });

  test('a good one is not overwritten by a copy of a damaged record', async () => {
    const desk = await teamWithHistory();
    tamper(desk.path, `UPDATE notes SET body = replace(body, '老', '新')`);
    expect(await desk.run(`audit backup --output ${desk.older}`)).toMatchObject(stopped(/已损坏/));
    expect([(await desk.run(`audit verify ${desk.older}`)).code, (await desk.night(send(10003, 1))).code]).toEqual([
      0, 3,
    ]);
  });

  test('a restore keeps what it replaces, and learns what was paid since', async () => {
    const desk = await teamWithHistory();
    expect((await desk.run(`audit restore ${desk.older} --yes`)).code).toBe(3);
    const { message } = first(await desk.night(`audit restore ${desk.older} --confirm default --json`));
    expect((await desk.run(`audit verify ${/\S+replaced\S+/.exec(message)} --json`)).json).toMatchObject({
      sound: true,
      entries: 3,
    });
    expect((await desk.run('audit list --json')).json.map(({ action, front }) => `${action} ${front}`)).toEqual([
      'audit.restore command',
      'points.send server',
      'users.note command',
      'points.send command',
    ]);
    expect(first(await desk.run(send(10002, 6, '--key k2'))).outcome).toBe('skipped');
  });

  test("another server's, a missing file and the record itself are refused by name", async () => {
    const [desk, other] = [await teamWithHistory(), await teamWithHistory()];
    const refusals = {
      [`audit restore ${other.older} --confirm default`]: '另一个服务器',
      [`audit verify ${desk.folder}/none.db`]: '不存在',
      [`audit backup --output ${desk.folder}/none/copy.db`]: '不存在',
      [`audit backup --output ${desk.path}`]: '正在使用的记录',
      [`audit restore ${desk.path} --confirm default`]: '正在使用的记录',
    };
    for (const [line, words] of Object.entries(refusals))
      expect(await desk.run(line), line).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
  });
});

describe('a changed folder', () => {
  const changes = {
    "the policy's state-dir is edited": (desk) => writeFileSync(desk.policyPath, `state-dir: ${temporaryFolder()}`),
    "the policy's server is edited": (desk) => desk.setPolicy(`server: [https://new.example.com, ${desk.sandbox.url}]`),
    'the policy is emptied': (desk) => writeFileSync(desk.policyPath, ''),
  };

  test.each(Object.keys(changes))('when %s, writes wait for the record to follow', async (how) => {
    const desk = await openTeam();
    await desk.run('users exclude 10004 --until 30d --reason x --yes');
    await changes[how](desk);
    expect(await desk.run('users restore 10004 --yes')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('policy migrate'),
    });
    expect((await desk.run('policy migrate')).code).toBe(0);
    expect(first(await desk.run(send(10004, 5))).guard).toBe('excluded');
  });

  test("so they do when it is the profile's, and one move serves the team", async () => {
    const desk = await openTeam(null);
    const next = temporaryFolder();
    for (const run of [desk.run, desk.night]) await run(`profile set state-dir ${desk.teamFolder}`);
    for (const run of [desk.run, desk.night]) expect((await run(send(10001, 5, '--key k'))).code).toBe(0);
    await desk.run(`profile set state-dir ${next}`);
    expect(await desk.run(send(10002, 5))).toMatchObject(stopped(/policy migrate/));
    await desk.run('policy migrate');
    await desk.night(`profile set state-dir ${next}`);
    for (const run of [desk.run, desk.night]) expect((await run('users note 10001 x')).code).toBe(0);
    expect((await desk.night('audit list --key k --json')).json).toMatchObject([{ front: 'command' }]);
  });

  test('in a merge the stricter rule wins, and each clash is named', async () => {
    const desk = await openTeam(null);
    const id = desk.withdrawal(10003, 50);
    const list = (name) => `orders hold --kind down ${id} --note ${name}`;
    for (const line of [
      'users limit 10001 --daily 100 --yes',
      'users exclude 10002 --until 90d --reason x --yes',
      list('a'),
    ])
      await desk.run(line);
    desk.passTime(60_000);
    for (const line of [
      'users limit 10001 --daily 5000 --yes',
      'users exclude 10002 --until 7d --reason y --yes',
      list('b'),
    ])
      await desk.night(line);
    await desk.setPolicy('');
    await desk.run('policy migrate');
    expect(first(await desk.night('policy migrate --json --lang en')).flags).toEqual([
      expect.stringMatching(/10001.*the stricter holds: 100\.00/),
      expect.stringMatching(/10002.*2027-03/),
      expect.stringContaining(`Both records hold order ${id}`),
    ]);

    desk.passTime(25 * hour);
    expect(first(await desk.run(`orders approve --kind up ${desk.topUp(10001, 200)} --yes --json`)).guard).toBe(
      'topUpLimit',
    );
  });

  test('a withdrawal that is on a list in each record is named, and stays listed', async () => {
    const desk = await openTeam(null);
    const id = desk.withdrawal(10003, 50);
    await desk.run(`transfers create a ${id} --output ${desk.folder}/a.csv --yes`);
    await desk.night(repair);
    for (const line of [`failed ${id} --reason x`, `retry ${id}`, `create b --output ${desk.folder}/b.csv`])
      expect((await desk.night(`transfers ${line} --yes`)).code).toBe(0);
    await desk.night(`transfers failed ${id} --reason x --yes`);
    await desk.setPolicy('');
    await desk.night('policy migrate');
    expect(first(await desk.run('policy migrate --json --lang en')).flags).toEqual([
      expect.stringContaining(`Withdrawal ${id} is on two transfer lists, b and a`),
    ]);
    expect((await desk.run('transfers list --json')).json).toMatchObject([{ state: 'listed' }]);
  });
});
