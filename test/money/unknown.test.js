import { expect, test } from 'vitest';
import { envelope } from '../../src/sandbox/server/router.ts';
import { movePoints, settleOrder } from '../../src/sandbox/world/orders.ts';
import { faults, openDesk } from '../support/desk.js';
import { spawnProgram } from '../support/program.js';
import { outcomes, payoutFile, stall } from './support.js';

const send = 'points send --user 10001 --amount 5 --yes --json';
const colleaguePays = (desk) => movePoints(desk.world, { userId: 10001, topUp: true, cents: 500 }, 'night');
const afterCommit =
  (fault) =>
  (run, ...rest) =>
    run() && fault(run, ...rest);
const withHeader = (name, value) => (run) => {
  const { status, body, headers } = run();
  return faults.replyWith(status, body, { ...headers, [name]: value })();
};
const unknowns = async (desk) => (await desk.run('audit list --outcome unknown --json')).json;

test.each([
  ['a dropped reply', faults.dropReply(), 'done', 0, 2005],
  ['an error after the commit', faults.errorAfterCommit(), 'done', 0, 2005],
  ["a proxy's error after the commit", (run) => run() && faults.replyWith(504)(), 'done', 0, 2005],
  ['a polite refusal', faults.refuse('不行'), 'refused', 1, 2000],
  [
    'a plain-text 400 after the commit',
    afterCommit((_run, _request, world) => envelope(world, 400, '不行')),
    'done',
    0,
    2005,
  ],
  ...[408, 499, 403, 404].map((status) => [
    `a ${status} after the commit`,
    afterCommit(faults.replyWith(status)),
    'done',
    0,
    2005,
  ]),
  ['a success that says the token is invalid', withHeader('access-token', 'invalid_token'), 'done', 0, 2005],
  ["a proxy's 403", faults.replyWith(403), 'unknown', 6, 2000],
  ['a dropped request', faults.dropRequest(), 'unknown', 6, 2000],
  ["a proxy's error", faults.replyWith(502), 'unknown', 6, 2000],
])('after %s, it looks before deciding', async (_name, fault, outcome, code, balance) => {
  for (const line of [
    () => send,
    () => 'rebates grant --user 10001 --amount 5 --remark x --yes --json',
    (desk) => `orders approve --kind up ${desk.topUp(10001, 5)} --yes --json`,
    (desk) => `rebates confirm ${desk.rebate(10001, 5)} --yes --json`,
  ]) {
    const desk = await openDesk();
    desk.sandbox.faults.add(/^POST/, fault);
    const result = await desk.run(line(desk));
    expect([outcomes(result), result.code, desk.balanceOf(10001), desk.posts().length]).toEqual([
      [outcome],
      code,
      balance,
      1,
    ]);
  }
});

test('even after a 401, a payment is looked for before it is sent again', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/^POST/, afterCommit(faults.replyWith(401)));
  expect([outcomes(await desk.run(send)), desk.posts().length]).toEqual([['done'], 1]);
});

test("a colleague's identical payment is never taken for ours", async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-agent-hand/, (...given) => {
    colleaguePays(desk);
    return faults.refuse('Internal Server Error')(...given);
  });
  expect(outcomes(await desk.run(send))).toEqual(['unknown']);
});

test('a payment in doubt blocks its like, keyed or not, until it is resolved; the rest goes on', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  const batch = `points send --file ${payoutFile(desk, '10001,5', '10001,5', '10001,6', '10002,5')} --key k --concurrency 1 --yes --json`;
  expect(outcomes(await desk.run(batch))).toEqual(['unknown', 'held', 'done', 'done']);
  desk.passTime(3 * 86_400_000);
  expect((await desk.run(send)).code).toBe(6);
  expect(outcomes(await desk.run(batch))).toEqual(['unknown', 'held', 'skipped', 'skipped']);
  expect((await desk.run('watch --once --json')).json.unknown).toBe(1);
  expect(desk.posts()).toHaveLength(3);

  const [{ id }] = await unknowns(desk);
  expect((await desk.run(`audit resolve ${id} --not-sent`)).code).toBe(0);
  expect(outcomes(await desk.run(batch))).toEqual(['done', 'done', 'skipped', 'skipped']);
  expect(desk.balanceOf(10001)).toBe(2016);
});

test('resolved as sent, it counts as paid', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  await desk.run(`${send} --key k`);
  await desk.run(`audit resolve ${(await unknowns(desk))[0].id} --sent`);
  expect(outcomes(await desk.run(`${send} --key k`))).toEqual(['skipped']);
});

