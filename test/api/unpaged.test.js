import { describe, expect, test } from 'vitest';
import { savedReplies } from '../../src/operations/chat/replies.ts';
import { playerSays, staffSaid } from '../support/chat.js';
import { faults, openDesk } from '../support/desk.js';
import { spoilHubList, spoilList } from '../support/spoil.js';

const named = expect.stringMatching(/1 条无法读取/);

describe('one unreadable row of an unpaged list', () => {
  test.each([
    ['admins list', /account\/list/, { id: 'x' }],
    ['support list', /customer-service\/list/, { type: 'x' }],
    ['support questions', /question-list/, { id: 'x' }],
    ['draws list --latest 5', /results\/list/, null],
    ['pay-accounts list', /pay\/pay-type/, { id: 'x' }, -1],
    ['system show', /agent-set\/system/, { value: {} }],
  ])('leaves the rest of %s, and the script is told', async (line, call, cells, at) => {
    const desk = await openDesk({ days: 1 });
    const tidy = (await desk.run(`${line} --json`)).json;
    spoilList(desk, call, cells, at);
    const { code, json, stderr } = await desk.run(`${line} --json`);
    expect([code, stderr]).toEqual([7, named]);
    expect(json.length).toBeGreaterThan(0);
    expect(tidy).toEqual(expect.arrayContaining(json));
  });

  test('cannot be edited, while its neighbours can, and keep their places', async () => {
    const desk = await openDesk({ quirks: { habits: ['noSupportIds'] } });
    spoilList(desk, /question-list/, { state: 'maybe' });
    spoilList(desk, /account\/list/, { id: 'x' });
    expect(await desk.run('support hide-question 1 --yes')).toMatchObject({ code: 5, stderr: named });
    expect((await desk.run('support set-question 4 --reply 请稍候 --yes')).code).toBe(0);
    expect(desk.db.all('SELECT reply FROM questions').slice(3)).toEqual([{ reply: '请稍候' }]);
    expect((await desk.run('support add-question --question 问 --reply 答 --yes')).code).toBe(0);
    expect((await desk.run('admins set 2 --name 晚班 --yes')).code).toBe(0);
    expect(await savedReplies(desk.session(), [])).toHaveLength(2);
  });

  test('that may be the record just added leaves a doubtful save unknown', async () => {
    const desk = await openDesk();
    desk.sandbox.faults.add(/question-updateing/, (...given) => {
      spoilList(desk, /question-list/, { state: 'maybe' }, -1);
      return faults.errorAfterCommit()(...given);
    });
    expect((await desk.run('support add-question --question 问 --reply 答 --yes')).code).toBe(6);
  });

  test('costs no other game its name', async () => {
    const desk = await openDesk({ days: 2 });
    spoilList(desk, /GetLotterys/, { loId: 'x' }, -1);
    expect((await desk.run('odds list --lottery 2')).stdout).toContain('加拿大');
  });

  test('leaves the amounts by pay type, without shares', async () => {
    const desk = await openDesk({ days: 3 });
    spoilList(desk, /pay-report/, { balance: null });
    const list = await desk.run('report pay-types --kind up --range yesterday --json');
    expect([list.code, list.stderr, [...new Set(list.json.map(({ percent }) => percent))]]).toEqual([7, named, [null]]);
    const daily = await desk.run('report daily --date yesterday');
    expect([daily.code, daily.stdout.includes('总盈亏'), daily.stdout.includes('%')]).toEqual([7, true, false]);
  });

  test('of settings is not overwritten, and the others can be set', async () => {
    const desk = await openDesk();
    spoilList(desk, /GET .*agent-set\/robot/, { value: {} }, 3);
    const refused = await desk.run('robots configure --play-timeout 9 --yes');
    expect([refused.code, refused.stderr, desk.posts()]).toEqual([5, expect.stringContaining('play_timeout'), []]);
    expect((await desk.run('robots configure --sleep-times-max 99 --yes')).code).toBe(0);
    spoilList(desk, /Odds\/List/, { oLotteryId: 'x' }, -1);
    expect((await desk.run('odds set 2 大 --odds 1.5 --yes')).code).toBe(0);
  });

  test('stops a save of the whole list of odds, and no other change to the play', async () => {
    const desk = await openDesk();
    spoilList(desk, /odds-list/, null, -1);
    const { code, stdout, stderr } = await desk.run('plays set-odds 1 大 --odds 1.5 --yes');
    expect([code, stdout + stderr, desk.posts()]).toEqual([3, named, []]);
    expect((await desk.run('plays set 1 --name 新名 --yes')).code).toBe(0);
  });

  test.each([
    [/agent-set\/system/, { id: 'x' }],
    [/GET .*agent-set\/robot/, { value: {} }],
    [/play-name-list/, { value: 'x' }],
    [/odds-list/, null],
    [/odds-list/, { odds: 'n/a' }],
    [/Odds\/List/, { oLotteryId: 'x' }],
    [/question-list/, { state: 'maybe' }],
    [/question-list/, { reply: {} }],
  ])('refuses a settings export: %s with %j', async (call, cells) => {
    const desk = await openDesk();
    spoilList(desk, call, cells);
    expect(await desk.run('settings export')).toMatchObject({
      code: 5,
      stdout: '',
      stderr: expect.stringContaining('无法读取'),
    });
  });

  test.each([{ speakId: null }, { id: null }, { content: {} }])('of a chat (%j) costs no other', async (cells) => {
    const desk = await openDesk();
    for (const content of ['一', '二', '三']) playerSays(desk, 10030, content);
    spoilHubList(desk, 'getprivatelist', cells, -2);
    spoilHubList(desk, 'getuserlist', { userId: 'x' }, -1);
    spoilHubList(desk, 'getcustomerservice', { type: 'x' }, -1);
    spoilHubList(desk, 'getgroup', { playId: 'x' }, -1);
    const { code, json, stderr } = await desk.run('chat history --user 10030 --limit 3 --json');
    expect([code, json.map(({ content }) => content), stderr]).toEqual([7, ['一', '三'], named]);
    expect((await desk.run('chat send --user 10030 您好 --yes')).code).toBe(0);
    expect(staffSaid(desk).at(-1).content).toBe('您好');
    expect((await desk.run('chat send --lottery 2 --play 1 您好 --yes')).code).toBe(0);
  });
});

