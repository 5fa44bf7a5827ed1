import { explain, GuardError } from '../../domain/errors.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import type { Session } from '../session.ts';
import type { Change, Plan, Report, Verdict } from './plan.ts';
import { endsBatch, type Reply, verdictOn } from './verdict.ts';

/** What the write path needs from the front that calls it. */
export interface Front {
  name: 'console' | 'command';
  dryRun?: boolean;
  /** Shows what would be sent, and asks. */
  confirm(plan: Plan, toSend: readonly Change[]): Promise<boolean>;
}

export const readOnlyNotice = t('只读模式：不能修改', 'Read-only mode: nothing can be changed');

export class Declined extends GuardError {
  constructor() {
    super(t('已取消，未发送任何内容', 'Cancelled; nothing was sent'));
  }
}

/** The one write path: every change to the server, from either front, goes through here, and is sent once. */
export async function runWrite(session: Session, plan: Plan, front: Front): Promise<Report> {
  const dryRun = front.dryRun ?? false;
  if (session.readOnly && !dryRun) throw new GuardError(readOnlyNotice);

  const toSend = plan.changes.filter(({ decided }) => !decided);
  const verdicts = new Map<Change, Verdict>();
  let stoppedBy: unknown;
  if (!dryRun && toSend.length > 0) {
    if (!(await front.confirm(plan, toSend))) throw new Declined();
    const size = plan.bulk?.size ?? 1;
    for (let start = 0; start < toSend.length && !stoppedBy; start += size) {
      stoppedBy = await sendChunk(plan, toSend.slice(start, start + size), verdicts);
      if (plan.inOrder && [...verdicts.values()].some(({ outcome }) => outcome !== 'done')) break;
    }
    if (!plan.minor) session.changed.fire();
  }

  const notReached: Phrase = stoppedBy ? explain(stoppedBy) : t('未发送', 'Not sent');
  const rest: Verdict = dryRun
    ? { outcome: 'planned', message: plan.title }
    : { outcome: 'notSent', message: notReached };
  const results = plan.changes.map((change) => ({ change, ...(change.decided ?? verdicts.get(change) ?? rest) }));
  return { dryRun, results, stoppedBy };
}

/** Returns the error, if any, that should end the batch. */
async function sendChunk(plan: Plan, chunk: Change[], verdicts: Map<Change, Verdict>): Promise<unknown> {
  try {
    for (const change of chunk) {
      const verdict = await change.recheck?.();
      if (verdict) verdicts.set(change, verdict);
    }
  } catch (error) {
    return error;
  }
  const ready = chunk.filter((change) => !verdicts.has(change));
  if (!ready[0]) return undefined;
  const reply: Reply = await (plan.bulk?.send(ready) ?? ready[0].send()).then(
    (accepted) => ({ accepted }),
    (error) => ({ error }),
  );
  for (const change of ready) verdicts.set(change, await verdictOn(plan, change, reply));
  const settled = ready.every((change) => verdicts.get(change)?.outcome === 'done');
  return 'error' in reply && endsBatch(reply.error) && !settled ? reply.error : undefined;
}
