// What the server does in the messaging app's groups, asked for on the management hub.

import { completed } from '../api/http/saving.ts';
import * as wire from '../api/http/wire.ts';
import type { Group } from '../api/telegram/groups.ts';
import type { Id } from '../domain/ids.ts';
import type { Hub } from './hub.ts';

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
