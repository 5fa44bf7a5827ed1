import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { faults } from '../../support/desk.js';
import { journalled, outcomes, recordPath, stall } from '../support.js';
import { openStatementDesk } from './support.js';

test('match reports each order and each unused receipt, and approve credits only the sure ones, once', async () => {
  const desk = await openStatementDesk();
  const { order, line } = desk;
  const ids = [
    order(10001, 0, 500, '周戊'),
    order(10002, 1, 800, '吴己'),
    order(10003, 2, 200, '郑庚'),
    order(10004, 3, 300, '王辛'),
    order(10005, 99, 50, '冯壬'),
  ];
  const path = desk.file(
    line(1, 500, '周戊', { ref: 'R1' }),
    line(2, 800, '*己', { memo: '10002' }),
    line(3, 200, '*庚'),
    line(4, 300, '王辛', { status: '交易关闭' }),
    line(5, 300, '王辛', { direction: '支出' }),
    line(100, 66, '沈癸'),
    line(-60, 1, '电费', { direction: '支出' }),
  );
  const rows = await desk.match(path);
  expect(rows.map(({ why, toReturn, ...row }) => Object.values(row))).toEqual([
    ['matched', ids[0], '10001', 500, 2],
    ['matched', ids[1], '10002', 800, 3],
    ['ambiguous', ids[2], '10003', 200, 4],
    ['noMoney', ids[3], '10004', 300, null],
    ['noMoney', ids[4], '10005', 50, null],
    ['noOrder', null, null, 66, 7],
  ]);
  expect(rows.slice(2, 5).map(({ why }) => why)).toEqual([
    expect.stringMatching(/line 4 .*\*庚: the name is not in full/),
    expect.stringMatching(/No receipt fits within 30m.*line 5 .*not complete \(交易关闭\)/),
    expect.stringMatching(/statement ends at .* before the window/),
  ]);
  expect(desk.posts()).toEqual([]);

  const first = await desk.approve(path, '--account 支付宝');
  expect([first.code, outcomes(first), first.json.results[0].line]).toEqual([0, ['done', 'done'], 2]);
  expect(first.json.unmatched.map(({ result }) => result)).toEqual(['ambiguous', 'noMoney', 'noMoney']);
  expect(ids.map((id) => desk.stateOf('orders', id))).toEqual([1, 1, 0, 0, 0]);
  const [entry] = journalled(desk).filter(({ target }) => target === ids[0]);
  expect(entry.receipt).toMatchObject({ account: '支付宝', ref: 'R1', amount: '500', name: '周戊', line: 2 });
  expect(Date.parse(entry.receipt.time)).toBe(desk.at(1));

  order(10001, 5, 500, '周戊');
  const again = await desk.approve(path);
  expect([again.code, outcomes(again), desk.balanceOf(10001)]).toEqual([0, [], 2500]);
  expect(again.json.unmatched.find(({ userId }) => userId === '10001').why).toContain(`it pays for order ${ids[0]}`);
});

const out = { direction: '支出' };

