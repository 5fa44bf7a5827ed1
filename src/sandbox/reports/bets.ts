import type { Area } from '../server/area.ts';
import { inRange, pageReply, shape } from '../server/rows.ts';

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
