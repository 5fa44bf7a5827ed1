import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { displayTime } from '../../src/domain/time.ts';
import { movePoints, settleOrder } from '../../src/sandbox/world/orders.ts';
import { outcomes, recordPath, stall, tamper } from '../money/support.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { first, hour, send } from '../team/support.js';

const open = () => openDesk({ quirks: { accessTokenSeconds: 1e7 } });
const exclude = (desk, until = '30天', id = 10001) =>
  desk.run(`users exclude ${id} --until ${until} --reason 本人要求 --yes --json`);
const approve = (desk, ids, more = '') => desk.run(`orders approve --kind up ${ids} --yes --json ${more}`.trim());
const checkOf = ({ checks }, wanted) => checks.find(({ code }) => code === wanted);
const [normal, banned] = [1, 3];

test('an exclusion bans the player, and says what is left to do', async () => {
  const desk = await open();
  const id = desk.withdrawal(10001, 300);
  const { code, json, stderr } = await exclude(desk);
  expect([code, desk.stateOf('players', 10001)]).toEqual([0, banned]);
  expect(json).toMatchObject({ toReturn: 2000, pendingOrders: [{ id, balance: 300 }] });
  expect(stderr).toMatch(/2,000\.00[\s\S]*300\.00/);
  expect((await desk.run('users protected --json')).json).toMatchObject([
    { id: '10001', state: 'excluded', reason: '本人要求', toReturn: 2000 },
  ]);
});

test('nothing credits an excluded player, while their own money still reaches them', async () => {
  const desk = await open();
  const [topUp, withdrawal, earned, raised] = [
    desk.topUp(10001, 100),
    desk.withdrawal(10001, 300),
    desk.rebate(10001, 10),
    desk.rebate(10001, 20),
  ];
  await exclude(desk);
  const credits = [
    send(10001, 50_000),
    'rebates grant --user 10001 --amount 5 --remark x --yes --json',
    `rebates confirm ${raised} --amount 25 --yes --json`,
    `orders approve --kind up ${topUp} --yes --json`,
    'members balance 7001 --balance 2500 --yes --json',
  ];
  for (const line of credits)
    expect(first(await desk.run(line)), line).toMatchObject({
      outcome: 'held',
      message: expect.stringContaining('自我排除'),
    });
  expect(checkOf(first(await approve(desk, topUp)), 'excluded').result).toBe('hit');
  expect(desk.balanceOf(10001)).toBe(2000);

  const paid = await desk.run(`orders approve --kind down ${withdrawal} --dry-run --json`);
  expect(checkOf(first(paid), 'standing').result).toBe('clear');
  for (const line of [
    `orders approve --kind down ${withdrawal}`,
    `rebates confirm ${earned}`,
    'points deduct --user 10001 --amount 10',
  ])
    expect(outcomes(await desk.run(`${line} --yes --json`))).toEqual(['done']);
});

test('a ban that is older than the exclusion still flags a withdrawal', async () => {
  const desk = await open();
  await desk.run('users ban 10001 --yes');
  await exclude(desk);
  expect(
    checkOf((await desk.run(`orders show --kind down ${desk.withdrawal(10001, 5)} --json`)).json, 'standing').result,
  ).toBe('hit');
});

test('it can be lengthened, but no command shortens or lifts it', async () => {
  const desk = await open();
  await desk.run('users ban 10001 --yes');
  const [{ id: ban }] = (await desk.run('audit list --json')).json;
  await exclude(desk);
  const body = join(desk.folder, 'state.json');
  writeFileSync(body, '{"id": 10001, "state": 1}');
  for (const line of [
    'users restore 10001',
    'users mute 10001',
    `audit undo ${ban}`,
    `api POST /api/member/user-update-state --input ${body}`,
    'users exclude 10001 --until 29d --reason x',
  ])
    expect(await desk.run(`${line} --yes`), line).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('自我排除至'),
    });
  expect(desk.stateOf('players', 10001)).toBe(banned);
  expect([await exclude(desk), await exclude(desk, '6个月')].flatMap(outcomes)).toEqual(['skipped', 'done']);
  expect((await exclude(desk, '2020-01-01', 10002)).code).toBe(2);
});

