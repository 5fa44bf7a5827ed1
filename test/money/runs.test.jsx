import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { read, utils } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { settleOrder } from '../../src/sandbox/world/orders.ts';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { outcomes, stall } from './support.js';

const card = '6222020200112233445';

async function runDesk() {
  const desk = await openDesk();
  for (const [userId, payName, payNo] of [
    [10001, '=周戊', card],
    [10002, '钱乙', '0012'],
  ]) {
    desk.db.run('UPDATE player_accounts SET payNo = ? WHERE userId = ?', payNo, userId);
    desk.db.run('UPDATE orders SET payName = ? WHERE userId = ?', payName, userId);
  }
  const ids = [
    desk.withdrawal(10001, 100, { payName: '=周戊', payNo: card }),
    desk.withdrawal(10002, 200.5, { payNo: '0012' }),
    desk.withdrawal(10003, 300),
  ];
  const path = (name) => join(desk.folder, name);
  const orders = (verb, more) => desk.run(`orders ${verb} --kind down ${more} --yes --json`);
  const list = (run, targets = ids.join(' '), file = `${run}.csv`) =>
    orders('hold', `${targets} --run ${run} --output ${path(file)}`.trim());
  const rowsIn = (file) => parse(readFileSync(path(file)), { bom: true }).slice(1);
  const states = async () => (await desk.run('orders runs --json')).json.map(({ state }) => state);
  const edit = (id) => desk.db.run("UPDATE orders SET payNo = '999' WHERE id = ?", Number(id));
  return { desk, ids, path, orders, list, rowsIn, states, edit };
}

test('a list has its rows and total, accounts stay text, and the server hears nothing', async () => {
  const { desk, ids, path, list, rowsIn } = await runDesk();
  expect((await list('a', `${ids[0]} ${ids[1]}`)).json.summary).toMatchObject({ done: 2, amount: 300.5 });
  expect(rowsIn('a.csv')).toEqual([
    [ids[0], '支付宝', "'=周戊", `\t${card}`, '100.00', 'a'],
    [ids[1], '微信', expect.any(String), '\t0012', '200.50', 'a'],
    ['合计', '', '', '', '300.50', 'a'],
  ]);
  await list('a', '', 'a.xlsx');
  const [first] = utils.sheet_to_json(read(readFileSync(path('a.xlsx'))).Sheets.Sheet1);
  expect(first).toMatchObject({ 订单号: ids[0], 账号: card, 金额: 100 });
  expect(desk.posts()).toEqual([]);
});

test('a withdrawal is in one run only, and nothing but its run touches it', async () => {
  const { desk, ids, path, orders, list, rowsIn } = await runDesk();
  await list('a', ids[0]);
  expect(outcomes(await list('b', '--all-pending --max-amount 900'))).toEqual(['held', 'done', 'done']);
  expect(rowsIn('b.csv').map(([id]) => id)).toEqual([ids[1], ids[2], '合计']);
  expect([(await list('c')).code, existsSync(path('c.csv'))]).toEqual([7, false]);
  for (const [verb, more] of [
    ['approve', '--all-pending --max-amount 900'],
    ['approve', ids[0]],
    ['cancel', `${ids[0]} --reason x`],
  ])
    expect(new Set(outcomes(await orders(verb, more)))).toEqual(new Set(['held']));
  for (const verb of ['hold', 'release']) expect(outcomes(await orders(verb, ids[0]))).toEqual(['refused']);
  expect(outcomes(await orders('approve', `--run b ${ids[0]}`))).toEqual(['refused']);
  expect(desk.posts()).toEqual([]);
});

test('two runs that are made at once share no withdrawal', async () => {
  const { desk, path, list, rowsIn } = await runDesk();
  const names = stall(desk, /pay-name-list/);
  const slow = list('a');
  await names.reached;
  await list('b');
  await names.commit();
  expect([outcomes(await slow), existsSync(path('a.csv')), rowsIn('b.csv').length]).toEqual([
    ['held', 'held', 'held'],
    false,
    4,
  ]);
});

test('limits, checks and the question apply to the list, and not again to its settling', async () => {
  const { desk, ids, path, orders, list } = await runDesk();
  expect((await desk.run(`orders hold --kind down ${ids[0]} --run a --output ${path('a.csv')}`)).code).toBe(3);
  for (const more of ['--all-pending', `${ids[0]} --max-total 5`, `${ids[0]} --read-only`])
    expect((await list('a', more)).code).toBe(3);
  expect(outcomes(await list('a', `${ids[0]} --hold-flagged`))).toEqual(['held']);
  expect(outcomes(await list('a', `${ids[0]} --dry-run`))).toEqual(['planned']);
  expect(existsSync(path('a.csv'))).toBe(false);

  await desk.run('profile set max-daily-total 350');
  await list('a', `${ids[0]} ${ids[1]}`);
  expect((await list('b', ids[2])).code).toBe(3);
  await desk.run('profile set max-amount 5');
  expect(outcomes(await orders('approve', `--run a ${ids[0]}`))).toEqual(['done']);
  await desk.run(['profile', 'set', 'max-amount', '']);
  await orders('release', '--run a');
  expect([outcomes(await list('b', ids[1])), (await list('c', ids[2])).code]).toEqual([['done'], 3]);
});