test('it cannot be resolved as not sent when the server has it', async () => {
  const desk = await openDesk();
  const request = stall(desk, /pay-agent-hand/);
  await desk.run(`${send} --timeout 1`);
  await request.commit();
  expect((await desk.run(`audit resolve ${(await unknowns(desk))[0].id} --not-sent`)).code).toBe(1);
  expect(await unknowns(desk)).toEqual([]);
});

test.each(['watch --once', `${send} --dry-run`, 'points send --user 10002 --amount 1 --yes'])(
  'a retry is held for a day, although `%s` found the first try done',
  async (settler) => {
    const desk = await openDesk();
    const request = stall(desk, /pay-agent-hand/);
    expect((await desk.run(`${send} --timeout 0.2`)).code).toBe(6);
    await request.commit();
    await desk.run(settler);
    expect(await unknowns(desk)).toEqual([]);
    desk.passTime(23 * 3_600_000);
    for (const retry of [send, send, `${send} --key k`]) expect((await desk.run(retry)).code).toBe(7);
    expect(desk.balanceOf(10001)).toBe(2005);
    expect(outcomes(await desk.run(`${send} --repeat`))).toEqual(['done']);
    desk.passTime(2 * 3_600_000);
    expect(outcomes(await desk.run(send))).toEqual(['done']);
  },
);

test('"not sent" is taken only once both clocks say that the request has ended, and after a look', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  await desk.run(send);
  const resolve = `audit resolve ${(await unknowns(desk))[0].id} --not-sent`;
  expect(await desk.run(resolve)).toMatchObject({ code: 3, stderr: expect.stringContaining('秒后再核实') });
  desk.world.clock.advance(180_000);
  expect((await desk.run(resolve)).code).toBe(3);
  desk.passTime(121_000);
  const heal = desk.sandbox.faults.add(/balance-change-list/, faults.replyWith(404), Number.POSITIVE_INFINITY);
  expect((await desk.run(resolve)).code).toBe(5);
  heal();
  expect((await desk.run(resolve)).code).toBe(0);
});

test.each([
  ['a colleague', 'night', 'skipped'],
  ['nobody that the server names', '', 'skipped'],
  ['our operator, by nickname', undefined, 'done'],
])('an order settled by %s while our reply was lost', async (_name, admin, outcome) => {
  const desk = await openDesk();
  const id = desk.topUp(10001, 5);
  const nickname = desk.db.get('SELECT name FROM admins WHERE id = 1').name;
  desk.sandbox.faults.add(
    /pay-verify/,
    () => void settleOrder(desk.world, Number(id), { approve: true, admin: admin ?? nickname }),
  );
  expect(outcomes(await desk.run(`orders approve --kind up ${id} --yes --json`))).toEqual([outcome]);
  expect((await desk.run('audit list --json')).json).toMatchObject([{ outcome }]);
});

test.each([
  ['null', { data: null }, 'unknown'],
  ['-99', { data: -99 }, 'refused'],
  ['errors', { data: true, errors: '不行' }, 'unknown'],
])('a save answered with %s is not done', async (_name, reply, ofPassword) => {
  const desk = await openDesk();
  const fault = faults.replyWith(200, JSON.stringify({ succeeded: true, ...reply }));
  desk.sandbox.faults.add(/^POST/, fault, Number.POSITIVE_INFINITY);
  const save = async (line) => outcomes(await desk.run(`${line} --password-stdin --yes --json`, { stdin: 'secret12' }));
  expect(await save('admins add --name 丙 --login-name third')).toEqual(['refused']);
  expect(await save('admins set 2')).toEqual([ofPassword]);
});

test('an order that is still pending is not sent again for two minutes', async () => {
  const desk = await openDesk();
  const approve = `orders approve --kind up ${desk.topUp(10001, 5)} --yes --json`;
  desk.sandbox.faults.add(/pay-verify/, faults.dropRequest());
  await desk.run(approve);
  desk.passTime(60_000);
  expect(outcomes(await desk.run(approve))).toEqual(['unknown']);
  expect(desk.posts()).toHaveLength(1);
  desk.passTime(62_000);
  expect(outcomes(await desk.run(approve))).toEqual(['done']);
  expect(await unknowns(desk)).toEqual([]);
});

test('after a kill, the next run finds the late commit and does not pay again', async () => {
  const desk = await openDesk();
  const request = stall(desk, /pay-agent-hand/);
  const killed = spawnProgram(`${send} --key k`, { env: desk.env });
  await request.reached;
  killed.child.kill('SIGKILL');
  await killed.finished;
  expect(outcomes(await desk.run(`${send} --key k`))).toEqual(['unknown']);
  await request.commit();
  expect(outcomes(await desk.run(`${send} --key k`))).toEqual(['skipped']);
  expect(desk.balanceOf(10001)).toBe(2005);
});
