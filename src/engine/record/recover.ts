import { elapsedSince, type Stamp, stampAt } from '../../domain/clock.ts';
import { inPool } from '../../domain/pool.ts';
import { type Ending, isOpen } from '../../state/record/entry.ts';
import { t } from '../../text/phrase.ts';
import type { Session } from '../session.ts';
import { type Entry, openUnknowns, recordOf } from './entries.ts';

/** For this long a request that got no answer may still be running. */
const mayStillRunMs = 2 * 60_000;
const usualTimeoutSeconds = 30;

export type LateOutcome = Pick<Ending, 'outcome' | 'message' | 'by'>;

/** How much longer the request may still be running; zero once it cannot be. */
export function stillRunningMs(session: Session, entry: Stamp & Pick<Entry, 'result' | 'timeoutSeconds'>): number {
  const { result, timeoutSeconds = 0 } = entry;
  if (result?.answered) return 0;
  // A run that died may have been waiting for the reply all through its timeout.
  const unseenWaitMs = result ? 0 : Math.max(0, timeoutSeconds - usualTimeoutSeconds) * 1000;
  return Math.max(0, mayStillRunMs + unseenWaitMs - elapsedSince(result ?? entry, session.now()));
}

/** Records the last word on an entry, unless someone else has just done so. */
export function settleEntry(session: Session, { id }: Entry, settlement: LateOutcome): Promise<boolean> {
  const record = recordOf(session);
  return record.transact(() => {
    const entry = record.journal.byId(id);
    if (!entry || !isOpen(entry)) return false;
    record.journal.end(id, { ...stampAt(session.now()), ...settlement, late: true });
    return true;
  });
}

/** What the server's records settle. `absent` is a look that found nothing, where that does not settle it. */
export async function lookAgain(session: Session, entry: Entry): Promise<LateOutcome | 'absent' | undefined> {
  const { probe, result } = entry;
  if (!probe) return undefined;
  // Measured before the look: what counts is that it was still absent after the wait.
  const hasEnded = stillRunningMs(session, entry) === 0;
  const finding = await session.options.lookUp(session, entry, probe, new Date(result?.time ?? entry.time));
  if (finding === 'applied' || finding === 'ours')
    return { outcome: 'done', message: t('事后核实：已完成', 'Found done when looked up later') };
  if (finding !== 'absent') {
    const { outcome, message, seen } = finding;
    // What a trial did in place of the change is for a person to settle.
    if (entry.trial && seen === 'otherwise') return undefined;
    return outcome === 'refused' || outcome === 'skipped' ? { outcome, message } : undefined;
  }
  if (result?.answered)
    return {
      outcome: 'refused',
      message: t('事后核实：服务器已答复，且未执行', 'The server had answered, and did not do it'),
    };
  if (probe.kind === 'payment' || !hasEnded) return 'absent';
  return {
    outcome: 'notSent',
    message: t('两分钟后仍待处理，可以重发', 'Still pending after two minutes; it may be sent again'),
  };
}

/** Looks again at writes that are in doubt and whose run is over. One that cannot be looked up stays open. */
export const recoverUnknowns = (session: Session, doubts = openUnknowns(session)): Promise<void> =>
  inPool(doubts, 4, async (entry) => {
    const found = await lookAgain(session, entry).catch(() => undefined);
    if (typeof found === 'object') await settleEntry(session, entry, found);
  });