const cases = {
  'the window holds either way, to the second': [
    ({ order, line }) =>
      [30, -30, 30.02, -30.02].map(
        (gap, at) => order(10001 + at, 40 + at, 100 + at, '周戊') && line(40 + at + gap, 100 + at, '周戊'),
      ),
    ['matched', 'matched', 'noMoney', 'noMoney', 'noOrder', 'noOrder'],
  ],
  'a longer name, or a longer number, is another': [
    ({ order, line }) => order(10001, 0, 500, '周戊') && [line(0, 500, '周戊己', { memo: '100011' })],
    ['noMoney', 'noOrder'],
  ],
  'an order without a name takes no line without one': [
    ({ order, line }) => order(10001, 0, 500, '') && [line(0, 500, '')],
    ['noMoney', 'noOrder'],
  ],
  'namesakes are left, even with a line each': [
    ({ order, line }) =>
      [order(10001, 0, 500, '周戊'), order(10002, 1, 500, '周戊')] && [line(0, 500, '周戊'), line(1, 500, '周戊')],
    Array(4).fill('ambiguous'),
  ],
  'two orders do not share a line': [
    ({ order, line }) => [order(10001, 0, 500, '周戊'), order(10001, 1, 500, '周戊')] && [line(0, 500, '周戊')],
    ['ambiguous', 'ambiguous'],
  ],
  "one player's like orders pair off with as many lines": [
    ({ order, line }) => [0, 5, 9].map((minutes) => order(10001, minutes, 500, '周戊') && line(minutes, 500, '周戊')),
    Array(3).fill('matched'),
  ],
  'a masked line is a rival': [
    ({ order, line }) => order(10001, 0, 500, '周戊') && [line(0, 500, '周戊'), line(1, 500, '周*')],
    Array(3).fill('ambiguous'),
  ],
  "but not once its memo names another order's player": [
    ({ order, line }) =>
      [order(10001, 0, 500, '周戊'), order(10002, 1, 500, '吴戊')] && [
        line(0, 500, '周戊'),
        line(1, 500, '*戊', { memo: '10002' }),
      ],
    ['matched', 'matched'],
  ],
  "the name does not outweigh another player's id": [
    ({ order, line }) =>
      [order(10001, 0, 500, '周戊'), order(10002, 200, 9, '周戊')] && [line(0, 500, '周戊', { memo: '10002' })],
    ['ambiguous', 'noMoney'],
  ],
  'a line that fits an order approved by hand pays no other': [
    ({ order, line, approveByHand }) =>
      [approveByHand(order(10002, 0, 500, '周戊'), 2), order(10001, 5, 500, '周戊')] && [line(1, 500, '周戊')],
    ['ambiguous'],
  ],
  'nor does late money that a person waited for': [
    ({ order, line, approveByHand }) =>
      [approveByHand(order(10001, 0, 500, '周戊'), 91), order(10001, 95, 500, '周戊')] && [line(90, 500, '周戊')],
    ['ambiguous'],
  ],
  'nor one for which points were sent, however much later': [
    ({ order, line, sendByHand }) =>
      [order(10001, 0, 500, '周戊'), sendByHand(10001, 120, 500)] && [line(0, 500, '周戊')],
    ['ambiguous'],
  ],
  "nor one beside the player's equal credit under another name": [
    ({ order, line, approveByHand }) =>
      [approveByHand(order(10001, 0, 500, '吴己'), 1), order(10001, 5, 500, '周戊')] && [line(5, 500, '周戊')],
    ['ambiguous'],
  ],
  'unless that credit has a line of its own': [
    ({ order, line, approveByHand }) =>
      [approveByHand(order(10001, 0, 500, '吴己'), 1), order(10001, 5, 500, '周戊')] && [
        line(0, 500, '吴己'),
        line(5, 500, '周戊'),
      ],
    ['matched'],
  ],
  'a later order that was approved by hand may have used the line': [
    ({ order, line, approveByHand }) =>
      [order(10001, 0, 500, '周戊'), approveByHand(order(10001, 40, 500, '周戊'), 41)] && [line(0, 500, '周戊')],
    ['ambiguous'],
  ],
  'but with a line for each, the pending one is matched': [
    ({ order, line, approveByHand }) =>
      [approveByHand(order(10001, 0, 500, '周戊'), 1), order(10001, 10, 500, '周戊')] && [
        line(0, 500, '周戊'),
        line(10, 500, '周戊'),
      ],
    ['matched'],
  ],
  'a memo with two players, one of whom has no order, is for a person': [
    ({ order, line }) => order(10001, 0, 500, '周戊') && [line(0, 500, '沈癸', { memo: '10001 替 10020' })],
    ['ambiguous'],
  ],
  "a number that is no player's changes nothing": [
    ({ order, line }) => order(10001, 0, 500, '周戊') && [line(0, 500, '沈癸', { memo: '10001 上 500' })],
    ['matched'],
  ],
  "the name alone is no proof when it is on another player's account, but the id is": [
    ({ order, line, bind }) =>
      [bind(10020, '周 戊'), order(10001, 0, 500, '周戊'), order(10001, 1, 60, '周戊')] && [
        line(0, 500, '周戊'),
        line(1, 60, '周戊', { memo: '10001' }),
      ],
    ['ambiguous', 'matched'],
  ],
  'money that comes after a like payout may be that payout, withdrawal or not': [
    ({ order, line, withdrawn }) =>
      [withdrawn(10001, -200, 500, '周戊'), order(10001, 0, 500, '周戊')] && [
        line(-190, 500, '周*', out),
        line(0, 500, '周戊'),
      ],
    ['ambiguous'],
  ],
  'a payout without a name is that of the withdrawal that explains it, or else nobody knows whose': [
    ({ order, line, withdrawn }) =>
      [withdrawn(10001, -200, 500, '周戊'), order(10001, 0, 500, '周戊'), order(10002, 1, 500, '吴己')] && [
        line(-190, 500, '', out),
        line(-100, 500, '', out),
        line(0, 500, '周戊'),
        line(1, 500, '吴己'),
      ],
    ['ambiguous', 'matched'],
  ],
  'a receipt that goes out again is for a person, with or without a name': [
    ({ order, line }) =>
      [order(10001, 0, 500, '周戊'), order(10002, 1, 60, '吴己')] && [
        line(0, 500, '周戊'),
        line(1, 60, '吴己'),
        line(300, 500, '周戊', out),
        line(3, 60, '', { ...out, memo: '冲正' }),
      ],
    ['ambiguous', 'ambiguous'],
  ],
  'unless an approved withdrawal explains that, and one explains only one': [
    ({ order, line, withdrawn }) =>
      [500, 60].flatMap((amount, at) => {
        order(10001, at, amount, '周戊');
        withdrawn(10001, 50, amount, '周戊');
        return [
          line(at, amount, '周戊'),
          ...[55, 56].slice(0, at + 1).map((minutes) => line(minutes, amount, '周戊', out)),
        ];
      }),
    ['matched', 'ambiguous'],
  ],
  'a payout to somebody else, or of two days before, says nothing': [
    ({ order, line }) =>
      order(10001, 0, 500, '周戊') && [line(-2900, 500, '周戊', out), line(0, 500, '周戊'), line(1, 500, '吴己', out)],
    ['matched'],
  ],
  'a line that cannot be split holds only the order that it might pay': [
    ({ order, line }) =>
      [order(10001, 0, 500, '周戊'), order(10002, 1, 500, '吴己')] && [
        line(0, 500, '周戊', { memo: '早,好' }),
        line(1, 500, '吴己'),
      ],
    ['ambiguous', 'matched', 'ambiguous'],
  ],
  "earlier points, and other people's, are no rival": [
    ({ order, line, sendByHand }) =>
      [sendByHand(10001, 0, 500), sendByHand(10002, 60, 500), order(10001, 60, 500, '周戊')] && [line(60, 500, '周戊')],
    ['matched'],
  ],
};