test('if the file cannot be written, nothing is claimed, and no other file is lost', async () => {
  const { desk, ids, path, orders, list, states } = await runDesk();
  writeFileSync(path('ticked.csv'), 'mine');
  const targets = existsSync('/dev/full') ? ['/dev/full'] : [];
  for (const file of [path('no/a.csv'), desk.folder, path('ticked.csv'), path('a.json'), ...targets])
    expect((await orders('hold', `${ids[0]} --run a --output ${file}`)).code, file).toBe(2);
  expect([await states(), readFileSync(path('ticked.csv'), 'utf8')]).toEqual([[], 'mine']);
  expect(outcomes(await list('a'))).toEqual(['done', 'done', 'done']);
});

test('members never change, and a copy is marked and lacks the closed rows', async () => {
  const { desk, ids, orders, list, rowsIn } = await runDesk();
  await list('../a', ids.join(' '), 'a.csv');
  const late = desk.withdrawal(10004, 9);
  expect((await list('../a', late, 'a.csv')).code).toBe(2);
  await orders('approve', `--run ../a ${ids[0]}`);
  await orders('release', `--run ../a ${ids[1]}`);
  expect((await list('../a', '--all-pending', 'a.csv')).code).toBe(0);
  const mark = expect.stringContaining('副本');
  expect(rowsIn('a.csv').map((row) => [row[0], row[4], row[5]])).toEqual([
    [ids[2], '300.00', mark],
    ['合计', '300.00', mark],
  ]);
  expect(outcomes(await orders('approve', '--run ../a'))).toEqual(['skipped', 'done']);
  expect([(await list('../a', late, 'b.csv')).code, desk.stateOf('orders', ids[1])]).toEqual([2, 0]);
});

test('one that changed or was cancelled is possibly paid until a person says what happened', async () => {
  const { desk, ids, orders, list, states, edit } = await runDesk();
  await list('a');
  edit(ids[0]);
  settleOrder(desk.world, Number(ids[1]), { approve: false, admin: 'night' });
  const settling = await orders('approve', '--run a');
  expect([settling.code, outcomes(settling)]).toEqual([7, ['held', 'held', 'done']]);
  expect(settling.json.results[0].message).toContain(`可能已付，但订单在列入名单后变了：账号 ${card} → 999`);
  expect(outcomes(await orders('release', '--run a'))).toEqual(['held', 'held', 'skipped']);
  expect([outcomes(await list('b', ids[0])), await states()]).toEqual([['held'], ['possiblyPaid', 'possiblyPaid']]);
  for (const report of ['shift', 'close'])
    expect((await desk.run(`report ${report} --json`)).json.runs).toHaveLength(2);

  await orders('resolve', `--run a ${ids[0]} ${ids[1]} --sent`);
  expect([await states(), outcomes(await list('b', ids[0]))]).toEqual([['paid'], ['held']]);
  expect(outcomes(await orders('cancel', `${ids[0]} --reason 已付`))).toEqual(['done']);
  expect(await states()).toEqual([]);
});

test('one that was not paid goes back to the queue, but not while its approval is in doubt', async () => {
  const { desk, ids, orders, list, edit } = await runDesk();
  await list('a');
  edit(ids[0]);
  expect(outcomes(await orders('resolve', `--run a ${ids[0]} --not-sent`))).toEqual(['done']);
  expect(outcomes(await list('b', `${ids[0]} --accept unboundPayee`))).toEqual(['done']);
  desk.sandbox.faults.add(/pay-verify/, faults.dropRequest());
  expect((await orders('approve', `--run a ${ids[1]}`)).code).toBe(6);
  expect(outcomes(await orders('release', `--run a ${ids[1]}`))).toEqual(['unknown']);
});

test('hold and release take targets', async () => {
  const { desk, ids, orders } = await runDesk();
  expect(outcomes(await orders('hold', '--all-pending --note 核查'))).toEqual(['done', 'done', 'done']);
  expect((await desk.run(`orders release --kind down ${ids[0]} ${ids[1]}`)).code).toBe(0);
  expect((await desk.run('orders list --kind down --json')).json.filter(({ heldBy }) => heldBy)).toHaveLength(1);
});

test('in the console: marked rows become a run, which the queue shows and settles', async () => {
  const { desk, ids, path, rowsIn } = await runDesk();
  const screen = openConsole(desk, { route: 'UpDownScore/2', columns: 80, rows: 24 });
  await screen.sees('300.00');
  screen.type(' j T');
  await screen.sees('批次名');
  screen.type(keys.ctrl('u'), '晚班', keys.tab, keys.ctrl('u'), path('x.csv'), keys.enter);
  await screen.confirm();
  await screen.sees('转账批次未结 2 笔 300.50：晚班');
  await screen.sees(/200\.50.*转账中/);
  expect(rowsIn('x.csv')).toHaveLength(3);
  screen.type('a');
  await screen.sees('结清已转出的下分');
  await screen.confirm();
  await screen.sees('未结 1 笔');
  screen.type('R');
  await screen.sees('待结清');
  screen.type('U');
  await screen.sees('说明');
  screen.type('卡号有误', keys.enter);
  await screen.confirm();
  await screen.sees('已退回');
  expect(ids.map((id) => desk.stateOf('orders', id))).toEqual([0, 1, 0]);
});
