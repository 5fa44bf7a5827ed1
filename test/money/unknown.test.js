import { expect, test } from 'vitest';
import { movePoints } from '../../src/sandbox/world/orders.ts';
import { faults, openDesk } from '../support/desk.js';
import { spawnProgram } from '../support/program.js';
import { outcomes, payoutFile, stall } from './support.js';

const send = 'points send --user 10001 --amount 5 --yes --json';
const colleaguePays = (desk) => movePoints(desk.world, { userId: 10001, topUp: true, cents: 500 }, 'night');
const unknowns = async (desk) => (await desk.run('audit list --outcome unknown --json')).json;

test.each([
  ['a dropped reply', faults.dropReply(), 'done', 0, 2005],
  ['an error after the commit', faults.errorAfterCommit(), 'done', 0, 2005],
  ["a proxy's error after the commit", (run) => run() && faults.replyWith(504)(), 'done', 0, 2005],
  ['a polite refusal', faults.refuse('不行'), 'refused', 1, 2000],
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

test('a retry without a key is held when the first try turns out to have been made', async () => {
  const desk = await openDesk();
  const request = stall(desk, /pay-agent-hand/);
  await desk.run(`${send} --timeout 1`);
  await request.commit();
  expect(outcomes(await desk.run(send))).toEqual(['held']);
  expect(desk.balanceOf(10001)).toBe(2005);
  expect(outcomes(await desk.run(send))).toEqual(['done']);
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
