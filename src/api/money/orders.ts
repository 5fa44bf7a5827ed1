import type { Id } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Range } from '../../domain/time.ts';
import type { Client } from '../http/client.ts';
import { inOrOut } from '../http/dialect.ts';
import { success } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

export type OrderKind = 'up' | 'down';

export const orderState = { pending: 0, processed: 1, cancelled: 2 } as const;

/** The pay types under which manual points show in the order lists. */
export const manualPayType = { up: '98', down: '99' } as const;

export const order = wire.row({
  id: wire.id,
  userId: wire.id,
  payType: wire.maybe(wire.id),
  balance: wire.money,
  lastBalance: wire.maybe(wire.money),
  payIPAddress: wire.text,
  payIP: wire.text,
  payName: wire.text,
  payNo: wire.text,
  payTime: wire.time,
  state: wire.number,
  remark: wire.text,
  verifyAdmin: wire.text,
  verifyTime: wire.time,
  isFirst: wire.maybe(wire.flag),
  inOrOut: wire.flag,
});

export type Order = wire.Parsed<typeof order>;

export const kindOf = ({ inOrOut }: Order): OrderKind => (inOrOut ? 'up' : 'down');

export interface OrderQuery {
  /** Undefined means every state. */
  state?: number | undefined;
  payType?: Id | undefined;
  user?: Id | undefined;
  amount?: Money | undefined;
  range?: Range | undefined;
}

const orderPage = wire.paged(order);

export const listOrders = (client: Client, kind: OrderKind, query: OrderQuery, page: PageRequest) =>
  client.get('/api/pay/list/{inorout}/{pageindex}/{pagesize}', orderPage, {
    params: { inorout: inOrOut(client.dialect, kind) },
    page,
    query: {
      ...wire.rangeQuery(query.range),
      paytype: query.payType,
      state: query.state ?? client.dialect.allStates,
      userid: query.user,
      balance: query.amount,
    },
  });

export const payTypeNames = (client: Client) => client.get('/api/pay/pay-name-list', wire.names);

export const verifyOrder = (client: Client, id: Id, isConfirm: boolean, remark?: string) =>
  client.post('/api/pay/pay-verify', success, { body: { newId: wire.idNumber(id), isConfirm, remark } });

/** Risk control. The reply is a pending count, not a result: read the order back. */
export const cancelOrderForRisk = (client: Client, id: Id, operatorId: Id, reason: string) =>
  client.post('UpDownScore/SaveUpDown', wire.anything, {
    body: { ID: wire.idNumber(id), UserId: wire.idNumber(operatorId), State: orderState.cancelled, CancelMsg: reason },
  });

export const movePoints = (client: Client, kind: OrderKind, userId: Id, balance: Money, remark: string) =>
  client.post('/api/pay/pay-agent-hand', success, {
    body: { inOrOut: kind === 'up', balance, userId: wire.idNumber(userId), remark },
  });
