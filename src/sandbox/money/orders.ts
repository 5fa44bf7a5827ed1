import type { Area } from '../server/area.ts';
import { legacyPageReply } from '../server/legacy.ts';
import { checkRangeLength, inRange, pageReply, shape } from '../server/rows.ts';
import { movePoints, pendingCount, settleOrder } from '../world/orders.ts';
import { Refusal } from '../world/world.ts';

export const presentOrder = shape({
  balance: 'money',
  lastBalance: 'money',
  payTime: 'time',
  verifyTime: 'time',
  isFirst: 'bool',
  inOrOut: 'bool',
});

export const orders: Area = {
  routes: {
    'GET /api/pay/list/{inorout}/{pageindex}/{pagesize}'(request) {
      const { world, path, query } = request;
      checkRangeLength(request);
      return pageReply(request, {
        from: 'orders',
        conditions: {
          'inOrOut = ?': path.bool('inorout') === world.quirks.topUpInOrOut,
          'state = ?': query.has('state') ? query.int('state') : undefined,
          'payType = ?': query.int('paytype') || undefined,
          'userId = ?': query.long('userid') || undefined,
          'balance = ?': query.cents('balance') || undefined,
          ...inRange('payTime', query),
        },
        order: 'payTime DESC, id DESC',
        present: (row) => ({ ...presentOrder(row), ...world.quirks.oddCells[String(row.id)] }),
      });
    },

    'POST /api/pay/pay-verify': ({ world, body, admin }) =>
      settleOrder(world, body.long('newId'), {
        approve: body.bool('isConfirm'),
        remark: body.string('remark'),
        admin: admin.loginName,
      }),

    'POST /api/pay/pay-agent-hand'({ world, body, admin }) {
      const order = {
        userId: body.long('userId'),
        topUp: body.bool('inOrOut'),
        cents: body.cents('balance'),
        remark: body.string('remark'),
      };
      movePoints(world, order, admin.loginName);
      return true;
    },

    'POST UpDownScore/SaveUpDown'({ world, body, admin }) {
      if (body.long('UserId') !== admin.id) throw new Refusal('无权限');
      const state = body.int('State');
      if (state !== 1 && state !== 2) throw new Refusal('状态不正确');
      settleOrder(world, body.long('ID'), {
        approve: state === 1,
        remark: body.string('CancelMsg'),
        admin: admin.loginName,
      });
      return pendingCount(world);
    },

    'POST UpDownScore/List'(request) {
      const ids = request.world.quirks.requestsApart;
      const apart = ids.map((id) => `UNION ALL SELECT ${id}, 0, 90001, 77`).join(' ');
      const columns = 'id AS ID, state AS State, userId AS MCode, balance / 100.0 AS Score';
      const from = `(SELECT ${columns} FROM orders WHERE id NOT IN (${ids}) ${apart})`;
      return legacyPageReply(
        request,
        { from, order: 'ID DESC', present: (row) => row },
        { ID: { sql: 'ID', kind: 'integer' }, State: { sql: 'State', kind: 'integer' } },
      );
    },

    'POST UpDownScore/CheckUpDownSocreNum': ({ world }) => pendingCount(world),
  },
};
