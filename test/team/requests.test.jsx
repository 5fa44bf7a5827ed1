import { expect, test } from 'vitest';
import { displayTime } from '../../src/domain/time.ts';
import { movePoints, settleOrder } from '../../src/sandbox/world/orders.ts';
import { outcomes, payoutFile } from '../money/support.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults } from '../support/desk.js';
import { first, hour, openTeam, send } from './support.js';

const openPair = (more = '') =>
  openTeam(`second-approval-above: 1000\n${more}`, { quirks: { accessTokenSeconds: 1e7 } });
const approve = (id) => `requests approve ${id} --yes --json`;
const listed = async (desk, more = '') => (await desk.night(`requests list --json ${more}`.trim())).json;

test('a large payment waits for another operator, and the journal and the close name both', async () => {
  const desk = await openPair();
  expect(outcomes(await desk.run(send(10002, 1000)))).toEqual(['done']);
  const asked = await desk.run(send(10001, 1500, '--remark 补偿'));
  const { request } = first(asked);
  expect([asked.code, first(asked).outcome, desk.balanceOf(10001)]).toEqual([7, 'held', 2000]);
  expect((await desk.night('watch --once --json')).json.requests).toBe(1);
  expect((await desk.night('watch --once --max-requests 0')).code).toBe(8);
  expect(await listed(desk)).toMatchObject([
    { id: request, userId: '10001', amount: 1500, operator: 'admin', player: { balance: 2000 } },
  ]);
  expect((await desk.night(`requests show ${request}`)).stdout).toMatch(/1,500\.00.*补偿[\s\S]*余额 2,000\.00/);

  const own = await desk.run(approve(request));
  expect([own.code, own.stderr]).toEqual([3, expect.stringContaining('自己的')]);
  expect(outcomes(await desk.night(approve(request)))).toEqual(['done']);
  expect(outcomes(await desk.night(approve(request)))).toEqual(['skipped']);
  expect([desk.balanceOf(10001), await listed(desk)]).toEqual([3500, []]);
  expect((await desk.run('audit list --action points --json')).json[0]).toMatchObject({
    request,
    askedBy: 'admin',
    operator: 'night',
  });
  const close = await desk.run('report close today --json');
  const kinds = close.json.exceptions
    .filter(({ detail }) => /asked by admin .*answered by night/.test(detail))
    .map(({ kind }) => kind);
  expect(kinds).toEqual(['secondApproval', 'sameAccount']);
  // The players' opening top-ups are above the figure too, and had no second operator.
  expect(close.json.differences.filter(({ about }) => !about.startsWith('top-up order'))).toEqual([]);
});

test('a dry run, and a run without --yes, ask nobody', async () => {
  const desk = await openPair();
  const dry = await desk.run(send(10001, 1500, '--dry-run'));
  expect(first(dry)).toMatchObject({ outcome: 'held', message: expect.stringContaining('第二人') });
  expect((await desk.run('points send --user 10001 --amount 1500')).code).toBe(3);
  expect(await listed(desk)).toEqual([]);
});

test("one player's manual credits add up over the day, across operators and kinds", async () => {
  const desk = await openPair();
  const file = payoutFile(desk, '10001,300', '10002,900', '10001,300', '10001,50');
  await desk.night('rebates grant --user 10001 --amount 500 --remark x --yes');
  const line = `points send --file ${file} --key k --json`;
  expect(outcomes(await desk.run(`${line} --dry-run`))).toEqual(['planned', 'planned', 'held', 'planned']);
  expect(outcomes(await desk.run(`${line} --yes`))).toEqual(['done', 'done', 'held', 'done']);
  expect(outcomes(await desk.run('points deduct --user 10001 --amount 900 --yes --json'))).toEqual(['done']);
  desk.passTime(25 * hour);
  expect(outcomes(await desk.run(send(10001, 999)))).toEqual(['done']);
});

test('two credits at the same moment cannot both stay under the line', async () => {
  const desk = await openPair();
  const both = await Promise.all([desk.run(send(10001, 600)), desk.night(send(10001, 700))]);
  expect(both.flatMap(outcomes).sort()).toEqual(['done', 'held']);
});

