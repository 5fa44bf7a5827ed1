import type { Area, BoundRequest } from '../server/area.ts';
import { inRange, pageReply, servedSize, shape, wallTime, yuan } from '../server/rows.ts';
import { drawTime, findLottery, lastDrawn, resultDelay, resultText } from '../world/rounds.ts';
import { day } from '../world/world.ts';

export const bets: Area = {
  routes: {
    'GET /api/order/list/{pageindex}/{pagesize}': (request) =>
      pageReply(request, {
        select: `userId, (SELECT name FROM players WHERE players.id = userId) AS name, lotteryId, playId,
          CAST(qiShu AS TEXT) AS qiShu, playDetail, results, award, ipAddress, orderTime, isJieSuan`,
        from: 'bets',
        conditions: {
          'lotteryId = ?': request.query.int('lotteryid') || undefined,
          'playId = ?': request.query.int('playid') || undefined,
          'qiShu = ?': request.query.long('qishu') || undefined,
          'userId = ?': request.query.long('userid') || undefined,
          ...inRange('orderTime', request.query),
        },
        order: 'orderTime DESC, id DESC',
        present: shape({ award: 'money', orderTime: 'time' }),
      }),
  },
};

const keptDays = 30;

/** A page of draws, the newest first. */
function drawPage({ world, path, query }: BoundRequest, index: number, askedSize: number) {
  const size = servedSize(world, index, askedSize);
  const lottery = findLottery(path.int('id'));
  if (!lottery) return { data: [], rows: 0 };
  const only = Number(query.long('qishu'));
  const newest = Math.min(lastDrawn(lottery, world.now()), only || Number.POSITIVE_INFINITY);
  // Old draws go a day at a time, so that the total moves with each new draw.
  const oldest = Math.max(lastDrawn(lottery, (Math.floor(world.now() / day) - keptDays) * day), only);

  const first = newest - (index - 1) * size;
  const data = Array.from({ length: Math.min(size, first - oldest + 1) }, (_, offset) => {
    const period = first - offset;
    const sql = 'SELECT sum(stake - award) FROM bets WHERE lotteryId = ? AND qiShu = ? AND isJieSuan = 1';
    return {
      qiShu: String(period),
      openTime: wallTime(drawTime(lottery, period)),
      addTime: wallTime(drawTime(lottery, period) + resultDelay),
      results: resultText(lottery, period),
      winLost: yuan(world.db.number(sql, lottery.id, period)),
    };
  });
  return { data, rows: Math.max(0, newest - oldest + 1) };
}

export const draws: Area = {
  routes: {
    'GET /api/results/list/{id}/{pageindex}/{pagesize}': (request) =>
      drawPage(request, request.path.int('pageindex'), request.path.int('pagesize')),

    'GET /api/results/list/{id}/{top}': (request) => drawPage(request, 1, request.path.int('top')).data,
  },
};
