import { rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { journalled, outcomes, payoutFile, recordPath, stall } from '../money/support.js';
import { faults, openDesk, temporaryFolder } from '../support/desk.js';
import { attempt, sent } from '../support/edits.js';
import { byHand, colleagueAt, differing, finding, verify } from './support.js';

const renaming = (route, names, more) => openDesk({ quirks: { renamedFields: { [route]: names } }, ...more });
const players = [10001, 10002, 10003, 10004];
const topUps = (desk) => players.map((player) => desk.topUp(player, 10));
const approve = (ids) => `orders approve --kind up ${[ids].flat().join(' ')} --yes --json --lang en`;
const payAll = (desk, verb = 'send') =>
  `points ${verb} --file ${payoutFile(desk, ...players.map((id) => `${id},10`))} --key k${verb} --yes --json --lang en`;
const trials = (desk) => journalled(desk).flatMap(({ trial }) => trial?.kind ?? []);
const stopped = ['unknown', 'notSent', 'notSent', 'notSent'];

const losingRemarks = (desk) =>
  desk.sandbox.faults.add(
    /pay-agent-hand/,
    (run) => {
      const reply = run();
      desk.db.exec("UPDATE ledger SET memo = ''; UPDATE orders SET remark = ''");
      return reply;
    },
    Number.POSITIVE_INFINITY,
  );

describe('the first of a kind', () => {
  test('is read back before the next leaves, once, and cancelling is another kind', async () => {
    const desk = await openDesk();
    expect((await desk.run(approve(topUps(desk)))).json.summary.done).toBe(4);
    const after = desk.requests.slice(desk.requests.indexOf(desk.posts()[0]) + 1);
    expect(after[0].query.get('userid')).toBe('10001');

    await desk.run(approve(desk.topUp(10005, 10)));
    expect(desk.requests.at(-1).path).toMatch(/pay-verify/);
    await desk.run(`orders cancel --kind up ${desk.topUp(10006, 10)} --reason x --yes`);
    expect(trials(desk)).toEqual(['orders.approve', 'orders.cancel']);
  });

  test('hands its turn to the next if it is refused, or stays in doubt', async () => {
    const desk = await openDesk();
    desk.sandbox.faults.add(/pay-verify/, faults.refuse('不行'));
    desk.sandbox.faults.add(/pay-verify/, faults.dropRequest());
    expect(outcomes(await desk.run(approve(topUps(desk))))).toEqual(['refused', 'unknown', 'done', 'done']);
    expect(trials(desk)).toHaveLength(3);
  });

  test('keeps another process waiting, which then finds the block', async () => {
    const desk = await renaming(byHand, { inOrOut: 'isIn' });
    const { reached, commit } = stall(desk, /pay-agent-hand/);
    const first = desk.run('points send --user 10001 --amount 5 --yes');
    await reached;
    const before = desk.requests.length;
    const second = desk.run('points send --user 10002 --amount 5 --yes');
    await expect.poll(() => desk.requests.length).toBeGreaterThan(before);
    await commit();
    expect([(await first).code, (await second).code, desk.posts().length]).toEqual([6, 3, 1]);
  });

  test('is one rebate, and then whole chunks go', async () => {
    const desk = await openDesk();
    for (const player of players) desk.rebate(player, 5);
    expect((await desk.run('rebates confirm --all-pending --yes')).code).toBe(0);
    expect(sent(desk).map(([, body]) => body.length)).toEqual([1, 3]);
  });

  test('is proved without its remark, and doctor says so', async () => {
    const desk = await openDesk();
    losingRemarks(desk);
    expect((await desk.run(payAll(desk))).json.summary.done).toBe(4);
    const result = await desk.run('doctor --json --lang en');
    expect(finding(result, 'writes', 'points.send')).toMatchObject({
      status: 'holds',
      detail: expect.stringContaining('remarks do not come back'),
    });
    expect(finding(result, 'writes', 'points.deduct').detail).toContain('only on paper');
  });
});

describe('a server that does something else', () => {
  test('costs one order, blocks approving for everyone, and is mended by a pairing', async () => {
    const desk = await renaming(verify, { isConfirm: 'confirmed' });
    const night = await colleagueAt(desk);
    const ids = topUps(desk);
    const result = await desk.run(approve(ids));
    expect([result.code, outcomes(result)]).toEqual([6, stopped]);
    expect(result.json.results[0].message).toMatch(/asked: Approve.*found:.*Cancelled.*--unblock orders.approve/);
    expect(ids.map((id) => desk.stateOf('orders', id))).toEqual([2, 0, 0, 0]);
    expect([(await desk.run(approve(ids[1]))).code, (await night(approve(ids[1]))).code]).toEqual([3, 3]);
    expect((await night(`orders cancel --kind up ${ids[3]} --reason x --yes`)).code).toBe(0);
    expect(journalled(desk)[0].result.outcome).toBe('unknown');

    await desk.run('profile set pairings pay-verify.isConfirm=confirmed');
    expect((await night(approve(ids[1]))).code).toBe(3);
    expect((await desk.run('doctor --fix')).code).toBe(0);
    expect(outcomes(await night(approve(ids.slice(1, 3))))).toEqual(['done', 'done']);
    expect(desk.stateOf('orders', ids[2])).toBe(1);
  });

  test('is tried again after --unblock, which is journalled', async () => {
    const desk = await renaming(verify, { newId: 'orderId' });
    desk.sandbox.faults.add(/pay-verify/, faults.replyWith(200, '{"succeeded":true,"data":true}'), 2);
    const ids = topUps(desk);
    expect(outcomes(await desk.run(approve(ids)))).toEqual(stopped);
    expect(await desk.run('doctor --unblock approve --lang en')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Blocked: orders.approve'),
    });
    expect((await desk.run('doctor --unblock orders.approve --read-only')).code).toBe(3);
    expect((await desk.run('doctor --unblock orders.approve')).code).toBe(0);
    expect(outcomes(await desk.run(approve(ids.slice(1))))).toEqual(stopped.slice(0, 3));
    expect(journalled(desk).map(({ action }) => action)).toContain('doctor.unblock');
  });

  test.each([true, false])('deducts once what was to be sent (remarks come back: %s)', async (keepsRemarks) => {
    const desk = await renaming(byHand, { inOrOut: 'isIn' });
    if (!keepsRemarks) losingRemarks(desk);
    const result = await desk.run(payAll(desk));
    expect([outcomes(result), players.map(desk.balanceOf)]).toEqual([stopped, [1990, 2000, 2000, 2000]]);
    expect(result.json.results[0].message).toContain('asked +10.00 for player 10001, and it booked -10.00');
    expect((await desk.run('points deduct --user 10009 --amount 3 --yes')).code).toBe(0);
    expect(journalled(desk)[0].result.outcome).toBe('unknown');
  });

  test('is caught although its reply is lost', async () => {
    const desk = await renaming(verify, { isConfirm: 'confirmed' });
    desk.sandbox.faults.add(/pay-verify/, faults.errorAfterCommit(), 4);
    expect(outcomes(await desk.run(approve(topUps(desk))))).toEqual(stopped);
  });

  test('pays no more than one rebate wrongly', async () => {
    const desk = await renaming('POST /api/rebate/rebate-all-verification', { isConfirm: 'ok' });
    for (const player of players) desk.rebate(player, 5);
    expect(outcomes(await desk.run('rebates confirm --all-pending --yes --json'))).toEqual(stopped);
  });

  test("empties one member's balance, and says so", async () => {
    const desk = await renaming('POST User/SaveMemberBalance', { MBalance: 'Balance' });
    const { id } = desk.db.get('SELECT id FROM app_members WHERE listed AND mState = 1');
    expect(await attempt(desk, `members balance ${id} --balance 1900`)).toEqual([6, expect.stringContaining('现为 0')]);
  });

  test('has the wrong lottery switch put back', async () => {
    const desk = await openDesk({ quirks: { muteType: 2, banType: 1 } });
    const card = async () => (await desk.run('home --json')).json.find(({ lotteryId }) => lotteryId === '2');
    expect(await attempt(desk, 'lottery mute 2')).toEqual([6, expect.stringMatching(/动的是另一个开关.*已恢复原状/)]);
    expect(await card()).toMatchObject({ muteState: false, banState: false });
    expect((await attempt(desk, 'lottery mute 2'))[0]).toBe(3);
    await desk.run('profile set mute-ctype 9');
    expect(await attempt(desk, 'lottery mute 2')).toEqual([1, expect.stringContaining('开关没有变化')]);
    await desk.run('profile set mute-ctype 2');
    expect(outcomes(await desk.run('lottery mute 2 --yes --json'))).toEqual(['done']);
    expect(outcomes(await desk.run('lottery mute 2 --yes --json'))).toEqual(['skipped']);
    expect(await card()).toMatchObject({ name: '加拿大', muteState: true, banState: false });
  });
});

