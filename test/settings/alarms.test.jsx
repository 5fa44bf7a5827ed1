import { expect, test } from 'vitest';
import { keys, openScreen } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';
import { fileWith, sentPaths, setting, writes } from './support.js';

async function flagsOf(desk, line) {
  const { json, code } = await desk.run(`${line} --dry-run --json`);
  const flags = json.results.flatMap((result) => result.flags ?? []);
  expect(code, line).toBe(flags.length > 0 ? 7 : 0);
  return flags;
}

const fileFlags = (desk, yaml) => flagsOf(desk, `settings apply ${fileWith(desk, 'settings.yaml', yaml)}`);

test('a figure far from the old one is flagged in every editor, and a near one is not', async () => {
  const desk = await openDesk();
  const cases = {
    'plays set-odds 1 大 --odds 198': ['大 赔率 198 是原来的 102 倍'],
    'plays set-odds 1 大 --odds 3.95': ['大 赔率 3.95 是原来的 2 倍'],
    'plays set-odds 1 大 --odds 1.195': ['大 赔率 1.195 只有原来的 1/1.6'],
    'plays set-odds 1 大 --odds 2.05 --quota 50000': [],
    'plays set-odds 1 大 --quota 200000': ['大 限额 200000 是原来的 10 倍'],
    'plays set 1 --backwater-1-scale 50': [expect.stringContaining('回红 50 是原来的')],
    'odds set 1 大 --odds 1.1': [expect.stringContaining('只有原来的')],
    'system set --buy-min 0': ['最低投注 0 把它清零了'],
    'system set --buy-min 20': [],
    'system set --cashout-times 500': [expect.stringContaining('每日下分次数 500')],
    'robots configure --h-balance-max 99999999': [expect.stringContaining('余额上限')],
    'pay-accounts set 1 --max 2000': ['最大限制 2000 只有原来的 1/10'],
    'members balance 7001 --balance 9000000': [expect.stringContaining('余额 9000000 是原来的')],
  };
  for (const [line, flags] of Object.entries(cases)) expect(await flagsOf(desk, line), line).toEqual(flags);
  expect(await fileFlags(desk, 'plays: {1: {odds: {小: {odds: 19.5}}}}')).toEqual(['小 赔率 19.5 是原来的 10 倍']);
});

test("taking away a pay type's last shown account is flagged, however it is done", async () => {
  const desk = await openDesk();
  const last = [expect.stringContaining('支付宝最后显示的收款账号')];
  const accounts = (yaml) => fileFlags(desk, `payment: {1: {accounts: {${yaml}}}}`);
  const added = 'new: {title: a, payName: b, payNo: c, minBalance: 1, maxBalance: 2, remark: d}';
  expect(await flagsOf(desk, 'pay-accounts delete 1')).toEqual(last);
  expect(await flagsOf(desk, 'pay-accounts hide 1')).toEqual(last);
  expect(await accounts('1: {state: off}')).toEqual(last);
  expect(await accounts('1: {state: off}, 2: {state: on}')).toEqual([]);
  expect(await accounts(`1: {state: off}, ${added}`)).toEqual([]);
  expect(await flagsOf(desk, 'pay-accounts delete 2')).toEqual([]);
  expect(await flagsOf(desk, 'pay-accounts disable-type 1')).toEqual([]);

  await desk.run('pay-accounts unhide 2 --yes');
  expect(await flagsOf(desk, 'pay-accounts hide 1')).toEqual([]);
  expect(await accounts('1: {state: off}, 2: {state: off}')).toEqual([...last, ...last]);
  desk.db.execute('UPDATE pay_accounts SET state = 0 WHERE payType <> 1');
  expect(await flagsOf(desk, 'pay-accounts disable-type 1')).toEqual([expect.stringContaining('没有任何显示的')]);
});

test('the console takes a far figure only when it is typed again', async () => {
  const { desk, screen } = await openScreen('GeneralSetting', '最低投注');
  screen.type('/', '最低投注', keys.enter, '1000', keys.enter, 's');
  await screen.sees(/是原来的 100 倍[\s\S]*请输入 1000/);
  await screen.burstEnds();
  screen.type('y', keys.enter);
  await screen.sees('输入的内容不符');
  expect(writes(desk)).toEqual([]);
  screen.type(keys.backspace, '1000', keys.enter);
  await expect.poll(() => setting(desk, 'buy_min').value).toBe('1000');
});

test('the console asks once for an edit that takes two requests, and sends both', async () => {
  const { desk, screen } = await openScreen('PlaySetting', '玩法名称');
  screen.type('/', '单期总限额', keys.enter, '800000', keys.enter, '/', '大 赔率', keys.enter, '1.98', keys.enter, 's');
  await screen.sees(/是原来的 10 倍[\s\S]*请输入 800000/);
  await screen.burstEnds();
  screen.type('800000', keys.enter);
  await expect.poll(() => sentPaths(desk)).toEqual(['updateing-play-odds-info', 'updateing-play-info']);
});
