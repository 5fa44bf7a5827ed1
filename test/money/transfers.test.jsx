import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { read, utils } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { GuardError } from '../../src/domain/errors.ts';
import { recordOf } from '../../src/engine/record/entries.ts';
import { runWrite } from '../../src/engine/write/run.ts';
import { allPendingOrders } from '../../src/operations/money/orders/queue.ts';
import { planApprovals } from '../../src/operations/money/transfers/approval.ts';
import { planList } from '../../src/operations/money/transfers/listing.ts';
import { planRestore } from '../../src/operations/team/record/repair.ts';
import { movePoints, settleOrder } from '../../src/sandbox/world/orders.ts';
import { zh } from '../../src/text/phrase.ts';
import { keys, openConsole } from '../support/console.jsx';
import { faults } from '../support/desk.js';
import { spawnProgram } from '../support/program.js';
import { first, hour, openTeam } from '../team/support.js';
import { outcomes, recordPath, stall } from './support.js';

const card = '6222020200112233445';
const always = Number.POSITIVE_INFINITY;

async function transferDesk(rules = '') {
  const desk = await openTeam(rules);
  for (const [userId, payName, payNo] of [
    [10001, '=周戊', card],
    [10002, '钱乙', '0012'],
  ]) {
    desk.db.execute('UPDATE player_accounts SET payNo = ? WHERE userId = ?', payNo, userId);
    desk.db.execute('UPDATE orders SET payName = ? WHERE userId = ?', payName, userId);
  }
  const ids = [
    desk.withdrawal(10001, 100, { payName: '=周戊', payNo: card }),
    desk.withdrawal(10002, 200.5, { payNo: '0012' }),
    desk.withdrawal(10003, 300),
  ];
  const folder = join(desk.folder, 'lists');
  mkdirSync(folder);
  const path = (name) => join(folder, name);
  const transfers = (words, run = desk.run) => run(`transfers ${words} --yes --json`.replace(/ +/g, ' '));
  const create = (name, targets = ids.join(' '), run = desk.run) =>
    transfers(`create ${name} ${targets} --output ${path(name)}.csv`, run);
  const rowsIn = (name) => parse(readFileSync(path(`${name}.csv`)), { bom: true }).slice(1);
  const idsOn = (name) =>
    rowsIn(name)
      .slice(0, -1)
      .map(([id]) => id);
  const states = async () =>
    (await desk.run('transfers list --state all --json')).json.map(({ state, list }) => `${state} ${list}`);
  return { ...desk, ids, lists: folder, path, transfers, create, rowsIn, idsOn, states };
}

