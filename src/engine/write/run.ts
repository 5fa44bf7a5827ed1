import { explain, GuardError } from '../../domain/errors.ts';
import { newReference } from '../../domain/reference.ts';
import { type Release, within } from '../../state/lock.ts';
import { subjectOf } from '../../state/record/entry.ts';
import { asFailure } from '../../state/record/file.ts';
import { holds } from '../../state/record/holds.ts';
import { t } from '../../text/phrase.ts';
import { type Entry, openUnknowns, recordOf } from '../record/entries.ts';
import { importIfEarlier } from '../record/place.ts';
import { recoverUnknowns } from '../record/recover.ts';
import type { Session } from '../session.ts';
import { type Consent, type Reread, reread } from './claimer.ts';
import { Claims, subjectOfChange } from './claims.ts';
import type { Front } from './front.ts';
import { Judge } from './judge.ts';
import { firstUse, recordBatch } from './keys.ts';
import { dailyBreach, limitsFor } from './limits.ts';
import type { Change, Plan, Report, Result, Verdict } from './plan.ts';
import { type Review, reviewPlan } from './review.ts';
import { Sender } from './sender.ts';

export type { Front };

export class Declined extends GuardError {
  constructor() {
    super(t('已取消，未发送任何内容', 'Cancelled; nothing was sent'));
  }
}

async function lock(session: Session, name: string): Promise<Release> {
  const { folder } = recordOf(session);
  const release = await within(session.timing.lockWaitMs, () => folder.tryLock(name)).catch((error) => {
    throw asFailure(folder.path, error);
  });
  if (release) return release;
  throw new GuardError(
    t('另一个进程正在处理同一批；未发送任何内容', 'Another run is working on the same batch; nothing was sent'),
  );
}

/** Runs that would meet on the same items take turns. The console does not wait: it is kept apart item by item. */
function batchLockName({ changes }: Plan, { name, key, dryRun }: Front): string | undefined {
  const probe = changes.find((change) => change.probe)?.probe;
  if (dryRun || name === 'console' || !probe) return undefined;
  if (probe.kind === 'payment') return key && `keyed-${probe.method}`;
  return probe.kind === 'order' ? `orders-${probe.direction}` : 'rebates';
}

async function dropSpentHolds(session: Session, done: readonly Change[]): Promise<void> {
  const record = recordOf(session);
  const settled = new Set(done.map(subjectOfChange));
  const spent = holds.all(record).filter(({ kind, id }) => settled.has(`${kind} ${id}`));
  if (spent.length > 0)
    await record.transact(() => spent.map(({ kind, id }) => holds.remove(record, 'kind = ? AND id = ?', kind, id)));
}

async function send(consent: Consent): Promise<Report> {
  const { review } = consent;
  const { session, front } = review.matter;
  const record = recordOf(session);
  const run = newReference();
  const sender = new Sender(consent, run);
  // Held for as long as this run may still record an outcome; others tell by it whether we are alive.
  const release = await lock(session, `run-${run}`);
  try {
    session.sendingOne = review.toSend.length === 1 && !review.plan.minor;
    if (front.key) await recordBatch(session, review.plan, front.key);
    await sender.sendAll();
    // A hold that outlives its order is harmless, so failing to drop it must not hide the report.
    const done = review.toSend.filter((change) => sender.verdicts.get(change)?.outcome === 'done');
    await dropSpentHolds(session, done).catch(() => {});
    const report = reportOn(review, sender);
    return { ...report, results: (await review.plan.afterwards?.(report.results)) ?? report.results };
  } finally {
    release();
    try {
      record.folder.remove(`locks/run-${run}.lock`);
      record.remember();
    } catch {
      // Neither matters as much as that the report gets out.
    }
    const { minor, local, changes } = review.plan;
    session.sendingOne = false;
    if (!minor) (local || changes.some(({ probe }) => probe) ? session.changed.fire : session.doubtEverything)();
  }
}

