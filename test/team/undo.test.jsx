import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { recordFolder } from '../money/support.js';
import { fileWith, pngFile, setSetting, setting } from '../settings/support.js';
import { openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { attempt, listed, rowOf, saying, writes } from '../support/edits.js';
import { openSample } from './samples.js';

const lastEntry = async (desk) => (await listed(desk, 'audit list', 'id'))[0];
const undoLast = async (desk, more = '') => attempt(desk, `audit undo ${await lastEntry(desk)}${more}`);

test.each([
  ['plays set-odds 1 大 --odds 198 --kick on', 'plays odds 1'],
  ['plays rename 1 --name 新', 'plays show 1'],
  ['plays set 1 --odds-remark <p>新</p>', 'plays show 1'],
  ['odds set 1 大 --max 777', 'odds list'],
  ['system set --close-login on --ali-pay-max 7777 --weihu-message 新', 'system show'],
  ['robots configure --frequency-1-end 07:31', 'robots settings'],
  ['robots rename 90001 --name 新', 'robots list --fields id,name'],
  ['pay-accounts hide 1', 'pay-accounts list'],
  ['pay-accounts disable-type 1', 'pay-accounts types --fields id,state'],
  ['support set 1 --name 新', 'support list'],
  ['support hide-question 1', 'support questions'],
  ['groups set -1001001 --start-text 新', 'groups show -1001001'],
  ['groups set-auto-message -1001001 --interval 77', 'groups auto-message -1001001'],
  ['groups set-join-message --text 新', 'groups join-message'],
  ['members disable 7001', 'members list'],
  ['announcements set 1 --title 新', 'announcements list --fields id,title'],
  ['activities set 1 --title 新', 'activities list --fields id,title'],
  ['admins set 1 --name 新', 'admins list'],
  ['users ban 10001', 'users list --fields id,state'],
])('%s is undone', async (edit, read) => {
  const desk = await openDesk();
  const state = async () => (await desk.run(`${read} --json`)).json;
  const before = await state();
  expect(await attempt(desk, `${edit} --accept slip`)).toEqual([0, saying('完成')]);
  expect(await state()).not.toEqual(before);
  expect(await undoLast(desk, ' --accept slip')).toEqual([0, saying('已撤销')]);
  expect(await state()).toEqual(before);
});

test("an undo keeps a colleague's other change, stops at a later change of its own field, and can be undone", async () => {
  const desk = await openDesk();
  await attempt(desk, `settings apply ${fileWith(desk, 'a.yaml', 'system: {buy_min: 20}')}`);
  const undo = `audit undo ${await lastEntry(desk)}`;
  expect((await desk.run(`${undo} --dry-run`)).stdout).toContain('最低投注: 20 → 10');
  setSetting(desk, 'buy_min', '30');
  expect(await attempt(desk, undo)).toEqual([3, saying('改为 30')]);
  expect(writes(desk)).toHaveLength(1);

  setSetting(desk, 'buy_min', '20');
  setSetting(desk, 'talk_limit', '777');
  await attempt(desk, undo);
  expect(['buy_min', 'talk_limit'].map((key) => setting(desk, key).value)).toEqual(['10', '777']);
  expect(await attempt(desk, undo)).toEqual([0, saying('未更改数据')]);
  await undoLast(desk);
  expect(setting(desk, 'buy_min').value).toBe('20');
});

test('what has no undo says why', async () => {
  const desk = await openDesk();
  const cases = [
    ['points send --user 10001 --amount 5', '资金'],
    [`orders approve --kind up ${desk.topUp(10002, 5)}`, '资金'],
    ['members balance 7001 --balance 2100', '资金'],
    ['system set-secret app_secret --stdin', '密钥不记入日志'],
    ['pay-accounts delete 2', '添加、删除'],
    ['announcements add --title 甲 --content 乙', '添加、删除'],
    [`announcements set 1 --content ${'长'.repeat(20_001)}`, '20,000'],
  ];
  for (const [line, cause] of cases) {
    await attempt(desk, line, { stdin: 'a-new-secret' });
    expect(await undoLast(desk), line.slice(0, 40)).toEqual([2, saying(cause)]);
  }
  expect(await attempt(desk, 'audit undo NOSUCH')).toEqual([2, saying('没有 NOSUCH')]);
});

test('an edit that was not made is not undone', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/^POST .*pay\//, faults.refuse('不行'));
  await attempt(desk, 'pay-accounts set 1 --max 30000');
  expect(await undoLast(desk)).toEqual([2, expect.stringMatching(/无需撤销|请先核实/)]);
});

