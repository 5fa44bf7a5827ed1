import { type Area, demand } from '../server/area.ts';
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

    'POST /api/member/user-update-state'({ world, body }) {
      demand([1, 2, 3].includes(body.int('state')), '状态不正确');
      return world.db.update('players', body.long('id'), { state: body.int('state') });
    },

    'POST /api/member/user-update-info'({ world, body }) {
      const info = { name: body.string('name'), phoneNo: body.string('phoneNo'), qqNo: body.string('qqNo') };
      demand(info.name.trim(), '昵称不能为空');
      return world.db.update('players', body.long('id'), info);
    },

    'POST /api/member/user-update-pay-info'({ world, body }) {
      const [payName, payNo] = [body.string('payName'), body.string('payNo')];
      demand(payName.trim() && payNo.trim(), '请填写完整');
      const sql = 'UPDATE player_accounts SET payName = ?, payNo = ? WHERE userId = ? AND payType = ?';
      return world.db.execute(sql, payName, payNo, body.long('userId'), body.int('payType')) > 0;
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