test('a text that cannot be read is a dash, and null in JSON', async () => {
  const desk = await openDesk();
  spoilList(desk, /account\/list/, { name: {} });
  expect((await desk.run('admins list --fields name,loginName')).stdout).toMatch(/— +admin/);
  expect((await desk.run('admins list --json')).json[0].name).toBeNull();
});

test('after a push that does not fit, chat tail prints what it missed, once, and leaves it unread', async () => {
  const desk = await openDesk();
  playerSays(desk, 10030, '早先', { time: desk.world.now() - 30_000 });
  const tail = desk.start('chat tail --private --json');
  const printed = () => [...tail.stdout().matchAll(/"content": ?"(.*?)"/g)].map(([, content]) => content);
  const miss = (userId, content) => {
    desk.sandbox.hubs.silent = true;
    playerSays(desk, userId, content);
    desk.sandbox.hubs.silent = false;
    desk.world.push('chat', 'PrivateMessage', { speakId: null });
  };
  await expect.poll(tail.stderr).toContain('已连接');
  playerSays(desk, 10030, '在吗');
  miss(10030, '在吗');
  await expect.poll(printed, { timeout: 5000 }).toEqual(['在吗', '在吗']);
  miss(10031, '你好');
  await expect.poll(printed).toEqual(['在吗', '在吗', '你好']);
  expect(desk.db.number('SELECT count(*) FROM private_messages WHERE userId = 10030 AND isRead = 0')).toBe(3);
});
