// What the server does in the messaging app's groups, asked for on the management hub.

import { completed } from '../api/http/saving.ts';
import * as wire from '../api/http/wire.ts';
import type { Group } from '../api/telegram/groups.ts';
import type { Id } from '../domain/ids.ts';
import type { Hub } from './hub.ts';

// The messaging-app link, on the management hub.
export const linkStatus = { none: 0, linked: 1, needsCode: 2, needsTwoStep: 3, failed: 5, verifying: 6 } as const;

export interface LinkCredentials {
  appid: number;
  hash: string;
  phone: string;
}

const pushTypes = { robot: 20, link: 30 };

// The push carries the hash too. It is not read, so it can reach nothing.
const statusPush = wire.row({
  type: wire.number,
  value: wire.prepared((value) => (typeof value === 'boolean' ? Number(value) : value), wire.number),
  appid: wire.text,
  phone: wire.text,
});

const account = wire.prepared(
  (input) => (typeof input === 'string' ? { tgPhoto: input } : input),
  wire.row({ tgName: wire.text, tgCode: wire.text, tgPhoto: wire.text, tgPhone: wire.text }),
);

export type LinkedAccount = wire.Parsed<typeof account>;

export const onLinkStatus = (hub: Hub, listener: (push: wire.Parsed<typeof statusPush>) => void) =>
  hub.on('setStatus', statusPush, (push) => push.type === pushTypes.link && listener(push));

export const onRobotStatus = (hub: Hub, listener: (value: number) => void) =>
  hub.on('setStatus', statusPush, ({ type, value }) => type === pushTypes.robot && listener(value));

export const onLinkedAccount = (hub: Hub, listener: (linked: LinkedAccount) => void) =>
  hub.on('setUserImg', account, listener);

export const beginLink = (hub: Hub, registers: boolean, { appid, hash, phone }: LinkCredentials) =>
  hub.invoke(registers ? 'checkTel' : 'loginTel', wire.anything, appid, hash, phone);

export const sendLinkCode = (hub: Hub, code: string) => hub.invoke('sendYZM', wire.anything, code);

export const endLink = (hub: Hub) => hub.invoke('logoutTel', wire.anything);

/** Calls run one at a time, so whatever the server pushes to a new connection has come when this has answered. */
export const heartbeat = (hub: Hub) => hub.ask('heartbeat', wire.anything);

export const loadGroups = (hub: Hub, operator: Id) => hub.invoke('loadTelUsers', completed, wire.idNumber(operator));

export const loadMembers = (hub: Hub, operator: Id, group: Id) =>
  hub.invoke('loadTelMember', completed, wire.idNumber(operator), wire.idNumber(group));

export const changeGroupStatus = (hub: Hub, group: Group, status: number) =>
  hub.invoke(
    'changeLotteryStatus',
    completed,
    ...[group.TelGpId, group.TelGpUserid, group.TelGpLotteryid].map((id) => wire.idNumber(id ?? '0')),
    group.TelGpSetType ?? 0,
    status,
  );
