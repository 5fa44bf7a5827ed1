import type { Id } from '../../domain/ids.ts';
import type { Range } from '../../domain/time.ts';
import type { Client } from '../http/client.ts';
import * as wire from '../http/wire.ts';

const amount = wire.maybe(wire.money);
const figure = wire.maybe(wire.number);

/** A percentage, with or without its sign. */
const share = wire.prepared((input) => (typeof input === 'string' ? input.replace(/\s*%$/, '') : input), figure);

const inBothReports = {
  payInBalance: amount,
  payOutBalance: amount,
  payDifferBalance: amount,
  sumWinLost: amount,
  sumBalance: amount,
  sumNumber: figure,
  beyondIgnore: amount,
  scale: share,
  oddScale: share,
  doubleScale: share,
  combinationScale: share,
  numberScale: share,
  peakScale: share,
  duiShunBaoScale: share,
};

const betReport = wire.row({ balance: amount, ...inBothReports });

const userReport = wire.row({
  ...inBothReports,
  sumOddBalance: amount,
  sumDoubleBalance: amount,
  sumCombinationBalance: amount,
  sumNumberBalance: amount,
  sumPeakBalance: amount,
  sumDuiShunBaoBalance: amount,
  killCombination: figure,
  guessingNumberWin: figure,
  avgPayIn: amount,
  avgPayOut: amount,
  avgPayDiffer: amount,
  avgWinLost: amount,
  avgNumber: figure,
  avgBalance: amount,
  avgBeyondIgnore: amount,
  avgOddBalance: amount,
  avgDoubleBalance: amount,
  avgCombinationBalance: amount,
  avgNumberBalance: amount,
  avgPeakBalance: amount,
  avgDuiShunBaoBalance: amount,
  avgKillCombination: figure,
  avgGuessingNumberWin: figure,
  avgIntervalDays: figure,
  sTime: wire.time,
  registerIPAddress: wire.text,
  lastLogIPAddress: wire.text,
});

export type BetReport = wire.Parsed<typeof betReport>;
export type UserReport = wire.Parsed<typeof userReport>;

export interface StatisticsQuery {
  user: Id;
  lottery?: Id | undefined;
  play?: Id | undefined;
}

const queryOf = ({ user, lottery, play }: StatisticsQuery) => ({ lotteryid: lottery, playid: play, userid: user });

/** A player who has never played may have no report: every figure is then missing. */
const orBlank = <T>(report: wire.Schema<T>) => wire.unwrapped(wire.prepared((input) => input ?? {}, report));

export const readBetReport = (client: Client, query: StatisticsQuery, range: Range) =>
  client.get('/api/order/bet-report', orBlank(betReport), { query: { ...wire.rangeQuery(range), ...queryOf(query) } });

export const readUserReport = (client: Client, query: StatisticsQuery) =>
  client.get('/api/order/order-report', orBlank(userReport), { query: queryOf(query) });
