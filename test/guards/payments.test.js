import { expect, test } from 'vitest';
import { payoutFile } from '../money/support.js';
import { openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';
import { send } from '../team/support.js';
import { approvedTopUp, ban, showHarm, stops } from './support.js';

test.each(['points send', 'rebates grant --remark 奖励'])(
  '%s from a file leaves out a banned player, one with signs of harm and one past their limit',
  async (verb) => {
    const desk = await openDesk();
    desk.db.exec('DELETE FROM orders');
    ban(desk, 10004);
    showHarm(desk, 10005);
    for (const user of [10006, 10007]) await desk.run(`users limit ${user} --daily 100 --yes`);
    approvedTopUp(desk, 10006, 60, 30);
    desk.db.execute('UPDATE players SET state = 2 WHERE id = 10008');
    const rows = ['10004,50', '10005,50', '10006,50', '10007,60', '10007,50', '10008,50', '99999,50'];
    const line = `${verb} --file ${payoutFile(desk, ...rows)} --key w52 --yes --json`;
    const found = ['held standing', 'held harm', 'held topUpLimit', 'done', 'held topUpLimit', 'done', 'held standing'];
    expect(stops(await desk.run(`${line} --dry-run`))).toEqual(found.map((each) => each.replace('done', 'planned')));
    const result = await desk.run(line);
    expect([result.code, stops(result)]).toEqual([7, found]);
    expect([10004, 10007, 10008].map(desk.balanceOf)).toEqual([2000, 2060, 2050]);

    // What was given counts in the next run too.
    const paid = found.map((each) => each.replace('done', 'skipped key'));
    expect(stops(await desk.run(`${line} --accept harm`))).toEqual(paid.with(1, 'done'));
  },
);

test('points are deducted from a banned player or one with signs of harm, and the ban shows', async () => {
  const desk = await openDesk();
  ban(desk, 10004);
  showHarm(desk, 10004);
  const { json } = await desk.run('points deduct --user 10004 --amount 5 --yes --json');
  expect(json.results).toMatchObject([{ outcome: 'done', flags: ['玩家被封号'] }]);
});

test('no --accept passes an exclusion, or a limit on a top-up', async () => {
  const desk = await openDesk();
  await desk.run('users exclude 10004 --until 30d --reason 本人 --yes');
  await desk.run('users limit 10005 --daily 1 --yes');
  const all = '--accept standing,harm,topUpLimit,repeat,slip';
  expect(stops(await desk.run(send(10004, 5, all)))).toEqual(['held excluded']);
  expect(stops(await desk.run(`orders approve --kind up ${desk.topUp(10005, 5)} --yes --json ${all}`))).toEqual([
    'held topUpLimit',
  ]);
});

test("a payment reads its player's facts once", async () => {
  const desk = await openDesk();
  await desk.proved('points.send');
  await desk.run(send(10004, 5));
  const reads = desk.requests.filter(({ method }) => method === 'GET').map(({ path, query }) => `${path}?${query}`);
  expect(reads.filter((line) => line.includes('10004'))).toHaveLength(4);
});

test.each(['points send', 'points deduct', 'rebates grant'])('%s twice in a row pays once', async (verb) => {
  const desk = await openDesk();
  const pay = (more = '') => desk.run(`${verb} --user 10004 --amount 5 --remark 补 --yes --json ${more}`.trim());
  await pay();
  expect(stops(await pay('--dry-run'))).toEqual(['held repeat']);
  const again = await pay();
  expect([again.code, stops(again), desk.posts().length]).toEqual([7, ['held repeat'], 1]);
  expect(again.json.results[0].message).toMatch(/admin 刚做过同样的一笔.*--repeat/);
  for (const meant of ['--repeat', '--accept repeat', '--key k']) expect(stops(await pay(meant))).toEqual(['done']);
  desk.passTime(9 * 60_000);
  expect(stops(await pay())).toEqual(['held repeat']);
  desk.passTime(61_000);
  expect(stops(await pay())).toEqual(['done']);
});

test('of four like payments that start together, one is made', async () => {
  const desk = await openDesk();
  const runs = await Promise.all([1, 2, 3, 4].map(() => runBuilt(send(10004, 5), { env: desk.env })));
  expect([runs.map(({ code }) => code).sort(), desk.balanceOf(10004)]).toEqual([[0, 7, 7, 7], 2005]);
});

test.each([
  [10, 660, 'held slip'],
  [10, 20.01, 'held slip'],
  [10, 20, 'done'],
  [10, 2, 'held slip'],
  [0, 1, 'held slip'],
])('a rebate of %d confirmed at %d is %s', async (earned, amount, result) => {
  const desk = await openDesk();
  const line = `rebates confirm ${desk.rebate(10004, earned)} --amount ${amount} --yes --json`;
  expect(stops(await desk.run(line))).toEqual([result]);
  await desk.run(`${line} --accept slip`);
  expect(desk.balanceOf(10004)).toBe(2000 + amount);
});

test("a member's balance is not set to 0 by a slip", async () => {
  const desk = await openDesk();
  const line = 'members balance 7001 --balance 0 --yes --json';
  const result = await desk.run(line);
  expect([result.code, stops(result), desk.posts(/SaveMemberBalance/)]).toEqual([7, ['held slip'], []]);
  expect(stops(await desk.run(`${line} --accept slip`))).toEqual(['done']);
});

test('a script may exclude a player for ten years, and is told how long that is', async () => {
  const desk = await openDesk();
  const { json } = await desk.run('users exclude 10004 --until 10年 --reason 本人 --yes --json');
  expect(json.results[0]).toMatchObject({ outcome: 'done', flags: ['超过五年'] });
});

test("an excluded player's membership cannot be turned on again", async () => {
  const desk = await openDesk();
  const { MCode, MId } = (await desk.run('members list --json')).json.find(({ TelId }) => TelId === '7001');
  await desk.run(`users exclude ${MCode} --until 30d --reason 本人 --yes`);
  const raw = (State) =>
    desk.run('api POST User/SaveMemberState --input - --yes', { stdin: JSON.stringify({ MId: Number(MId), State }) });
  const before = desk.posts(/SaveMemberState/).length;
  for (const run of [desk.run('members enable 7001 --yes'), desk.run('members enable 7001 --dry-run'), raw(1)])
    expect(await run).toMatchObject({ code: 3, stderr: expect.stringContaining('自我排除至') });
  expect(desk.posts(/SaveMemberState/)).toHaveLength(before);
  expect((await desk.run('members disable 7001 --yes')).code).toBe(0);
});
