import type { Id } from '../domain/ids.ts';
import type { Range } from '../domain/time.ts';
import type { Client } from './client.ts';
import * as wire from './wire.ts';

const amount = wire.maybe(wire.money);
const figure = wire.maybe(wire.number);

const betReport = wire.row({
  balance: amount,
  payInBalance: amount,
  payOutBalance: amount,
  payDifferBalance: amount,
  sumWinLost: amount,
  sumBalance: amount,
  sumNumber: figure,
  beyondIgnore: amount,
});

export type BetReport = wire.Parsed<typeof betReport>;

export interface StatisticsQuery {
  user: Id;
  lottery?: Id | undefined;
  play?: Id | undefined;
}

export const readBetReport = (client: Client, query: StatisticsQuery, range: Range) =>
  client.get('/api/order/bet-report', wire.unwrapped(betReport), {
    query: { ...wire.rangeQuery(range), lotteryid: query.lottery, playid: query.play, userid: query.user },
  });
