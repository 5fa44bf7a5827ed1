// What the server shows is not paid again, whatever has become of the record.
import { describe, expect, test } from 'vitest';
import { keyedReference } from '../../src/engine/write/keys.ts';
import { movePoints } from '../../src/sandbox/world/orders.ts';
import { faults, openDesk, temporaryFolder } from '../support/desk.js';
import { first, hour, openTeam, send } from '../team/support.js';
import { outcomes, payoutFile } from './support.js';

const day = 24 * hour;
const always = Number.POSITIVE_INFINITY;
const balanceChanges = /balance-change-list/;

/** The same sign-in on a machine that has no record. */
async function secondHost(desk) {
  const env = { LOTDESK_CONFIG_DIR: temporaryFolder() };
  await desk.run(`login --url ${desk.sandbox.url} --username admin --password-stdin`, { env, stdin: 'sandbox123' });
  return (line) => desk.run(line, { env });
}

const payFile = (desk, rows, more = '--key k', verb = 'points send') =>
  `${verb} --file ${payoutFile(desk, ...rows)} ${more} --yes --json`;

const lookUps = (desk) => desk.requests.filter(({ path, query }) => balanceChanges.test(path) && query.has('uptype'));

const inWebClient = (desk, remark, ago = 0) =>
  movePoints(desk.world, { userId: 10001, topUp: true, cents: 500, remark, time: desk.world.now() - ago }, 'night');

test('a reference never changes, as payments that were made bear it', () => {
  expect(keyedReference('bonus-2026-w52', 'up', '10001', '8.8', 1)).toBe('U3QBJ5XM');
});

describe('on a second host', () => {
  test.each(['points send', 'points deduct', 'rebates grant'])(
    '%s pays only what is unpaid, and learns the rest',
    async (verb) => {
      const desk = await openDesk();
      const more = '--key k --remark 周奖';
      await desk.run(payFile(desk, ['10001,5', '10001,5', '10002,6'], more, verb));
      const run = await secondHost(desk);
      const line = payFile(desk, ['10002,6', '10001,5', '10001,5', '10001,5', '10003,7'], more, verb);
      desk.requests.length = 0;
      expect(outcomes(await run(line))).toEqual(['skipped', 'skipped', 'skipped', 'done', 'done']);
      expect([desk.posts().length, lookUps(desk).length]).toEqual([2, 3]);

      const learnt = (await run('audit list --key k --json')).json.filter(({ front }) => front === 'server');
      expect(learnt).toMatchObject(Array(3).fill({ outcome: 'done', reason: '周奖' }));
      expect(new Set(outcomes(await run(line)))).toEqual(new Set(['skipped']));
      expect(lookUps(desk)).toHaveLength(3);
    },
  );

  test('a payment is found after eleven months, and an edited amount is refused', async () => {
    const desk = await openDesk();
    await desk.run(payFile(desk, ['10001,5', '10002,6']));
    desk.passTime(335 * day);
    const run = await secondHost(desk);
    expect(outcomes(await run(payFile(desk, ['10001,5', '10002,60'])))).toEqual(['skipped', 'refused']);
    expect(desk.posts()).toHaveLength(2);
  });

  test("a payment is found after the server's clock has gone back over midnight", async () => {
    const desk = await openDesk();
    const remark = `#${keyedReference('k', 'up', '10001', '5', 1)}`;
    inWebClient(desk, remark, -13 * hour);
    expect(first(await desk.run(send(10001, 5, '--key k'))).outcome).toBe('skipped');
  });

  test("yesterday's bonus under its own key holds nothing", async () => {
    const desk = await openDesk();
    await desk.run(send(10001, 5, '--key monday'));
    expect(first(await (await secondHost(desk))(send(10001, 5, '--key tuesday'))).outcome).toBe('done');
  });

  test('a dry run sees what was paid, and learns nothing', async () => {
    const desk = await openDesk();
    await desk.run(send(10001, 5, '--key k'));
    const run = await secondHost(desk);
    expect(first(await run(send(10001, 5, '--key k --dry-run'))).outcome).toBe('skipped');
    expect((await run('audit list --json')).json).toEqual([]);
  });

  test('a server that gives 45 days is asked for all 45', async () => {
    const desk = await openDesk();
    await desk.run(send(10001, 5, '--key k'));
    desk.passTime(44 * day);
    const isTooLong = ({ searchParams }) => {
      const [from, to] = [...searchParams.values()].filter((value) => /^\d{4}-/.test(value)).map(Date.parse);
      return to - from > 45 * day;
    };
    const refusal = faults.refuse('范围过大');
    desk.sandbox.faults.add(
      balanceChanges,
      (run, request, world) => (isTooLong(request.url) ? refusal(run, request, world) : run()),
      always,
    );
    const run = await secondHost(desk);
    expect(outcomes(await run(payFile(desk, ['10001,5', '10002,6'])))).toEqual(['skipped', 'done']);
  });

  test('where remarks do not come back, the like payment is held; at home the record knows it', async () => {
    const desk = await openDesk();
    await desk.run(send(10001, 5, '--key monday'));
    desk.db.execute("UPDATE ledger SET memo = ''");
    expect(first(await (await secondHost(desk))(send(10001, 5, '--key monday')))).toMatchObject({
      outcome: 'held',
      guard: 'repeat',
    });
    expect(first(await desk.run(send(10001, 5, '--key tuesday --repeat'))).outcome).toBe('done');
    desk.db.execute("UPDATE ledger SET memo = ''");
    desk.passTime(25 * hour);
    await desk.login();
    expect(first(await desk.run(send(10001, 5, '--key wednesday'))).outcome).toBe('done');
  });
});

