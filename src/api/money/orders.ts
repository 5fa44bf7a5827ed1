import type { Id } from '../../domain/ids.ts';
import { LosslessNumber } from '../../domain/json.ts';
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

/** Not a number that has been rounded, nor text whose bytes were lost on the way. */
const payeeText = wire.scalar('a name or an account', (input) => {
  if (typeof input === 'string') return input.includes('\ufffd') ? undefined : input;
  if (input == null) return '';
  return (typeof input === 'number' || input instanceof LosslessNumber) && /^\d+$/.test(String(input))
    ? String(input)
    : undefined;
});

/** Null means a new player, so one that is absent or unreadable must not become null. */
const firstOrder = wire.mapped(wire.anything, (input) =>
  input === null ? null : (wire.parseWire(wire.ifReadable(wire.flag), input, 'isFirst') ?? undefined),
);

/** Beside the fields that every order must have: whom it pays, and what a look-up goes by. */
export const essentialInOrder = ['payType', 'payName', 'payNo', 'remark', 'verifyAdmin'];

export const order = wire.row({
  id: wire.id,
  userId: wire.id,
  payType: wire.maybe(wire.id),
  balance: wire.money,
  lastBalance: wire.maybe(wire.money),
  payIPAddress: wire.text,
  payIP: wire.text,
  payName: payeeText,
  payNo: payeeText,
  payTime: wire.time,
  state: wire.number,
  remark: wire.text,
  verifyAdmin: wire.text,
  verifyTime: wire.time,
  isFirst: firstOrder,
  inOrOut: wire.flag,
});

export type Order = wire.Parsed<typeof order>;

export const orderKindOf = ({ inOrOut }: Order): OrderKind => (inOrOut ? 'up' : 'down');

export interface OrderQuery {
  /** Undefined means every state. */
  state?: number | undefined;
  payType?: Id | undefined;
  user?: Id | undefined;
  amount?: Money | undefined;
  range?: Range | undefined;
}

const orderPage = wire.paged(order, { essential: essentialInOrder });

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