test('a replaced image is put back, with word that no clash can be told', async () => {
  const desk = await openDesk();
  const { qrCode } = rowOf(desk, 'pay_accounts', 3);
  await attempt(desk, `pay-accounts set 3 --qr-code ${pngFile(desk)}`);
  expect(await undoLast(desk)).toEqual([0, saying('无法核对')]);
  expect(rowOf(desk, 'pay_accounts', 3).qrCode).toBe(qrCode);
});

test("the first release's entries are undone where their wording holds the old values", async () => {
  const desk = await openDesk({ now: '2026-12-26T11:00:00+08:00' });
  const state = async () => (await desk.run('settings export')).stdout;
  const before = await state();
  const edits = `plays: {1: {odds: {大: {odds: 1.98}}}}
system: {cashout_when_zuhe: 33, closeLogin: on, weihuMessage: "甲\\n乙"}
payment: {1: {accounts: {1: {maxBalance: 30000}}}}`;
  expect((await attempt(desk, `settings apply ${fileWith(desk, 'a.yaml', edits)}`))[0]).toBe(0);
  const known = await listed(desk, 'audit list', 'id');
  cpSync(new URL('samples/edits.ndjson', import.meta.url), recordFolder(desk).at('journal/2026-12-26.ndjson'));

  const results = [];
  const imported = (await listed(desk, 'audit list', 'id')).filter((id) => !known.includes(id));
  for (const id of imported) results.push(await attempt(desk, `audit undo ${id}`));
  expect(results).toEqual([
    [2, saying('资金')],
    [2, saying('分不清')],
    [2, saying('只留有摘要')],
    ...Array(3).fill([0, saying('已撤销')]),
  ]);
  expect(await state()).toBe(before);
});

test('each kind of edit that the first release made is undone, and a secret is not', async () => {
  const [desk, untouched] = [await openSample('first'), await openDesk()];
  const edits = (await desk.run('audit list --all --json')).json.filter(
    ({ action }) => !/^(points|orders)/.test(action),
  );
  const results = [];
  for (const { id } of edits) results.push(await attempt(desk, `audit undo ${id} --accept slip`));
  expect(results).toEqual([[2, saying('密钥不记入日志')], ...Array(21).fill([0, saying('已撤销')])]);
  const settings = async ({ run }) => (await run('settings export')).stdout.replace(/^(#|base|server).*\n/gm, '');
  expect(await settings(desk)).toBe(await settings(untouched));
  for (const read of ['groups show -1001001', 'groups auto-message -1001001', 'announcements list --fields id,title'])
    expect((await desk.run(read)).stdout).toBe((await untouched.run(read)).stdout);
});

test('u in the journal undoes, at 80 columns with the time and the action in words', async () => {
  const desk = await openDesk();
  await attempt(desk, 'points send --user 10001 --amount 5');
  await attempt(desk, 'system set --buy-min 20');
  const screen = openConsole(desk, { route: 'Audit', columns: 80, rows: 24 });
  await screen.sees(/▸.*\d\d:\d\d.*改系统设置/);
  screen.type('j', 'u');
  await screen.sees('涉及资金的操作不能撤销');
  screen.type('k', 'u');
  await screen.sees('最低投注: 20 → 10');
  await screen.confirm();
  await expect.poll(() => setting(desk, 'buy_min').value).toBe('10');
});
