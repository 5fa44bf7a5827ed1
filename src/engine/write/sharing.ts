// What a run owes to the others that share its record: taking turns, showing that it is alive, and tidying up.
import { GuardError } from '../../domain/errors.ts';
import { type Release, within } from '../../state/lock.ts';
import { subjectOf } from '../../state/record/entry.ts';
import { asFailure } from '../../state/record/file.ts';
import { holds } from '../../state/record/tables.ts';
import { t } from '../../text/phrase.ts';
import { type Entry, openUnknowns, recordOf } from '../record/entries.ts';
import { recoverUnknowns } from '../record/recover.ts';
import type { Session } from '../session.ts';
import { subjectOfChange } from './history.ts';
import type { Run } from './judge.ts';
import { dailyBreach, limitsFor } from './limits.ts';
import type { Change } from './plan.ts';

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
export async function takeTurn({ session, plan, front }: Run): Promise<Release | undefined> {
  const probe = plan.changes.find((change) => change.probe)?.probe;
  if (front.dryRun || front.name === 'console' || !probe) return undefined;
  if (probe.kind === 'payment') return front.key ? lock(session, `keyed-${probe.method}`) : undefined;
  return lock(session, probe.kind === 'order' ? `orders-${probe.direction}` : 'rebates');
}

/** For as long as a run may still journal an outcome. Others tell by it an intent in flight from an abandoned one. */
export async function showAsAlive(session: Session, runId: string): Promise<Release> {
  const release = await lock(session, `run-${runId}`);
  return () => {
    release();
    try {
      recordOf(session).folder.remove(`locks/run-${runId}.lock`);
      recordOf(session).remember();
    } catch {
      // Neither matters as much as that the report gets out.
    }
  };
}

/** An unknown outcome bears on a plan through its item, its key, or a daily total that it may be swelling. */
async function unknownsAround({ session, plan, front }: Run): Promise<Record<'related' | 'others', Entry[]>> {
  if (plan.minor || plan.local) return { related: [], others: [] };
  // The journal goes by the server's clock, which a script may not have heard yet.
  await session.serverNow();
  const unknowns = openUnknowns(session);
  if (unknowns.length === 0 || dailyBreach(limitsFor(session, plan, front.limits), plan.changes, session))
    return { related: unknowns, others: [] };
  const subjects = new Set(plan.changes.map(subjectOfChange));
  const bears = (entry: Entry) =>
    subjects.has(subjectOf(entry)) || (front.key !== undefined && entry.key === front.key);
  return { related: unknowns.filter(bears), others: unknowns.filter((entry) => entry.probe && !bears(entry)) };
}

const mostOthers = 4;

/**
 * Reads back the unknown outcomes that bear on the plan. A command takes a few others too, as a host that has only
 * scripts has no console to settle them. `others` never fails.
 */
export function settleUnknowns(run: Run): Record<'related' | 'others', Promise<void>> {
  const found = unknownsAround(run);
  const isCommand = run.front.name === 'command';
  return {
    others: found
      .then(({ others }) => recoverUnknowns(run.session, isCommand ? others.slice(-mostOthers) : []))
      .catch(() => {}),
    related: found.then(({ related }) => recoverUnknowns(run.session, related)),
  };
}

export async function dropSpentHolds(session: Session, done: readonly Change[]): Promise<void> {
  const record = recordOf(session);
  const settled = new Set(done.map(subjectOfChange));
  try {
    const spent = holds.all(record).filter(({ kind, id }) => settled.has(`${kind} ${id}`));
    if (spent.length > 0)
      await record.transact(() => spent.map(({ kind, id }) => holds.remove(record, 'kind = ? AND id = ?', kind, id)));
  } catch {
    // A hold that outlives its order is harmless, so this must not hide the report.
  }
}
