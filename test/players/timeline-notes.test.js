import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';

test('the timeline folds runs of bets, and adds up to what the ledger moved', async () => {
  const desk = await openDesk({ days: 2 });
  const { json: all } = await desk.run('users timeline 10001 --all --json');
  const { json: changes } = await desk.run('balances list --user 10001 --all --json');
  const cents = (rows, key) => rows.reduce((sum, row) => sum + Math.round((row[key] ?? 0) * 100), 0);
  expect(cents(all, 'change')).toBe(cents(changes, 'changeBalance'));
  expect(all.some(({ kind, count }) => kind === 'play' && count > 1)).toBe(true);
  expect(all.some(({ kind }, at) => kind === 'play' && all[at + 1]?.kind === 'play')).toBe(false);
});

test('a cancelled order is on the timeline with its reason, and moves nothing', async () => {
  const desk = await openDesk();
  await desk.run(`orders cancel --kind up ${desk.topUp(10001, 500)} --reason 未收到款项 --yes`);
  const { json } = await desk.run('users timeline 10001 --json');
  expect(json[0]).toMatchObject({ kind: 'order', amount: 500, change: null, memo: '未收到款项' });
  expect((await desk.run('users timeline 99999')).stderr).toContain('99999');
});

test("a note shows with its player's orders only, and reaches no server", async () => {
  const desk = await openDesk();
  const notesAt = async (player) =>
    (await desk.run(`orders show --kind up ${desk.topUp(player, 5)} --json`)).json.notes;
  await desk.run('users note 10001 只是试试 --dry-run');
  expect((await desk.run('users note 10001 换过银行卡 已核实 --yes')).code).toBe(0);
  expect((await desk.run('users note 99999 没有此人 --yes')).code).not.toBe(0);
  expect((await desk.run(['users', 'note', '10001', ' ', '--yes'])).code).toBe(2);
  expect(await notesAt(10001)).toMatchObject([{ text: '换过银行卡 已核实', operator: 'admin' }]);
  expect(await notesAt(10002)).toEqual([]);
  expect(desk.posts()).toEqual([]);
});
