// The messaging app's groups.
import type { Id } from '../../domain/ids.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Client } from '../http/client.ts';
import { byOperator, idOrNone, legacyList, where } from '../http/legacy.ts';
import { codeZero, typedLike, withTypedChanges } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

export const groupUse = { betting: 1, upDown: 2, both: 3 } as const;
export const groupStatus = { closed: 0, open: 1, closing: 2 } as const;

const group = wire.editableRow({
  TelGpId: wire.id,
  TelGpName: wire.text,
  TelGpUrl: wire.text,
  TelGpUserid: wire.maybe(wire.id),
  TelGpType: wire.maybe(wire.number),
  TelGpSetType: wire.mapped(wire.maybe(wire.number), (use) => use || null),
  TelGpLotteryid: idOrNone,
  TelGpStatus: wire.mapped(wire.maybe(wire.number), (status) => status ?? groupStatus.closed),
  TelGpUpDownGpId: idOrNone,
  TelGpTalkType: wire.maybe(wire.number),
  TelGpCheckMes: wire.offUnlessSet,
  TelGpSRemark: wire.text,
  TelGpE60Remark: wire.text,
  TelGpE30Remark: wire.text,
  TelGpCkOrder: wire.text,
});

export type Group = wire.Parsed<typeof group>;

export interface GroupQuery {
  kind?: number | undefined;
}

export const listGroups = (client: Client, operator: Id, { kind }: GroupQuery, page: PageRequest) =>
  legacyList(
    client,
    'User/GetTelGroup',
    group,
    { wheres: [where.equal('TelGpType', kind)], body: byOperator(operator) },
    page,
  );

const groupName = wire.mapped(wire.row({ TelGpId: wire.id, TelGpName: wire.text }), ({ TelGpId, TelGpName }) => ({
  value: TelGpId,
  label: TelGpName,
}));

export const groupNames = (client: Client, operator: Id) =>
  client.search('User/GetTelGroupDic', wire.listOf(groupName), { body: byOperator(operator) });

/** The named fields, as the server sent them. */
const asStored = (stored: Group, ...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, wire.fieldOf(stored.wire, name)]));

const bind = (client: Client, call: string, stored: Group, values: object) =>
  client.post(`User/${call}`, codeZero, { body: { ...asStored(stored, 'TelGpId', 'TelGpUserid'), ...values } });

export const bindUse = (client: Client, stored: Group, TelGpSetType: number) =>
  bind(client, 'BindGpSetType', stored, { TelGpSetType });

/** An empty id unbinds. */
export const bindLottery = (client: Client, stored: Group, id: Id) =>
  bind(client, 'BindLottery', stored, { TelGpLotteryid: wire.idNumber(id || '0') });

export const gameTextNames = ['TelGpSRemark', 'TelGpE60Remark', 'TelGpE30Remark', 'TelGpCkOrder'];

export const bindGameTexts = (client: Client, stored: Group, changes: object) =>
  bind(client, 'BindLotteryConfig', stored, { ...asStored(stored, ...gameTextNames), ...changes });

export const bindTalkType = (client: Client, stored: Group, TelGpTalkType: number) =>
  bind(client, 'BindTalkType', stored, { TelGpTalkType });

export const bindCheckMessages = (client: Client, stored: Group, on: boolean) =>
  bind(client, 'BindTelGpCheckMes', stored, {
    TelGpCheckMes: typedLike(wire.fieldOf(stored.wire, 'TelGpCheckMes') ?? 0, on),
  });

/** An empty id unlinks. */
export const bindUpDownGroup = (client: Client, stored: Group, id: Id) =>
  bind(client, 'BindUpDownToGp', stored, { UpDownToGp: wire.idNumber(id || '0') });

/** A group that never had one answers with nothing. */
const autoMessage = wire.prepared(
  (data) => data ?? {},
  wire.editableRow({
    State: wire.offUnlessSet,
    Tm: wire.mapped(wire.maybe(wire.number), (minutes) => minutes || 30),
    Content: wire.text,
  }),
);

export type AutoMessage = wire.Parsed<typeof autoMessage>;

export const readAutoMessage = (client: Client, operator: Id, id: Id) =>
  client.search('SystemSettings/GetAutoMesGroupSettings', autoMessage, {
    body: { ...byOperator(operator), TelGpId: wire.idNumber(id) },
  });

export function saveAutoMessage(client: Client, id: Id, stored: AutoMessage, changes: object) {
  const whole = wire.withChanges(stored.wire, {
    TelGpId: wire.idNumber(id),
    State: wire.fieldOf(stored.wire, 'State') ?? 0,
    Tm: stored.Tm,
  });
  return client.post('SystemSettings/SetAutoMesGroupSettings', codeZero, { body: withTypedChanges(whole, changes) });
}

const joinMessage = wire.prepared((data) => data ?? {}, wire.row({ JoinGroupSendMessage: wire.text }));

export const readJoinMessage = (client: Client, UserId: Id) =>
  client.get('SystemSettings/GetSystemSettings', joinMessage, { query: { UserId } });

export const saveJoinMessage = (client: Client, operator: Id, JoinGroupSendMessage: string) =>
  client.post('SystemSettings/SetJoinGroupSendMessage', codeZero, {
    body: { ...byOperator(operator), JoinGroupSendMessage },
  });
