import { type Group, groupNames, groupUse, listGroups } from '../../api/telegram/groups.ts';
import { type Id, parseId } from '../../domain/ids.ts';
import { allRows } from '../../domain/paging.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { mapRows } from '../../domain/unreadable.ts';
import { option, type RemoteOptions } from '../../engine/declare/options.ts';
import { existing } from '../../engine/existing.ts';
import { operatorId, type Session } from '../../engine/session.ts';
import { joined, t } from '../../text/phrase.ts';

export const groupLabel = t('群', 'Group');

/** The messaging app gives groups negative ids. */
export function parseGroupId(typed: string): Id {
  const text = normalizeTyped(typed);
  return text.startsWith('-') ? `-${parseId(text.slice(1))}` : parseId(text);
}

export const allGroups = (session: Session) =>
  allRows((page) => listGroups(session.api, operatorId(session), {}, page));

export const findGroup = async (session: Session, id: Id) =>
  existing(
    (await allGroups(session)).find(({ TelGpId }) => TelGpId === id),
    joined([groupLabel, id]),
  );

export type NamedGroup = Pick<Group, 'TelGpId' | 'TelGpName'>;

/** What every editor of a group shares. */
export const aboutGroup = ({ TelGpId, TelGpName }: NamedGroup) => ({
  id: TelGpId,
  title: joined([groupLabel, TelGpName]),
  read: (session: Session) => findGroup(session, TelGpId),
});

export const groupOptions: RemoteOptions = async (session) =>
  mapRows(groupNames(session.api, operatorId(session)), ({ value, label }) => option(value, value, label));

export const upDownGroupOptions: RemoteOptions = async (session) =>
  (await allGroups(session))
    .filter(({ TelGpSetType }) => TelGpSetType === groupUse.upDown || TelGpSetType === groupUse.both)
    .map(({ TelGpId, TelGpName }) => option(TelGpId, TelGpId, TelGpName));
