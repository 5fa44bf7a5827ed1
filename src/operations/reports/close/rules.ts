// The owner's rules and the players' own bind only lotdesk. The server's records show what went round them.
import type { Order } from '../../../api/money/orders.ts';
import { changeType } from '../../../api/players/users.ts';
import { compareIds } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { groupBy, inPool } from '../../../domain/pool.ts';
import { dayMs, dayOf } from '../../../domain/time.ts';
import { type Entry, recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { mayCount } from '../../../state/record/entry.ts';
import { capLines, exclusionLines, periods } from '../../../state/record/tables.ts';
import { en, joined, joinedIfAny, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { orderLabel } from '../../money/orders/actions.ts';
import { allPendingOrders } from '../../money/orders/queue.ts';
import { isRefund } from '../../money/transfers/steps.ts';
import { isAccepted, isManual, PlayerFacts } from '../../players/facts.ts';
import { capIn, cappedPlayers, periodTerms } from '../../players/protection/caps.ts';
import { allExclusions, describeExclusion, exclusionIn } from '../../players/protection/exclusions.ts';
import { toBeReturned } from '../../players/protection/guards.ts';
import { protectedPlayers } from '../../players/protection/list.ts';
import { agreement, type BookFinding, discrepancy, notChecked } from '../findings.ts';
import type { BalanceLedger } from '../ledger.ts';
import { entryFinder, isProcessed, type Settled } from '../settled.ts';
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

interface Move extends Facts {
  label: Phrase;
  /** Ours, if the journal has it. */
  entry: Entry | undefined;
  /** Points sent and goodwill add up for each player. */
  isByHand: boolean;
}

function movesIn({ orders, rebates }: Settled, ledger: BalanceLedger | undefined, entries: readonly Entry[]): Move[] {
  const { ofOrder, ofRebate } = entryFinder(entries);
  const goodwill = new Set(
    ledger?.changes.flatMap(({ upType, userId, memo }) => (upType === changeType.goodwill ? `${userId} ${memo}` : [])),
  );
  return [
    ...orders.filter(isProcessed).map((order) => ({
      ...factsOf(order),
      label: orderLabel(order),
      entry: ofOrder(order),
      isByHand: order.inOrOut && isManual(order),
    })),
    ...rebates.map((rebate) => {
      const { id, userId, actualRebate: amount, upName: operator, upTime: time, memo } = rebate;
      const [label, isByHand] = [t(`回红 ${id}`, `rebate ${id}`), goodwill.has(`${userId} ${memo}`)];
      return { target: id, userId, amount, operator, time, label, entry: ofRebate(rebate), isByHand };
    }),
  ].sort((a, b) => Number(a.time) - Number(b.time));
}

/** By today's policy, which may be newer than the day. So only what did not go through lotdesk is a difference. */
export function aroundPolicy(
  session: Session,
  settled: Settled | undefined,
  ledger: BalanceLedger | undefined,
  entries: readonly Entry[],
) {
  const { policy } = session.options;
  const [most, above, daily] = (['max-amount', 'second-approval-above', 'max-daily-total'] as const).map((name) =>
    policy.value(name),
  );
  const sums = new Map<string, Money>();
  const sumUpTo = (key: string, { amount, time }: Move) => {
    const own = `${time && dayOf(time)} ${key}`;
    return sums.set(own, Money.sum([sums.get(own), amount])).get(own) as Money;
  };
  const found = (settled ? movesIn(settled, ledger, entries) : []).flatMap((move) => {
    const { label, entry, isByHand, ...facts } = move;
    const passes = (limit: Money | undefined, amount: Money | null) =>
      limit && amount?.exceeds(limit) && limit.format();
    const [ofDay, ofPlayer] = [sumUpTo('', move), isByHand ? sumUpTo(`${move.userId}`, move) : move.amount];
    const overSecond = !entry?.answers && passes(above, entry ? move.amount : ofPlayer);
    const [overMost, overDaily] = [passes(most, move.amount), !entry && move.amount?.sign && passes(daily, ofDay)];
    const what = joinedIfAny(
      [
        overMost && t(`超过 max-amount ${overMost}`, `above max-amount ${overMost}`),
        overSecond && t(`超过 ${overSecond} 而没有第二人批准`, `above ${overSecond} without a second operator`),
        overDaily ? t(`使当日合计超过 ${overDaily}`, `takes the day's total above ${overDaily}`) : undefined,
      ],
      '; ',
    );
    return what ? [{ exception: fromServer('aroundPolicy', facts, labelled(label, what), session.now()), entry }] : [];
  });
  const findings = found
    .filter(({ entry }) => !entry)
    .map(({ exception: { wording, operator, target, userId, amount, time } }) => {
      const particulars = { time, id: target ?? '', userId: userId ?? undefined, found: amount ?? Money.zero };
      return discrepancy('aroundPolicy', joined([wording, operator]), particulars);
    });
  return { findings, exceptions: found.map(({ exception }) => exception) };
}

/** The top-ups of this range that took a player past the limit that was in force at the time. */
export async function checkTopUpLimits(
  session: Session,
  settling: Promise<Settled | undefined>,
): Promise<BookFinding[]> {
  const [record, capped] = [recordOf(session), new Set(cappedPlayers(session))];
  const isTopUp = (order: Order) => order.inOrOut && isAccepted(order);
  const creditedAt = ({ verifyTime, payTime }: Order) => Number(verifyTime ?? payTime);
  const credited = groupBy(
    (await settling)?.orders.filter((order) => isTopUp(order) && capped.has(order.userId)) ?? [],
    ({ userId }) => userId,
  );
  const findings: BookFinding[] = [];
  await inPool(credited, 4, async ([userId, orders]) => {
    const { rows, isAllGiven } = await new PlayerFacts(session, userId).orders('up');
    const unread = t(`没有读全玩家 ${userId} 的上分`, `Not all of player ${userId}'s top-ups could be read`);
    if (!isAllGiven) findings.push(notChecked('pastLimit', unread));
    const lines = capLines.where(record, 'player = ?', userId);
    for (const order of orders) {
      const at = creditedAt(order);
      const isEarlier = (other: Order) =>
        creditedAt(other) < at || (creditedAt(other) === at && compareIds(other.id, order.id) <= 0);
      const passed = periods.flatMap((period) => {
        const cap = capIn(
          lines.filter((line) => line.period === period && Date.parse(line.time) <= at),
          new Date(at),
        );
        const within = rows.filter(
          (other) => isTopUp(other) && isEarlier(other) && at - creditedAt(other) < periodTerms[period].days * dayMs,
        );
        const total = Money.sum(within.map(({ balance }) => balance));
        return cap && total.exceeds(cap.amount)
          ? joined([periodTerms[period].label, `${total.format()} / ${cap.amount.format()}`])
          : [];
      });
      // Ours passed the guard, with the limit as it was just then.
      if (passed.length === 0 || record.journal.about(`up ${order.id}`).some(mayCount)) continue;
      const about = joined([
        labelled(t('上分超过了玩家自己的限额', "A top-up passed the player's own limit"), orderLabel(order)),
        ...passed,
        order.verifyAdmin,
      ]);
      const { id, verifyTime: time, balance: found } = order;
      findings.push(discrepancy('pastLimit', about, { id, userId, time, found }));
    }
  });
  return findings;
}

/** Points sent, top-ups and goodwill to a player who was excluded at the time. A refund is their own money. */
function creditedWhileExcluded(
  session: Session,
  settled: Settled | undefined,
  ledger: BalanceLedger | undefined,
): BookFinding[] {
  const lines = groupBy(exclusionLines.all(recordOf(session)), ({ userId }) => userId);
  const wasExcluded = (userId: string, time: Date | null) =>
    time && exclusionIn(lines.get(userId)?.filter((line) => Date.parse(line.time) <= +time) ?? [], time);
  const credits = [
    ...(settled?.orders ?? [])
      .filter((order) => order.inOrOut && isProcessed(order) && !isRefund(order.remark))
      .map((order) => ({ ...factsOf(order), what: isManual(order) ? t('送分', 'points sent') : orderLabel(order) })),
    ...(ledger?.changes ?? [])
      .filter(({ upType }) => upType === changeType.goodwill)
      .map(({ userId, changeBalance: amount, upTime: time }) => ({
        target: null,
        userId,
        amount,
        time,
        operator: '',
        what: t('心意红', 'goodwill'),
      })),
  ];
  return credits.flatMap(({ target, userId, amount, time, operator, what }): BookFinding[] => {
    const about = labelled(t('排除中的玩家被加了分', 'An excluded player was credited'), joined([what, operator]));
    const place = { ...(target && { id: target }), userId: userId ?? '', time, found: amount ?? Money.zero };
    return wasExcluded(place.userId, time) ? [discrepancy('excludedCredited', about, place)] : [];
  });
}

/** Bans and pending top-ups are as they stand now, whatever the range. */
export async function checkExclusions(
  session: Session,
  settled: Promise<Settled | undefined>,
  ledger: Promise<BalanceLedger | undefined>,
): Promise<{ findings: BookFinding[]; toReturn: Exception[] }> {
  const exclusions = new Map(allExclusions(session).map((each) => [each.userId, each]));
  const credited = creditedWhileExcluded(session, await settled, await ledger);
  if (exclusions.size === 0) return { findings: credited, toReturn: [] };
  const [players, pending, done] = await Promise.all([
    protectedPlayers(session),
    allPendingOrders(session, 'up', {}),
    settled,
  ]);
  const notBanned = t('排除中的玩家没有被封号', 'An excluded player is not banned');
  const lifted = players.flatMap(({ id: userId, state, exclusion }) =>
    state === 'banLifted' && exclusion
      ? discrepancy('banLifted', labelled(notBanned, describeExclusion(exclusion)), { userId })
      : [],
  );
  const { size } = exclusions;
  const agreed = agreement(
    'exclusion',
    t(`${size} 位排除中的玩家都在封号，也没有加分`, `All ${size} excluded players are banned, and none was credited`),
  );
  const toReturn = pending
    .filter(({ userId }) => exclusions.has(userId))
    .map((order) =>
      fromServer('toReturn', factsOf(order), joined([orderLabel(order), order.payName, toBeReturned]), session.now()),
    );
  return { findings: lifted.length + credited.length > 0 || !done ? [...lifted, ...credited] : [agreed], toReturn };
}
