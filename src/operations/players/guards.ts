// What the server says of a player, as guards.
import { userState } from '../../api/players/users.ts';
import { ExpectedError, explain } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Session } from '../../engine/session.ts';
import { clear, defineGuard, hit } from '../../engine/write/guard.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import { approval, factsIn, isBonus, movedByHand } from '../money/traits.ts';
import { describeSigns, signsLabel, signsOf } from './care/player.ts';
import { noSuchPlayer } from './lookup.ts';
import { exclusionOf } from './protection/exclusions.ts';

/** A list that cannot be read leaves one ban unexplained. It is no reason to stop everyone else's withdrawals. */
function exclusionIfKnown(session: Session, id: Id) {
  try {
    return exclusionOf(session, id);
  } catch (error) {
    throw new ExpectedError(explain(error));
  }
}

export const standing = defineGuard({
  code: 'standing',
  label: t('玩家状态', 'player state'),
  passedBy: 'accept',
  stops: 'withdrawals, points sent, goodwill',
  when: 'The player is banned or not found. A self-excluded player can still withdraw.',
  appliesTo(change) {
    const [ordered, moved] = [approval.of(change), movedByHand.of(change)];
    if (ordered) return { facts: ordered.facts, method: ordered.order.inOrOut ? 'topUp' : 'withdrawal' };
    return moved?.method !== 'balance' && moved;
  },
  onlyShows: (subject) => subject.method !== 'withdrawal' && !isBonus(subject),
  needs: (subject, scene) => factsIn(subject, scene).player(),
  check({ method }, player, { session }) {
    if (!player) return hit(noSuchPlayer);
    if (player.state === userState.normal) return clear(t('状态正常', 'in good standing'));
    if (player.state === userState.muted) return { ...hit(t('玩家被禁言', 'the player is muted')), isMild: true };
    if (player.state !== userState.banned) return hit(t('玩家状态不明', "the player's state is not one we know"));
    const exclusion = method === 'withdrawal' && exclusionIfKnown(session, player.id);
    return exclusion && !exclusion.wasBanned
      ? clear(t('封号出于自我排除，下分照付', 'banned at their own request; withdrawals are paid'))
      : hit(t('玩家被封号', 'the player is banned'));
  },
});

export const harm = defineGuard({
  code: 'harm',
  label: signsLabel,
  passedBy: 'accept',
  stops: 'points sent, goodwill',
  when: 'The player shows a [sign of harm](protection.md#signs-of-harm).',
  appliesTo(change) {
    const moved = movedByHand.of(change);
    return moved?.method !== 'down' && moved;
  },
  onlyShows: (moved) => !isBonus(moved),
  needs: (moved, scene) => signsOf(factsIn(moved, scene)),
  check(_moved, signs) {
    if (signs.length === 0) return clear(t('未见沉迷迹象', 'no sign of harm'));
    const advice = t('不宜给这样的玩家加分', 'a bonus may do this player harm');
    return hit(joined([labelled(signsLabel, describeSigns(signs)), advice], t('；', '; ')));
  },
});
