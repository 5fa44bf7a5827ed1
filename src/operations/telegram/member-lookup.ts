import { listMembers, type Member, type MemberQuery } from '../../api/telegram/members.ts';
import type { Id } from '../../domain/ids.ts';
import { findRow, type PageRequest } from '../../domain/paging.ts';
import { existing } from '../../engine/existing.ts';
import { operatorId, type Session } from '../../engine/session.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { findPlayer } from '../players/lookup.ts';

export type { Member };

export const readMembers = (session: Session, query: MemberQuery, page: PageRequest) =>
  listMembers(session.api, operatorId(session), query, page);

/** By the id in the messaging app, which non-members have too. */
export const findMember = async (session: Session, id: Id): Promise<Member> =>
  existing(
    await findRow(
      (page) => readMembers(session, { id }, page),
      ({ TelId }) => TelId === id,
    ),
    `Telegram ID ${id}`,
  );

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
