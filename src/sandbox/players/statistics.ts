import type { Area, BoundRequest } from '../server/area.ts';
import { aggregate, type Conditions, inRange, wallTime, where, yuan } from '../server/rows.ts';
import { playerOf } from '../world/ledger.ts';
import { beijingOffset, day } from '../world/world.ts';

/** The kinds of bet that each figure adds up. */
const kinds = {
  Odd: "kind = '单'",
  Double: "kind = '双'",
  Combination: "kind IN ('大单', '小双', '大双', '小单')",
  Number: "kind LIKE '%点'",
  Peak: "kind LIKE '极%'",
  DuiShunBao: "kind IN ('对子', '顺子', '豹子')",
};

const rounded = (value: number) => Math.round(value * 100) / 100;
const percent = (part: number, whole: number) => (whole ? rounded((100 * part) / whole) : 0);

/** One player's settled bets and processed orders. `within` limits a time column. */
function figuresOf({ world, query }: BoundRequest, within: (column: string) => Conditions) {
  const player = playerOf(world, query.long('userid'));
  const bets = where({
    'userId = ?': player.id,
    'isJieSuan = ?': 1,
    'lotteryId = ?': query.int('lotteryid') || undefined,
    'playId = ?': query.int('playid') || undefined,
    ...within('orderTime'),
  });
  const ofBets = (figure: string, only = '1') =>
    world.db.number(`SELECT ${figure} FROM bets ${bets.sql} AND ${only}`, ...bets.values);
  const paid = (inOrOut: number) =>
    aggregate(world, 'sum(balance)', 'orders', {
      'userId = ?': player.id,
      'state = ?': 1,
      'inOrOut = ?': inOrOut,
      ...within('payTime'),
    });
  const staked = ofBets('sum(stake)');
  const byKind = Object.entries(kinds).map(([name, only]) => [name, ofBets('sum(stake)', only)] as const);
  const summary = {
    payInBalance: yuan(paid(1)),
    payOutBalance: yuan(paid(0)),
    payDifferBalance: yuan(paid(1) - paid(0)),
    sumWinLost: yuan(ofBets('sum(award - stake)')),
    sumBalance: yuan(staked),
    sumNumber: ofBets("count(DISTINCT lotteryId || ' ' || qiShu)"),
    beyondIgnore: yuan(ofBets('sum(stake)', "(results LIKE '%=13' OR results LIKE '%=14')")),
    scale: percent(ofBets('sum(award)'), staked),
    ...Object.fromEntries(
      byKind.map(([name, cents]) => [`${name.charAt(0).toLowerCase()}${name.slice(1)}Scale`, percent(cents, staked)]),
    ),
  };
  return { player, ofBets, byKind, summary };
}

export const statistics: Area = {
  routes: {
    'GET /api/order/bet-report'(request) {
      const { player, summary } = figuresOf(request, (column) => inRange(column, request.query));
      return { balance: yuan(player.balance), ...summary };
    },

    'GET /api/order/order-report'(request) {
      const { player, ofBets, byKind, summary } = figuresOf(request, () => ({}));
      const dayNumber = `(orderTime + ${beijingOffset}) / ${day}`;
      const days = ofBets(`count(DISTINCT ${dayNumber})`);
      const daily = (total: number) => (days ? rounded(total / days) : 0);
      const killCombination = ofBets('count(*)', `${kinds.Combination} AND award = 0`);
      const guessingNumberWin = ofBets('count(*)', `${kinds.Number} AND award > 0`);
      const addresses = 'SELECT registerIPAddress, lastLogIPAddress FROM players WHERE id = ?';
      return {
        ...summary,
        ...request.world.db.get<object>(addresses, player.id),
        ...Object.fromEntries(
          byKind.flatMap(([name, cents]) => [
            [`sum${name}Balance`, yuan(cents)],
            [`avg${name}Balance`, daily(yuan(cents))],
          ]),
        ),
        killCombination,
        guessingNumberWin,
        sTime: wallTime(ofBets('min(orderTime)') || null),
        avgPayIn: daily(summary.payInBalance),
        avgPayOut: daily(summary.payOutBalance),
        avgPayDiffer: daily(summary.payDifferBalance),
        avgWinLost: daily(summary.sumWinLost),
        avgNumber: daily(summary.sumNumber),
        avgBalance: daily(summary.sumBalance),
        avgBeyondIgnore: daily(summary.beyondIgnore),
        avgKillCombination: daily(killCombination),
        avgGuessingNumberWin: daily(guessingNumberWin),
        avgIntervalDays: days > 1 ? rounded(ofBets(`max(${dayNumber}) - min(${dayNumber})`) / (days - 1)) : 0,
      };
    },
  },
};
