import { presentOrder } from '../money/orders.ts';
import type { Area } from '../server/area.ts';
import { wallTime, yuan } from '../server/rows.ts';
import { closesBeforeDraw, drawTime, type Lottery, lastDrawn, lotteries, resultText } from '../world/rounds.ts';
import { Refusal, startOfDay, type World } from '../world/world.ts';

function card(world: World, lottery: Lottery) {
  const { db } = world;
  const now = world.now();
  const last = lastDrawn(lottery, now);
  const nextDraw = drawTime(lottery, last + 1);
  const inLastRound = (figure: string) =>
    db.number(`SELECT ${figure} FROM bets WHERE lotteryId = ? AND qiShu = ?`, lottery.id, last);
  const today = (figure: string) =>
    db.number(
      `SELECT ${figure} FROM bets WHERE +lotteryId = ? AND orderTime >= ? AND isJieSuan = 1`,
      lottery.id,
      startOfDay(now),
    );
  const isOn = (column: string) => db.number(`SELECT ${column} FROM lottery_switches WHERE id = ?`, lottery.id) === 1;
  return {
    lotteryId: lottery.id,
    oldQiShu: String(last),
    oldOpenTime: wallTime(drawTime(lottery, last)),
    oldOpenResult: resultText(lottery, last),
    oldNumber: inLastRound('count(DISTINCT userId)'),
    oldBalance: yuan(inLastRound('sum(stake)')),
    oldWinLost: yuan(inLastRound('sum(stake - award)')),
    newQiShu: String(last + 1),
    newOpenTime: wallTime(nextDraw),
    openState: now >= nextDraw ? 'wait' : String(nextDraw - closesBeforeDraw - now),
    sumNumber: yuan(today('sum(stake)')),
    sumWinLost: yuan(today('sum(stake - award)')),
    muteState: isOn('muteState'),
    banState: isOn('banState'),
  };
}

export const home: Area = {
  routes: {
    'GET /api/home/data': ({ world }) => lotteries.map((lottery) => card(world, lottery)),

    'GET /api/home/pay-data': ({ world }) =>
      world.db.all('SELECT * FROM orders WHERE state = 0 ORDER BY id DESC').map(presentOrder),

    'POST /api/home/updateing-state/{ctype}/{lotteryid}'({ world, path, query }) {
      const column = { [world.quirks.muteType]: 'muteState', [world.quirks.banType]: 'banState' }[path.int('ctype')];
      if (column && !world.db.update('lottery_switches', path.int('lotteryid'), { [column]: query.bool('state') })) {
        throw new Refusal('彩种不存在');
      }
      return true;
    },
  },
};
