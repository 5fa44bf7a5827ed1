import type { Area } from '../server/area.ts';
import { inRange, pageReply, shape } from '../server/rows.ts';

const searches = [
  'CAST(id AS TEXT) = ?',
  'instr(name, ?) > 0',
  'phoneNo = ?',
  'qqNo = ?',
  'registerIP = ?',
  'lastLogIP = ?',
];

export const players: Area = {
  routes: {
    'GET /api/member/user-list/{pageindex}/{pagesize}'(request) {
      const search = searches[request.query.int('paramtype') - 1];
      return pageReply(request, {
        from: 'players',
        conditions: search ? { [search]: request.query.string('paramvalue') || undefined } : {},
        order: 'id',
        present: shape({ balance: 'money', registerTime: 'time', lastLogTime: 'time' }),
      });
    },

    'GET /api/member/user-pay-list': ({ world, query }) =>
      world.db.all(
        'SELECT payName AS name, payType, payNo FROM player_accounts WHERE userId = ?',
        query.long('userid'),
      ),

    'GET /api/member/user-pay-list/{pageindex}/{pagesize}': (request) =>
      pageReply(request, {
        select: 'player_accounts.*, name',
        from: 'player_accounts JOIN players ON players.id = userId',
        conditions: {
          'payType = ?': request.query.int('paytype') || undefined,
          'userId = ?': request.query.long('userid') || undefined,
          'instr(payName, ?) > 0': request.query.string('payname') || undefined,
          'instr(payNo, ?) > 0': request.query.string('payno') || undefined,
        },
        order: 'userId, payType',
        present: shape({}),
      }),

    'GET /api/member/balance-change-list/{pageindex}/{pagesize}': (request) =>
      pageReply(request, {
        select: '*, (SELECT name FROM players WHERE players.id = userId) AS name',
        from: 'ledger',
        conditions: {
          'upType = ?': request.query.int('uptype') || undefined,
          'userId = ?': request.query.long('userid') || undefined,
          ...inRange('upTime', request.query),
        },
        order: 'upTime DESC, id DESC',
        present: shape({
          beforeBalance: 'money',
          changeBalance: 'money',
          lastBalance: 'money',
          upTime: 'time',
          id: 'hidden',
          bizId: 'hidden',
        }),
      }),
  },
};
