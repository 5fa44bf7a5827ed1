import { expect, test } from 'vitest';
import { addDays, dayOf } from '../../src/domain/time.ts';
import { revokeAllTokens } from '../../src/sandbox/server/tokens.ts';
import { faults, openDesk } from '../support/desk.js';
import { spawnProgram } from '../support/program.js';
import { outcomes, payoutFile, stall } from './support.js';

const payer =
  (desk) =>
  (flags, ...rows) =>
    desk.run(`points send --file ${payoutFile(desk, ...rows)} --yes --json ${flags}`);
const sweep = 'orders approve --kind up --all-pending --accept noReceipt --yes --json';
const queue = (desk, ...amounts) =>
  amounts.map((amount, index) =>
    desk.topUp(10001 + (index % 30), amount, { time: Date.now() - 600_000 + index * 100 }),
  );

test('a re-sorted or extended file pays only what is unpaid', async () => {
  const desk = await openDesk();
  const pay = payer(desk);
  await pay('--key k', '10001,5', '10002,6', '10001,5');
  const again = await pay('--key k', '10003,7', '10001,5.00', '10001,5', '10002,6', '10001,5');
  expect(outcomes(again)).toEqual(['done', 'skipped', 'skipped', 'skipped', 'done']);
  expect(again.stderr).toContain('首次使用于');
  desk.passTime(10 * 86_400_000);
  await pay('--key other', '10009,1');
  expect(outcomes(await pay('--key k', '10002,6'))).toEqual(['skipped']);
  expect(desk.balanceOf(10001)).toBe(2015);
});

test("an edited amount refuses that player's rows, and no one else's", async () => {
  const pay = payer(await openDesk());
  await pay('--key k', '10001,5', '10002,6');
  expect(outcomes(await pay('--key k', '10001,50', '10001,8', '10003,7'))).toEqual(['refused', 'refused', 'done']);
});

test('the same payments under a new key within a day need --repeat', async () => {
  const desk = await openDesk();
  const pay = payer(desk);
  await pay('--key a', '10001,5', '10002,6');
  expect(await pay('--key b', '10002,6', '10001,5')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('--repeat'),
  });
  expect((await pay('--key b --repeat', '10002,6', '10001,5')).code).toBe(0);
  expect(outcomes(await pay('--key b', '10002,6', '10001,5'))).toEqual(['skipped', 'skipped']);
  desk.passTime(25 * 3_600_000);
  expect((await pay('--key c', '10002,6', '10001,5')).code).toBe(0);
  expect((await pay('--take 9', '10001,5')).code).toBe(2);
});

test('limits are inclusive, count what would be sent, and flags only tighten the profile', async () => {
  const desk = await openDesk();
  const ids = queue(desk, 100, 900, 50, 25);
  await desk.run('profile set max-amount 100');
  expect((await desk.run(`${sweep} --max-total 174.99`)).code).toBe(3);
  expect((await desk.run(`${sweep} --max-count 2`)).code).toBe(3);
  expect(desk.posts()).toEqual([]);
  const taken = await desk.run(`${sweep} --max-amount 1000 --take 2 --max-total 150 --max-count 2`);
  expect([taken.code, outcomes(taken)]).toEqual([0, ['done', 'held', 'done']]);
  expect((await desk.run(`orders approve --kind up ${ids[1]} --yes`)).code).toBe(7);
  expect((await desk.run(`orders cancel --kind up ${ids[1]} --reason x --yes`)).code).toBe(0);
});

test('the daily total adds up across runs, and starts again with the Beijing day', async () => {
  const desk = await openDesk({ now: `${addDays(dayOf(new Date()), 2)}T23:00:00+08:00` });
  await desk.run('profile set max-daily-total 100');
  const codeOf = async (verb, amount) => (await desk.run(`points ${verb} --user 10001 --amount ${amount} --yes`)).code;
  expect([await codeOf('send', 60), await codeOf('deduct', 40.01), await codeOf('deduct', 40)]).toEqual([0, 3, 0]);
  desk.world.clock.advance(86_400_000);
  expect(await codeOf('send', 1)).toBe(3);
  desk.passTime(2 * 3_600_000);
  expect(await codeOf('send', 100)).toBe(0);
});

test('a sweep skips no row, keeps each player in order, and stays within its concurrency', async () => {
  const desk = await openDesk({ quirks: { maxPageSize: 20 } });
  const ids = queue(desk, ...Array(90).fill(1));
  let [running, most] = [0, 0];
  desk.sandbox.faults.add(
    /pay-verify/,
    async (run) => {
      most = Math.max(most, ++running);
      const reply = await faults.delay(2)(run);
      running--;
      return reply;
    },
    90,
  );
  expect((await desk.run(`${sweep} --max-amount 1 --concurrency 3`)).json.summary.done).toBe(90);
  expect(most).toBeLessThanOrEqual(3);
  const sent = desk.posts().map(({ text }) => String(JSON.parse(text).newId));
  const ofOnePlayer = [ids[0], ids[30], ids[60]];
  expect(sent.filter((id) => ofOnePlayer.includes(id))).toEqual(ofOnePlayer);
});

