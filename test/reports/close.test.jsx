import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { read, utils } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { movePoints, settleOrder } from '../../src/sandbox/world/orders.ts';
import { grantGoodwill } from '../../src/sandbox/world/rebates.ts';
import { day, startOfDay } from '../../src/sandbox/world/world.ts';
import { buildRecord } from '../../src/state/record/file.ts';
import { Journal } from '../../src/state/record/journal.ts';
import { openStatementDesk } from '../money/statements/support.js';
import { journalled, recordFolder, recordPath } from '../money/support.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';

const always = Number.POSITIVE_INFINITY;
const close = (desk, more = '') => desk.run(`report close --json ${more}`.trim());
const checksOf = (findings) => findings.map(({ check }) => check).sort();
const dayBefore = (desk, days) => new Date(startOfDay(desk.world.now()) - (days - 1) * day).toISOString().slice(0, 10);

async function runAll(desk, ...lines) {
  for (const line of lines) expect(await desk.run(`${line} --yes`), line).toMatchObject({ code: 0 });
}

/** Puts a journal in place of the desk's that has each intent and outcome as `change` gives it, and that nobody misses. */
async function editJournal(desk, change) {
  const entries = journalled(desk);
  await buildRecord(recordFolder(desk), (db) => {
    for (const { result, day: _day, wasInDoubt: _was, ...intent } of entries)
      if (change(intent)) new Journal(db).add(change(intent), ...(result ? [change(result)] : []));
  });
  desk.options.profiles.updateProfile('default', (profile) => delete profile.seen);
}

async function anHonestDay(options) {
  const desk = await openDesk(options);
  const old = desk.topUp(10001, 300, { time: desk.world.now() - 12 * day });
  const ancient = desk.withdrawal(10002, 40, { time: desk.world.now() - 200 * day });
  const late = desk.rebate(10003, 12.5, { date: startOfDay(desk.world.now()) - 20 * day });
  settleOrder(desk.world, BigInt(ancient), { approve: false, admin: 'night', remark: '=1+1' });
  await runAll(
    desk,
    `orders approve --kind up ${old}`,
    `rebates confirm ${late}`,
    'points send --user 10004 --amount 50 --remark 补偿 --accept harm',
    'points deduct --user 10004 --amount 20',
    'rebates grant --user 10005 --amount 8.8 --remark 生日 --accept harm',
    'members balance 7004 --balance 99999 --accept slip',
  );
  return { desk, old, ancient, late };
}

describe('an honest day', () => {
  test('has each row on the day it was settled, with who settled it, and no difference', async () => {
    const { desk, old, ancient, late } = await anHonestDay();
    const { code, json } = await close(desk);
    expect(json.differences).toEqual([]);
    expect(code).toBe(0);
    const order = (id) => json.orders.find((row) => row.id === id);
    expect(order(old)).toMatchObject({ kind: 'up', balance: 300, verifyAdmin: 'admin', via: 'lotdesk' });
    expect(order(ancient)).toMatchObject({ kind: 'downCancelled', verifyAdmin: 'night', via: 'elsewhere' });
    expect(json.rebates).toMatchObject([
      { id: late, actualRebate: 12.5 },
      { actualRebate: 8.8, via: 'lotdesk' },
    ]);
    expect(json.points).toMatchObject([
      { kind: 'sent', balance: 50 },
      { kind: 'deducted', balance: 20 },
    ]);
    expect(json.operators).toContainEqual({ operator: 'night', kind: 'downCancelled', count: 1, amount: 40 });
    expect(json.balances.closing).toBe(desk.db.number('SELECT sum(balance) FROM players') / 100);
    expect((await desk.run('report reconcile')).code).toBe(0);
  });

  test('with history agrees for today, a past day, part of a day and the whole', async () => {
    const { desk } = await anHonestDay({ days: 12, pending: true });
    const ranges = ['today', 'yesterday', dayBefore(desk, 9), `--from ${dayBefore(desk, 14)}`];
    for (const range of [...ranges, `--from ${dayBefore(desk, 3)}T09:30 --to ${dayBefore(desk, 2)}T15:00`]) {
      const { json } = await close(desk, range);
      expect(json.differences, range).toEqual([]);
      expect(checksOf(json.agreed)).toEqual(expect.arrayContaining(['balances', 'playerBalance', 'witness']));
    }
  });

  test('a month is named as a word, a flag or a range', async () => {
    const desk = await openDesk();
    const { from, to } = (await close(desk, '--range last-month')).json;
    for (const month of [from.slice(0, 7), `--range ${from.slice(0, 7)}`, 'last-month'])
      expect((await close(desk, month)).json).toMatchObject({ from, to, complete: true });
    for (const bad of ['today --range yesterday', 'someday', '2026-13', '--output close.csv'])
      expect(await desk.run(`report close ${bad}`), bad).toMatchObject({ code: 2, stdout: '' });
  });

  test('a top-up names the statement line that paid it', async () => {
    const desk = await openStatementDesk();
    desk.order(10001, 0, 300, '周戊');
    await desk.approve(desk.file(desk.line(0, 300, '周戊', { ref: 'T77' })));
    expect((await close(desk)).json.orders.findLast(({ via }) => via === 'lotdesk').receipt).toMatch(/\.csv:2 T77$/);
  });
});