describe('a list', () => {
  test('has what the server has debited, with its total, and accounts stay text', async () => {
    const desk = await transferDesk();
    const { ids } = desk;
    expect((await desk.create('a', `${ids[0]} ${ids[1]}`)).json.summary).toMatchObject({ done: 2, amount: 300.5 });
    expect(desk.rowsIn('a')).toEqual([
      [ids[0], '支付宝', "'=周戊", `\t${card}`, '100.00', 'a'],
      [ids[1], '微信', expect.any(String), '\t0012', '200.50', 'a'],
      ['合计', '', '', '', '300.50', 'a'],
    ]);
    expect([10001, 10002, 10003].map(desk.balanceOf)).toEqual([1900, 1799.5, 2000]);
    expect((await desk.run('orders list --kind down --state processed --user 10001 --json')).json).toMatchObject([
      { transfer: 'listed', run: 'a', remark: expect.stringMatching(/^转账名单 a #\w{8}$/) },
    ]);

    await desk.transfers(`paid a ${ids[1]}`);
    await desk.transfers(`export a --output ${desk.path('copy.xlsx')}`);
    expect(utils.sheet_to_json(read(readFileSync(desk.path('copy.xlsx'))).Sheets.Sheet1)).toMatchObject([
      { 订单号: ids[0], 账号: card, 金额: 100, 名单: expect.stringContaining('副本') },
      { 金额: 100 },
    ]);
  });

  test('leaves out what the server refuses, and what a guard holds', async () => {
    const desk = await transferDesk();
    const unbound = desk.withdrawal(10004, 5, { payNo: 'x@example.com' });
    desk.sandbox.faults.add(/pay-verify/, faults.refuse('余额不足'));
    const made = await desk.create('a', `${desk.ids[0]} ${desk.ids[1]} ${unbound} --concurrency 1`);
    expect([outcomes(made), desk.idsOn('a'), await desk.states()]).toEqual([
      ['refused', 'done', 'held'],
      [desk.ids[1]],
      ['listed a'],
    ]);
    await desk.create('b', desk.ids[0]);
    expect(desk.idsOn('b')).toEqual([desk.ids[0]]);
  });

  test('never has a withdrawal again, nor one that was approved by hand', async () => {
    const desk = await transferDesk();
    await desk.create('a', desk.ids[0]);
    await desk.run(`orders approve --kind down ${desk.ids[1]} --yes`);
    expect(outcomes(await desk.create('b', `${desk.ids[0]} ${desk.ids[1]}`))).toEqual(['skipped', 'refused']);
    expect([(await desk.create('a', desk.ids[2])).code, readdirSync(desk.lists), desk.posts().length]).toEqual([
      2,
      ['a.csv'],
      2,
    ]);
  });

  test('is not begun unless its file can be written, and a dry run writes nothing', async () => {
    const desk = await transferDesk();
    writeFileSync(desk.path('mine.csv'), 'notes');
    for (const file of ['none/a.csv', 'mine.csv', 'a.json', '.'])
      expect((await desk.transfers(`create a ${desk.ids[0]} --output ${desk.path(file)}`)).code, file).toBe(2);
    expect(outcomes(await desk.create('a', `${desk.ids[0]} --dry-run`))).toEqual(['planned']);
    expect([desk.posts(), readdirSync(desk.lists)]).toEqual([[], ['mine.csv']]);
  });

  test('is overwritten by no command while it has open transfers', async () => {
    const desk = await transferDesk();
    await desk.create('a', desk.ids[0]);
    const [file, before] = [join(desk.lists, '..', 'lists', 'a.csv'), readFileSync(desk.path('a.csv'))];
    const lines = [
      'orders list --kind up',
      'transfers list',
      'audit backup',
      'transfers export a --yes',
      `transfers create b ${desk.ids[1]} --yes`,
    ];
    for (const line of lines)
      expect(await desk.night(`${line} --output ${file}`), line).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('未了结'),
      });
    expect(readFileSync(file)).toEqual(before);
    await desk.transfers('paid a');
    expect((await desk.night(`${lines.at(-1)} --output ${file}`)).code).toBe(0);
  });

  test('made twice at once shares no withdrawal', async () => {
    const desk = await transferDesk();
    await Promise.all([desk.create('a'), desk.create('b', desk.ids.join(' '), desk.night)]);
    expect(
      ['a', 'b']
        .filter((name) => existsSync(desk.path(`${name}.csv`)))
        .flatMap(desk.idsOn)
        .sort(),
    ).toEqual(desk.ids);
  });
});