test('cron meets an item again, waiting, paid or rejected, and makes no second request', async () => {
  const desk = await openPair();
  const line = `points send --file ${payoutFile(desk, '10001,1500', '10001,1500', '10002,1200', '10003,1300')} --key w52 --yes --json`;
  const ids = (await desk.run(line)).json.results.map(({ request }) => request);
  expect(new Set(ids).size).toBe(4);
  await desk.night(approve(ids[0]));
  await desk.night(`requests reject ${ids[2]} --reason 不该给`);
  const again = await desk.run(line);
  expect(again.json.results.map(({ outcome, request }) => [outcome, request])).toEqual(
    ['skipped', 'held', 'refused', 'held'].map((outcome, at) => [outcome, ids[at]]),
  );
  expect(await listed(desk, '--state all')).toHaveLength(4);

  desk.passTime(24 * hour + 60_000);
  expect(first(await desk.night(approve(ids[3])))).toMatchObject({
    outcome: 'refused',
    message: expect.stringContaining('超过一天'),
  });
  desk.passTime(3 * 24 * hour);
  const later = await desk.run(line);
  expect(outcomes(later)).toEqual(['skipped', 'held', 'refused', 'held']);
  expect((await listed(desk)).map(({ userId }) => userId).sort()).toEqual(['10001', '10003']);
  expect(desk.balanceOf(10001)).toBe(3500);
});

test('a row that was edited while its request waits is not paid beside it', async () => {
  const desk = await openPair();
  const run = (row) => desk.run(`points send --file ${payoutFile(desk, row)} --key k --yes --json`);
  const { request } = first(await run('10001,5000'));
  expect(outcomes(await run('10001,500'))).toEqual(['refused']);
  await desk.run(`requests reject ${request} --reason 多了个零`);
  expect(outcomes(await run('10001,500'))).toEqual(['done']);
});

test('a retry without a key meets its own request', async () => {
  const desk = await openPair();
  const [once, twice] = [await desk.run(send(10001, 1500)), await desk.run(send(10001, 1500))];
  expect(first(twice).request).toBe(first(once).request);
  expect(first(await desk.run(send(10001, 1500, '--repeat'))).request).not.toBe(first(once).request);
});

test('it is sent once however many approve at the same moment', async () => {
  const desk = await openPair();
  const id = desk.withdrawal(10002, 1500);
  for (const line of [
    send(10001, 1500),
    `orders approve --kind down ${id} --yes --json`,
    'members balance 7001 --balance 9000 --yes --json',
  ]) {
    const { request } = first(await desk.run(line));
    const all = await Promise.all([1, 2, 3, 4].map(() => desk.night(approve(request))));
    expect(all.flatMap(outcomes).filter((outcome) => outcome === 'done')).toHaveLength(1);
  }
  expect(desk.posts(/pay-agent-hand|pay-verify|SaveMemberBalance/)).toHaveLength(3);
});

test('an approval whose outcome is unknown is not sent again', async () => {
  const desk = await openPair();
  const { request } = first(await desk.run(send(10001, 1500)));
  desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
  expect((await desk.night(approve(request))).code).toBe(6);
  expect(outcomes(await desk.night(approve(request)))).toEqual(['held']);
  expect(desk.posts(/pay-agent-hand/)).toHaveLength(1);
});

test.each(["payNo = 'other@example.com'", "payName = '别人'", 'balance = 160000'])(
  'a request is not sent once its order has %s',
  async (change) => {
    const desk = await openPair();
    const id = desk.withdrawal(10001, 1500);
    const line = `orders approve --kind down ${id} --yes --json`;
    const { request } = first(await desk.run(line));
    desk.db.execute(`UPDATE orders SET ${change} WHERE id = ?`, Number(id));
    expect((await listed(desk))[0].flags).toContain('申请后订单变了');
    expect(outcomes(await desk.night(approve(request)))).toEqual(['refused']);
    const anew = first(await desk.run(line)).request;
    expect((await listed(desk)).map((row) => row.id)).toEqual([anew]);
    expect(desk.stateOf('orders', id)).toBe(0);
  },
);

test('limits and exclusions are applied again when it is sent', async () => {
  const desk = await openPair('max-daily-total: 2000');
  const [one, two] = [
    first(await desk.run(send(10001, 1500))).request,
    first(await desk.run(send(10002, 1100))).request,
  ];
  await desk.run(send(10003, 600));
  expect((await desk.night(approve(one))).code).toBe(3);
  await desk.run('users exclude 10002 --until 30d --reason x --yes');
  expect(outcomes(await desk.night(approve(two)))).toEqual(['held']);
  expect(desk.posts(/pay-agent-hand/)).toHaveLength(1);
});

