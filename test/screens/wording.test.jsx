import { expect, test } from 'vitest';
import { isSandbox } from '../../src/operations/team/sign-in.ts';
import { keys, openConsole, openScreen } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';
import { attempt, listed, saying } from '../support/edits.js';

const narrow = { columns: 80, rows: 24 };

test("the sandbox is named and coloured, and a profile's colour takes the place of that", async () => {
  const desk = await openDesk();
  const bandOf = async (label) => {
    const screen = openConsole(desk, narrow);
    await screen.sees(label);
    return /\[(?:0;)?7;(3\d)m/.exec(screen.bytes())?.[1];
  };
  expect(await bandOf('[沙盒] default')).toBe('36');
  expect(await desk.run('profile set color pink')).toMatchObject({ code: 2, stderr: saying('red') });
  await desk.run('profile set color red');
  expect(await bandOf('[沙盒] default')).toBe('31');
});

test('a server that does not say it is the sandbox is not shown as one, even on loopback', async () => {
  const desk = await openDesk();
  desk.options.profiles.updateProfile('default', (profile) => {
    profile.tokens = { access: 'opaque' };
  });
  const session = desk.session();
  expect(isSandbox(session)).toBe(false);
});

test.each([
  ['Bet', /游戏 .*开奖结果/],
  ['BackWater', /玩家ID.*订单日期/],
  ['Lottery', '平台盈亏'],
  ['DataReport', '平台总盈亏'],
  ['Report', '玩家输赢'],
  ['Home', '平台盈亏'],
])('%s keeps what decides at 80 columns, and says whose win it is', async (route, title) => {
  await openConsole(await openDesk({ days: 2, pending: true }), { ...narrow, route }).sees(title);
});

test("a player's statistics and the report by player say whose win each is", async () => {
  const desk = await openDesk({ days: 2 });
  expect((await desk.run('users show 10001')).stdout).toContain('玩家盈亏');
  expect((await desk.run('report players --range yesterday')).stdout).toContain('平台盈亏');
});

test('the cancel form offers the latest reasons once each, and keeps what was typed', async () => {
  const desk = await openDesk();
  for (const reason of ['未到账', '金额不符', '未到账'])
    await attempt(desk, `orders cancel --kind up ${desk.topUp(10001, 5)} --reason ${reason}`);
  desk.topUp(10002, 6);
  const screen = openConsole(desk, { ...narrow, route: 'UpDownScore/1' });
  await screen.sees(/▸.*10002/);
  screen.type('c', '别的');
  await screen.sees(/最近用过的.*\n.*未到账.*\n.*金额不符.*\n┗/);
  screen.type(keys.down, keys.up);
  await screen.sees(/原因 +别的/);
  screen.type(keys.down, keys.down, keys.enter);
  await screen.confirm();
  await expect.poll(async () => (await listed(desk, 'audit list --user 10002', 'reason'))[0]).toBe('金额不符');
});

test.each([['every 晚'], [keys.paste('every 晚')]])('typing on a rich text goes into it', async (typed) => {
  const { desk, screen } = await openScreen('Announcement', '发布时间');
  screen.type('n', '维护', keys.tab, typed);
  await screen.sees(/every 晚[\s\S]*预览/);
  screen.type(keys.enter, keys.enter);
  await screen.confirm();
  await expect.poll(() => listed(desk, 'announcements list', 'content')).toContain('every 晚');
});
