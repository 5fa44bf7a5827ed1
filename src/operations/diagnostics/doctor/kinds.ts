// The kinds of write: which calls each makes, and how each stands.

import { isPairingOf } from '../../../api/http/pairings.ts';
import { ExpectedError } from '../../../domain/errors.ts';
import { displayTime } from '../../../domain/time.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { addStanding, describeBlock, dialectDigest, paymentKinds, standingOf } from '../../../engine/write/proof.ts';
import { standings } from '../../../state/record/tables.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { actionName } from '../../team/action-names.ts';
import { type Diagnosis, differs, holds, orFailure, unchecked } from './finding.ts';

/** By the end of the call's name, or by hub method. A self-exclusion is not here: nothing may keep it from the record. */
const kindsByCall = {
  'pay-verify': 'orders.approve orders.cancel',
  SaveUpDown: 'orders.risk',
  'pay-agent-hand': 'points.send points.deduct',
  'rebate-all-verification': 'rebates.confirm rebates.cancel',
  'rebate-insert': 'rebates.grant',
  'updateing-state': 'lottery.mute lottery.unmute lottery.ban lottery.unban',
  'user-update-info': 'users.set',
  'user-update-state': 'users.state users.restore',
  'user-update-pay-info': 'user-accounts.set',
  privatesend: 'chat.send',
  publicsend: 'chat.send',
  'set-play-bool': 'plays.set:switch',
  'set-string': 'plays.set:text',
  'updateing-play-info': 'plays.set:rules',
  'updateing-play-odds-info': 'plays.set:odds',
  'Odds/Save': 'odds.set',
  'updateing-system-set': 'system.set',
  'pay-no-info-update': 'pay-accounts.add pay-accounts.set',
  'pay-no-info-update-state': 'pay-accounts.set:state',
  'pay-no-info-delete': 'pay-accounts.delete',
  'pay-type-in-state': 'pay-accounts.type',
  'customer-service/updateing': 'support.add support.set',
  'question-updateing': 'support.add-question support.set-question',
  'set-robot-info-by-admin': 'robots.set',
  'updateing-robot-set': 'robots.configure',
  'init-robot-info-by-admin': 'robots.init',
  'agent-notice': 'announcements.add',
  'agent-notice/updateing': 'announcements.set',
  'agent-notice/top1': 'announcements.pin',
  'agent-notice/deleteing': 'announcements.delete',
  'agent-activity/updateing': 'activities.add activities.set activities.pin',
  'agent-activity/is-banner': 'activities.banner',
  'agent-activity/deleteing': 'activities.delete',
  'account/sup': 'admins.add',
  'account/updateing': 'admins.set',
  SaveMemberBalance: 'members.balance',
  SaveMemberState: 'members.state',
  SetToMember: 'members.enrol',
  ClearMember: 'members.clear',
  loadTelMember: 'members.fetch',
  loadTelUsers: 'groups.load',
  changeLotteryStatus: 'groups.open groups.close',
  BindLottery: 'groups.bind groups.set-type:game',
  BindGpSetType: 'groups.set-type',
  BindLotteryConfig: 'groups.set:texts',
  BindTalkType: 'groups.set:talk',
  BindTelGpCheckMes: 'groups.set:check',
  BindUpDownToGp: 'groups.set:link',
  SetAutoMesGroupSettings: 'groups.auto-message',
  SetJoinGroupSendMessage: 'groups.join-message',
};

const kindsWhere = (isWanted: (call: string) => boolean) =>
  Object.entries(kindsByCall).flatMap(([call, kinds]) => (isWanted(call.toLowerCase()) ? kinds.split(' ') : []));

/** `check` is a finding's: `POST /api/pay/pay-verify`, or a hub method. */
export const kindsOfCall = (check: string): string[] =>
  kindsWhere((call) => isPairingOf(call, check.replace(/.* /, '')));

export const kindsOfPairing = (key: string): string[] =>
  kindsWhere((call) => isPairingOf(key, call) || isPairingOf(call, key.replace(/\..*/, '')));

export const kindName = (kind: string): Phrase => actionName(kind.replace(/:.*/, ''));

export const allKinds = (session: Session): string[] => [
  ...new Set([...kindsWhere(() => true), ...standings.all(recordOf(session)).map(({ kind }) => kind)]),
];

const withoutRemarks = t(
  '备注没有读回来，所以是按玩家、金额、方向和时间核对的',
  'remarks do not come back, so it was by player, amount, direction and time',
);

function findingOn(session: Session, kind: string, isOnPaper: boolean): Diagnosis {
  const standing = standingOf(session, kind);
  if (standing?.blocked) return differs(kind, describeBlock(kind, standing.blocked));
  if (!standing)
    return unchecked(
      kind,
      isOnPaper
        ? t('未证实；只在纸面上核对过', 'not proved; checked only on paper')
        : t('未证实，也未核对', 'neither proved nor checked'),
    );
  const when = displayTime(new Date(standing.time));
  const isByTime = standing.unsigned && Object.values(paymentKinds).includes(kind);
  return holds(
    kind,
    joined([t(`已于 ${when} 读回证实`, `proved by reading it back at ${when}`), isByTime && withoutRemarks], '; '),
  );
}

/** Blocks each kind that is not proved and whose call differs, and tells how every kind stands. */
export async function checkKinds(session: Session, onPaper: readonly Diagnosis[]): Promise<Diagnosis[]> {
  const [differing, compared] = [new Map<string, Phrase>(), new Set<string>()];
  for (const { check, status, detail } of onPaper)
    for (const kind of kindsOfCall(check)) {
      if (status === 'differs') differing.set(kind, labelled(check, detail));
      if (status !== 'unchecked') compared.add(kind);
    }
  const unproved = () => [...differing].filter(([kind]) => !standingOf(session, kind));
  const block = () => {
    for (const [kind, blocked] of unproved())
      addStanding(session, { kind, blocked, dialect: dialectDigest(session), onPaper: true });
  };
  const stored = unproved().length > 0 && (await orFailure(recordOf(session).transact(block)));
  return [
    ...(stored instanceof ExpectedError
      ? [differs('record', labelled(t('未能停用', 'Nothing could be blocked'), stored.text))]
      : []),
    ...allKinds(session).map((kind) => findingOn(session, kind, compared.has(kind))),
  ];
}
