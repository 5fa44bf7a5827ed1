import type { Id } from '../../domain/ids.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Range } from '../../domain/time.ts';
import type { Client } from '../http/client.ts';
import * as wire from '../http/wire.ts';

const bet = wire.row({
  userId: wire.id,
  name: wire.text,
  lotteryId: wire.maybe(wire.id),
  playId: wire.maybe(wire.id),
  qiShu: wire.text,
  playDetail: wire.text,
  results: wire.text,
  award: wire.maybe(wire.money),
  ipAddress: wire.text,
  orderTime: wire.time,
  isJieSuan: wire.prepared((input) => (typeof input === 'boolean' ? Number(input) : (input ?? 0)), wire.number),
});

export type Bet = wire.Parsed<typeof bet>;

export interface BetQuery {
  lottery?: Id | undefined;
  play?: Id | undefined;
  user?: Id | undefined;
  period?: Id | undefined;
  range: Range;
}

const betPage = wire.paged(bet);

export const listBets = (client: Client, query: BetQuery, page: PageRequest) =>
  client.get('/api/order/list/{pageindex}/{pagesize}', betPage, {
    page,
    query: {
      ...wire.rangeQuery(query.range),
      lotteryid: query.lottery,
      playid: query.play,
      qishu: query.period,
      userid: query.user,
    },
  });
