import type { Area } from '../server/area.ts';
import { checkRangeLength, inRange, pageReply, shape } from '../server/rows.ts';
import { grantGoodwill, settleRebate } from '../world/rebates.ts';

const present = shape({
  waterBalance: 'money',
  loseBalance: 'money',
  expectedRebate: 'money',
  actualRebate: 'money',
  rebateDate: 'time',
  upTime: 'time',
  playId: 'hidden',
});

export const rebates: Area = {
  routes: {
    'GET /api/rebate/list/{pageindex}/{pagesize}'(request) {
      const { query } = request;
      checkRangeLength(request);
      return pageReply(request, {
        from: 'rebates',
        conditions: {
          'state = ?': query.has('state') ? query.int('state') : undefined,
          'playId = ?': query.int('playid') || undefined,
          'userId = ?': query.long('userid') || undefined,
          ...inRange('rebateDate', query),
        },
        order: 'rebateDate DESC, id DESC',
        present,
      });
    },

    // True if any row was settled: a client has to read each one back.
    'POST /api/rebate/rebate-all-verification': ({ world, body, admin }) =>
      body
        .items()
        .map((item) =>
          settleRebate(world, item.long('id'), {
            confirm: item.bool('isConfirm'),
            cents: item.cents('balance'),
            memo: item.string('memo'),
            admin: admin.loginName,
          }),
        )
        .includes(true),

    'POST /api/rebate/rebate-insert'({ world, body, admin }) {
      grantGoodwill(world, body.long('userId'), body.cents('balance'), body.string('remark'), admin.loginName);
      return true;
    },
  },
};