describe('opening + movements = closing', () => {
  test('a balance that moved without a balance change is named', async () => {
    const desk = await openDesk();
    await runAll(desk, 'points send --user 10007 --amount 1');
    desk.db.execute('UPDATE players SET balance = balance + 700 WHERE id = 10007');
    await runAll(desk, 'points send --user 10007 --amount 2');
    const { code, json } = await close(desk);
    expect([code, json.differences]).toMatchObject([8, [{ check: 'playerBalance', userId: '10007' }]]);
  });

  const retained = (desk, figureFor) =>
    desk.sandbox.faults.add(
      /data-report/,
      (run) => {
        const reply = run();
        return { ...reply, body: reply.body.replace(/(?<="payBalance":)[\d.]+/, figureFor) };
      },
      always,
    );

  test('a closing balance that does not follow is a difference', async () => {
    const desk = await openDesk();
    await runAll(desk, 'points send --user 10007 --amount 1');
    const closing = desk.db.number('SELECT sum(balance) FROM players') / 100;
    retained(desk, (figure) => (Number(figure) === closing ? closing + 7 : figure));
    expect((await close(desk)).json.differences).toMatchObject([{ check: 'balances', difference: 7 }]);
  });

  test.each([['null'], ['5']])('with %s for every retained balance it is not claimed', async (figure) => {
    const desk = await openDesk();
    await runAll(desk, 'points send --user 10007 --amount 1');
    retained(desk, figure);
    const { code, json } = await close(desk);
    expect([code, json.balances, json.verdict]).toEqual([8, null, 'incomplete']);
    expect(checksOf(json.notChecked)).toContain('balances');
  });
});

