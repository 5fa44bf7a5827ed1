import { explain, GuardError, readOnlyNotice } from '../../domain/errors.ts';
import { newReference } from '../../domain/reference.ts';
import { subjectOf } from '../../state/journal/entry.ts';
import { holdList } from '../../state/journal/holds.ts';
import { type Release, within } from '../../state/lock.ts';
import { t } from '../../text/phrase.ts';
import { currentHolds, type Entry, type Hold, journalOf, openUnknowns } from '../journal/entries.ts';
import { recoverUnknowns } from '../journal/recover.ts';
import { describeFaults, otherServer, recordOf, refuse, unmovedRecord } from '../policy/record.ts';
import type { Session } from '../session.ts';
import { isHoldOn, subjectOfChange } from './claims.ts';
import type { Front, Review } from './front.ts';
import { firstUse, recordBatch } from './keys.ts';
import { dailyBreach, limitsFor } from './limits.ts';
import { type Change, held, type Plan, type Report, type Verdict } from './plan.ts';
import { reviewPlan } from './review.ts';
import { Sender } from './sender.ts';

export type { Front };

export class Declined extends GuardError {
  constructor() {
    super(t('已取消，未发送任何内容', 'Cancelled; nothing was sent'));
  }
}

async function lock(session: Session, name: string): Promise<Release> {
  const journal = journalOf(session);
  const release = await within(session.timing.lockWaitMs, () => journal.folder.tryLock(name)).catch((error) => {
    throw journal.failure(error);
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
  const isSpent = (hold: Hold) => hold.run === undefined && done.some((change) => isHoldOn(change)(hold));
  if (currentHolds(session).some(isSpent))
    await holdList.update(journalOf(session), (holds) => holds.filter((hold) => !isSpent(hold)));
}

async function send(session: Session, review: Review, front: Front): Promise<Sender> {
  const journal = journalOf(session);
  const run = newReference();
  const sender = new Sender(session, review, front, run);
  // Held for as long as this run may still record an outcome; others tell by it whether we are alive.
  const release = await lock(session, `run-${run}`);
  try {
    session.sendingOne = review.toSend.length === 1 && !review.plan.minor;
    await journal.transact(() => journal.tidy(session.now()));
    if (front.key) await recordBatch(session, review.plan, front.key);
    await sender.sendAll();
    // A hold that outlives its order is harmless, so failing to drop it must not hide the report.
    const done = review.toSend.filter((change) => sender.verdicts.get(change)?.outcome === 'done');
    await dropSpentHolds(session, done).catch(() => {});
    await review.plan.afterwards?.(done).catch(() => {});
    return sender;
  } finally {
    release();
    try {
      journal.folder.remove(`locks/run-${run}.lock`);
    } catch {
      // Unlocked, the file means nothing, and the report must get out.
    }
    const { minor, local, changes } = review.plan;
    session.sendingOne = false;
    if (!minor) (local || changes.some(({ probe }) => probe) ? session.changed.fire : session.doubtEverything)();
  }
}

function reportOn(review: Review, front: Front, sender?: Sender): Report {
  const { plan, checker } = review;
  const verdicts = new Map<Change, Verdict>([
    ...review.left.map((result) => [result.change, result] as const),
    ...(sender?.verdicts ?? [...review.toAsk].map(([change, why]) => [change, held(why)] as const)),
  ]);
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
    results: plan.changes.map((change) => ({
      ...(verdicts.get(change) ?? rest),
      change,
      flags: checker.flagsOf(change),
      checks: checker.resultsOf(change),
      sent: sender?.sent.has(change),
    })),
    stoppedBy: sender?.stoppedBy,
    interrupted: sender?.interrupted ?? false,
  };
}

const othersLookedAt = 4;

/** A doubt bears on a plan through its item, its key, or a daily total that it may be swelling. */
function doubtsAround(session: Session, plan: Plan, front: Front): Record<'related' | 'others', Entry[]> {
  const doubts = openUnknowns(session);
  if (doubts.length === 0 || dailyBreach(session, limitsFor(session, plan, front.limits), plan.changes))
    return { related: doubts, others: [] };
  const subjects = new Set(plan.changes.map(subjectOfChange));
  const bears = (entry: Entry) =>
    subjects.has(subjectOf(entry)) || (front.key !== undefined && entry.key === front.key);
  return { related: doubts.filter(bears), others: doubts.filter((entry) => entry.probe && !bears(entry)) };
}

async function obeyPolicy(session: Session, { mendsRecord }: Plan): Promise<void> {
  const { options, name, profile } = session;
  await options.policy.load();
  const hasMoved = recordOf(options, profile).path !== journalOf(session).folder.path;
  refuse(
    describeFaults(options.policy),
    hasMoved &&
      t('管理规则换了记录的目录；请重新启动 lotdesk', "The policy has moved the team's folder; start lotdesk again"),
    otherServer(options.policy, name, { ...profile, tokens: session.api.options.tokens.current() }),
    !mendsRecord && unmovedRecord(options, profile),
  );
}

/** The one write path: every change to the server, from either front, goes through here, and is sent once. */
export async function runWrite(session: Session, plan: Plan, front: Front): Promise<Report> {
  if (session.readOnly && !front.dryRun) throw new GuardError(readOnlyNotice);
  await obeyPolicy(session, plan);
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
    const review = await reviewPlan(session, plan, front);
    if (front.dryRun || review.toSend.length === 0) return reportOn(review, front);
    const confirmed = await front.confirm(review).finally(() => review.checker.stop());
    if (!confirmed) throw new Declined();
    // The confirmation may have stood open for a long time.
    await obeyPolicy(session, plan);
    return reportOn(review, front, await session.beforeClosing(send(session, review, front)));
  } finally {
    await lookingAround;
    release?.();
  }
}
