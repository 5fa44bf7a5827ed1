import { expect, test } from 'vitest';
import { faults, openDesk } from '../support/desk.js';
import { attempt, listed, saying, sent, writes } from '../support/edits.js';

const setBalance = (desk, cents) => desk.db.update('players', 10001, { balance: cents });

test('members are filtered by group, state and name', async () => {
  const desk = await openDesk();
  expect(await listed(desk, 'members list --group -1001002', 'TelId')).toEqual(['7003', '7006', '7009', '7012']);
  expect(await listed(desk, 'members list --state disabled', 'TelId')).toEqual(['7006']);
  expect(await listed(desk, 'members list --search 新来', 'MId')).toEqual([null]);
});

test('the signed difference of a balance is reported and journalled', async () => {
  const desk = await openDesk();
  const { code, json } = await desk.run('members balance 7001 --balance 1,899.5 --yes --json');
  expect([code, json.results]).toMatchObject([0, [{ amount: -100.5, edits: ['余额: 2,000.00 → 1,899.50'] }]]);
  expect(sent(desk)).toEqual([['SaveMemberBalance', { MId: 10001, UserId: 1, MBalance: 1899.5 }]]);
  expect(desk.balanceOf(10001)).toBe(1899.5);
  expect((await desk.run('audit list --json')).json).toMatchObject([{ action: 'members.balance', amount: -100.5 }]);
});

test.each([
  ['7001 --balance 2000', 0, '余额未变更'],
  ['7001 --balance -1', 2, '不能小于 0'],
  ['7001 --balance 0 --max-amount 1999', 7, 'max-amount'],
  ['7001 --balance 2500 --max-total 499', 3, 'max-total'],
  ['7001 --balance 2500 --expect 1900', 1, '1,900.00 变为 2,000.00'],
  ['7001 --balance 2500 --dry-run', 0, '2,000.00 → 2,500.00'],
  ['7013 --balance 100', 1, '还不是会员'],
  ['10001 --balance 100', 1, 'Telegram ID 10001'],
])('members balance %s sends nothing', async (line, code, words) => {
  const desk = await openDesk();
  expect(await attempt(desk, `members balance ${line}`)).toEqual([code, saying(words)]);
  expect(writes(desk)).toEqual([]);
});

test('a balance whose reply is lost is read back: done, or in doubt if it is neither figure', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/SaveMemberBalance/, faults.dropReply());
  expect((await attempt(desk, 'members balance 7001 --balance 2100'))[0]).toBe(0);
  desk.sandbox.faults.add(/SaveMemberBalance/, (run) => void (run() && setBalance(desk, 2190_00)));
  expect(await attempt(desk, 'members balance 7001 --balance 2200')).toEqual([6, saying('2,190.00')]);
  desk.sandbox.faults.add(/SaveMemberBalance/, faults.refuse('不行'));
  expect(await attempt(desk, 'members balance 7001 --balance 2300')).toEqual([1, saying('不行')]);
  expect(writes(desk)).toHaveLength(3);
});

test('someone is fetched, made a member and disabled', async () => {
  const desk = await openDesk({ quirks: { pascalCase: true } });
  expect(await attempt(desk, 'members fetch')).toEqual([2, saying('未选择群')]);
  expect((await attempt(desk, 'members fetch --group -1001001'))[0]).toBe(0);
  expect(await attempt(desk, 'members enable 7015')).toEqual([1, saying('还不是会员')]);
  for (const verb of ['enrol', 'enrol', 'disable']) expect((await attempt(desk, `members ${verb} 7015`))[0]).toBe(0);
  expect(sent(desk).map(([call]) => call)).toEqual(['SetToMember', 'SaveMemberState']);
  expect((await desk.run('members list --search sunny --json')).json).toMatchObject([{ MBalance: 0, MState: 0 }]);
});

test("clearing needs the profile's name", async () => {
  const desk = await openDesk();
  for (const line of ['members clear', 'members clear --confirm other'])
    expect(await attempt(desk, line)).toEqual([3, saying('--confirm default')]);
  expect(writes(desk)).toEqual([]);
  expect((await attempt(desk, 'members clear --confirm default'))[0]).toBe(0);
  expect(await listed(desk, 'members list', 'TelId')).toEqual([]);
});