test.each(Object.entries(cases))('%s', async (_name, [arrange, expected]) => {
  const desk = await openStatementDesk();
  expect(await desk.results(desk.file(...arrange(desk)))).toEqual(expected);
});

test('--window widens it, and a line without a time covers its day', async () => {
  const desk = await openStatementDesk();
  desk.order(10001, 0, 500, '周戊');
  expect(await desk.results(desk.file(desk.line(100, 500, '周戊')), '--window 2h')).toEqual(['matched']);
  const dated = desk.line(0, 500, '周戊');
  expect(await desk.results(desk.file({ ...dated, time: dated.time.slice(0, 10) }))).toEqual(['matched']);
  for (const bad of ['--window 30', '--window 8d', '--kind down'])
    expect((await desk.approve(desk.file(), bad)).code).toBe(2);
});

const resaved = {
  'as it was': (line) => line,
  'without its reference and memo': (line) => ({ ...line, ref: '', memo: '' }),
  'without its seconds, and its reference rounded': (line) => ({
    ...line,
    time: line.time.slice(0, -3),
    ref: '2.02611E+21',
  }),
  'with zeros for its seconds, under another kind of reference': (line) => ({
    ...line,
    time: `${line.time.slice(0, -2)}00`,
    ref: `B${line.ref.slice(-2)}`,
  }),
  'by booking time, with a row number, under another nickname': (line) => ({
    ...line,
    time: line.time.replace(/05$/, '58'),
    ref: line.ref.slice(-1),
    name: '小周',
  }),
  'without its time, and its name masked': (line) => ({ ...line, time: line.time.slice(0, 10), name: '*戊', ref: '' }),
};

