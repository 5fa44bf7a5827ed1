// The people in the messaging app's groups.
import type { Id } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Client } from '../http/client.ts';
import { byOperator, idOrNone, legacyList, where } from '../http/legacy.ts';
import { codeZero } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

const member = wire.editableRow({
  TelId: wire.id,
  TelName: wire.text,
  TelCode: wire.text,
  MId: idOrNone,
  MCode: wire.text,
  MBalance: wire.maybe(wire.money),
  MState: wire.maybe(wire.number),
  MType: wire.text,
  TelGpIds: wire.text,
});

export type Member = wire.Parsed<typeof member>;

export interface MemberQuery {
  id?: Id | undefined;
  group?: Id | undefined;
  state?: number | undefined;
  search?: string | undefined;
}

export const listMembers = (client: Client, operator: Id, query: MemberQuery, page: PageRequest) => {
  const wheres = [
    where.equal('TelId', query.id),
    where.like('TelGpIds', query.group),
    where.equal('MState', query.state),
    where.like('keyword', query.search),
  ];
  return legacyList(client, 'User/List', member, { wheres, body: byOperator(operator) }, page);
};

const about = (operator: Id, stored: Member, name: 'MId' | 'TelId') => ({
  [name]: wire.fieldOf(stored.wire, name),
  ...byOperator(operator),
});

/** It overwrites the balance. */
export const saveMemberBalance = (client: Client, operator: Id, stored: Member, MBalance: Money) =>
  client.post('User/SaveMemberBalance', codeZero, { body: { ...about(operator, stored, 'MId'), MBalance } });

export const saveMemberState = (client: Client, operator: Id, stored: Member, enabled: boolean) =>
  client.post('User/SaveMemberState', codeZero, {
    body: { ...about(operator, stored, 'MId'), State: Number(enabled) },
  });

export const makeMember = (client: Client, operator: Id, stored: Member) =>
  client.post('User/SetToMember', codeZero, { body: about(operator, stored, 'TelId') });

export const clearMembers = (client: Client, operator: Id) =>
  client.post('User/ClearMember', codeZero, { body: byOperator(operator) });
