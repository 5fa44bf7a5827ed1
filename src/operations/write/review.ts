import { GuardError } from '../../domain/errors.ts';
import { subjectOf } from '../../state/record/day-log.ts';
import { joined, t } from '../../text/phrase.ts';
import { type Entry, isInDoubt } from '../audit/record.ts';
import type { Session } from '../session.ts';
import { blockedBy, Claims, subjectOfChange } from './claims.ts';
import { type Front, isSingleInConsole, type Review } from './front.ts';
import { keyVerdicts, refuseRepeat } from './keys.ts';
import { batchBreach, itemBreach, limitsFor } from './limits.ts';
import { type Change, held, type Plan, type Verdict } from './plan.ts';
import { SecondLook } from './second-look.ts';

export const beyondTake: Verdict = { outcome: 'notSent', message: t('不在 --take 之内', 'Beyond --take') };

const oldestFirst = (a: Change, b: Change) => Number(a.since ?? 0) - Number(b.since ?? 0);

/** A payment that follows hard on a doubt about its like is most likely a retry, and the first one did go through. */
function likelyRetry(change: Change, foundDone: readonly Entry[], key: string | undefined): Verdict | undefined {
  const like = foundDone.find(
    (entry) => entry.probe?.kind === 'payment' && !isUnder(key, entry) && subjectOf(entry) === subjectOfChange(change),
  );
  const message = t(
    `未发送：刚查到同样的一笔（${like?.id}）其实已经完成。确实要再付一次，请重新执行`,
    `Not sent: a like payment (${like?.id}) has just been found done. To pay a second time, run this again`,
  );
  return like && held(message);
}

const isUnder = (key: string | undefined, entry: Entry) => key !== undefined && entry.key === key;

/**
 * Applies every guard: sorts the plan into what would be sent and what is left, or throws if nothing may be.
 * `foundDone` is what this run's own look at earlier doubts has settled.
 */
export async function reviewPlan(
  session: Session,
  plan: Plan,
  front: Front,
  foundDone: readonly Entry[],
): Promise<Review> {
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
      const outcome = reported.has(open) || isUnder(front.key, open) ? 'held' : 'unknown';
      reported.add(open);
      return { outcome, message: blockedBy(open) };
    }
    const tooLarge = single ? undefined : itemBreach(limits, change);
    return claims.holdVerdict(change) ?? likelyRetry(change, foundDone, front.key) ?? (tooLarge && held(tooLarge.text));
  };
  for (const change of plan.changes) {
    const verdict = change.decided ?? verdicts.get(change) ?? guard(change);
    if (verdict) verdicts.set(change, verdict);
  }

  const undecided = () => plan.changes.filter((change) => !verdicts.has(change));
  const secondLook = new SecondLook(undecided());
  if (front.holdFlagged || front.dryRun) await secondLook.run();
  for (const change of front.holdFlagged ? undecided() : []) {
    const flags = secondLook.flagsOf(change);
    if (flags.length > 0) verdicts.set(change, held(joined(flags, '; ')));
  }
  if (front.take !== undefined)
    for (const change of undecided().sort(oldestFirst).slice(front.take)) verdicts.set(change, beyondTake);

  const toSend = undecided();
  const breach =
    (single && toSend[0] ? itemBreach(limits, toSend[0]) : undefined) ?? batchBreach(session, limits, toSend);
  if (breach && !single)
    throw new GuardError(joined([breach.text, t('未发送任何内容', 'nothing was sent')], t('；', '; ')));
  return { plan, toSend, left: [...verdicts].map(([change, verdict]) => ({ change, ...verdict })), breach, secondLook };
}
