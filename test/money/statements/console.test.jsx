import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { statementOf } from '../../../src/sandbox/money/statement.ts';
import { keys, openConsole } from '../../support/console.jsx';
import { openDesk } from '../../support/desk.js';
import { openStatementDesk } from './support.js';

test('each row shows its result, one key marks the matched, and a line that is picked is spent', async () => {
  const desk = await openStatementDesk();
  const ids = [desk.order(10001, 0, 500, '周戊'), desk.order(10002, 1, 300, '吴己'), desk.order(10003, 2, 300, '郑己')];
  const path = desk.file(desk.line(0, 500, '周戊'), desk.line(1, 300, '*己'));
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 80, rows: 24 });
  await screen.sees('10003');
  screen.type('L');
  await screen.sees('比对');
  screen.type(path, keys.enter);
  await screen.sees('已对上 1，待人选 2');
  await screen.sees('✓ 对账单 第 2 行');
  screen.type('ma');
  await screen.confirm();
  await screen.sees('已对上 0，待人选 2');
  await screen.sees(/▸.*10002/);
  screen.type('A');
  await screen.sees('哪一笔');
  screen.type(keys.enter);
  await screen.sees('人工选定');
  await screen.confirm();
  await screen.sees('未覆盖 1');
  expect(ids.map((id) => desk.stateOf('orders', id))).toEqual([1, 1, 0]);
});

test('the file is read again when it changes, and until it covers an order that order has no tick', async () => {
  const desk = await openStatementDesk();
  desk.order(10001, 300, 500, '周戊');
  const path = desk.file(desk.line(0, 66, '沈癸'));
  const screen = openConsole(desk, { route: 'UpDownScore/1', columns: 160, rows: 45 });
  await screen.sees('10001');
  screen.type('L');
  await screen.sees('比对');
  screen.type(path, keys.enter);
  for (const text of [/▸.*未覆盖/, '导出可能停了', '收款 1 笔', '交易对方 → name', /- .*无重复订单/])
    await screen.sees(text);
  expect(screen.text()).not.toMatch(/✓|未见款/);
  screen.type('I');
  await screen.sees('备注 → memo');
  screen.type(keys.enter);
  await screen.seesNo('备注 → memo');
  renameSync(desk.file(desk.line(0, 66, '沈癸'), desk.line(300, 500, '周戊')), path);
  await screen.sees('✓ 对账单 第 3 行');
});

test("the sandbox's statement has a case of each result", async () => {
  const desk = await openDesk();
  // An order's id decides its trap.
  for (let at = 1; at <= 9; at++) desk.topUp(10000 + at, at * 100);
  const { json } = await desk.run('orders match --kind up --statement - --json', { stdin: statementOf(desk.world) });
  expect(new Set(json.map(({ result }) => result))).toEqual(new Set(['matched', 'ambiguous', 'noMoney', 'noOrder']));
});