describe('between the approval and the file', () => {
  test('a folder that has gone leaves the withdrawal owed, for the next list', async () => {
    const desk = await transferDesk();
    desk.sandbox.faults.add(/pay-verify/, (run) => rmSync(desk.lists, { recursive: true }) ?? run());
    const made = await desk.create('a', desk.ids[0]);
    expect([made.code, outcomes(made), await desk.states()]).toEqual([7, ['done', 'notSent'], ['owed null']]);
    mkdirSync(desk.lists);
    expect(outcomes(await desk.create('a', ''))).toEqual(['done']);
    expect([desk.idsOn('a'), desk.balanceOf(10001)]).toEqual([[desk.ids[0]], 1900]);
  });

  test('a killed run loses nothing', async () => {
    const desk = await transferDesk();
    const request = stall(desk, /pay-verify/);
    const env = { ...desk.env, LOTDESK_POLICY: desk.policyPath };
    const { child, finished } = spawnProgram(`transfers create a ${desk.ids[0]} --output ${desk.path('a.csv')} --yes`, {
      env,
    });
    await request.reached;
    child.kill('SIGKILL');
    await Promise.all([finished, request.commit()]);
    expect(await desk.states()).toEqual([]);
    await desk.create('b', desk.ids[1]);
    expect([desk.idsOn('b').sort(), readdirSync(desk.lists)]).toEqual([desk.ids.slice(0, 2), ['b.csv']]);
  });

  test.each([
    ['a colleague', 'night', 'skipped'],
    ['the same sign-in', 'admin', 'unknown'],
  ])('an approval that was lost, and then made by %s by hand, is on no list', async (_who, admin, outcome) => {
    const desk = await transferDesk();
    desk.sandbox.faults.add(/pay-verify/, faults.dropRequest());
    expect((await desk.create('a', desk.ids[0])).code).toBe(6);
    settleOrder(desk.world, BigInt(desk.ids[0]), { approve: true, admin });
    desk.passTime(hour);
    await desk.create('b', '');
    expect([readdirSync(desk.lists), await desk.states()]).toEqual([[], []]);
    expect((await desk.run('audit list --json')).json).toMatchObject([{ outcome }]);
  });

  test('an order that is edited as it is approved waits for a person', async () => {
    const desk = await transferDesk();
    desk.sandbox.faults.add(
      /pay-verify/,
      (run) => desk.db.execute("UPDATE orders SET payNo = '999' WHERE id = ?", Number(desk.ids[0])) && run(),
    );
    const made = await desk.create('a', desk.ids[0]);
    expect([made.code, first(made).message, readdirSync(desk.lists)]).toEqual([7, expect.stringContaining('999'), []]);
    expect((await desk.run('transfers list --json')).json).toMatchObject([{ state: 'failed', payNo: '999' }]);
  });

  test('an approval that was held up after its claim does not leave, nor unseat a transfer', async () => {
    const desk = await transferDesk();
    const session = desk.session();
    const { changes } = await planApprovals(session, await allPendingOrders(session, 'down', {}), 'a');
    const send = (id) => changes.find((change) => change.id === id).send('AAAAAAAA');
    const late = send(desk.ids[0]);
    desk.passTime(60_000);
    await expect(late).rejects.toThrow(GuardError);
    await desk.create('b', desk.ids[1]);
    await expect(send(desk.ids[1])).rejects.toThrow(GuardError);
    expect([desk.posts().length, await desk.states()]).toEqual([1, ['listed b']]);
  });

  test('a backup from just before a list does not pass for the record, though its run never ended', async () => {
    const desk = await transferDesk();
    const session = desk.session();
    const [order] = await allPendingOrders(session, 'down', {});
    const plan = await planList(session, [order], 'a', { path: desk.path('a.csv'), say: zh });
    const [config, backup] = [join(desk.folder, 'config.json'), desk.path('backup.db')];
    let left;
    async function afterwards(results) {
      await desk.run(`audit backup --output ${backup}`);
      recordOf(session).remember();
      return plan.afterwards(results).finally(() => {
        left = readFileSync(config);
      });
    }
    await runWrite(session, { ...plan, afterwards }, { name: 'command', confirm: async () => true });
    writeFileSync(config, left);
    copyFileSync(backup, recordPath(desk));
    expect([(await desk.create('b', '')).code, existsSync(desk.path('b.csv'))]).toEqual([3, false]);
  });

  test('a yes that approved nothing is no transfer', async () => {
    const desk = await transferDesk();
    desk.sandbox.faults.add(/pay-verify/, (run) => {
      const reply = run();
      desk.db.execute('UPDATE orders SET state = 0 WHERE id = ?', Number(desk.ids[0]));
      return reply;
    });
    expect((await desk.create('a', desk.ids[0])).code).not.toBe(0);
    expect([readdirSync(desk.lists), await desk.states()]).toEqual([[], []]);
  });

  test('what a second operator approves is owed, and goes on one list', async () => {
    const desk = await transferDesk('second-approval-above: 250');
    const { request } = (await desk.create('a')).json.results[2];
    expect(desk.idsOn('a')).toEqual(desk.ids.slice(0, 2));
    expect(first(await desk.night(`requests approve ${request} --yes --json`)).outcome).toBe('done');
    expect([(await desk.states()).at(-1), desk.balanceOf(10003)]).toEqual(['owed null', 1700]);
    for (const name of ['b', 'c']) await desk.create(name, '');
    expect([desk.idsOn('b'), readdirSync(desk.lists)]).toEqual([[desk.ids[2]], ['a.csv', 'b.csv']]);
  });
});

