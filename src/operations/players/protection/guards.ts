// What a player has asked for their own protection, as guards.

import type { Order } from '../../../api/money/orders.ts';
import { ExpectedError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { onceFor } from '../../../domain/once.ts';
import type { Session } from '../../../engine/session.ts';
import { clear, defineGuard, defineRunGuard, defineTrait, hit, type Scene } from '../../../engine/write/guard.ts';
import type { Change } from '../../../engine/write/plan.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { isPending } from '../../money/queue.ts';
import { approval, factsIn, isBonus, movedByHand } from '../../money/traits.ts';
import type { PlayerFacts } from '../facts.ts';
import { type Cap, capsOf, givenByHand, periodTerms, toppedUp, topUpsOf } from './caps.ts';
import { describeExclusion, type Exclusion, exclusionOf } from './exclusions.ts';

/** It adds to a player's balance. `instead` says what an exclusion means for it. */
export const credit = defineTrait<{ userId: Id; instead?: Phrase }>();

export const toBeReturned = t(
  '不能上分；款若已到，应退还',
  'no top-up is credited; money that did arrive is to be returned',
);

export const excluded = defineGuard({
  code: 'excluded',
  label: t('自我排除', 'self-exclusion'),
  passedBy: 'nobody',
  stops: 'any credit but an earned rebate',
  when: 'The player is [self-excluded](protection.md#self-exclusion).',
  appliesTo: credit.of,
  check({ userId, instead = t('不能加分', 'nothing is credited') }, _facts, { session }) {
    const exclusion = exclusionOf(session, userId);
    return exclusion ? hit(labelled(describeExclusion(exclusion), instead)) : clear(t('未排除', 'not excluded'));
  },
});

/**
 * It may lift a ban, turn a membership on, or set an exclusion's end. `to` is the state that it asks for, or that end.
 * A raw call names no player for certain, so it gives every number that it holds.
 */
export const banChange = defineTrait<{ players: readonly Id[]; to: 'normal' | 'other' | Date }>();

const untilRestored = t(
  '玩家要求回来时，请恢复正常（users restore）',
  'restore the player when they ask for it (users restore)',
);

const onlyLonger = t('只能延长，不能缩短或提前解除', 'it can be lengthened, but not shortened or lifted early');

function whyItStands({ until, hasEnded }: Exclusion, to: 'normal' | 'other' | Date): Phrase | undefined {
  if (to instanceof Date) return until > to ? onlyLonger : undefined;
  if (!hasEnded) return onlyLonger;
  return to === 'normal' ? undefined : untilRestored;
}

/** The guard is asked again at each item's claim, about the whole plan. */
const banChangesIn = onceFor((changes: readonly Change[]) => changes.flatMap((change) => banChange.of(change) ?? []));

export const exclusionStands = defineRunGuard({
  code: 'exclusionStands',
  passedBy: 'nobody',
  stops: "a change of a player's or a member's state",
  when: 'It would lift or shorten a self-exclusion.',
  checkAll(changes, { session }) {
    for (const { players, to } of banChangesIn(changes))
      for (const exclusion of players.flatMap((id) => exclusionOf(session, id) ?? [])) {
        const [id, why] = [exclusion.userId, whyItStands(exclusion, to)];
        if (why) return joined([t(`玩家 ${id}`, `Player ${id}`), describeExclusion(exclusion), why], t('：', ': '));
      }
    return undefined;
  },
});

const label = t('上分限额', 'top-up limit');

/** Nothing is read for a player who has set no limit. */
function topUpsIfCapped(subject: { facts: PlayerFacts }, scene: Scene) {
  const caps = capsOf(scene.session, subject.facts.id);
  return caps.length > 0 ? topUpsOf(factsIn(subject, scene), caps) : undefined;
}

function againstCaps(
  session: Session,
  userId: Id,
  orders: Order[] | undefined,
  totalFor: (cap: Cap, orders: Order[]) => Money,
) {
  const caps = capsOf(session, userId);
  if (caps.length === 0) return clear(t('未设限额', 'no top-up limit'));
  if (!orders) throw new ExpectedError(t('玩家刚设了上分限额；请重来', 'the player has just set one; try again'));
  const usage = caps.map((cap) => ({ ...cap, total: totalFor(cap, orders) }));
  const over = usage.filter(({ total, amount }) => total.exceeds(amount));
  const figures = (over.length > 0 ? over : usage).map(({ period, total, amount }) =>
    joined([periodTerms[period].label, `${total.format()} / ${amount.format()}`]),
  );
  const verdict =
    over.length > 0
      ? t('连这笔将超过玩家的上分限额', "with this one the player's top-up limit is passed:")
      : t('连这笔仍在限额内', "within the player's limit:");
  return (over.length > 0 ? hit : clear)(joined([verdict, joined(figures, t('，', ', '))]));
}

export const topUpLimit = defineGuard({
  code: 'topUpLimit',
  label,
  passedBy: 'nobody',
  stops: 'top-ups',
  when: "It would pass the player's [own limit](protection.md#top-up-limits).",
  appliesTo(change) {
    const found = approval.of(change);
    return found?.order.inOrOut && isPending(found.order) && { ...found, change };
  },
  needs: (subject, scene) => topUpsIfCapped(subject, scene),
  check: ({ order, change }, read, { session, ahead }) =>
    againstCaps(session, order.userId, read, (cap, orders) =>
      Money.sum([order.balance, ahead(change), toppedUp(session, order.userId, orders, cap, order.id)]),
    ),
});

/** Points by hand would otherwise be the way round a limit. */
export const bonusLimit = defineGuard({
  code: 'topUpLimit',
  label,
  passedBy: 'accept',
  stops: 'points sent, goodwill',
  when: "With the period's top-ups and bonuses, it would pass the player's own limit.",
  appliesTo(change) {
    const found = movedByHand.of(change);
    return found && found.method !== 'down' && { ...found, change };
  },
  onlyShows: (found) => !isBonus(found),
  needs: (subject, scene) => topUpsIfCapped(subject, scene),
  check: ({ facts: { id }, amount, change }, read, { session, ahead }) =>
    againstCaps(session, id, read, (cap, orders) =>
      Money.sum([amount, ahead(change), toppedUp(session, id, orders, cap), givenByHand(session, id, orders, cap)]),
    ),
});