test('it does not lift itself; afterwards a person restores the player', async () => {
  const desk = await open();
  await exclude(desk, 'tomorrow');
  desk.world.clock.set(desk.world.now() + 72 * hour);
  expect((await desk.run('users restore 10001 --yes')).code).toBe(3);
  desk.world.clock.set(Date.now());
  desk.passTime(72 * hour);
  expect(outcomes(await desk.run(send(10001, 5)))).toEqual(['held']);
  expect((await desk.run('users mute 10001 --yes')).code).toBe(3);
  expect(outcomes(await desk.run('users restore 10001 --yes --json'))).toEqual(['done', 'done']);
  expect([desk.stateOf('players', 10001), outcomes(await desk.run(send(10001, 5)))]).toEqual([normal, ['done']]);
});

test('if the ban fails the exclusion stands, and running it again finishes it', async () => {
  const desk = await open();
  desk.sandbox.faults.add(/user-update-state/, faults.dropRequest());
  expect(first(await exclude(desk)).message).toContain('排除已记下');
  expect(outcomes(await desk.run(send(10001, 5)))).toEqual(['held']);
  expect([outcomes(await exclude(desk)), desk.stateOf('players', 10001)]).toEqual([['done'], banned]);
});

test('an exclusion that is damaged in the record cannot be lifted, or paid past', async () => {
  const desk = await open();
  await exclude(desk);
  tamper(recordPath(desk), `UPDATE exclusions SET body = replace(body, '"until":"2', '"until":"1')`);
  const before = desk.posts().length;
  for (const line of [send(10001, 5), 'users restore 10001 --yes']) expect((await desk.run(line)).code).toBe(3);
  expect(desk.posts()).toHaveLength(before);
});

test('an exclusion that comes while the dialog is open still holds', async () => {
  const desk = await open();
  const id = desk.topUp(10001, 100);
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 160 });
  await screen.sees('100.00');
  screen.type('a');
  await screen.asks();
  await exclude(desk);
  await screen.confirm();
  await screen.sees(/搁置.*自我排除至/);
  expect(desk.stateOf('orders', id)).toBe(0);
});

test('money that did arrive is listed to be returned, and the close shows what went round the exclusion', async () => {
  const desk = await open();
  const id = desk.topUp(10001, 100, { payName: '张三' });
  await exclude(desk);
  const time = displayTime(new Date(desk.world.now()));
  const stdin = `time,amount,payer,memo\n${time},100,张三,\n${time},70,李四,10001\n${time},80,王五,`;
  const matched = await desk.run('orders match --kind up --statement - --json', { stdin });
  expect(matched.json.map(({ amount, toReturn }) => [amount, toReturn])).toEqual([
    [100, true],
    [70, true],
    [80, false],
  ]);
  const swept = await desk.run('orders approve --kind up --statement - --yes --json', { stdin });
  expect([swept.code, outcomes(swept), swept.json.toReturn]).toMatchObject([0, ['held'], [{ id }]]);

  const sound = await desk.run('report close today --json');
  expect([sound.code, sound.json.exceptions.find(({ kind }) => kind === 'toReturn').target]).toEqual([0, id]);
  desk.db.update('players', 10001, { state: normal });
  desk.passTime(5000);
  movePoints(desk.world, { userId: 10001, topUp: true, cents: 500 }, 'night');
  desk.passTime(5000);
  const { code, json } = await desk.run('report close today --json');
  expect([code, json.differences.map(({ check }) => check)]).toEqual([8, ['banLifted', 'excludedCredited']]);
});

function credited(desk, amount, placedHoursAgo, settledHoursAgo = placedHoursAgo) {
  const id = desk.topUp(10040, amount, { time: desk.world.now() - placedHoursAgo * hour });
  settleOrder(desk.world, Number(id), {
    approve: true,
    admin: 'night',
    time: desk.world.now() - settledHoursAgo * hour,
  });
}

async function openLimited(limits) {
  const desk = await open();
  expect((await desk.run(`users limit 10040 ${limits} --yes`)).code).toBe(0);
  return desk;
}