describe('a save of settings', () => {
  const rules = (desk) => JSON.parse(desk.db.get('SELECT rules FROM play_rules WHERE id = 1').rules);

  test('reports a field that moved unasked, which undo puts back', async () => {
    const desk = await renaming('POST /api/play/updateing-play-info', { quota: 'limit' });
    expect(await attempt(desk, 'plays set 1 --max-minimum 4 --lang en')).toEqual([
      6,
      expect.stringMatching(/80000 → 0 \(not asked\)/),
    ]);
    const [{ id }] = journalled(desk);
    expect((await attempt(desk, 'plays rename 1 --name 新'))[0]).toBe(0);
    await desk.run('profile set pairings updateing-play-info.quota=limit');
    expect((await attempt(desk, `audit undo ${id} --accept slip`))[0]).toBe(0);
    expect(rules(desk)).toMatchObject({ quota: 80_000, max_Minimum: 5 });
  });

  test('sends the whole set, but no asterisks, and sees what moves after the kind is proved', async () => {
    const desk = await openDesk();
    desk.db.execute("UPDATE system_settings SET value = '******' WHERE key = 'app_secret'");
    await attempt(desk, 'system set --buy-min 20');
    await attempt(desk, 'robots configure --play-timeout 40');
    const counts = ['system_settings', 'robot_settings'].map((name) => desk.db.number(`SELECT count(*) FROM ${name}`));
    expect(sent(desk).map(([, body]) => body.length)).toEqual([counts[0] - 1, counts[1]]);

    desk.sandbox.faults.add(/updateing-system-set/, (run) => {
      const reply = run();
      desk.db.execute("UPDATE system_settings SET status = 0 WHERE key = 'message_api_status'");
      return reply;
    });
    expect((await attempt(desk, 'system set --buy-min 21'))[0]).toBe(6);
    expect((await attempt(desk, `audit undo ${journalled(desk).at(-1).id}`))[0]).toBe(0);
    expect(desk.db.number("SELECT status FROM system_settings WHERE key = 'message_api_status'")).toBe(1);
  });

  test('sees a new row that lost a field', async () => {
    const desk = await renaming('POST /api/customer-service/updateing', { description: 'about' });
    expect((await attempt(desk, 'support add --name 甲 --description 夜班'))[0]).toBe(6);
  });
});

