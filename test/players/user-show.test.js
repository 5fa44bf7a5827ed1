import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';

const day = 86_400_000;

test('users show gives every figure of both reports', async () => {
  const desk = await openDesk({ now: '2026-12-25T12:00:00+08:00' });
  const bet = (daysAgo, kind, stake, award, more) =>
    desk.db.insert('bets', {
      ...{ userId: 10001, lotteryId: 2, playId: 1, qiShu: daysAgo, isJieSuan: 1, results: '1+2+4=7', kind },
      ...{ stake: stake * 100, award: award * 100, orderTime: desk.world.now() - daysAgo * day, ...more },
    });
  bet(10, '单', 100, 195);
  bet(1, '大单', 250, 0);
  bet(1, '13点', 50, 600, { lotteryId: 1, results: '4+4+5=13' });

  const { json } = await desk.run('users show 10001 --json');
  expect(json.totals).toMatchObject({
    ...{ payInBalance: 2000, sumBalance: 400, sumWinLost: 395, sumNumber: 3, beyondIgnore: 50 },
    ...{ sumOddBalance: 100, oddScale: 25, combinationScale: 62.5, killCombination: 1, guessingNumberWin: 1 },
    ...{ avgBalance: 200, avgNumberBalance: 25, avgIntervalDays: 9, sTime: expect.stringMatching(/^2026-12-15/) },
  });
  expect(json.bets).toMatchObject({ balance: 2000, sumBalance: 300, sumWinLost: 300 });
  expect([...Object.values(json.totals), ...Object.values(json.bets)]).not.toContain(null);
  expect((await desk.run('users show 10001 --lottery 1 --json')).json.totals.sumBalance).toBe(50);
  expect((await desk.run('users show 10001 --lang en')).stdout).toMatch(/Combination +250\.00 +125\.00 +62\.5%/);
});

test('users show says when there is no such player', async () => {
  const desk = await openDesk();
  expect(await desk.run('users show 999')).toMatchObject({ code: 1, stderr: expect.stringContaining('UId不存在') });
});
