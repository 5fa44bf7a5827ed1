import { GuardError } from '../../domain/errors.ts';
import { joined, t } from '../../text/phrase.ts';
import { refuseIfDamaged } from '../journal/damage.ts';
import { type Entry, isInDoubt, journalOf } from '../journal/entries.ts';
import type { Session } from '../session.ts';
import { Checker } from './checks.ts';
import { blockedBy, Claims, describeRepeat, heldAsRetry } from './claims.ts';
import { type Front, isSingleInConsole, type Review } from './front.ts';
import { checkKey, keyVerdicts, refuseRepeat } from './keys.ts';
import { type Breach, batchBreaches, itemBreach, limitsFor } from './limits.ts';
import { type Change, held, type Plan, type Verdict } from './plan.ts';

export const beyondTake: Verdict = { outcome: 'notSent', message: t('不在 --take 之内', 'Beyond --take') };

const oldestFirst = (a: Change, b: Change) => Number(a.since ?? 0) - Number(b.since ?? 0);

/** The server itself keeps an order from being settled twice. Payments and the day's total rest on the journal alone. */
export function checkRecord(session: Session, plan: Plan, front: Front): void {
  const isPayment = plan.changes[0]?.probe?.kind === 'payment';
  if (front.key) checkKey(session, front.key);
  else if (isPayment || limitsFor(session, plan, front.limits).maxDaily) refuseIfDamaged(journalOf(session).liveDays());
}

/** Applies every guard: sorts the plan into what would be sent and what is left, or throws if nothing may be. */
export async function reviewPlan(session: Session, plan: Plan, front: Front): Promise<Review> {
  checkRecord(session, plan, front);
  const single = isSingleInConsole(plan, front);
  const limits = limitsFor(session, plan, front.limits);
  const claims = new Claims(session, single);
  const verdicts = front.key ? keyVerdicts(session, plan, front.key) : new Map<Change, Verdict>();
  if (front.key && !front.repeat) refuseRepeat(session, plan, front.key);

  const reported = new Set<Entry>();
  const guard = (change: Change): Verdict | undefined => {
    const open = claims.openAbout(change);
    if (open && isInDoubt(session, open)) {
      // One doubt is counted once; further like payments only wait behind it.
      const isCounted = reported.has(open) || (front.key !== undefined && open.key === front.key);
      reported.add(open);
      return { outcome: isCounted ? 'held' : 'unknown', message: blockedBy(open) };
    }
    const onHold = claims.holdVerdict(change);
    if (onHold || single) return onHold;
    const [earlier] = front.repeat ? [] : claims.mayRepeat(change, front.key);
    const tooLarge = itemBreach(limits, change);
    return earlier ? heldAsRetry(earlier) : tooLarge && held(tooLarge.text);
  };
  for (const change of plan.changes) {
    const verdict = change.decided ?? verdicts.get(change) ?? guard(change);
    if (verdict) verdicts.set(change, verdict);
  }

  const undecided = () => plan.changes.filter((change) => !verdicts.has(change));
  const checker = new Checker();
  const waiting = front.take === undefined ? undecided() : undecided().sort(oldestFirst);
  // Only what would be sent is checked: with --take, as many more as the checks have just held.
  for (let room = front.take ?? waiting.length; room > 0 && waiting.length > 0; ) {
    const next = waiting.splice(0, room);
    if (front.holdFlagged || front.dryRun) await checker.run(next);
    for (const change of next) {
      const flags = front.holdFlagged ? checker.flagsOf(change) : [];
      if (flags.length > 0) verdicts.set(change, held(joined(flags, '; ')));
      else room--;
    }
  }
  for (const change of waiting) verdicts.set(change, beyondTake);

  const toSend = undecided();
  const only = single ? toSend[0] : undefined;
  const repeats = only ? claims.mayRepeat(only, undefined) : [];
  const breaches = [
    ...repeats.map((entry): Breach => ({ limit: 'repeat', text: describeRepeat(entry) })),
    ...[only && itemBreach(limits, only)].filter((breach) => breach !== undefined),
    ...batchBreaches(session, limits, toSend),
  ];
  if (breaches.length > 0 && !single) {
    const causes = [...breaches.map(({ text }) => text), t('未发送任何内容', 'nothing was sent')];
    throw new GuardError(joined(causes, t('；', '; ')));
  }
  const left = [...verdicts].map(([change, verdict]) => ({ change, ...verdict }));
  return { plan, toSend, left, breaches, repeats: repeats.map(({ id }) => id), checker };
}
