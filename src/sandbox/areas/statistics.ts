import type { Area } from '../server/area.ts';
import { inRange, where, yuan } from '../server/rows.ts';
import { playerOf } from '../world/ledger.ts';

export const statistics: Area = {
  routes: {
    'GET /api/order/bet-report'({ world, query }) {
      const player = playerOf(world, query.long('userid'));
      const bets = where({
        'userId = ?': player.id,
        'isJieSuan = ?': 1,
        'lotteryId = ?': query.int('lotteryid') || undefined,
        'playId = ?': query.int('playid') || undefined,
        ...inRange('orderTime', query),
      });
      const ofBets = (figure: string) => world.db.number(`SELECT ${figure} FROM bets ${bets.sql}`, ...bets.values);
      return {
        balance: yuan(player.balance),
        sumBalance: yuan(ofBets('sum(stake)')),
        sumWinLost: yuan(ofBets('sum(award - stake)')),
        sumNumber: ofBets('count(DISTINCT qiShu)'),
      };
    },
  },
};