describe('doctor', () => {
  test('blocks a kind whose body differs, unless it is proved', async () => {
    const desk = await renaming(verify, { isConfirm: 'confirmed' });
    await desk.run(`orders cancel --kind up ${desk.topUp(10005, 10)} --reason x --yes`);
    expect(differing(await desk.run('doctor --json --lang en'))).toEqual([
      expect.stringMatching(/pay-verify: body.isConfirm is unknown.*body.confirmed is not sent/),
      expect.stringMatching(/^orders.approve: .*blocked/),
    ]);
    expect([(await desk.run(approve(topUps(desk)))).code, desk.posts(/pay-verify/).length]).toEqual([3, 1]);
  });

  test('checks the rows that saves really send back', async () => {
    const desk = await renaming('POST /api/play/updateing-play-info', { rebate_3_Scale: 'third' });
    expect(differing(await desk.run('doctor --json --lang en'))).toEqual([
      expect.stringMatching(/play-info: body.rebate_3_Scale is unknown.*body.third is not sent/),
      expect.stringMatching(/^plays.set:rules/),
    ]);
  });
});

describe('the record', () => {
  test.each([
    ['missing', (path) => rmSync(path)],
    ['damaged', (path) => writeFileSync(path, 'x'.repeat(5000))],
  ])('that is %s lets reads go on, and no write is trusted after the repair', async (_name, spoil) => {
    const desk = await renaming(verify, { isConfirm: 'confirmed' });
    await desk.run('profile set pairings pay-verify.isConfirm=confirmed');
    await desk.run('doctor --fix');
    await desk.run(approve(desk.topUp(10009, 10)));
    spoil(recordPath(desk));
    const ids = topUps(desk);
    expect((await desk.run('orders list --kind up --state pending --json')).json).toHaveLength(4);
    expect((await desk.run('audit repair --confirm default')).code).toBe(0);
    expect(outcomes(await desk.run(approve(ids)))).toEqual(stopped);
  });

  test('keeps the stricter in a merge', async () => {
    const desk = await renaming(verify, { isConfirm: 'confirmed' });
    const night = await colleagueAt(desk);
    const shared = temporaryFolder();
    const ids = topUps(desk);
    await night(`profile set state-dir ${shared}`);
    await desk.run(approve(ids[0]));
    desk.world.quirks.renamedFields = {};
    expect((await night(approve(ids[1]))).code).toBe(0);
    await desk.run(`profile set state-dir ${shared}`);
    expect((await desk.run('policy migrate --yes')).code).toBe(0);
    expect((await night(approve(ids[2]))).code).toBe(3);
  });
});