function reportOn(review: Review, sender?: Sender): Report {
  const { plan, front } = review.matter;
  const why = sender?.stoppedBy
    ? explain(sender.stoppedBy)
    : sender?.interrupted
      ? t('已中断', 'Interrupted')
      : t('未发送', 'Not sent');
  const rest: Verdict = front.dryRun
    ? { outcome: 'planned', message: plan.title }
    : { outcome: 'notSent', message: why };
  return {
    dryRun: front.dryRun ?? false,
    results: plan.changes.map((change) => {
      const { verdict, request } = review.of(change);
      const { flags, checks } = sender?.claimer.judgements.get(change) ?? review.of(change);
      const outcome = verdict ?? (sender ? sender.verdicts.get(change) : request) ?? rest;
      return { ...outcome, change, flags, checks, sent: sender?.sent.has(change) };
    }),
    stoppedBy: sender?.stoppedBy,
    interrupted: sender?.interrupted ?? false,
  };
}

async function mend(review: Review): Promise<Report> {
  const { session, plan } = review.matter;
  for (const change of review.toSend) await change.send(newReference());
  recordOf(session).remember();
  session.changed.fire();
  const done = (change: Change): Verdict => ({ outcome: 'done', message: change.done ?? plan.messages?.done ?? '' });
  const { results, ...report } = reportOn(review);
  const isSent = ({ change }: Result) => review.toSend.includes(change);
  return {
    ...report,
    results: results.map((result) => (isSent(result) ? { ...result, ...done(result.change) } : result)),
  };
}

const othersLookedAt = 4;

/** A doubt bears on a plan through its item, its key, or a daily total that it may be swelling. */
function doubtsAround(session: Session, plan: Plan, front: Front): Record<'related' | 'others', Entry[]> {
  const doubts = openUnknowns(session);
  if (doubts.length === 0 || dailyBreach(limitsFor(session, plan, front.limits), plan.changes, session))
    return { related: doubts, others: [] };
  const subjects = new Set(plan.changes.map(subjectOfChange));
  const bears = (entry: Entry) =>
    subjects.has(subjectOf(entry)) || (front.key !== undefined && entry.key === front.key);
  return { related: doubts.filter(bears), others: doubts.filter((entry) => entry.probe && !bears(entry)) };
}

/** The one write path: every change to the server, from either front, goes through here, and is sent once. */
export async function runWrite(session: Session, plan: Plan, front: Front): Promise<Report> {
  const [guards] = await Promise.all([session.options.guards(), session.options.policy.load()]);
  await importIfEarlier(session.options, recordOf(session).folder);
  session.readDialect(recordOf(session));
  const matter = { session, plan, front, guards };
  new Judge(matter, 'review').onPlan();
  const lockName = batchLockName(plan, front);
  const release = lockName ? await lock(session, lockName) : undefined;
  let lookingAround: Promise<void> | undefined;
  try {
    // The journal goes by the server's clock, which a script may not have heard yet.
    if (!plan.minor && !plan.local) {
      await session.serverNow();
      const { related, others } = doubtsAround(session, plan, front);
      // The console looks at them all by itself. A host that runs only scripts must settle its doubts too.
      if (front.name === 'command')
        lookingAround = recoverUnknowns(session, others.slice(-othersLookedAt)).catch(() => {});
      await recoverUnknowns(session, related);
    }
    const used = front.key && firstUse(session, front.key);
    if (used) front.onNotice?.(used);

    // Where nothing will stand between the review and the sending of one item, its re-read shares their round trip.
    let early: Reread | undefined;
    const first = await reviewPlan(matter, async ([only]) => {
      if (only && plan.changes.length === 1 && !front.asks && !front.dryRun && !front.holdFlagged)
        early = await reread(new Claims(session), only).catch(() => undefined);
    });
    // The review may have come upon damage, and gone by an empty record.
    if (recordOf(session).hasFault) new Judge(matter, 'review').onPlan();
    if (front.dryRun || first.toSend.length === 0) return reportOn(first);

    const answer = await front.confirm(first);
    if (!answer) throw new Declined();
    const [review, typed] = answer === true ? [first, []] : [answer, answer.toPass];
    // The confirmation may have stood open for a long time.
    await session.options.policy.load();
    const judge = new Judge(matter, 'claim', undefined, typed);
    judge.onPlan();
    judge.onRun(review.leaving);
    if (plan.mendsRecord) return await session.beforeClosing(mend(review));
    return await session.beforeClosing(send({ review, typed, early }));
  } finally {
    await lookingAround;
    release?.();
  }
}