describe('afterwards', () => {
  async function withFailed(rules) {
    const desk = await transferDesk(rules);
    await desk.create('a');
    await desk.transfers(`failed ${desk.ids[0]} --reason 卡号有误`);
    return { ...desk, id: desk.ids[0] };
  }

  test('paid settles what is still listed; a failed one is retried once, on the next list', async () => {
    const desk = await withFailed();
    expect((await desk.run(`orders show --kind down ${desk.id}`)).stdout).toContain('转账失败，名单 a：卡号有误');
    expect(outcomes(await desk.transfers('paid a'))).toEqual(['done', 'done']);
    expect(outcomes(await desk.transfers(`paid a ${desk.id} ${desk.ids[1]}`))).toEqual(['refused', 'skipped']);
    expect(outcomes(await desk.transfers(`retry ${desk.id} ${desk.ids[1]} 1`))).toEqual(['done', 'refused', 'refused']);
    expect(outcomes(await desk.transfers(`refund ${desk.id}`))).toEqual(['refused']);
    await desk.create('b', '');
    expect([desk.rowsIn('b')[0].slice(0, 5), await desk.states()]).toEqual([
      desk.rowsIn('a')[0].slice(0, 5),
      ['listed b', 'paid a', 'paid a'],
    ]);
    expect(desk.balanceOf(10001)).toBe(1900);
  });

  test.each(['failed --reason x', 'retry', 'refund'])('%s takes no whole list', async (words) => {
    const desk = await withFailed();
    for (const target of ['', 'a']) expect((await desk.transfers(`${words} ${target}`)).code).toBe(2);
  });

  test('a refund gives the amount back once, also to an excluded player, and also when the bank sent it back', async () => {
    const desk = await withFailed();
    await desk.run('users exclude 10001 --until 30d --reason x --yes');
    await desk.transfers('paid a');
    await desk.transfers(`failed ${desk.ids[1]} --reason 银行退回`);
    const both = `refund ${desk.id} ${desk.ids[1]}`;
    expect([outcomes(await desk.transfers(both)), outcomes(await desk.transfers(both))]).toEqual([
      ['done', 'done'],
      ['skipped', 'skipped'],
    ]);
    expect(outcomes(await desk.transfers(`retry ${desk.id}`))).toEqual(['refused']);
    expect([[10001, 10002].map(desk.balanceOf), await desk.states()]).toEqual([
      [2000, 2000],
      ['returned a', 'returned a', 'paid a'],
    ]);
    expect((await desk.run('transfers list --json')).json).toEqual([]);
  });

  test('two like withdrawals of one player are each refunded', async () => {
    const desk = await transferDesk();
    const twins = [desk.ids[2], desk.withdrawal(10003, 300)].join(' ');
    await desk.create('a', twins);
    await desk.transfers(`failed ${twins} --reason x`);
    expect([outcomes(await desk.transfers(`refund ${twins}`)), desk.balanceOf(10003)]).toEqual([
      ['done', 'done'],
      2000,
    ]);
  });

  test('a refund in doubt keeps the transfer from being retried', async () => {
    const desk = await withFailed();
    desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest(), always);
    expect((await desk.transfers(`refund ${desk.id}`)).code).toBe(6);
    expect(outcomes(await desk.transfers(`retry ${desk.id}`))).toEqual(['held']);
  });

  test('limits and the second operator apply to a refund', async () => {
    const desk = await withFailed();
    await desk.setPolicy('max-amount: 99');
    expect(first(await desk.transfers(`refund ${desk.id}`)).guard).toBe('policyLimit');
    await desk.setPolicy('second-approval-above: 99');
    const { request } = first(await desk.transfers(`refund ${desk.id}`));
    expect(first(await desk.night(`requests approve ${request} --yes --json`)).outcome).toBe('done');
    expect([desk.balanceOf(10001), (await desk.states())[0]]).toEqual([2000, 'returned a']);
  });

  test('points that were sent by hand may have been the refund', async () => {
    const desk = await withFailed();
    desk.passTime(60_000);
    movePoints(desk.world, { userId: 10001, topUp: true, cents: 10_000, remark: '退回' }, 'night');
    for (const verb of ['retry', 'refund'])
      expect(first(await desk.transfers(`${verb} ${desk.id}`)).guard).toBe('repeat');
  });

  test('so may points that the server dates to the second of the approval', async () => {
    const desk = await withFailed();
    const [{ verifyTime }] = (await desk.run('transfers list --state failed --json')).json;
    movePoints(desk.world, { userId: 10001, topUp: true, cents: 10_000, time: Date.parse(verifyTime) }, 'night');
    expect(first(await desk.transfers(`retry ${desk.id}`)).guard).toBe('repeat');
  });

  test('a lost record gets its transfers back as listed, and a refunded one as returned', async () => {
    const desk = await withFailed();
    await desk.transfers(`refund ${desk.id}`);
    rmSync(recordPath(desk));
    expect(first(await desk.run('audit repair --confirm default --json')).message).toContain('可能已付');
    expect(await desk.states()).toEqual(['returned a', 'listed a', 'listed a']);
    expect(outcomes(await desk.transfers('paid a'))).toEqual(['done', 'done']);
  });

  test('in a record that was restored, what was owed or failed may have been paid since', async () => {
    const desk = await withFailed();
    await desk.transfers(`failed ${desk.ids[1]} --reason x`);
    await desk.transfers(`retry ${desk.ids[1]}`);
    await desk.run(`audit backup --output ${desk.folder}/backup.db`);
    await desk.create('b', '');
    await desk.run(`audit restore ${desk.folder}/backup.db --confirm default`);
    await desk.create('c', '');
    expect([await desk.states(), readdirSync(desk.lists)]).toEqual([Array(3).fill('listed a'), ['a.csv', 'b.csv']]);
  });

  test('a restore finds what was debited while its question stood open', async () => {
    const desk = await transferDesk();
    await desk.create('a', desk.ids[0]);
    await desk.run(`audit backup --output ${desk.folder}/backup.db`);
    const session = desk.session();
    const plan = await planRestore(session, `${desk.folder}/backup.db`);
    await runWrite(session, plan, { name: 'command', confirm: () => desk.create('b', desk.ids[1]).then(() => true) });
    expect(await desk.states()).toEqual(['listed a', 'listed b']);
  });

  test('a repair gives what was owed the terms that the server debited', async () => {
    const desk = await transferDesk('second-approval-above: 250');
    const { request } = first(await desk.create('a', desk.ids[2]));
    desk.sandbox.faults.add(
      /pay-verify/,
      (run) => desk.db.execute('UPDATE orders SET balance = 100 WHERE id = ?', Number(desk.ids[2])) && run(),
    );
    await desk.night(`requests approve ${request} --yes`);
    await desk.run(`audit backup --output ${desk.folder}/backup.db`);
    await desk.run(`audit restore ${desk.folder}/backup.db --confirm default`);
    await desk.transfers(`failed ${desk.ids[2]} --reason x`);
    await desk.setPolicy('');
    expect([first(await desk.transfers(`refund ${desk.ids[2]}`)).amount, desk.balanceOf(10003)]).toEqual([1, 2000]);
  });

  test.each([
    ['retry', 'refused'],
    ['refund', 'skipped'],
  ])('%s finds a refund on the server that a rolled-back host has forgotten', async (verb, outcome) => {
    const desk = await withFailed();
    const files = [recordPath(desk), join(desk.folder, 'config.json')];
    for (const file of files) copyFileSync(file, `${file}.old`);
    await desk.transfers(`refund ${desk.id}`);
    for (const file of files) copyFileSync(`${file}.old`, file);
    expect(outcomes(await desk.transfers(`${verb} ${desk.id}`))).toEqual([outcome]);
    expect([desk.balanceOf(10001), (await desk.states())[0]]).toEqual([2000, 'returned a']);
  });
});

test('the console lists marked withdrawals, and takes each step on them', async () => {
  const desk = await transferDesk();
  const screen = openConsole(desk, { route: 'UpDownScore/2', columns: 120 });
  await screen.sees('200.50');
  screen.type(' ', 'j', ' ', 'T');
  await screen.sees('新的转账名单');
  screen.type('\x15', 'a', '\t', '\x15', desk.path('a.csv'), keys.enter);
  await screen.sees(/通过并扣分，列入名单 a[\s\S]*300\.50/);
  await screen.confirm();
  await screen.sees('转账中 2 笔 300.50');
  expect(desk.idsOn('a')).toEqual(desk.ids.slice(0, 2));

  screen.type('R');
  await screen.sees(/a +\d+ +10001 +100\.00 +转账中/);
  screen.type('f');
  await screen.sees('登记为转账失败');
  screen.type('卡号有误', keys.enter);
  await screen.confirm();
  await screen.sees(/转账失败 .*卡号有误/);
  screen.type('b');
  await screen.confirm();
  await screen.sees('已退分');
  screen.type('R');
  await screen.sees(/转账名单[\s\S]*300\.50/);
  screen.type('o');
  await screen.confirm();
  await expect.poll(desk.states).toEqual(['returned a', 'paid a']);
});