test('a batch goes in the order of its list, so that one that is cut short has done the top of it', async () => {
  const desk = await openDesk();
  const ids = queue(desk, ...Array(35).fill(1));
  await desk.run(`orders approve --kind up ${ids.join(' ')} --concurrency 1 --yes`);
  expect(desk.posts().map(({ text }) => String(JSON.parse(text).newId))).toEqual(ids);
});

test.each(['json', 'ndjson', 'csv', 'table'])(
  'our own %s output can be piped in, and must still match',
  async (format) => {
    const desk = await openDesk();
    const [changed] = queue(desk, 1000.5, 20);
    desk.topUp(10047, 30);
    const { stdout: stdin } = await desk.run(`orders list --kind up --format ${format}`);
    desk.db.update('orders', Number(changed), { balance: 9000_00 });
    expect(outcomes(await desk.run('orders approve --kind down --stdin --yes --json', { stdin }))).toEqual(
      Array(3).fill('refused'),
    );
    expect(outcomes(await desk.run('orders approve --kind up --stdin --yes --json', { stdin }))).toEqual([
      'done',
      'done',
      'refused',
    ]);
  },
);

test('SIGTERM stops the sending, waits for what is in flight and prints the summary', async () => {
  const desk = await openDesk();
  queue(desk, ...Array(200).fill(1));
  const request = stall(desk, /pay-verify/);
  const { child, finished } = spawnProgram(`${sweep} --max-amount 1 --concurrency 1`, { env: desk.env });
  await request.reached;
  child.kill('SIGTERM');
  await request.commit();
  const { code, stdout } = await finished;
  const { done, notSent, unknown } = JSON.parse(stdout).summary;
  expect([code, done, done + notSent, unknown]).toEqual([7, desk.posts().length, 200, 0]);
});

test.each([
  ['an expired sign-in', (desk) => revokeAllTokens(desk.world), 4],
  ['a dead server', (desk) => desk.sandbox.faults.add(/./, faults.dropRequest(), Number.POSITIVE_INFINITY), 5],
])('%s stops the batch early', async (_name, breakIt, code) => {
  const desk = await openDesk();
  await desk.proved('orders.approve');
  queue(desk, ...Array(50).fill(1));
  desk.sandbox.faults.add(/pay-verify/, (run) => {
    const reply = run();
    breakIt(desk);
    return reply;
  });
  const result = await desk.run(`${sweep} --max-amount 1 --concurrency 1`);
  expect([result.code, result.json.summary]).toMatchObject([code, { done: 1, notSent: 49 }]);
});

test('a second run waits and then exits 3 while the first lives, even suspended; its death frees the lock', async () => {
  const desk = await openDesk({ timing: { lockWaitMs: 100 } });
  queue(desk, 1, 2);
  const request = stall(desk, /pay-verify/);
  const line = `${sweep} --max-amount 5 --concurrency 1`;
  const { child, finished } = spawnProgram(line, { env: desk.env });
  await request.reached;
  child.kill('SIGSTOP');
  expect((await desk.run(line)).code).toBe(3);
  child.kill('SIGKILL');
  await finished;
  expect(outcomes(await desk.run(line))).toEqual(['unknown', 'done']);
  expect(desk.posts()).toHaveLength(2);
});

test('a held order is shown to colleagues and left by batches', async () => {
  const desk = await openDesk();
  const [id] = queue(desk, 1, 2);
  await desk.run(`login --profile night --url ${desk.sandbox.url} --username night --password-stdin`, {
    stdin: 'sandbox123',
  });
  expect((await desk.run(`orders hold --kind up ${id} --note 核查中 --profile night`)).code).toBe(0);
  expect((await desk.run('orders list --kind up --json')).json[1]).toMatchObject({
    heldBy: expect.stringContaining('night'),
    holdNote: '核查中',
  });
  expect((await desk.run(`orders hold --kind up ${id}`)).code).toBe(1);
  expect(outcomes(await desk.run(`${sweep} --max-amount 5`))).toEqual(['held', 'done']);
  await desk.run(`orders release --kind up ${id}`);
  expect(outcomes(await desk.run(`${sweep} --max-amount 5`))).toEqual(['done']);
});

test('the second look informs; only --hold-flagged decides, and a failed look-up is a flag', async () => {
  const desk = await openDesk();
  for (const [index, user] of [10004, 10047, 10005, 10005, 10001, 10031].entries())
    desk.topUp(user, 5, { time: Date.now() - 60_000 + index * 1000 });
  const { json } = await desk.run(`${sweep} --max-amount 5 --dry-run --lang en`);
  expect(json.summary.planned).toBe(6);
  expect(json.results.map(({ flags = [] }) => flags.join())).toEqual([
    '',
    ...['new player', 'same amount', 'same amount', 'shared with player 10046', 'muted'].map((flag) =>
      expect.stringContaining(flag),
    ),
  ]);
  const heal = desk.sandbox.faults.add(/user-list/, faults.refuse('busy'), Number.POSITIVE_INFINITY);
  expect((await desk.run(`${sweep} --max-amount 5 --hold-flagged`)).json.summary.held).toBe(6);
  heal();
  expect(outcomes(await desk.run(`${sweep} --max-amount 5 --hold-flagged`))).toEqual([
    'done',
    ...Array(5).fill('held'),
  ]);
});
