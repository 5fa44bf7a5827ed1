// The two reports that still use the older calls.
import type { Id } from '../../domain/ids.ts';
import { withSign } from '../../domain/money.ts';
import type { Page, PageRequest } from '../../domain/paging.ts';
import type { Range } from '../../domain/time.ts';
import type { Client } from '../http/client.ts';
import { legacyList, type Where, where } from '../http/legacy.ts';
import * as wire from '../http/wire.ts';

const amount = wire.maybe(wire.money);

/** A totals row may have words where the others have a number or a time. */
const orNothing = <T>(schema: wire.Schema<T>) =>
  wire.prepared((input) => (typeof input === 'string' && !/\d/.test(input) ? null : input), wire.maybe(schema));

const member = { MCode: wire.text, MName: wire.text, MTelCode: wire.text };

const reportedBet = wire.row({
  num: orNothing(wire.number),
  OId: orNothing(wire.id),
  OLimitId: orNothing(wire.id),
  OBetTime: orNothing(wire.time),
  OLotteryId: orNothing(wire.id),
  OExpect: wire.text,
  ...member,
  OBetSubType: wire.text,
  OOdds: orNothing(wire.number),
  OKj: wire.text,
  OBalance: amount,
  OAmount: amount,
  OResult: amount,
  OIsSetTlement: orNothing(wire.number),
});

export type ReportedBet = wire.Parsed<typeof reportedBet>;

async function betPage(client: Client, path: string, wheres: Where[][], page: PageRequest): Promise<Page<ReportedBet>> {
  const found = await legacyList(client, path, reportedBet, { wheres }, page);
  const [first, ...rows] = found.rows;
  // Every bet has a time and a period; the totals row has neither.
  const hasTotals = first && !first.OBetTime && !/\d/.test(first.OExpect);
  return hasTotals ? { ...found, rows, totals: found.caveat ? undefined : first } : found;
}

export interface BetReportQuery {
  lottery?: Id | undefined;
  keyword: string;
  range: Range;
}

export const listReportedBets = (client: Client, { lottery, keyword, range }: BetReportQuery, page: PageRequest) =>
  betPage(
    client,
    'Report/List',
    [where.equal('OLotteryId', lottery), where.within('OBetTime', range), where.like('keyword', keyword)],
    page,
  );

export const listBetsOf = (client: Client, of: 'bill' | 'order', id: Id, page: PageRequest) =>
  betPage(client, 'Report/ListByBiz', [where.equal(of === 'bill' ? 'OLimitId' : 'OId', id)], page);

const reportedChange = wire.row({
  num: wire.maybe(wire.number),
  DDate: wire.time,
  DExplain: wire.text,
  DBizId: wire.text,
  ...member,
  DBefore: amount,
  DBalance: amount,
  DAfter: amount,
  DRemark: wire.text,
});

export type ReportedChange = wire.Parsed<typeof reportedChange>;

export interface BalanceReportQuery {
  types: readonly number[];
  keyword: string;
  range: Range;
}

export const listReportedChanges = (client: Client, { types, keyword, range }: BalanceReportQuery, page: PageRequest) =>
  legacyList(
    client,
    'BalanceReport/List',
    wire.mapped(reportedChange, (row) => ({
      ...row,
      DBalance: row.DBalance && withSign(row.DBalance, row.DBefore, row.DAfter),
    })),
    { wheres: [where.oneOf('DType', types), where.within('DDate', range), where.like('keyword', keyword)] },
    page,
  );
