import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stall } from '../money/support.js';
import { faults, openDesk } from '../support/desk.js';
import { approvedTopUp, ban, stops, suspectWithdrawals } from './support.js';

const approve = 'orders approve --kind down --yes --json';
const serious = ['balance', 'noPayee', 'unboundPayee', 'nameMismatch', 'standing'];
const allHeld = [...serious.map((code) => `held ${code}`), 'done'];
const day = 86_400_000;

test('a sweep of top-ups needs a statement, or a word that it goes without', async () => {
  const desk = await openDesk();
  const sweep = 'orders approve --kind up --all-pending --max-amount 500 --yes --json';
  const refusal = { code: 3, stdout: '', stderr: expect.stringMatching(/--statement.*--accept noReceipt/) };
  expect(await desk.run(sweep)).toMatchObject(refusal);
  const ids = [10004, 10005].map((user) => desk.topUp(user, 100));
  for (const more of ['', ' --dry-run', ' --accept balance', ' --user 10004'])
    expect(await desk.run(sweep + more)).toMatchObject(refusal);
  expect(desk.posts()).toEqual([]);
  expect(stops(await desk.run(`orders approve --kind up ${ids[0]} --yes --json`))).toEqual(['done']);
  expect(stops(await desk.run(`${sweep} --accept noReceipt`))).toEqual(['done']);
  expect((await desk.run('audit list --json')).json.map(({ overrode }) => overrode)).toEqual(['noReceipt', null]);
});

test.each([
  ['a sweep', 0, () => `${approve} --all-pending --max-amount 5000`],
  ['ids', 7, (ids) => `${approve} ${ids.join(' ')}`],
  ['a file', 7, (_ids, folder) => `${approve} --file ${join(folder, 'ids.csv')}`],
])('%s of withdrawals takes only the sound one', async (_name, code, line) => {
  const desk = await openDesk();
  const ids = Object.values(suspectWithdrawals(desk));
  writeFileSync(join(desk.folder, 'ids.csv'), ids.join('\n'));
  expect(stops(await desk.run(`${line(ids, desk.folder)} --dry-run`))).toEqual(allHeld.with(-1, 'planned'));
  const result = await desk.run(line(ids, desk.folder));
  expect([result.code, stops(result)]).toEqual([code, allHeld]);
  expect(ids.map((id) => desk.stateOf('orders', id))).toEqual([0, 0, 0, 0, 0, 1]);
});

test('a transfer list has only the sound one, and is not written without any', async () => {
  const desk = await openDesk();
  const { sound } = suspectWithdrawals(desk);
  const list = (name) =>
    desk.run(
      `transfers create ${name} --all-pending --max-amount 5000 --output ${join(desk.folder, name)} --yes --json`,
    );
  expect(stops(await list('a.csv'))).toEqual(allHeld);
  expect(readFileSync(join(desk.folder, 'a.csv'), 'utf8').trim().split('\n').slice(1, -1)).toEqual([
    expect.stringContaining(sound),
  ]);
  await list('b.csv');
  expect(existsSync(join(desk.folder, 'b.csv'))).toBe(false);
});

test('--accept passes the named guards and no other, and the journal and the close say so', async () => {
  const desk = await openDesk();
  const { noPayee, nameMismatch } = suspectWithdrawals(desk);
  const both = desk.withdrawal(10010, 10, { payNo: 'x@example.com', payName: '蒋壬' });
  const line = `${approve} ${noPayee} ${nameMismatch} ${both}`;
  const first = await desk.run(line);
  expect(first.json.results[2].message).toMatch(/不符.*姓名不同.*--accept unboundPayee,nameMismatch/);
  expect(stops(await desk.run(`${line} --accept nameMismatch`))).toEqual(['held noPayee', 'done', 'held unboundPayee']);
  const rest = await desk.run(`${line} --accept nameMismatch,unboundPayee --accept noPayee,standing --concurrency 1`);
  expect([rest.code, stops(rest)]).toEqual([0, ['done', 'skipped', 'done']]);
  const passed = ['unboundPayee,nameMismatch', 'noPayee', 'nameMismatch'];
  expect((await desk.run('audit list --json')).json.map(({ overrode }) => overrode)).toEqual(passed);
  const { exceptions } = (await desk.run('report close today --json')).json;
  expect(
    exceptions.filter(({ kind }) => kind === 'limitPassed').map(({ detail }) => detail.split('; ').at(-1)),
  ).toEqual(passed.toReversed());
});

test('a held line names its guard, its cause once, and what passes it', async () => {
  const desk = await openDesk();
  const { balance } = suspectWithdrawals(desk);
  const { stdout } = await desk.run(`orders approve --kind down ${balance} --yes --lang en`);
  expect(stdout).toMatch(
    /^held .*balance short by 500\.00; once you have checked it, add --accept balance {2}\[balance\]\n$/,
  );
});

