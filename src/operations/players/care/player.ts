// One player's protection and signs of harm, for whoever is about to credit them.

import { type BalanceChange, changeType } from '../../../api/players/users.ts';
import { ExpectedError, explain } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { pastWeek } from '../../../domain/time.ts';
import type { Session } from '../../../engine/session.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import type { PlayerFacts } from '../facts.ts';
import { capsOf, describeCaps } from '../protection/caps.ts';
import { describeExclusion, exclusionOf } from '../protection/exclusions.ts';
import { type Sign, type Stake, signsIn, thresholdsOf } from './signs.ts';

export const signsLabel = t('沉迷迹象', 'Signs of harm');

export const signsKey = 'V';

const signNames: Record<Sign['code'], Phrase> = {
  repeatedTopUps: t('连续上分', 'repeated top-ups'),
  nightPlay: t('通宵', 'night play'),
  largeTopUp: t('大额上分', 'large top-up'),
  cancelledWithdrawal: t('撤下分再玩', 'withdrawal played'),
};

export const nameSigns = (signs: readonly Sign[]): Phrase =>
  joined(
    signs.map(({ code }) => signNames[code]),
    t('、', ', '),
  );

export const stakesAmong = (changes: readonly BalanceChange[]): Stake[] =>
  changes.flatMap(({ upType, upTime, changeBalance }) =>
    upType === changeType.bet && upTime ? [{ time: +upTime, amount: changeBalance.abs() }] : [],
  );

/** Over the last seven days. It throws rather than say "none" of a week that it has not read whole. */
export async function signsOf(facts: PlayerFacts): Promise<Sign[]> {
  const { session } = facts;
  const range = pastWeek(session.now());
  const [orders, changes] = await Promise.all([facts.allOrders(), facts.changes(range)]);
  const signs = signsIn(
    { orders: orders.rows, stakes: stakesAmong(changes.rows) },
    range,
    thresholdsOf(session.settings),
  );
  if (signs.length > 0 || (orders.isAllGiven && changes.isWhole)) return signs;
  throw new ExpectedError(
    t('记录太多或没有读全；请看 report care', 'the records are too many or incomplete; see report care'),
  );
}

export const describeSigns = (signs: readonly Sign[]): Phrase =>
  joined(
    signs.map(({ text }) => text),
    t('；', '; '),
  );

/** What the player has asked for, from our own record. */
export function protectionOf(session: Session, userId: Id): Phrase[] {
  const [exclusion, caps] = [exclusionOf(session, userId), capsOf(session, userId)];
  const limits = caps.length > 0 ? [joined([t('上分限额', 'Top-up limit:'), describeCaps(caps)])] : [];
  return exclusion ? [describeExclusion(exclusion), ...limits] : limits;
}

/** For the head of the player's page and chat. It never fails. */
export async function careLines(facts: PlayerFacts): Promise<Span[]> {
  const own = await Promise.resolve()
    .then(() => protectionOf(facts.session, facts.id))
    .catch((error) => [explain(error)]);
  const signs = await signsOf(facts).catch(() => undefined);
  const lines = own.map((text): Span => ({ text: joined(['!', text]), tone: 'bad' }));
  if (signs?.length === 0) return lines;
  const hint = t(`（${signsKey} 查看）`, `(${signsKey} shows them)`);
  return [...lines, { text: joined([labelled(signsLabel, signs ? nameSigns(signs) : '?'), hint]), tone: 'warn' }];
}
