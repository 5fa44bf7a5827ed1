import type { Area, BoundRequest } from '../server/area.ts';
import { legacyConditions, legacyPageReply, type Searchable } from '../server/legacy.ts';
import { aggregate, shape, yuan } from '../server/rows.ts';
import { Refusal } from '../world/world.ts';

const member = `CAST(userId AS TEXT) AS MCode, name AS MName, 'demo' || userId AS MTelCode`;
const memberText = `userId || char(10) || name || char(10) || 'demo' || userId`;

const betsWithPlayers = 'bets JOIN players ON players.id = userId';
/** A bill is one player's bets on one round, and goes by the first one's id. */
const billId = `(SELECT min(id) FROM bets AS other INDEXED BY bets_by_round
  WHERE other.lotteryId = bets.lotteryId AND other.qiShu = bets.qiShu AND other.userId = bets.userId)`;
const validStake = 'stake * isJieSuan';
const playerResult = '(award - stake) * isJieSuan';

const betRows = {
  select: `bets.id AS OId, ${billId} AS OLimitId, orderTime AS OBetTime, lotteryId AS OLotteryId,
    CAST(qiShu AS TEXT) AS OExpect, ${member}, kind AS OBetSubType, odds AS OOdds, results AS OKj, stake AS OBalance,
    ${validStake} AS OAmount, ${playerResult} AS OResult, isJieSuan AS OIsSetTlement`,
  from: betsWithPlayers,
  order: 'orderTime DESC, bets.id DESC',
  present: shape({ OBetTime: 'time', OOdds: 'money', OBalance: 'money', OAmount: 'money', OResult: 'money' }),
};

const byReport: Searchable = {
  OLotteryId: { sql: 'lotteryId', kind: 'integer' },
  OBetTime: { sql: 'orderTime', kind: 'time' },
  keyword: { sql: `${memberText} || char(10) || qiShu || char(10) || kind`, kind: 'text' },
};

const byBusiness: Searchable = { OId: { sql: 'bets.id', kind: 'integer' }, OLimitId: { sql: billId, kind: 'integer' } };

/** Each page starts with the totals of the whole query, which `total` does not count. */
function betReport(request: BoundRequest, searchable: Searchable) {
  const { list, total } = legacyPageReply(request, betRows, searchable);
  const conditions = legacyConditions(request, searchable);
  const sum = (cents: string) => yuan(aggregate(request.world, `sum(${cents})`, betsWithPlayers, conditions));
  const totals = { num: '合计', OBalance: sum('stake'), OAmount: sum(validStake), OResult: sum(playerResult) };
  return { list: total > 0 ? [totals, ...list] : [], total };
}

/** The ledger's types as this report groups them. Its type 1 takes the points that are moved by hand. */
const reportType = `CASE upType WHEN 2 THEN 2 WHEN 3 THEN 3 WHEN 6 THEN 4 WHEN 1 THEN 5
  WHEN 8 THEN 6 WHEN 9 THEN 6 WHEN 10 THEN 6 WHEN 7 THEN 7 ELSE 1 END`;
const explanations = ['', '余额变更', '上分', '下分', '投注', '派奖', '返水', '撤单'];
const presentChange = shape({ DDate: 'time', DBefore: 'money', DBalance: 'money', DAfter: 'money' });

export const legacyReports: Area = {
  routes: {
    'POST Report/List': (request) => betReport(request, byReport),

    'POST Report/ListByBiz'(request) {
      if (Object.keys(legacyConditions(request, byBusiness)).length === 0 && !request.world.quirks.ignoresWheres)
        throw new Refusal('缺少单号');
      return betReport(request, byBusiness);
    },

    'POST BalanceReport/List': (request) =>
      legacyPageReply(
        request,
        {
          select: `upTime AS DDate, ${reportType} AS DExplain, nullif(bizId, 0) AS DBizId, ${member},
            beforeBalance AS DBefore, changeBalance AS DBalance, lastBalance AS DAfter,
            trim(playDetail || ' ' || memo) AS DRemark`,
          from: 'ledger JOIN players ON players.id = userId',
          order: 'upTime DESC, ledger.id DESC',
          present: (row) => ({ ...presentChange(row), DExplain: explanations[Number(row.DExplain)] }),
        },
        {
          DType: { sql: reportType, kind: 'integer' },
          DDate: { sql: 'upTime', kind: 'time' },
          keyword: { sql: `${memberText} || char(10) || playDetail || char(10) || memo`, kind: 'text' },
        },
      ),
  },
};
