import { type Area, demand, demandOrder } from '../server/area.ts';
import { legacyPageReply } from '../server/legacy.ts';
import { shape } from '../server/rows.ts';
import { betKinds } from '../world/bets.ts';
import { lotteries } from '../world/rounds.ts';

const table = `
CREATE TABLE group_odds (
  id INTEGER PRIMARY KEY, oLotteryId INTEGER, oTypeEx TEXT, oTypeFlag TEXT, oReal INTEGER, oRealMax INTEGER,
  oMin INTEGER, oMax INTEGER, oMaxDual INTEGER, oIsAvailable INTEGER
)`;

const present = shape({ oReal: 'money', oRealMax: 'money', oMin: 'money', oMax: 'money', oMaxDual: 'money' });

/** The odds of the games played in groups. */
export const groupOdds: Area = {
  setUp: {
    groupOdds({ db }) {
      db.exec(table);
      for (const { id: oLotteryId } of lotteries) {
        for (const [index, [oTypeEx, { odds }]] of Object.entries(betKinds).entries()) {
          const oMax = odds > 1000 ? 1000_00 : 10_000_00;
          const limits = { oMin: 10_00, oMax, oMaxDual: 2 * oMax, oIsAvailable: 1 };
          db.insert('group_odds', {
            oLotteryId,
            oTypeEx,
            oTypeFlag: `T${index + 1}`,
            oReal: odds,
            oRealMax: Math.ceil(odds / 90) * 100,
            ...limits,
          });
        }
      }
    },
  },

  routes: {
    'POST Odds/List': (request) =>
      legacyPageReply(
        request,
        { from: 'group_odds', order: 'id', present },
        { OLotteryId: { sql: 'oLotteryId', kind: 'integer' } },
      ),

    'POST Odds/Save'({ world: { db }, body, admin }) {
      demand(body.long('key') === admin.id, '用户不正确');
      demand(body.items('data').length > 0, '未更改数据');
      for (const item of body.items('data')) {
        const id = item.long('id');
        const [oReal, oMin, oMax, oMaxDual] = [
          item.odds('oReal'),
          item.cents('oMin'),
          item.cents('oMax'),
          item.cents('oMaxDual'),
        ];
        demand(oReal >= 100 && oReal <= db.number('SELECT oRealMax FROM group_odds WHERE id = ?', id), '赔率超出范围');
        demand(oMin >= 100 && oMaxDual >= 0, '限额超出范围');
        demandOrder(oMin, oMax);
        db.update('group_odds', id, { oReal, oMin, oMax, oMaxDual, oIsAvailable: item.int('oIsAvailable') });
      }
    },
  },
};