describe('the server is the witness', () => {
  const paid = async () => {
    const desk = await openDesk();
    await runAll(desk, 'points send --user 10004 --amount 50', 'rebates grant --user 10005 --amount 8 --remark 生日');
    return { desk, entries: (await desk.run('audit list --json')).json.reverse() };
  };

  test('payments that the journal lacks are differences', async () => {
    const { desk, entries } = await paid();
    await editJournal(desk, () => undefined);
    const { code, json } = await close(desk);
    expect(code).toBe(8);
    expect(json.differences).toMatchObject(
      entries.map(({ id, userId }) => ({ check: 'notInJournal', entry: id, userId })),
    );
  });

  test('and still are when only the balance changes can be read', async () => {
    const { desk } = await paid();
    await editJournal(desk, () => undefined);
    desk.sandbox.faults.add(/pay\/list/, faults.refuse('无权限'), always);
    expect(checksOf((await close(desk)).json.differences)).toEqual(['notInJournal', 'notInJournal']);
  });

  test.each([
    ['amount', (line) => (line.amount === '50' ? { ...line, amount: '5' } : line)],
    ['player', (line) => (line.amount === '50' ? { ...line, userId: '10009' } : line)],
    ['outcome', (line, id) => (line.id === id && line.outcome ? { ...line, outcome: 'refused' } : line)],
  ])('an entry with another %s is a difference', async (_what, change) => {
    const { desk, entries } = await paid();
    await editJournal(desk, (line) => change(line, entries[0].id));
    expect((await close(desk)).json.differences).toMatchObject([{ check: 'notAsJournalled', entry: entries[0].id }]);
  });

  test('one reference on two payments is a difference; a payment without one is only listed', async () => {
    const { desk, entries } = await paid();
    movePoints(desk.world, { userId: 10006, topUp: true, cents: 700, remark: '网页后台' }, 'night');
    grantGoodwill(desk.world, 10007, 300, '心意', 'night');
    const honest = await close(desk);
    expect(honest.code).toBe(0);
    expect(honest.json.elsewhere).toMatchObject([
      { kind: 'sent', userId: '10006', amount: 7, operator: 'night' },
      { kind: 'goodwill', userId: '10007', amount: 3 },
    ]);
    movePoints(desk.world, { userId: 10004, topUp: true, cents: 5000, remark: `#${entries[0].id}` }, 'admin');
    expect((await close(desk)).json.differences).toMatchObject([{ check: 'paidTwice', entry: entries[0].id }]);
  });

  test('what the journal calls done and the server lacks or contradicts is a difference', async () => {
    const desk = await openDesk();
    const [pending, changed] = [desk.topUp(10001, 100), desk.topUp(10002, 200)];
    await runAll(desk, `orders approve --kind up ${pending} ${changed}`, 'points send --user 10004 --amount 50');
    desk.db.execute('UPDATE orders SET state = 0 WHERE id = ?', BigInt(pending));
    desk.db.execute('UPDATE orders SET state = 2 WHERE id = ?', BigInt(changed));
    desk.db.execute('DELETE FROM orders WHERE payType = 98');
    desk.passTime(10_000);
    const found = (await close(desk, '--from yesterday')).json.differences.filter(({ entry }) => entry);
    expect(found.map(({ check, userId }) => `${check} ${userId}`).sort()).toEqual([
      'notOnServer 10001',
      'notOnServer 10002',
      'notOnServer 10004',
    ]);
  });

  test('a payment journalled before midnight and made after it is no difference on either day', async () => {
    const desk = await openDesk();
    desk.passTime(startOfDay(desk.world.now()) + day - 20_000 - desk.world.now());
    await desk.login();
    desk.sandbox.faults.add(/pay-agent-hand/, (run) => desk.passTime(25_000) ?? run());
    await runAll(desk, 'points send --user 10004 --amount 50');
    expect((await close(desk, 'yesterday')).json).toMatchObject({ differences: [], points: [] });
    expect((await close(desk)).json).toMatchObject({ differences: [], points: [{ via: 'lotdesk' }] });
  });

  test('a record that is gone is said', async () => {
    const { desk } = await paid();
    rmSync(recordPath(desk));
    const { json } = await close(desk);
    expect(json.differences).toContainEqual({
      check: 'journal',
      about: expect.stringContaining('is missing'),
      todo: expect.stringContaining('audit repair'),
    });
  });
});