test("a cap counts the server's approved top-ups over a rolling period, and those before it in the batch", async () => {
  const desk = await openLimited('--daily 500 --weekly 1000');
  credited(desk, 300, 25);
  credited(desk, 100, 300, 23);
  movePoints(desk.world, { userId: 10040, topUp: true, cents: 900_00 }, 'night');
  const ids = [200, 250, 200, 1].map((amount) => desk.topUp(10040, amount)).join(' ');
  expect(outcomes(await approve(desk, ids, '--dry-run'))).toEqual(['planned', 'held', 'planned', 'held']);
  const { json } = await approve(desk, ids);
  expect(json.results.map(({ outcome }) => outcome)).toEqual(['done', 'held', 'done', 'held']);
  expect(checkOf(json.results[1], 'topUpLimit')).toMatchObject({
    result: 'hit',
    text: expect.stringContaining('550.00 / 500.00'),
  });
  desk.passTime(25 * hour);
  expect(first(await approve(desk, desk.topUp(10040, 201))).message).toContain('7天 1,001.00 / 1,000.00');
});

test('a top-up whose sum cannot be read is held', async () => {
  const desk = await openLimited('--daily 500');
  credited(desk, 100, 1);
  desk.db.execute("UPDATE orders SET payName = '\ufffd' WHERE userId = 10040");
  const result = first(await approve(desk, desk.topUp(10040, 1, { payName: '张三' })));
  expect([result.outcome, checkOf(result, 'topUpLimit').result]).toEqual(['held', 'unknown']);
});

test('an approval that is still under way counts against the cap', async () => {
  const desk = await openLimited('--daily 500');
  const [one, two] = [desk.topUp(10040, 300), desk.topUp(10040, 310)];
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 160 });
  await screen.sees('310.00');
  screen.type('j', 'a');
  await screen.asks();
  const slow = stall(desk, /pay-verify/);
  const running = approve(desk, one);
  await slow.reached;
  await screen.confirm();
  await screen.sees('610.00 / 500.00');
  await slow.commit();
  expect([outcomes(await running), desk.stateOf('orders', two)]).toEqual([['done'], 0]);
});

test('lowering is immediate, and raising or removing waits a day', async () => {
  const desk = await openLimited('--daily 500');
  const limit = (words) => desk.run(`users limit 10040 ${words} --yes --json`);
  const inForce = async () => (await desk.run('users protected --json')).json[0]?.daily;
  await limit('--daily 400');
  await limit('--daily 900');
  desk.passTime(23 * hour);
  expect([await inForce(), outcomes(await limit('--daily 900'))]).toEqual([400, ['skipped']]);
  desk.passTime(1.1 * hour);
  expect(await inForce()).toBe(900);
  await limit('--daily none');
  await limit('--daily 900');
  desk.passTime(25 * hour);
  await limit('--daily none');
  expect(await inForce()).toBe(900);
  desk.passTime(25 * hour);
  expect(await inForce()).toBeUndefined();
  expect((await desk.run('users limit 10040 --yes')).code).toBe(2);
});

test("the player's page sets a limit and excludes, and the chat shows both", async () => {
  const desk = await open();
  const screen = openConsole(desk, { route: 'Player', uid: '10001', columns: 80, rows: 24 });
  await screen.sees('余额 2,000.00');
  screen.type('B');
  await screen.sees('24小时内最多');
  screen.type('300', keys.enter);
  await screen.sees('立即生效');
  await screen.confirm();
  await screen.sees('! 上分限额 24小时 300.00');
  screen.type('X');
  await screen.sees('到哪天');
  screen.type('6个月', keys.tab, '本人要求', keys.enter);
  await screen.sees(/停用 Telegram 会员[\s\S]*应退还的余额：2,000\.00/);
  await screen.confirm();
  await screen.sees('! 自我排除至');
  screen.type('C');
  await screen.sees(/客服[\s\S]*! 自我排除至/);
  await screen.seesNo('概览');
  screen.type(keys.ctrl('g'));
  await screen.sees(/上分限额 +B/);
});