test.each([
  ['refuses', faults.refuse('无权限'), 7],
  ['does not answer', faults.dropRequest(), 5],
])('when the server %s the look, nothing is sent', async (_how, fault, code) => {
  const desk = await openDesk();
  desk.sandbox.faults.add(balanceChanges, fault, always);
  expect((await desk.run('points deduct --user 10001 --amount 5 --key k --repeat --yes')).code).toBe(code);
  expect(desk.posts()).toEqual([]);
});

test.each([
  ['the web client', '活动奖励'],
  ['an earlier release', '周奖 #7K2M9XQA'],
])('a like payment from %s holds a keyed one for three days, also after a repair', async (_where, remark) => {
  const desk = await openDesk();
  inWebClient(desk, remark, 71 * hour);
  await desk.run('audit repair --confirm default');
  const held = await desk.run(send(10001, 5, '--key k'));
  expect([held.code, first(held)]).toMatchObject([7, { outcome: 'held', guard: 'repeat' }]);
  expect(first(await desk.run(send(10001, 6, '--key other'))).outcome).toBe('done');
  desk.passTime(2 * hour);
  expect(first(await desk.run(send(10001, 5, '--key k'))).outcome).toBe('done');
});

test('a payment that is tried again keeps its reference, and the close finds it', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-agent-hand/, faults.refuse('维护中'));
  expect([
    first(await desk.run(send(10001, 5, '--key k'))).outcome,
    first(await desk.run(send(10001, 5, '--key k'))).outcome,
  ]).toEqual(['refused', 'done']);
  const [second, tried] = (await desk.run('audit list --json')).json;
  expect(desk.posts().map(({ text }) => JSON.parse(text).remark)).toEqual([`#${tried.id}`, `#${tried.id}`]);
  expect(second.reference).toBe(tried.id);
  expect((await desk.run('report close --json')).json.differences).toEqual([]);
});

test('a request that was paid in the lost part of a record is not paid again', async () => {
  const desk = await openTeam('second-approval-above: 100');
  const { request } = first(await desk.run(send(10001, 500)));
  const backup = `${desk.folder}/backup.db`;
  await desk.run(`audit backup --output ${backup}`);
  const approve = () => desk.night(`requests approve ${request} --yes --json`);
  expect(first(await approve()).outcome).toBe('done');
  await desk.run(`audit restore ${backup} --confirm default`);
  desk.passTime(hour);
  expect(first(await approve()).outcome).toBe('skipped');
  expect(desk.balanceOf(10001)).toBe(2500);
});
