import { expect, test } from 'vitest';
import { outcomes } from '../money/support.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { spoilList } from '../support/spoil.js';

const open = () => openDesk({ quirks: { accessTokenSeconds: 1e7 } });
const exclude = (desk, id = 10001, more = '--yes') =>
  desk.run(`users exclude ${id} --until tomorrow --reason 本人要求 --json ${more}`);
const membersOff = ({ db }) => db.all('SELECT id FROM app_members WHERE mState = 0').map(({ id }) => Number(id));
const always = Number.POSITIVE_INFINITY;
const [normal, banned] = [1, 3];
/** Player 10006's membership is off from the start. */
const seededOff = 7006;

function restoreLater(desk, id = 10001) {
  desk.passTime(72 * 3_600_000);
  return desk.run(`users restore ${id} --yes --json`);
}

test("an exclusion turns the player's membership off, and restoring turns it on again", async () => {
  const desk = await open();
  expect(outcomes(await exclude(desk, 10001, '--dry-run'))).toEqual(['planned', 'planned']);
  expect(membersOff(desk)).toEqual([seededOff]);
  const { code, json } = await exclude(desk);
  expect([code, membersOff(desk)]).toEqual([0, [7001, seededOff]]);
  expect(json.results[1]).toMatchObject({ id: '7001', userId: '10001', outcome: 'done' });

  await desk.run('users exclude 10001 --until 2d --reason 延长 --yes');
  desk.passTime(48 * 3_600_000);
  expect(outcomes(await restoreLater(desk))).toEqual(['done', 'done']);
  expect([desk.stateOf('players', 10001), membersOff(desk)]).toEqual([normal, [seededOff]]);
});

test('restoring puts back only what this exclusion turned off', async () => {
  const desk = await open();
  await exclude(desk);
  await restoreLater(desk);
  await desk.run('members disable 7001 --yes');
  expect(outcomes(await exclude(desk))).toEqual(['done']);
  expect(outcomes(await restoreLater(desk))).toEqual(['done']);
  expect(membersOff(desk)).toEqual([7001, seededOff]);
});

test('the membership stays off if the player is not restored, or if it is by now another one', async () => {
  const desk = await open();
  await exclude(desk);
  desk.sandbox.faults.add(/user-update-state/, faults.refuse('不行'));
  expect(outcomes(await restoreLater(desk))).toEqual(['refused', 'notSent']);
  desk.db.execute('UPDATE app_members SET playerId = 10020 WHERE id = 7001');
  expect(outcomes(await restoreLater(desk))).toEqual(['done', 'skipped']);
  expect(membersOff(desk)).toEqual([7001, seededOff]);
});

test('it says so where no member has the number of the player', async () => {
  const desk = await open();
  const { code, json } = await exclude(desk, 10020);
  expect([code, json.results.length, membersOff(desk)]).toEqual([0, 1, [seededOff]]);
  expect(json.notes.join()).toMatch(/10020.*Telegram.*members disable/);
});

test.each([
  ['another balance', (desk) => spoilList(desk, /User\/List/, { mBalance: 7 })],
  [
    'nothing in common but an empty balance',
    ({ db }) => db.execute("UPDATE players SET balance = 0, name = '别人' WHERE id = 10001"),
  ],
  ['a list that fails', (desk) => desk.sandbox.faults.add(/User\/List/, faults.refuse('出错'), always)],
  ['a row that cannot be read', (desk) => spoilList(desk, /User\/List/, null)],
])('with %s the player is excluded, and the membership is left to a person', async (_name, arrange) => {
  const desk = await open();
  arrange(desk);
  const result = await exclude(desk);
  expect([result.code, outcomes(result)]).toEqual([7, ['done', 'notSent']]);
  expect(result.json.results[1].message).toContain('members disable');
  expect([desk.stateOf('players', 10001), membersOff(desk)]).toEqual([banned, [seededOff]]);
});

test('a bet between two reads, or an empty balance, does not hide the member', async () => {
  const desk = await open();
  desk.sandbox.faults.add(/User\/List/, (run) => {
    const reply = run();
    desk.db.execute('UPDATE players SET balance = 0 WHERE id = 10001');
    return reply;
  });
  expect([outcomes(await exclude(desk)), membersOff(desk)]).toEqual([
    ['done', 'done'],
    [7001, seededOff],
  ]);
});

test('a server without a list of members stops nothing', async () => {
  const desk = await open();
  desk.sandbox.faults.add(/User\/List/, faults.replyWith(404), always);
  const result = await exclude(desk);
  expect([result.code, outcomes(result), desk.stateOf('players', 10001)]).toEqual([0, ['done'], banned]);
});

test('if the membership stays on the run fails, and running it again finishes it', async () => {
  const desk = await open();
  desk.sandbox.faults.add(/SaveMemberState/, faults.replyWith(200, '{"code":0,"data":null}'));
  const { code, json } = await exclude(desk);
  expect([code, json.results[1].message]).toEqual([1, expect.stringContaining('Telegram')]);
  expect([outcomes(await exclude(desk)), membersOff(desk)]).toEqual([
    ['skipped', 'done'],
    [7001, seededOff],
  ]);
});

test('the console says before the exclusion that a membership will stay on', async () => {
  const desk = await open();
  spoilList(desk, /User\/List/, { mBalance: 7 });
  const screen = openConsole(desk, { route: 'Chat', uid: '10001' });
  await screen.sees('2,000.00');
  screen.type(keys.tab, 'X');
  await screen.sees('到哪天');
  screen.type('6个月', keys.tab, '本人要求', keys.enter);
  await screen.sees('无法确认是同一人');
  await screen.confirm();
  await expect.poll(() => desk.stateOf('players', 10001)).toBe(banned);
  expect(membersOff(desk)).toEqual([seededOff]);
});
