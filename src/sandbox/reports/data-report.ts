// Orders and rebates count when they are settled, bets when they are placed. Win/loss is the house's.
import type { Area, BoundRequest } from '../server/area.ts';
import { aggregate, type Conditions, inRange, pageReply, shape, where, yuan } from '../server/rows.ts';
import { entryTypes } from '../world/ledger.ts';
import { day, startOfDay } from '../world/world.ts';

const winLoss = 'sum((stake - award) * isJieSuan)';
const rounds = `count(DISTINCT lotteryId || ' ' || qiShu)`;

/** A player's balance just before this time. */
const balanceBefore = (time: number) =>
  `balance - coalesce((SELECT sum(changeBalance) FROM ledger WHERE userId = players.id AND upTime >= ${time}), 0)`;

const processedOrders = ({ query }: BoundRequest, topUp: boolean, byHand: boolean): Conditions => ({
  'state = ?': 1,
  'inOrOut = ?': topUp,
  '(payType >= 98) = ?': byHand,
  ...inRange('verifyTime', query),
});

function dataReport(request: BoundRequest) {
  const { world, query } = request;
  const figure = (sql: string, table: string, conditions: Conditions) => aggregate(world, sql, table, conditions);
  const orders = (topUp: boolean, byHand: boolean) =>
    figure('sum(balance)', 'orders', processedOrders(request, topUp, byHand));
  const bets = (sql: string) => figure(sql, 'bets', inRange('orderTime', query));
  const settled = inRange('upTime', query);
  const [topUps, withdrawals] = [orders(true, false), orders(false, false)];
  const end = (query.date('edate') ?? world.now()) + 1000;
  return {
    payInBalance: yuan(topUps),
    payOutBalance: yuan(withdrawals),
    payDifferBalance: yuan(topUps - withdrawals),
    payHandselBalance: yuan(orders(true, true)),
    payDeductBalance: yuan(orders(false, true)),
    sumReturn: yuan(figure('sum(actualRebate)', 'rebates', { 'state = ?': 1, ...settled })),
    sumIntroduce: yuan(figure('sum(changeBalance)', 'ledger', { 'upType = ?': entryTypes.referral, ...settled })),
    sumNew: figure('count(*)', 'players', inRange('registerTime', query)),
    sumActive: bets('count(DISTINCT userId)'),
    sumBalance: yuan(bets('sum(stake)')),
    sumNumber: bets(rounds),
    sumWinLost: yuan(bets(winLoss)),
    payBalance: yuan(figure(`sum(${balanceBefore(end)})`, 'players', {})),
  };
}

export const dataReports: Area = {
  routes: {
    'GET /api/order/data-report': dataReport,

    'GET /api/report/pay-report/{inorout}'(request) {
      const { world, path } = request;
      const { sql, values } = where(
        processedOrders(request, path.bool('inorout') === world.quirks.topUpInOrOut, false),
      );
      return world.db
        .all(`SELECT payType, sum(balance) AS balance FROM orders ${sql} GROUP BY payType`, ...values)
        .map(shape({ balance: 'money' }));
    },

    'GET /api/report/user-data-report/{pageindex}/{pagesize}'(request) {
      const { query } = request;
      const [from, to] = [query.date('sdate') ?? 0, (query.date('edate') ?? request.world.now()) + 999];
      return pageReply(request, {
        from: `(SELECT userId, name, sum(stake) AS sumBalance, ${rounds} AS sumNumber, ${winLoss} AS sumWinLost
          FROM bets JOIN players ON players.id = userId WHERE orderTime BETWEEN ${from} AND ${to} GROUP BY userId)`,
        conditions: { 'userId = ?': query.long('userid') || undefined },
        order: 'sumWinLost DESC, userId',
        present: shape({ sumBalance: 'money', sumWinLost: 'money' }),
      });
    },

    'GET /api/report/list/{pageindex}/{pagesize}'(request) {
      const end = startOfDay(request.query.date('date') ?? request.world.now()) + day;
      return pageReply(request, {
        from: `(SELECT id AS userId, name, ${balanceBefore(end)} AS balance FROM players WHERE registerTime < ${end})`,
        conditions: { 'userId = ?': request.query.long('userid') || undefined },
        order: 'balance DESC, userId',
        present: shape({ balance: 'money' }),
      });
    },
  },
};
