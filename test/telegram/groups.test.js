import { expect, test } from 'vitest';
import { faults, openDesk } from '../support/desk.js';
import { attempt, listed, rowOf, saying, sent, writes } from '../support/edits.js';

const [canada, taiwan, cashier, channel] = [-1001001, -1001002, -1001003, -1001004];
const groupOf = (desk, id) => rowOf(desk, 'app_groups', id);

test('loading brings in a new group, and the list is filtered by kind', async () => {
  const desk = await openDesk();
  expect(await listed(desk, 'groups list --kind group', 'TelGpName')).toEqual(['加拿大一群', '财务群']);
  expect((await attempt(desk, 'groups load'))[0]).toBe(0);
  expect(await listed(desk, 'groups list --kind group', 'TelGpName')).toContain('俄勒冈新群');
});

test('a betting group opens only with a game, which is then fixed until it is closed', async () => {
  const desk = await openDesk();
  const steps = [
    ['open', 1, '请先设置群的类型'],
    ['set-type --type betting', 0, '投注群'],
    ['open', 1, '须先绑定游戏'],
    ['bind --lottery 9', 1, '游戏不存在'],
    ['bind --lottery 3', 0, '操作成功'],
    ['close', 0, '当前群已关盘'],
    ['open --dry-run', 0, '不能再换绑游戏'],
    ['open', 0, '未开盘 → 开盘'],
    ['open', 0, '当前群已开盘'],
    ['bind --lottery 1', 2, '开盘中不能换绑'],
    ['set-type --type up-down', 2, '开盘中不能换绑'],
    ['close', 0, '开盘 → 关盘'],
  ];
  for (const [line, code, words] of steps)
    expect([line, ...(await attempt(desk, `groups ${line} ${channel}`))]).toEqual([line, code, saying(words)]);
  expect(groupOf(desk, channel).telGpLotteryid).toBe(3);
  desk.world.clock.advance(125_000);
  await expect.poll(() => groupOf(desk, channel).telGpStatus).toBe(0);
});

test('an up/down group loses its game, and opens without one', async () => {
  const desk = await openDesk();
  expect((await attempt(desk, `groups set-type ${taiwan} --type up-down`))[0]).toBe(0);
  expect(await attempt(desk, `groups bind ${taiwan} --lottery 1`)).toEqual([2, saying('上下分群不绑定游戏')]);
  await attempt(desk, `groups open ${taiwan}`);
  expect(groupOf(desk, taiwan)).toMatchObject({ telGpSetType: 2, telGpLotteryid: 0, telGpStatus: 1 });
});

test('the game is unbound by a second call where the server does not do it', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/BindGpSetType/, (run) => {
    const reply = run();
    desk.db.update('app_groups', taiwan, { telGpLotteryid: 1 });
    return reply;
  });
  await attempt(desk, `groups set-type ${taiwan} --type up-down`);
  expect(sent(desk).at(-1)).toEqual(['BindLottery', { TelGpId: taiwan, TelGpUserid: 1, TelGpLotteryid: 0 }]);
});

test('a hub that cannot be reached says so, and the group stays closed', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/negotiate/, faults.replyWith(502), 9);
  expect(await attempt(desk, `groups open ${taiwan}`)).toEqual([5, saying('失败,链接超时')]);
  expect(groupOf(desk, taiwan).telGpStatus).toBe(0);
});

test.each([false, true])('game settings go by their own calls (PascalCase: %s)', async (pascalCase) => {
  const desk = await openDesk({ quirks: { pascalCase } });
  const before = groupOf(desk, taiwan);
  const line = `groups set ${taiwan} --sixty-text 快 --talk-type 1 --check-message on --up-down-group ${cashier}`;
  expect((await attempt(desk, line))[0]).toBe(0);
  const changes = { telGpE60Remark: '快', telGpTalkType: 1, telGpCheckMes: 1, telGpUpDownGpId: cashier };
  expect([groupOf(desk, taiwan), writes(desk).length]).toEqual([{ ...before, ...changes }, 4]);
  expect(await listed(desk, `groups show ${taiwan}`, 'value')).toContain('快');
  expect(await attempt(desk, `groups set ${taiwan} --up-down-group ${canada}`)).toEqual([1, saying('不是上下分群')]);
});

test('an automatic message needs content, and an interval of 1 to 1440 minutes that starts at 30', async () => {
  const desk = await openDesk();
  const set = (flags) => attempt(desk, `groups set-auto-message ${taiwan} ${flags}`);
  for (const flags of ['--state on', '--content ||']) expect(await set(flags)).toEqual([2, saying('消息内容不能为空')]);
  for (const minutes of [0, 1441, 1.5]) expect((await set(`--content 一 --interval ${minutes}`))[0]).toBe(2);
  expect((await set('--content 一||二 --state on'))[0]).toBe(0);
  expect(sent(desk)).toEqual([['SetAutoMesGroupSettings', { TelGpId: taiwan, State: 1, Tm: 30, Content: '一||二' }]]);
  expect((await set('--interval 1440'))[0]).toBe(0);
  expect(await listed(desk, `groups auto-message ${taiwan}`, 'value')).toEqual(['一||二', 'on', '1440']);
});

test('the join message is stored', async () => {
  const desk = await openDesk();
  await attempt(desk, 'groups set-join-message --text 欢迎');
  expect(await listed(desk, 'groups join-message', 'value')).toEqual(['欢迎']);
});
