import { expect, test } from 'vitest';
import { layoutColumns } from '../../src/text/table.ts';
import { cellWidths } from '../../src/ui/form/layout.ts';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

const narrow = { columns: 80, rows: 24 };

test.each([
  ['zh', false, /admin.*已连接.*上分 0.*Telegram 关.*\d\d:\d\d:\d\d/],
  ['en', false, /admin.*online.*up 0.*TG off.*\d\d:\d\d:\d\d/],
  ['zh', true, /只读.*admin.*●.*上分 0.*\d\d:\d\d/],
  ['en', true, /read-only.*admin.*●.*up 0.*\d\d:\d\d/],
])('the status bar keeps the operator and the clock (%s, read-only: %s)', async (language, readOnly, bar) => {
  const desk = await openDesk();
  desk.options.readOnly = readOnly;
  await openConsole(desk, { ...narrow, language }).sees(bar);
});

test.each([
  ['zh', ['a 通过', 'd 扣分', 'Tab 下一栏', '? 帮助']],
  ['en', ['a Approve', 'd Deduct points', 'Tab Next pane', '? Help']],
])('hints that the footer has no room for stand above it (%s)', async (language, hints) => {
  const screen = openConsole(await openDesk(), { ...narrow, language });
  for (const hint of hints) await screen.sees(hint);
});

test('the row that a dialog is about keeps its marker, and only that one', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 5);
  const screen = openConsole(desk, { ...narrow, route: 'UpDownScore/1' });
  await screen.sees(/▸.*10001/);
  screen.type('a');
  await screen.sees(/▸.*10001[\s\S]*y \/ n/);
  screen.type('n', keys.tab);
  await screen.seesNo(/│▸.*10001/);
});

test('a column with nothing in it takes no room from the others', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 5);
  const screen = openConsole(desk, { columns: 100, rows: 24, route: 'UpDownScore/1' });
  await screen.sees(/▸.*10001/);
  expect(screen.line('订单号')).toContain('剩余');
  expect(screen.line('订单号')).not.toMatch(/处理人|备注/);
});

test('a long amount widens its column of a settings table', async () => {
  const screen = openConsole(await openDesk(), { ...narrow, route: 'Odds' });
  await screen.sees('单注最低');
  screen.type(keys.right.repeat(2), '123456789012.55', keys.enter, keys.down);
  await screen.sees(/大 .*\*123456789012\.55 .*20000/);
});

test('table cells that cannot all be whole give way from the far end', () => {
  expect(cellWidths([6, 6, 6], 90, 0)).toEqual([20, 20, 20]);
  expect(cellWidths([6, 20, 6], 40, 0)).toEqual([10, 20, 10]);
  expect(cellWidths([20, 20, 20], 45, 0)).toEqual([20, 20, 0]);
  expect(cellWidths([20, 20, 20], 45, 2)).toEqual([0, 20, 20]);
});

test('a narrow column takes the room that a dropped wide one leaves', () => {
  const column = (width, rank) => ({ width, rank, align: 'left', cuttable: false });
  expect(layoutColumns([column(10, 9), column(30, 5), column(6, 1)], 20)).toEqual([10, 0, 6]);
});
