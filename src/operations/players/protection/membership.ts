// An excluded player's Telegram membership: off with the exclusion, and on again when it ends.

import { type Member, saveMemberState } from '../../../api/telegram/members.ts';
import { explain, NoSuchCallError, RefusedError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { everyRow } from '../../../domain/paging.ts';
import { isoTime } from '../../../domain/time.ts';
import { operatorId, type Session } from '../../../engine/session.ts';
import { type Change, decidedChange, notSent, refused, skipped, type Verdict } from '../../../engine/write/plan.ts';
import type { Membership } from '../../../state/record/tables.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { describeMember, findMember, lookForMember, readMembers } from '../../telegram/lookup.ts';
import { findUser } from '../lookup.ts';
import { type Exclusion, exclusionOf, recordExclusion } from './exclusions.ts';

const offLabel = t('停用 Telegram 会员', 'Turn the Telegram membership off');
const byHand = (id = 'ID') =>
  t(`请核实后用 lotdesk members disable ${id} 停用`, `check, and turn theirs off with lotdesk members disable ${id}`);

const leftToPerson = (cause: Phrase, id?: Id) =>
  decidedChange({ id, label: offLabel }, notSent(joined([cause, byHand(id)], t('；', '; '))));

const unread = t('Telegram 会员列表未能读全', 'The Telegram members could not all be read');

/** The switch as it is now, or why it needs no request. */
async function switchOf(session: Session, { TelId, MId }: Membership, on: boolean): Promise<Member | Verdict> {
  const member = await lookForMember(session, TelId);
  if (member?.MId !== MId) return skipped(t('已不是当时的那个会员', 'It is no longer the same membership'));
  return member.MState === Number(on) ? skipped(t('已是如此', 'Already so')) : member;
}

function switching(session: Session, userId: Id, membership: Membership, on: boolean) {
  const failed = on
    ? t(
        'Telegram 会员未能启用，请用 lotdesk members enable',
        'The Telegram membership is still off; use lotdesk members enable',
      )
    : t('Telegram 会员未能停用，请再执行一次', 'The Telegram membership is still on; run this again');
  let fresh: Member;
  let accepted = false;
  return {
    id: membership.TelId,
    userId,
    done: on
      ? t('Telegram 会员已启用', 'The Telegram membership is on')
      : t('Telegram 会员已停用', 'The Telegram membership is off'),
    async recheck() {
      const found = await switchOf(session, membership, on);
      if ('outcome' in found) return found;
      fresh = found;
      return undefined;
    },
    // The plan's own words for a failure are about the ban.
    async send() {
      accepted = await saveMemberState(session.api, operatorId(session), fresh, on);
      if (!accepted) throw new RefusedError(failed, 'declined');
      return true;
    },
    async readBack() {
      if ((await findMember(session, membership.TelId)).MState === Number(on)) return 'applied';
      return accepted ? refused(failed) : 'absent';
    },
  } satisfies Partial<Change>;
}

function turningOff(session: Session, userId: Id, member: Member & Membership): Change {
  const membership = { TelId: member.TelId, MId: member.MId };
  const change = switching(session, userId, membership, false);
  return {
    ...change,
    label: labelled(offLabel, describeMember(member).title),
    recheck: async () =>
      exclusionOf(session, userId) ? change.recheck() : notSent(t('排除没有记下', 'The exclusion was not recorded')),
    async readBack() {
      const finding = await change.readBack();
      const standing = finding === 'applied' && exclusionOf(session, userId);
      if (standing)
        await recordExclusion(session, {
          userId,
          until: isoTime(standing.until),
          reason: standing.reason,
          turnedOff: membership,
        });
      return finding;
    },
  };
}

/** A player who is betting has another balance from one read to the next. */
const mostComparisons = 3;

/** The two lists may be numbered apart, so the balance must agree too; where it is empty, as many are, the name as well. */
async function belongsTo(session: Session, userId: Id, { TelId }: Member): Promise<boolean> {
  for (let compared = 0; compared < mostComparisons; compared++) {
    const [member, { balance, name }] = await Promise.all([findMember(session, TelId), findUser(session, userId)]);
    if (balance?.equals(member.MBalance)) return balance.sign !== 0 || name === member.TelName;
  }
  return false;
}

async function changesFor(session: Session, userId: Id): Promise<{ changes: Change[]; notes: Phrase[] }> {
  // The list's search is by account or name, which need not hold the number.
  const { rows, unreadable, missing } = await everyRow((page) => readMembers(session, {}, page));
  const numbered = rows.filter((row): row is Member & Membership => row.MId !== null && row.MCode === userId);
  if (numbered.length === 0) {
    if (unreadable.length + missing > 0) return { changes: [leftToPerson(unread)], notes: [] };
    const none = t(
      `没有编号为 ${userId} 的 Telegram 会员；玩家若用的是别的编号`,
      `No Telegram member has the number ${userId}; if the player is a member under another`,
    );
    return { changes: [], notes: [joined([none, byHand()], t('，', ', '))] };
  }
  const unsure = t(
    '会员编号相同，但无法确认是同一人，没有停用',
    'This member has the same number but may be someone else, and stays on',
  );
  const changes = numbered
    .filter(({ MState }) => MState !== 0)
    .map(async (member) =>
      (await belongsTo(session, userId, member))
        ? turningOff(session, userId, member)
        : leftToPerson(unsure, member.TelId),
    );
  return { changes: await Promise.all(changes), notes: [] };
}

/** It never throws: nothing about the members may keep a player from being excluded. */
export const membershipOff = (session: Session, userId: Id) =>
  changesFor(session, userId).catch((error) => ({
    changes: error instanceof NoSuchCallError ? [] : [leftToPerson(labelled(unread, explain(error)))],
    notes: [],
  }));

/** Only what the exclusion itself turned off: any other switch has a cause of its own. */
export const membershipOn = (session: Session, { userId, turnedOff }: Exclusion): Change[] =>
  turnedOff.map((membership) => ({
    ...switching(session, userId, membership, true),
    label: t('重新启用 Telegram 会员', 'Turn the Telegram membership on again'),
  }));
