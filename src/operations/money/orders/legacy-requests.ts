// The legacy calls may have a table of requests of their own, with ids of its own.
import { passThrough } from '../../../api/diagnostics/spare.ts';
import type { Client } from '../../../api/http/client.ts';
import { byOperator, legacyBody, legacyPaged, type Where, where } from '../../../api/http/legacy.ts';
import * as wire from '../../../api/http/wire.ts';
import type { Order } from '../../../api/money/orders.ts';
import { NoSuchCallError, RefusedError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { findRow, type PageRequest } from '../../../domain/paging.ts';
import { operatorId, type Session } from '../../../engine/session.ts';
import { refused, type Verdict } from '../../../engine/write/plan.ts';
import { t } from '../../../text/phrase.ts';

export const requestsCall = 'UpDownScore/List';

const requestPage = legacyPaged(wire.editableRow({ ID: wire.id, State: wire.number }));

export const legacyRequests = (client: Client, operator: Id, filter: Where[]) => async (page: PageRequest) => {
  const body = { ...legacyBody(requestsCall, [filter], page), ...byOperator(operator) };
  return wire.parseWire(requestPage, await passThrough(client, `POST ${requestsCall}`, { body }), requestsCall);
};

/** Nothing says what its columns are called, so the order's player and amount are looked for in all of them. */
function isRequestFor({ userId, balance }: Order, row: wire.Wire): boolean {
  const cells = Object.entries(row).filter(([name]) => !/^(id|state|num)$/i.test(name));
  const figures = cells.map(([, cell]) => wire.parseWire(wire.ifReadable(wire.money), cell, requestsCall)?.abs().text);
  return cells.length === 0 || (figures.includes(userId) && figures.includes(balance.text));
}

/** A risk cancel names only an id, and would hit whatever has it there. */
export async function collisionWith(session: Session, order: Order): Promise<Verdict | undefined> {
  const find = (filter: Where[]) =>
    findRow(legacyRequests(session.api, operatorId(session), filter), ({ ID }) => ID === order.id);
  const request = await find(where.equal('ID', order.id)).catch((error) => {
    if (error instanceof NoSuchCallError) return undefined;
    if (error instanceof RefusedError) return find(where.equal('State', 0));
    throw error;
  });
  if (!request || isRequestFor(order, request.wire)) return undefined;
  return refused(
    t(
      `未发送：旧式申请表里的 ${order.id} 号是另一个玩家或另一笔金额，风控会取消那一笔。请改用普通的取消`,
      `Not sent: in the legacy list ${order.id} is another player's or another amount, and a risk cancel would hit that. Use the plain cancel`,
    ),
  );
}
