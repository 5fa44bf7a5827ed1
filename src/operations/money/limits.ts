// The limits, as guards: the owner's, which nobody passes, and the operator's own.
import { onceFor } from '../../domain/once.ts';
import { defineGuard, defineRunGuard, hit, type Scene } from '../../engine/write/guard.ts';
import {
  amountBreach,
  countBreach,
  dailyBreach,
  limitsFor,
  policyLimits,
  totalBreach,
} from '../../engine/write/limits.ts';
import { joined, type Text, t } from '../../text/phrase.ts';

const ofPolicy = onceFor(({ session, plan }: Scene) => policyLimits(session, plan));
const inForce = onceFor(({ session, plan, front }: Scene) => limitsFor(session, plan, front.limits));

const byPolicy = (text: Text) =>
  joined([text, t('（管理规则，不能越过）', " (the owner's policy, which nobody can pass)")], '');

export const policyAmount = defineGuard({
  code: 'policyLimit',
  passedBy: 'nobody',
  stops: 'whatever moves points',
  when: "It is above the [policy's](policy.md) `max-amount`.",
  appliesTo: (change) => change.amount && change,
  check(change, _facts, scene) {
    const breach = amountBreach(ofPolicy(scene), [change], scene.session);
    return breach && hit(byPolicy(breach));
  },
});

export const policyTotals = defineRunGuard({
  code: 'policyLimit',
  passedBy: 'nobody',
  stops: 'whatever moves points',
  when: "It is above the policy's `max-count`, `max-total` or `max-daily-total`.",
  checkAll(leaving, scene) {
    const [breach] = [countBreach, totalBreach, dailyBreach].flatMap(
      (breachOf) => breachOf(ofPolicy(scene), leaving, scene.session) ?? [],
    );
    return breach && byPolicy(breach);
  },
});

export const maxAmount = defineGuard({
  code: 'max-amount',
  passedBy: 'console',
  stops: 'whatever moves points',
  when: 'It is above this flag or profile setting.',
  wayOut: t('可在控制台单独处理', 'it can go by itself in the console'),
  appliesTo: (change) => change.amount && change,
  check(change, _facts, scene) {
    const breach = amountBreach(inForce(scene), [change], scene.session);
    return breach && hit(breach);
  },
});

const ownTotal = (code: string, when: string, breachOf: typeof totalBreach) =>
  defineRunGuard({
    code,
    passedBy: 'console',
    stops: 'whatever moves points',
    when,
    checkAll: (leaving, scene) => breachOf(inForce(scene), leaving, scene.session),
  });

export const maxCount = ownTotal('max-count', 'More items than this would be sent.', countBreach);
export const maxTotal = ownTotal('max-total', 'More than this would be sent in all.', totalBreach);
export const maxDailyTotal = ownTotal(
  'max-daily-total',
  "It would take the Beijing day's total above this.",
  dailyBreach,
);
