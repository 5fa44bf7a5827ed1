import { expect, test } from 'vitest';
import { post } from '../../src/sandbox/world/ledger.ts';
import { movePoints, settleOrder } from '../../src/sandbox/world/orders.ts';
import { faults, openDesk } from '../support/desk.js';

const minute = 60_000;
const player = 10004;

/** A player with 1,900 left, who has withdrawn before. */
async function regular() {
  const desk = await openDesk();
  const time = Date.now() - 20 * minute;
  settleOrder(desk.world, Number(desk.withdrawal(player, 100, { time })), { approve: true, admin: 'admin', time });
  const show = async (id, kind = 'down') => (await desk.run(`orders show --kind ${kind} ${id} --json`)).json;
  return { desk, show };
}

const notClear = ({ checks }) =>
  Object.fromEntries(checks.filter(({ result }) => result !== 'clear').map(({ code, result }) => [code, result]));

test('an ordinary withdrawal is clear on every check, each of them named', async () => {
  const { desk, show } = await regular();
  const shown = await show(desk.withdrawal(player, 1900));
  expect(shown).toMatchObject({ balance: 1900, player: { id: '10004', balance: 1900 }, sinceTopUp: { amount: 2000 } });
  expect(shown.checks.map(({ code, result }) => `${code} ${result}`).sort()).toEqual(
    ['balance', 'nameMismatch', 'newPayee', 'newPlayer', 'sharedAccount', 'standing', 'twin', 'unboundPayee'].map(
      (code) => `${code} clear`,
    ),
  );
});

test.each([
  ['more than the balance', 1900.01, {}, { balance: 'hit' }],
  ['to another account', 50, { payNo: 'other@example.com' }, { unboundPayee: 'hit', newPayee: 'hit' }],
  ['in another name', 50, { payName: '蒋壬' }, { nameMismatch: 'hit' }],
  ['with its account and name typed untidily', 50, { payNo: ' DEMO3@example.com', payName: '李 丁' }, {}],
])('a withdrawal %s', async (_title, amount, more, found) => {
  const { desk, show } = await regular();
  expect(notClear(await show(desk.withdrawal(player, amount, more)))).toEqual(found);
});

test('an account that the player has since changed is no longer bound', async () => {
  const { desk, show } = await regular();
  const id = desk.withdrawal(player, 50);
  desk.db.execute("UPDATE player_accounts SET payNo = 'new@example.com' WHERE userId = ?", player);
  expect(notClear(await show(id))).toEqual({ unboundPayee: 'hit' });
});

test('earlier pending withdrawals count against the balance, and later ones do not', async () => {
  const { desk, show } = await regular();
  const first = desk.withdrawal(player, 1500, { time: Date.now() - minute });
  const second = await show(desk.withdrawal(player, 1000));
  expect(notClear(await show(first))).toEqual({});
  expect(second.checks.find(({ code }) => code === 'balance').text).toBe('余额不足：少 600.00（含更早的 1 笔）');
  expect(second.otherPending).toMatchObject([{ id: first }]);
});

test('where the points left when the withdrawal was placed, they are not asked for twice', async () => {
  const { desk, show } = await regular();
  const id = desk.withdrawal(player, 1500);
  post(desk.world, { userId: player, type: 'withdrawal', change: -1500_00, time: Date.now() });
  expect((await show(id)).checks.find(({ code }) => code === 'balance')).toMatchObject({ result: 'clear' });
});

test('a check that cannot be made is unknown, and --hold-flagged holds for it', async () => {
  const { desk, show } = await regular();
  const id = desk.withdrawal(player, 50);
  desk.sandbox.faults.add(/user-list/, faults.replyWith(502, 'Bad gateway'), Number.POSITIVE_INFINITY);
  expect(notClear(await show(id))).toEqual({ balance: 'unknown', standing: 'unknown' });
  const { code, json } = await desk.run(`orders approve --kind down ${id} --hold-flagged --yes --json`);
  expect([code, json.results[0].outcome, notClear(json.results[0]).balance]).toEqual([7, 'held', 'unknown']);
});

test('a hit holds until it is accepted; manual credits and no stakes are no hit', async () => {
  const { desk } = await regular();
  movePoints(desk.world, { userId: player, topUp: true, cents: 5000_00 }, 'night');
  const [gifted, renamed] = [desk.withdrawal(player, 6000), desk.withdrawal(player, 5, { payName: '蒋壬' })];
  const approve = async (id, flag) =>
    (await desk.run(`orders approve --kind down ${id} ${flag} --json`)).json.results[0];
  expect(await approve(gifted, '--hold-flagged --yes')).toMatchObject({ outcome: 'done' });
  expect(await approve(renamed, '--dry-run')).toMatchObject({ outcome: 'held', flags: ['姓名不同；以前是 李丁'] });
  expect(await approve(renamed, '--yes --accept nameMismatch')).toMatchObject({ outcome: 'done' });
});

test('the stakes since the last top-up are added up, and a run of bets is one line', async () => {
  const { desk, show } = await regular();
  for (const [type, change] of [
    ['bet', -30_00],
    ['win', 55_00],
    ['bet', -20_00],
  ])
    post(desk.world, { userId: player, type, change, time: Date.now() - minute });
  const id = desk.withdrawal(player, 50);
  expect((await show(id)).sinceTopUp).toMatchObject({ amount: 2000, staked: 50 });
  expect((await desk.run(`orders show --kind down ${id}`)).stdout).toMatch(/投注 2 笔，玩家盈亏 +\+5\.00/);
});

test('a new sandbox has a pending order for each check', async () => {
  const desk = await openDesk({ days: 60, pending: true });
  const hits = new Set();
  for (const kind of ['up', 'down']) {
    const { json } = await desk.run(
      `orders approve --kind ${kind} --all-pending --accept noReceipt --max-amount 99999 --dry-run --json`,
    );
    for (const result of json.results) for (const code of Object.keys(notClear(result))) hits.add(code);
  }
  expect([...hits].sort().join(' ')).toBe(
    'balance nameMismatch newPayee newPlayer sharedAccount standing twin unboundPayee',
  );
});

test('points deducted by hand have no payee to check', async () => {
  const { desk, show } = await regular();
  movePoints(desk.world, { userId: player, topUp: false, cents: 5_00 }, 'night');
  expect((await show(desk.db.number('SELECT max(id) FROM orders'))).checks).toEqual([]);
});
