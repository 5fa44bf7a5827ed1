import { expect, test } from 'vitest';
import { post } from '../../src/sandbox/world/ledger.ts';
import { openDesk } from '../support/desk.js';

const sum = (rows, key) => Math.round(rows.reduce((total, row) => total + row[key] * 100, 0)) / 100;

test('bets are narrowed by game, play, player and period', async () => {
  const desk = await openDesk({ days: 1 });
  const { userId, lotteryId, playId, qiShu, playDetail } = desk.db.get('SELECT * FROM bets');
  const { json } = await desk.run(
    `bets list --user ${userId} --lottery ${lotteryId} --play ${playId} --period ${qiShu} --json`,
  );
  expect(json).toMatchObject([{ userId: String(userId), qiShu: String(qiShu), playDetail, isJieSuan: 1 }]);
  expect(
    (await desk.run(`bets list --period ${qiShu} --play ${(playId % 4) + 1} --user ${userId} --json`)).json,
  ).toEqual([]);
});

test.each(['bets list', 'balances list', 'report bets', 'report balances', 'report referrals', 'report data'])(
  '%s refuses a date beyond its limit',
  async (command) => {
    const desk = await openDesk();
    expect(await desk.run(`${command} --from 2020-01-01`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('天以内'),
    });
  },
);

test('each type of balance change is asked for by its number, and "all" by none', async () => {
  const desk = await openDesk();
  const types = ['全部', '中奖', '上分', '下分', '送分', '扣分', '投注', '撤投', '回红', '心意红', '介绍红'];
  for (const type of types) await desk.run(`balances list --type ${type}`);
  const sent = desk.requests
    .filter(({ path }) => path.includes('balance-change'))
    .map(({ query }) => query.get('uptype'));
  expect(sent).toEqual([null, '1', '2', '3', '4', '5', '6', '7', '8', '9', '10']);
});

test('draws are of game 2 unless told, by period or the latest N', async () => {
  const desk = await openDesk();
  const { json } = await desk.run('draws list --latest 60 --json');
  expect(json).toHaveLength(60);
  expect(json[0].lotteryId).toBe('2');
  expect((await desk.run(`draws list --period ${json[5].qiShu} --json`)).json).toEqual([json[5]]);
  expect((await desk.run('draws list --period 7 --json')).json).toEqual([]);
});

test.each([false, true])('the totals row heads the table and is no data (PascalCase: %s)', async (pascalCase) => {
  const desk = await openDesk({ days: 1, quirks: { maxPageSize: 100, pascalCase } });
  const { json, stderr } = await desk.run('report bets --range 7d --all --json');
  expect(json.map(({ num }) => num)).toEqual(
    Array.from({ length: desk.db.number('SELECT count(*) FROM bets') }, (_, at) => at + 1),
  );
  expect(stderr).toBe('');
  const [, totals] = (await desk.run('report bets --range 7d')).stdout.split('\n');
  expect(totals.replaceAll(',', '')).toMatch(new RegExp(`^合计 +${sum(json, 'OBalance').toFixed(2)} `));

  const { OId, OLimitId } = json[3];
  expect((await desk.run(`report bet-detail --order ${OId} --json`)).json).toEqual([{ ...json[3], num: 1 }]);
  const bill = (await desk.run(`report bet-detail --bill ${OLimitId} --json`)).json;
  expect(bill.map((row) => row.OId)).toEqual(json.filter((row) => row.OLimitId === OLimitId).map((row) => row.OId));
  expect((await desk.run('report bet-detail')).code).toBe(2);
});

test('the balance report takes several types, and its search text is data', async () => {
  const desk = await openDesk({ days: 1 });
  const { json } = await desk.run('report balances --range 7d --type up,派奖 --all --json');
  expect(new Set(json.map(({ DExplain }) => DExplain))).toEqual(new Set(['上分', '派奖']));

  const memo = `a"b' 100% \\ }]`;
  post(desk.world, { userId: 10001, type: 'sent', change: 100, time: desk.world.now(), memo });
  const found = await desk.run(['report', 'balances', '--range', '7d', '--search', memo, '--json']);
  expect(found.json).toMatchObject([{ DRemark: memo, DBalance: 1 }]);
});

test('the data report, its details and the daily report tell one story', async () => {
  const desk = await openDesk({ days: 3 });
  const read = async (verb) => (await desk.run(`report ${verb} --json`)).json;
  const [data] = await read('data --range yesterday');
  expect(data.sumBalance).toBeGreaterThan(0);
  expect(data.payDifferBalance).toBeCloseTo(data.payInBalance - data.payOutBalance);
  expect(sum(await read('pay-types --kind up --range yesterday'), 'balance')).toBe(data.payInBalance);
  expect(sum(await read('pay-types --kind down --range yesterday'), 'balance')).toBe(data.payOutBalance);
  expect(sum(await read('players --range yesterday --all'), 'sumWinLost')).toBe(data.sumWinLost);
  expect(sum(await read('retained --date yesterday --all'), 'balance')).toBe(data.payBalance);
  const { from: _from, to: _to, ...figures } = data;
  expect((await read('days --range 7d')).at(-1)).toMatchObject(figures);
  expect(await read('daily --date yesterday')).toMatchObject({ ...figures, complete: true });
  const { stdout } = await desk.run('report daily --date yesterday --lang en');
  expect(stdout).toMatch(/^Daily report \d{4}-\d\d-\d\d · default\n\nTop-ups +[\d,.]+\n/);
  expect((await desk.run('report daily --date 2020-01-01')).code).toBe(2);
});

test('a referral payment goes to the downline that it names, or else to a row of its own', async () => {
  const desk = await openDesk();
  const pay = (change, memo) =>
    post(desk.world, { userId: 10002, type: 'referral', change, time: desk.world.now(), memo });
  pay(110, '下线 10007');
  pay(220, '下线 10007');
  pay(500, '下线 100070');
  const { json } = await desk.run('report referrals --introducer 10002 --json');
  expect(json.map(({ userId, actualRebate, expectedRebate }) => [userId, actualRebate, expectedRebate])).toEqual([
    ['10007', 3.3, null],
    ['10022', null, null],
    ['10037', null, null],
    [null, 5, null],
  ]);
  expect((await desk.run('report referrals --downline 10007')).stderr).toContain('没有数据来源');
});