describe('exceptions', () => {
  const summary = async (desk) => (await close(desk)).json.exceptions.map(({ kind, detail }) => `${kind} ${detail}`);

  test('accounts, odds and limits, old → new, however they were changed', async () => {
    const desk = await openDesk();
    const [file, body] = [join(desk.folder, 'settings.yaml'), join(desk.folder, 'body.json')];
    const account = 'title: 新, payName: 甲, payNo: "0077", minBalance: 1, maxBalance: 9, remark: 新';
    writeFileSync(file, `payment: { 1: { accounts: { new: { ${account} } } } }\nsystem: { buy_min: 7 }\n`);
    writeFileSync(body, '{"id":1,"state":false}');
    await runAll(desk, 'pay-accounts set 1 --pay-no 666');
    const [{ id }] = (await desk.run('audit list --json')).json;
    await runAll(
      desk,
      `audit undo ${id}`,
      'pay-accounts delete 2',
      'user-accounts set 10001 --pay-no 555',
      'plays set 1 --quota 22345',
      `settings apply ${file}`,
      `api POST /api/pay/pay-no-info-update-state --input ${body}`,
    );
    const { code, json } = await close(desk);
    expect(code).toBe(0);
    expect(json.exceptions[0]).toMatchObject({ operator: 'admin', entry: id });
    expect((await summary(desk)).sort()).toEqual(
      [
        /^oddsOrLimits .*→ 22345/,
        /^oddsOrLimits .*Minimum bet: \d+ → 7/,
        /^otherSetting .*POST .*update-state/,
        /^payAccount Delete .*Pay account 2/,
        /^payAccount Edit pay account; Pay account 1 .*: \S+ → 666/,
        /^payAccount Edit pay account; Undo .*: 666 → /,
        /^payAccount Settings file; Add.*— → 0077/,
        /^payoutAccount .*demo0@example.com → 555/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test('an overwritten balance has its player, also where the entry has none; without an entry it is a difference', async () => {
    const desk = await openDesk();
    await runAll(desk, 'members balance 7001 --balance 2500');
    expect((await desk.run('audit list --user 10001 --json')).json).toHaveLength(1);
    const shown = {
      kind: 'balanceOverwritten',
      userId: '10001',
      amount: 500,
      detail: expect.stringContaining('2,000.00 → 2,500.00'),
    };
    for (const change of [(line) => line, ({ userId: _userId, ...line }) => line]) {
      await editJournal(desk, change);
      expect((await close(desk)).json).toMatchObject({ differences: [], exceptions: [shown] });
    }
    await editJournal(desk, () => undefined);
    expect(checksOf((await close(desk)).json.differences)).toContain('noOrder');
  });

  test('a member is not taken for the player of the same number whose balance is another', async () => {
    const desk = await openDesk();
    const stranger = (run) => {
      const reply = run();
      return { ...reply, body: reply.body.replace('"balance":2000', '"balance":3') };
    };
    desk.sandbox.faults.add(/user-list/, stranger, always);
    await runAll(desk, 'members balance 7001 --balance 2500');
    expect((await desk.run('audit list --json')).json).toMatchObject([{ userId: null }]);
  });

  test("limits passed, flagged approvals, and an earlier day's doubt", async () => {
    const desk = await openDesk();
    desk.sandbox.faults.add(/pay-agent-hand/, faults.dropRequest());
    await desk.run('points send --user 10009 --amount 9 --yes');
    desk.passTime(3 * day);
    await desk.login();
    const [flagged, unchecked] = [desk.topUp(10001, 100), desk.topUp(10002, 100)];
    desk.db.execute('UPDATE orders SET isFirst = 0');
    await runAll(
      desk,
      `orders approve --kind up ${flagged} ${unchecked}`,
      // The first has nothing to pass.
      ...Array(2).fill('points send --user 10004 --amount 5 --repeat'),
    );
    await editJournal(desk, (line) => (line.target === flagged ? { ...line, flags: ['姓名不符'] } : line));
    const { code, json } = await close(desk);
    expect([code, checksOf(json.differences)]).toEqual([8, ['oldDoubt']]);
    expect(json.exceptions).toMatchObject([
      { kind: 'limitPassed', userId: '10004', detail: expect.stringContaining('repeat') },
      { kind: 'flagged', target: flagged, detail: expect.stringContaining('姓名不符') },
      { kind: 'doubt', userId: '10009', amount: 9 },
    ]);
    expect(json.notChecked).toContainEqual({ check: 'approvedUnchecked', about: expect.stringMatching(/\b1\b/) });
  });
});

describe('what cannot be read', () => {
  test.each([
    [/pay\/list/, faults.refuse('无权限'), { orders: null, points: null, operators: null }],
    [/data-report/, faults.refuse('无权限'), { totals: null }],
    [/balance-change-list/, faults.refuse('无权限'), { balances: null }],
  ])('%s is listed, and is neither zero nor clear', async (path, fault, parts) => {
    const desk = await openDesk();
    await runAll(desk, 'points send --user 10004 --amount 5');
    desk.sandbox.faults.add(path, fault, always);
    const { code, json } = await close(desk);
    expect(code).toBe(8);
    expect(json).toMatchObject({ ...parts, differences: [], verdict: 'incomplete' });
    expect((await desk.run('report close')).stdout.split('\n')[1]).toContain('未能核对完整');
  });

  test('a server that drops out ends it with 5, and leaves no file', async () => {
    const desk = await openDesk();
    desk.sandbox.faults.add(/pay\/list/, faults.dropRequest(), always);
    expect((await desk.run(`report close --output ${join(desk.folder, 'c.xlsx')}`)).code).toBe(5);
    expect(readdirSync(desk.folder).filter((name) => /xlsx|partial/.test(name))).toEqual([]);
  });
});

describe('its forms', () => {
  test.each(['zh', 'en'])('the page in %s starts with its verdict, and remote text stays text', async (lang) => {
    const { desk } = await anHonestDay({ days: 1 });
    movePoints(
      desk.world,
      { userId: 10006, topUp: true, cents: 1, remark: `\x1b[2J\n== 假 ==${'长'.repeat(90)}` },
      'night',
    );
    const { stdout } = await desk.run(`report close --lang ${lang}`);
    const lines = stdout.split('\n');
    expect(lines[1]).toMatch(/没有差异|No difference/);
    expect(lines.filter((line) => line.includes('\x1b') || line.startsWith('== 假'))).toEqual([]);
    expect(stdout.match(/长/g).length).toBeGreaterThanOrEqual(90);
  });

  test('the workbook has a sheet for each part; amounts are numbers, and ids and remarks text', async () => {
    const { desk, ancient } = await anHonestDay();
    const path = (name) => join(desk.folder, name);
    desk.db.execute('DELETE FROM ledger WHERE upType = 2');
    for (const name of ['c.xlsx', 'c.json', 'c.txt']) {
      expect((await desk.run(`report close --lang en --output ${path(name)}`)).code).toBe(8);
      expect(existsSync(path(name))).toBe(true);
    }
    const book = read(readFileSync(path('c.xlsx')));
    expect(book.SheetNames).toEqual(
      expect.arrayContaining([
        'Totals',
        'Orders',
        'Rebates',
        'Manual points',
        'By operator',
        'Exceptions',
        'Not checked',
      ]),
    );
    const rows = utils.sheet_to_json(book.Sheets.Orders);
    expect(rows.find(({ Order }) => Order === ancient)).toMatchObject({ Player: '10002', Amount: 40, Remark: '=1+1' });
    expect(Object.values(book.Sheets.Orders).some((cell) => cell.f)).toBe(false);
    expect(JSON.parse(readFileSync(path('c.json'), 'utf8')).verdict).toBe('differs');
    expect(readFileSync(path('c.txt'), 'utf8')).toContain('== Differences');
  });
});

test('in the console, the verdict leads, and the workbook is one key away', async () => {
  const { desk } = await anHonestDay();
  const screen = openConsole(desk, { route: 'Close', columns: 80, rows: 24 });
  await screen.sees(/没有差异[\s\S]*例外/);
  await screen.sees('[改写余额]');
  screen.type('E');
  await screen.sees('导出工作簿');
  screen.type(keys.ctrl('u'), join(desk.folder, 'c'), keys.enter);
  await screen.sees('已导出');
  expect(read(readFileSync(join(desk.folder, 'c.xlsx'))).SheetNames).toContain('例外');
});