test.each(Object.entries(resaved))('a spent line stays spent %s, occurrence for occurrence', async (_name, resave) => {
  const desk = await openStatementDesk();
  const paid = desk.line(0, 500, '周戊', { ref: '2026110322001400001234', memo: '10001' });
  desk.order(10001, 0, 500, '周戊');
  await desk.approve(desk.file(paid));
  desk.order(10001, 1, 500, '周戊');
  expect(outcomes(await desk.approve(desk.file(resave(paid))))).toEqual([]);
  const twice = desk.file(resave(paid), resave({ ...paid, ref: '2026110322001400005678' }));
  expect(outcomes(await desk.approve(twice))).toEqual(['done']);
  desk.order(10001, 2, 500, '周戊');
  expect([outcomes(await desk.approve(twice)), desk.balanceOf(10001)]).toEqual([[], 3000]);
});

test('a spent line takes its best candidate, whatever the account is called', async () => {
  const desk = await openStatementDesk();
  desk.order(10001, 0, 500, '周戊');
  await desk.approve(desk.file(desk.line(0, 500, '周戊', { memo: '10001' })), '--account 支付宝');
  desk.order(10001, 1, 500, '周戊');
  desk.order(10002, 2, 500, '吴己');
  const results = (...lines) => desk.results(desk.file(...lines), '--account alipay');
  const other = desk.line(0, 500, '吴己');
  expect(await results(other, desk.line(0.5, 500, '周戊'))).toEqual(['noMoney', 'matched']);
  expect(await results(other, desk.line(0.5, 500, '小周', { memo: '10001' }))).toEqual(['noMoney', 'matched']);
  expect(await results(other, desk.line(0.5, 500, '小周'))).not.toContain('matched');
});

test('a spent line that has moved by minutes is still not spent again', async () => {
  const desk = await openStatementDesk();
  desk.order(10001, 0, 500, '周戊');
  await desk.approve(desk.file(desk.line(0, 500, '周戊')));
  desk.order(10001, 40, 500, '周戊');
  expect(await desk.results(desk.file(desk.line(35, 500, '周戊')))).toEqual(['ambiguous']);
});

test('it says how the file was read', async () => {
  const desk = await openStatementDesk();
  const { line } = desk;
  const path = desk.file(
    line(0, 5, '周戊'),
    line(1, 6, '周戊', out),
    line(2, 7, '周戊', { memo: '退款' }),
    line(3, '$8', '周戊'),
  );
  const { stderr } = await desk.run(`orders match --kind up --statement ${path} --lang en`);
  expect(stderr).toMatch(
    /交易对方 → name.*\nFrom .* receipts: 1; set aside 3: outgoing 1, a return or reversal 1, not in yuan 1/,
  );
  const { statement } = (await desk.approve(path)).json;
  expect([Date.parse(statement.to), statement.setAside]).toEqual([
    desk.at(3),
    { outgoing: 1, reversal: 1, currency: 1 },
  ]);
});

test('a statement that has stopped, or is empty, is a warning once a top-up has waited out the window', async () => {
  const desk = await openStatementDesk();
  const path = desk.file(desk.line(0, 66, '沈癸'));
  desk.order(10001, 345, 500, '周戊');
  const quietly = async () => (await desk.approve(path, '--quiet')).stdout;
  expect(await quietly()).toBe('');
  desk.passTime(20 * 60_000);
  expect(JSON.parse(await quietly()).warnings).toEqual([expect.stringMatching(/ends at .* may have stopped/)]);
  expect(await quietly()).toBe('');
  expect(await desk.approve(desk.file(), '--quiet')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('is empty'),
  });
});

test('a line stays claimed while its approval is in doubt, and is free once that is known not to have gone', async () => {
  const desk = await openStatementDesk();
  const first = desk.order(10001, 0, 500, '周戊');
  const path = desk.file(desk.line(0, 500, '周戊'));
  desk.sandbox.faults.add(/pay-verify/, faults.replyWith(502, '<html>'));
  expect((await desk.approve(path)).code).toBe(6);
  const second = desk.order(10002, 1, 500, '周戊');
  expect([(await desk.approve(path)).code, await desk.results(path)]).toEqual([6, ['ambiguous', 'noMoney']]);
  await desk.run(`orders cancel --kind up ${second} --reason x --yes`);
  desk.passTime(3 * 60_000);
  expect([outcomes(await desk.approve(path)), desk.stateOf('orders', first)]).toEqual([['done'], 1]);
});