test.each(['bogus', 'excluded', 'hold', 'max-amount', 'twin', 'balance,', 'all'])(
  '--accept %s is refused before anything is asked',
  async (codes) => {
    const desk = await openDesk();
    const before = desk.requests.length;
    expect(await desk.run(`${approve} 1 --accept ${codes}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('unboundPayee'),
    });
    expect(desk.requests).toHaveLength(before);
  },
);

test.each(['-', '无', '  '])('an account of "%s" is none', async (payNo) => {
  const desk = await openDesk();
  desk.db.execute('UPDATE player_accounts SET payNo = ? WHERE userId = 10004', payNo);
  expect(stops(await desk.run(`${approve} ${desk.withdrawal(10004, 10)}`))).toEqual(['held noPayee']);
});

test('what only shows stops a script under --hold-flagged alone', async () => {
  const desk = await openDesk();
  desk.db.execute('UPDATE players SET state = 2 WHERE id = 10004');
  ban(desk, 10005);
  approvedTopUp(desk, 10008, 50, 600, { topUp: false, payNo: 'old@example.com' });
  const lines = {
    standing: `--kind down ${desk.withdrawal(10004, 10, { isFirst: false })}`,
    newPayee: `--kind down ${desk.withdrawal(10008, 10)}`,
    newPlayer: `--kind down ${desk.withdrawal(10009, 10)}`,
    nameMismatch: `--kind up ${desk.topUp(10006, 10, { payName: '蒋壬' })}`,
    sharedAccount: `--kind up ${desk.topUp(10001, 10)}`,
    twin: `--kind up ${[desk.topUp(10007, 10), desk.topUp(10007, 10)][0]}`,
  };
  for (const [code, targets] of [...Object.entries(lines), ['standing', `--kind up ${desk.topUp(10005, 10)}`]]) {
    const line = `orders approve ${targets} --yes --json`;
    expect(stops(await desk.run(`${line} --hold-flagged --dry-run`))).toEqual([`held ${code}`]);
    expect(stops(await desk.run(line))).toEqual(['done']);
  }
});

test("a self-exclusion's ban stops no withdrawal", async () => {
  const desk = await openDesk();
  await desk.run('users exclude 10004 --until 30d --reason 本人 --yes');
  expect(stops(await desk.run(`${approve} ${desk.withdrawal(10004, 10)}`))).toEqual(['done']);
});

test('a guard that cannot be checked stops what it would have stopped, and no more', async () => {
  const desk = await openDesk();
  const [down, up] = [desk.withdrawal(10004, 10), desk.topUp(10004, 10)];
  desk.sandbox.faults.add(/user-list/, faults.refuse('忙'), 99);
  const { json } = await desk.run(`${approve} ${down}`);
  expect(json.results[0]).toMatchObject({
    outcome: 'held',
    guard: 'balance',
    message: expect.stringContaining('未能查明'),
  });
  expect(stops(await desk.run(`orders approve --kind up ${up} --yes --json`))).toEqual(['done']);
});

/** The player's only name is a month old, and the order has another. */
function renamedSince(desk, days) {
  desk.db.execute('DELETE FROM orders WHERE userId = 10004');
  approvedTopUp(desk, 10004, 10, (days * day) / 60_000);
  return desk.withdrawal(10004, 10, { payName: '蒋壬' });
}

const topUpHistory = /pay\/list\/true.*userid=10004/;

test.each([1, 2, 99])("%i passing faults do not cut a player's history to a week", async (times) => {
  const desk = await openDesk();
  const id = renamedSince(desk, 30);
  desk.sandbox.faults.add(topUpHistory, faults.refuse('忙'), times);
  const { json } = await desk.run(`${approve} ${id}`);
  expect(json.results[0]).toMatchObject({ outcome: 'held', guard: 'nameMismatch' });
  expect(json.results[0].message).toContain(times === 1 ? '以前是 李丁' : '未能查明');
});

test.each([
  [8, 20, 'done'],
  [8, 3, 'held nameMismatch'],
  [32, 20, 'held nameMismatch'],
])('a server that gives %i days is taken as far as it goes (a name %i days old)', async (maxRangeDays, age, result) => {
  const desk = await openDesk({ quirks: { maxRangeDays } });
  expect(stops(await desk.run(`${approve} ${renamedSince(desk, age)}`))).toEqual([result]);
});

async function readsOf(desk, line) {
  const before = desk.requests.length;
  await desk.run(line);
  return desk.requests.slice(before).filter(({ method }) => method === 'GET');
}

test('a sweep of top-ups reads each order again, and nothing about its player', async () => {
  const desk = await openDesk();
  await desk.proved('orders.approve');
  for (const user of [10004, 10005, 10006]) desk.topUp(user, 10);
  const reads = await readsOf(desk, 'orders approve --kind up --all-pending --max-amount 50 --accept noReceipt --yes');
  expect(reads).toHaveLength(2 + 3);
});

test("one withdrawal's facts are read once each, side by side with the order", async () => {
  const desk = await openDesk();
  await desk.proved('orders.approve');
  const id = desk.withdrawal(10004, 10);
  const ofPlayer = /10004/;
  // None is answered until all have come, so none can have waited for another.
  const waiting = Array.from({ length: 5 }, () => stall(desk, ofPlayer));
  const reading = readsOf(desk, `${approve} ${id}`);
  await Promise.all(waiting.map(({ reached }) => reached));
  await Promise.all(waiting.map(({ commit }) => commit()));
  const reads = (await reading).map(({ path, query }) => `${path}?${query}`).filter((line) => ofPlayer.test(line));
  expect([reads.length, new Set(reads).size, desk.stateOf('orders', id)]).toEqual([5, 5, 1]);
});

test('an order is read again if its facts were slow to come', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10004, 10);
  const slow = stall(desk, /user-list/);
  const run = desk.run(`${approve} ${id}`);
  await slow.reached;
  await expect
    .poll(() => desk.requests.filter(({ query }) => query.get('userid') === '10004').length)
    .toBeGreaterThan(2);
  await desk.run('whoami');
  desk.db.update('orders', Number(id), { balance: 900_00 });
  desk.passTime(2000);
  await slow.commit();
  expect([stops(await run), desk.posts()]).toEqual([['refused'], []]);
});

test("a player's next withdrawal is held against what the last one left", async () => {
  const desk = await openDesk();
  const ids = [desk.withdrawal(10004, 10), desk.withdrawal(10004, 20)];
  desk.sandbox.faults.add(/pay-verify/, (run) => ban(desk, 10004) && run());
  expect(stops(await desk.run(`${approve} ${ids.join(' ')}`))).toEqual(['done', 'held standing']);
});
