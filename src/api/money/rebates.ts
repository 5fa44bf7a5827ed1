import type { Id } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Range } from '../../domain/time.ts';
import type { Client } from '../http/client.ts';
import { success } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

const rebate = wire.row({
  id: wire.id,
  userId: wire.id,
  waterBalance: wire.maybe(wire.money),
  loseBalance: wire.maybe(wire.money),
  expectedRebate: wire.money,
  actualRebate: wire.maybe(wire.money),
  rebateDate: wire.time,
  state: wire.number,
  upTime: wire.time,
  upName: wire.text,
  memo: wire.text,
});

export type Rebate = wire.Parsed<typeof rebate>;

export interface RebateQuery {
  /** 0 is pending; undefined means every state. */
  state?: number | undefined;
  play?: Id | undefined;
  user?: Id | undefined;
  range?: Range | undefined;
}

const rebatePage = wire.paged(rebate, { essential: ['actualRebate', 'upName', 'memo'] });

export const listRebates = (client: Client, query: RebateQuery, page: PageRequest) =>
  client.get('/api/rebate/list/{pageindex}/{pagesize}', rebatePage, {
    page,
    query: {
      ...wire.rangeQuery(query.range),
      playid: query.play,
      state: query.state ?? client.dialect.allStates,
      userid: query.user,
    },
  });

export interface RebateDecision {
  id: Id;
  balance: Money;
  isConfirm: boolean;
  memo?: string | undefined;
}

export const verifyRebates = (client: Client, decisions: RebateDecision[]) =>
  client.post('/api/rebate/rebate-all-verification', success, {
    body: decisions.map((decision) => ({ ...decision, id: wire.idNumber(decision.id) })),
  });

export const grantRebate = (client: Client, userId: Id, balance: Money, remark: string) =>
  client.post('/api/rebate/rebate-insert', success, { body: { userId: wire.idNumber(userId), balance, remark } });
