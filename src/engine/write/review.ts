import { GuardError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { groupBy, inPool } from '../../domain/pool.ts';
import { joined, t } from '../../text/phrase.ts';
import { refuseIfDamaged } from '../journal/damage.ts';
import { type Entry, isInDoubt, journalOf } from '../journal/entries.ts';
import type { Session } from '../session.ts';
import { Checker } from './checks.ts';
import { blockedBy, Claims, describeRepeat, heldAsRetry } from './claims.ts';
import { type Front, isSingleInConsole, type Review } from './front.ts';
import { checkKey, keyVerdicts, refuseRepeat } from './keys.ts';
import { type Breach, batchBreaches, byPolicy, itemBreach, limitsFor, policyLimits } from './limits.ts';
import { type Change, held, type Plan, type Verdict } from './plan.ts';
import { SecondApproval } from './second-approval.ts';

export const beyondTake: Verdict = { outcome: 'notSent', message: t('不在 --take 之内', 'Beyond --take') };

const oldestFirst = (a: Change, b: Change) => Number(a.since ?? 0) - Number(b.since ?? 0);

/** The server itself keeps an order from being settled twice. Payments and the day's total rest on the journal alone. */
export function checkRecord(session: Session, plan: Plan, front: Front): void {
  const [first] = plan.changes;
  const key = front.key ?? first?.answers?.key;
  if (key) checkKey(session, key);
  else if (first?.probe?.kind === 'payment' || first?.answers || limitsFor(session, plan, front.limits).maxDaily)
    refuseIfDamaged(journalOf(session).liveDays());
}

/** One player's changes are taken in turn, as each that goes counts against the next. */
async function applyBars(
  changes: readonly Change[],
  checker: Checker,
  going: Map<Id | undefined, Change[]>,
  verdicts: Map<Change, Verdict>,
) {
  const barred = changes.filter(({ bar }) => bar);
  await inPool(
    groupBy(barred, ({ userId }) => userId),
    12,
    async ([userId, own]) => {
      const along = going.get(userId) ?? [];
      going.set(userId, along);
      for (const change of own) {
        const result = await change.bar?.(along);
        if (result) {
          checker.adopt(change, result);
          verdicts.set(change, held(result.text));
        } else along.push(change);
      }
    },
  );
}

/** Applies every guard: sorts the plan into what would be sent and what is left, or throws if nothing may be. */
export async function reviewPlan(session: Session, plan: Plan, front: Front): Promise<Review> {
  checkRecord(session, plan, front);
  const single = isSingleInConsole(plan, front);
  const limits = limitsFor(session, plan, front.limits);
  const claims = new Claims(session, single);
  const firm = policyLimits(session, plan);
  const second = new SecondApproval(session, plan, front, claims.days);
  const answered = new Set(claims.days.flatMap(({ onRequests }) => [...onRequests].map(({ id }) => id)));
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
    const forbidden = itemBreach(firm, change);
    const kept = second.verdictOn(change) ?? claims.holdVerdict(change) ?? (forbidden && held(byPolicy(forbidden)));
    if (kept || single) return kept;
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
  const going = new Map<Id | undefined, Change[]>();
  const checksNow = front.holdFlagged || front.dryRun || (plan.alwaysCheck && front.name === 'command');
  // Only what would be sent is checked: with --take, as many more as the checks have just held.
  for (let room = front.take ?? waiting.length; room > 0 && waiting.length > 0; ) {
    const next = waiting.splice(0, room);
    if (checksNow) await checker.run(next);
    for (const change of front.holdFlagged ? next : []) {
      const flags = checker.flagsOf(change);
      if (flags.length > 0) verdicts.set(change, held(joined(flags, '; ')));
    }
    await applyBars(
      next.filter((change) => !verdicts.has(change)),
      checker,
      going,
      verdicts,
    );
    room -= next.filter((change) => !verdicts.has(change)).length;
  }
  for (const change of waiting) verdicts.set(change, beyondTake);

  const toSend = undecided();
  const toAsk = second.needing(toSend);
  const leaving = toSend.filter((change) => !toAsk.has(change));
  const only = single ? toSend[0] : undefined;
  const repeats = only ? claims.mayRepeat(only) : [];
  const breaches = [
    ...repeats.map((entry): Breach => ({ limit: 'repeat', text: describeRepeat(entry) })),
    ...[only && itemBreach(limits, only)].filter((breach) => breach !== undefined),
    ...batchBreaches(session, limits, leaving),
  ];
  const forbidden = batchBreaches(session, firm, leaving).map(byPolicy);
  const causes = forbidden.length > 0 || single ? forbidden : breaches.map(({ text }) => text);
  if (causes.length > 0)
    throw new GuardError(joined([...causes, t('未发送任何内容', 'nothing was sent')], t('；', '; ')));
  const left = [...verdicts].map(([change, verdict]) => ({ change, ...verdict }));
  return { plan, toSend, toAsk, answered, left, breaches, repeats: repeats.map(({ id }) => id), checker };
}
