import type { Id } from '../../domain/ids.ts';
import type { PageRequest } from '../../domain/paging.ts';
import { type Day, type Range, startOfDay } from '../../domain/time.ts';
import type { Client } from '../http/client.ts';
import { inOrOut } from '../http/dialect.ts';
import * as wire from '../http/wire.ts';
import type { OrderKind } from '../money/orders.ts';

const amount = wire.maybe(wire.money);
const count = wire.maybe(wire.number);

const dataReport = wire.row({
  payInBalance: amount,
  payOutBalance: amount,
  payDifferBalance: amount,
  payHandselBalance: amount,
  payDeductBalance: amount,
  sumReturn: amount,
  sumIntroduce: amount,
  sumBalance: amount,
  sumWinLost: amount,
  payBalance: amount,
  sumNew: count,
  sumActive: count,
  sumNumber: count,
});

export type Figures = wire.Parsed<typeof dataReport>;

export const readDataReport = (client: Client, range: Range) =>
  client.get('/api/order/data-report', wire.unwrapped(dataReport), { query: wire.rangeQuery(range) });

const payTypeTotal = wire.row({ payType: wire.text, balance: wire.money });

export type PayTypeTotal = wire.Parsed<typeof payTypeTotal>;

export const readPayReport = (client: Client, kind: OrderKind, range: Range) =>
  client.get('/api/report/pay-report/{inorout}', wire.listOf(payTypeTotal), {
    params: { inorout: inOrOut(client.dialect, kind) },
    query: wire.rangeQuery(range),
  });

const playerResult = wire.row({
  userId: wire.id,
  name: wire.text,
  sumBalance: amount,
  sumNumber: count,
  sumWinLost: amount,
});

export type PlayerResult = wire.Parsed<typeof playerResult>;

export const listPlayerResults = (client: Client, range: Range, userid: Id | undefined, page: PageRequest) =>
  client.get('/api/report/user-data-report/{pageindex}/{pagesize}', wire.paged(playerResult), {
    page,
    query: { ...wire.rangeQuery(range), userid },
  });

const retainedBalance = wire.row({ userId: wire.id, name: wire.text, balance: amount });

export type RetainedBalance = wire.Parsed<typeof retainedBalance>;

export const listRetainedBalances = (client: Client, day: Day, userid: Id | undefined, page: PageRequest) =>
  client.get('/api/report/list/{pageindex}/{pagesize}', wire.paged(retainedBalance), {
    page,
    query: { date: startOfDay(day), userid },
  });