test('points sent by hand between the match and the approval hold it', async () => {
  const desk = await openStatementDesk();
  desk.order(10001, 0, 500, '周戊');
  const names = stall(desk, /pay-name-list/);
  const run = desk.approve(desk.file(desk.line(0, 500, '周戊')));
  await names.reached;
  desk.sendByHand(10001, 359, 500);
  await names.commit();
  expect([outcomes(await run), desk.balanceOf(10001)]).toEqual([['held'], 2500]);
});

test('a line that another run spends meanwhile is not spent again', async () => {
  const desk = await openStatementDesk();
  const paid = desk.line(0, 500, '周戊', { ref: 'R1' });
  desk.order(10001, 0, 500, '吴己');
  desk.order(10002, 0, 500, '周戊');
  const names = stall(desk, /pay-name-list/);
  const slow = desk.approve(desk.file(paid));
  await names.reached;
  expect(outcomes(await desk.approve(desk.file({ ...paid, name: '', memo: '10001' })))).toEqual(['done']);
  await names.commit();
  expect([outcomes(await slow), desk.balanceOf(10002)]).toEqual([['held'], 2000]);
});

test('limits, holds, checks and filters hold, and a filter hides no rival', async () => {
  const desk = await openStatementDesk();
  const { order, line } = desk;
  const [, onHold] = [
    order(10001, 0, 5000, '周戊'),
    order(10002, 1, 100, '吴己'),
    order(10003, 2, 200, '郑庚'),
    order(10004, 3, 300, '王辛'),
    order(10005, 3, 300, '王辛'),
  ];
  const path = desk.file(line(0, 5000, '周戊'), line(1, 100, '吴己'), line(2, 200, '郑庚'), line(3, 300, '王辛'));
  await desk.run(`orders hold --kind up ${onHold}`);
  expect(outcomes(await desk.approve(path, '--user 10004'))).toEqual([]);
  expect(outcomes(await desk.approve(path, '--user 10003 --dry-run'))).toEqual(['planned']);
  expect(outcomes(await desk.approve(path, '--hold-flagged'))).toEqual(['held', 'held', 'held']);
  expect((await desk.approve(path, '--max-total 1000')).code).toBe(3);
  expect((await desk.approve(path, '--read-only')).code).toBe(3);
  expect((await desk.approve(path, '--all-pending')).code).toBe(2);
  const run = await desk.approve(path, '--max-amount 1000');
  expect([run.code, outcomes(run)]).toEqual([0, ['held', 'held', 'done']]);
});

test('no match is sure while an order cannot be read, and none is made on a damaged record', async () => {
  const desk = await openStatementDesk();
  desk.order(10001, 0, 500, '周戊');
  const path = desk.file(desk.line(0, 500, '周戊'));
  desk.world.quirks.oddCells = { [desk.order(10002, 1, 500, '周戊')]: { balance: 'many' } };
  expect(await desk.match(path)).toMatchObject([{ result: 'ambiguous', why: expect.stringContaining('1 unreadable') }]);
  desk.world.quirks.oddCells = {};
  await desk.run('points send --user 10009 --amount 1 --yes');
  writeFileSync(recordPath(desk), 'not a record');
  expect((await desk.approve(path)).code).toBe(3);
});

test('--quiet speaks only of what was done or needs a person', async () => {
  const desk = await openStatementDesk();
  desk.order(10001, 0, 500, '周戊');
  const output = async (...lines) => {
    const { stdout, stderr } = await desk.run(
      `orders approve --kind up --statement ${desk.file(...lines)} --yes --quiet`,
    );
    return stdout + stderr;
  };
  expect(await output(desk.line(1, 66, '沈癸'))).toBe('');
  expect(await output(desk.line(0, 500, '*戊'))).toMatch(/待人选.*第 2 行/);
  expect(await output(desk.line(200, 66, '沈癸'), desk.line(0, 500, '*戊'))).toBe('');
  expect(await output(desk.line(0, 500, '周戊'))).toMatch(/完成[\s\S]*对账单 第 2 行/);
  expect(await output(desk.line(0, 500, '周戊'))).toBe('');
});
