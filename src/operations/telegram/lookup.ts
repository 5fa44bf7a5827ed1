import { type Group, groupNames, groupUse, listGroups } from '../../api/telegram/groups.ts';
import { listMembers, type Member, type MemberQuery } from '../../api/telegram/members.ts';
import { existing } from '../../domain/errors.ts';
import { type Id, parseId } from '../../domain/ids.ts';
import { allRows, findRow, type PageRequest } from '../../domain/paging.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { mapRows } from '../../domain/unreadable.ts';
import { option, type RemoteOptions } from '../../engine/declare/options.ts';
import { operatorId, type Session } from '../../engine/session.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { findPlayer } from '../players/lookup.ts';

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

export type { Member };

export const readMembers = (session: Session, query: MemberQuery, page: PageRequest) =>
  listMembers(session.api, operatorId(session), query, page);

/** By the id in the messaging app, which non-members have too. */
export const lookForMember = (session: Session, id: Id): Promise<Member | undefined> =>
  findRow(
    (page) => readMembers(session, { id }, page),
    ({ TelId }) => TelId === id,
  );

export const findMember = async (session: Session, id: Id): Promise<Member> =>
  existing(await lookForMember(session, id), `Telegram ID ${id}`);

export const describeMember = ({ TelId, TelName, TelCode }: Member) => ({
  id: TelId,
  title: joined([TelName, TelCode && `@${TelCode}`, `(${TelId})`]),
});

export const notAMember = t('还不是会员', 'Not a member yet');

export const unlessMember = ({ MId }: Member): Phrase | undefined => (MId ? undefined : notAMember);

/** A member's account number is taken for a player's id only where that player has the member's balance. */
export async function playerOfMember(session: Session, { MCode, MBalance }: Member): Promise<Id | undefined> {
  const player = /^\d+$/.test(MCode) ? await findPlayer(session, MCode).catch(() => undefined) : undefined;
  return player?.balance?.equals(MBalance) ? player.id : undefined;
}
