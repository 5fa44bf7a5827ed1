// Which changes need a second operator, and what earlier requests say about them.
import { Money } from '../../../domain/money.ts';
import { onceFor } from '../../../domain/once.ts';
import { journalOf } from '../../../engine/record/entries.ts';
import { isSingleInConsole } from '../../../engine/write/front.ts';
import { defineGuard, hit, type Scene, stopWith } from '../../../engine/write/guard.ts';
import { subjectOfChange } from '../../../engine/write/history.ts';
import { type Change, held, type Verdict } from '../../../engine/write/plan.ts';
import { creditedIn, entryAmount, mayCount } from '../../../state/record/entry.ts';
import {
  type ApprovalRequest,
  lastRequestAbout,
  recentRequestsAbout,
  requestActions,
  requestsAmong,
} from '../../../state/record/requests.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { whyNotOpen } from './find.ts';

const today = onceFor(({ session }: Scene) =>
  journalOf(session)
    .today(session.now())
    .map(({ day }) => day),
);

const thresholdIn = ({ session }: Scene) => session.options.policy.value('second-approval-above');

const subjectAsked = (change: Change, { plan }: Scene) => subjectOfChange(change) ?? `${plan.action} ${change.id}`;

const requestsAbout = (change: Change, scene: Scene): ApprovalRequest[] =>
  recentRequestsAbout(journalOf(scene.session), subjectAsked(change, scene), scene.session.now());

const hasTermsOf = ({ userId, amount, payee }: Change, request: ApprovalRequest) =>
  request.userId === userId &&
  request.amount === amount?.text &&
  (['payType', 'payName', 'payNo'] as const).every((term) => request.payee?.[term] === payee?.[term]);

/** A rejection stands for as long as its order does, so that is looked for beyond the last days. */
function lastRequestOn(change: Change, scene: Scene): ApprovalRequest | undefined {
  const [{ session }, subject, above] = [scene, subjectOfChange(change), thresholdIn(scene)];
  const isLarge = above && change.amount?.abs().exceeds(above);
  const last =
    requestsAbout(change, scene).at(-1) ??
    (isLarge && subject ? lastRequestAbout(journalOf(session), subject, session.now()) : undefined);
  return last && hasTermsOf(change, last) ? last : undefined;
}

/** A request is answered once. */
function tooLateToAnswer(known: ApprovalRequest, scene: Scene): Verdict | undefined {
  const [request = known] = requestsAmong(journalOf(scene.session), [known], scene.session.now());
  const isRejecting = scene.plan.action === requestActions.reject;
  if (request.state === 'waiting') return undefined;
  const verdict = whyNotOpen(request);
  return isRejecting ? { ...verdict, outcome: request.state === 'rejected' ? 'skipped' : 'refused' } : verdict;
}

/** Payments under a key are told apart by the key's own rules. */
function askedBefore(change: Change, scene: Scene): Verdict | undefined {
  const { plan, front } = scene;
  if (change.probe?.kind === 'payment') {
    const waiting = requestsAbout(change, scene).find((each) => each.state === 'waiting' && !each.key);
    return waiting && !front.key && !front.repeat ? whyNotOpen(waiting) : undefined;
  }
  const last = lastRequestOn(change, scene);
  if (last?.state === 'waiting') return whyNotOpen(last);
  if (last?.state !== 'rejected' || front.repeat || isSingleInConsole(plan, front)) return undefined;
  const { message, request } = whyNotOpen(last);
  return { ...held(joined([message, t('再次申请请加 --repeat', '--repeat asks again')], t('；', '; '))), request };
}

const isCounted = ({ amount }: Change, { plan }: Scene) => amount !== undefined && !plan.uncounted;

export const earlierRequest = defineGuard({
  code: 'request',
  passedBy: 'nobody',
  stops: 'whatever moves points',
  when: 'A request for it is waiting or was rejected, or the request being approved is closed.',
  appliesTo: (change, scene) => (change.answers !== undefined || isCounted(change, scene)) && change,
  check(change, _facts, scene) {
    const verdict = change.answers ? tooLateToAnswer(change.answers, scene) : askedBefore(change, scene);
    return verdict && stopWith(verdict);
  },
});

function whyTwoMustAgree(change: Change, above: Money, scene: Scene): Phrase | undefined {
  const { probe, id, userId, amount = Money.zero } = change;
  const rule = t(`超过 ${above.format()}，须第二人批准`, `above ${above.format()}, so a second operator must approve`);
  if (amount.abs().exceeds(above)) return joined([t('金额', 'The amount is '), rule], '');
  const player = creditedIn({ action: scene.plan.action, probe, target: id, userId, amount: amount.text });
  if (!player) return undefined;
  const credits = scene.history
    .entriesFor(userId)
    .filter((entry) => today(scene).includes(entry.day) && mayCount(entry) && creditedIn(entry) === player);
  const total = Money.sum([amount, scene.ahead(change), ...credits.map(entryAmount)]);
  const sum = t(
    `今日给该玩家的手动加分将达 ${total.format()}，`,
    `Today's manual credits to this player would be ${total.format()}, `,
  );
  return total.exceeds(above) ? joined([sum, rule], '') : undefined;
}

export const secondApproval = defineGuard({
  code: 'secondApproval',
  passedBy: 'nobody',
  stops: 'whatever moves points',
  when: 'It is above `second-approval-above`, and so becomes a [request](policy.md#a-second-operator).',
  appliesTo: (change, scene) => !change.answers && isCounted(change, scene) && change,
  check(change, _facts, scene) {
    const above = thresholdIn(scene);
    const why = above && whyTwoMustAgree(change, above, scene);
    return why ? { ...hit(why), asks: true } : undefined;
  },
});
