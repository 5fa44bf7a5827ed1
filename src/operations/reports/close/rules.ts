// The owner's rules and the players' own bind only lotdesk. The server's records show what went round them.
import { kindOf, type Order, orderState } from '../../../api/money/orders.ts';
import type { Money } from '../../../domain/money.ts';
import type { Entry } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { en, joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { orderLabel } from '../../money/orders/actions.ts';
import { allPendingOrders } from '../../money/orders/queue.ts';
import { isManual } from '../../players/facts.ts';
import { allExclusions, describeExclusion } from '../../players/protection/exclusions.ts';
import { toBeReturned } from '../../players/protection/guards.ts';
import { protectedPlayers } from '../../players/protection/list.ts';
import type { Finding } from '../findings.ts';
import { entryFinder, type Settled } from '../settled.ts';
import type { Exception } from './exceptions.ts';

type Facts = Pick<Exception, 'operator' | 'target' | 'userId' | 'amount'> & { time: Date | null };

const fromServer = (kind: string, { time, ...facts }: Facts, wording: Phrase, now: Date): Exception => ({
  ...{ kind, wording, ...facts },
  time: time ?? now,
  osUser: '',
  entry: null,
  action: '',
  detail: en(wording),
});

const factsOf = ({ id, userId, balance, verifyAdmin, verifyTime, payTime }: Order): Facts => ({
  target: id,
  userId,
  amount: balance.abs(),
  operator: verifyAdmin,
  time: verifyTime ?? payTime,
});

const isPaid = ({ state }: Order) => state === orderState.processed;

/** By today's policy, which may be newer than the day. */
export function aroundPolicy(session: Session, settled: Settled | undefined, entries: readonly Entry[]): Exception[] {
  const { policy } = session.options;
  const [most, above] = [policy.value('max-amount'), policy.value('second-approval-above')];
  const entryOf = entryFinder(entries.filter(({ front }) => front !== 'server'));
  const check = (facts: Facts, label: Phrase, subject: string, remark: string) => {
    const entry = entryOf(subject, remark);
    const passes = (limit: Money | undefined) => limit && facts.amount?.exceeds(limit) && limit.format();
    const [overMost, overSecond] = [passes(most), !entry?.answers && !entry?.transferRun && passes(above)];
    const what = [
      overMost && t(`超过 max-amount ${overMost}`, `above max-amount ${overMost}`),
      overSecond && t(`超过 ${overSecond} 而没有第二人批准`, `above ${overSecond} without a second operator`),
    ];
    return what.some(Boolean)
      ? [fromServer('aroundPolicy', facts, labelled(label, joined(what, '; ')), session.now())]
      : [];
  };
  return [
    ...(settled?.orders.filter(isPaid) ?? []).flatMap((order) =>
      check(factsOf(order), orderLabel(order), `${kindOf(order)} ${order.id}`, order.remark),
    ),
    ...(settled?.rebates ?? []).flatMap(({ id, userId, actualRebate: amount, upName: operator, upTime: time, memo }) =>
      check({ target: id, userId, amount, operator, time }, t(`回红 ${id}`, `rebate ${id}`), `rebate ${id}`, memo),
    ),
  ];
}

/** Bans and pending top-ups are as they stand now, whatever the range. */
export async function checkExclusions(
  session: Session,
  settled: Promise<Settled | undefined>,
): Promise<{ findings: Finding[]; toReturn: Exception[] }> {
  const exclusions = new Map(allExclusions(session).map((each) => [each.userId, each]));
  if (exclusions.size === 0) return { findings: [], toReturn: [] };
  const [players, pending, done] = await Promise.all([
    protectedPlayers(session),
    allPendingOrders(session, 'up', {}),
    settled,
  ]);
  const lifted = players.flatMap(({ id: userId, state, exclusion }): Finding[] =>
    state === 'banLifted' && exclusion
      ? [
          {
            check: 'banLifted',
            status: 'differs',
            userId,
            about: labelled(
              t('排除中的玩家没有被封号', 'An excluded player is not banned'),
              describeExclusion(exclusion),
            ),
          },
        ]
      : [],
  );
  const credited = (done?.orders ?? [])
    .filter(
      (order) =>
        order.inOrOut &&
        isPaid(order) &&
        Number(order.verifyTime ?? order.payTime) > Number(exclusions.get(order.userId)?.since),
    )
    .map((order): Finding => {
      const what = isManual(order) ? t('送分', 'points sent') : orderLabel(order);
      const about = labelled(
        t('排除中的玩家被加了分', 'An excluded player was credited'),
        joined([what, order.verifyAdmin]),
      );
      return {
        check: 'excludedCredited',
        status: 'differs',
        about,
        id: order.id,
        userId: order.userId,
        time: order.verifyTime,
        found: order.balance,
      };
    });
  const agreed: Finding = {
    check: 'exclusion',
    status: 'agrees',
    about: t(
      `${exclusions.size} 位排除中的玩家都在封号，也没有加分`,
      `All ${exclusions.size} excluded players are banned, and none was credited`,
    ),
  };
  const toReturn = pending
    .filter(({ userId }) => exclusions.has(userId))
    .map((order) =>
      fromServer('toReturn', factsOf(order), joined([orderLabel(order), order.payName, toBeReturned]), session.now()),
    );
  return { findings: lifted.length + credited.length > 0 || !done ? [...lifted, ...credited] : [agreed], toReturn };
}