test('a sweep leaves a rejected order alone for as long as it is pending', async () => {
  const desk = await openPair();
  const [large] = [desk.topUp(10001, 1500), desk.topUp(10002, 100)];
  const sweep = 'orders approve --kind up --all-pending --accept noReceipt --max-amount 5000 --yes --json';
  const asked = await desk.run(sweep);
  expect([asked.code, outcomes(asked)]).toEqual([0, ['held', 'done']]);
  const { request } = first(asked);
  expect(first(await desk.night(sweep)).request).toBe(request);
  await desk.night(`requests reject ${request} --reason 未到账`);
  desk.passTime(5 * 24 * hour);
  await desk.run(send(10003, 1));
  expect(first(await desk.run(sweep))).toMatchObject({
    outcome: 'held',
    request,
    message: expect.stringContaining('未到账'),
  });
  expect(first(await desk.run(`orders approve --kind up ${large} --repeat --yes --json`)).request).not.toBe(request);
  await desk.run(`orders cancel --kind up ${large} --reason x --yes`);
  expect(await listed(desk)).toEqual([]);
});

test('a rebate is sent with the amount that was asked for', async () => {
  const desk = await openPair();
  const id = desk.rebate(10001, 900);
  const { request } = first(await desk.run(`rebates confirm ${id} --amount 1200 --yes --json`));
  expect(outcomes(await desk.night(approve(request)))).toEqual(['done']);
  expect(desk.balanceOf(10001)).toBe(3200);
});

test("a statement's line goes with its request, and is spent when that is sent", async () => {
  const desk = await openPair();
  const time = displayTime(new Date(desk.world.now() - 60_000));
  const stdin = `time,amount,payer\n${time},1500,张三\n${time},1600,李四`;
  const sweep = () => desk.run('orders approve --kind up --statement - --yes --json', { stdin });
  desk.topUp(10001, 1500, { payName: '张三' });
  desk.topUp(10002, 1600, { payName: '李四' });
  const [paid, credited] = (await sweep()).json.results.map(({ request }) => request);
  expect((await sweep()).json.results.map(({ request }) => request)).toEqual([paid, credited]);
  expect(first(await desk.night(approve(paid)))).toMatchObject({ outcome: 'done', line: 2 });
  movePoints(desk.world, { userId: 10002, topUp: true, cents: 1600_00 }, 'night');
  expect(outcomes(await desk.night(approve(credited)))).toEqual(['held']);
  const twin = desk.topUp(10003, 1500, { payName: '张三' });
  expect((await sweep()).json.unmatched).toContainEqual(expect.objectContaining({ id: twin, result: 'noMoney' }));
});

test('the close lists what was paid round the policy', async () => {
  const desk = await openPair();
  const id = desk.withdrawal(10001, 1500);
  settleOrder(desk.world, Number(id), { approve: true, admin: 'night' });
  const { exceptions } = (await desk.run('report close today --json')).json;
  expect(exceptions).toContainEqual(
    expect.objectContaining({ kind: 'aroundPolicy', target: id, operator: 'night', amount: 1500 }),
  );
});

test('the console asks, and says that nothing was paid', async () => {
  const desk = await openPair();
  const id = desk.withdrawal(10001, 1500);
  const screen = openConsole(desk, { route: 'UpDownScore/2', columns: 160 });
  await screen.sees('1,500.00');
  screen.type('a');
  await screen.sees('现在只提交申请');
  await screen.confirm();
  await screen.sees(/待批 1[\s\S]*已申请第二人批准[\s\S]*已提交申请/);
  expect(desk.stateOf('orders', id)).toBe(0);
});

test("the console hears of a colleague's requests, shows their facts, and answers them", async () => {
  const desk = await openPair();
  const screen = openConsole(desk, { route: 'Requests', columns: 80, rows: 24 });
  await screen.sees('已连接');
  const id = desk.withdrawal(10001, 2500);
  await desk.night(`orders approve --kind down ${id} --yes`);
  await screen.sees(/待批 1[\s\S]*申请人 night[\s\S]*余额不足/);
  screen.type('c');
  await screen.sees('驳回申请');
  screen.type('余额不够', keys.enter);
  await screen.confirm();
  await screen.sees('已驳回');

  await desk.night(send(10002, 1500));
  await screen.sees(/送分 +10002/);
  screen.type('a');
  await screen.confirm();
  await expect.poll(() => desk.balanceOf(10002)).toBe(3500);
});
