import { inPool } from '../../domain/pool.ts';
import { isoTime } from '../../domain/time.ts';
import { isOpen } from '../../state/record/day-log.ts';
import type { OutcomeLine } from '../../state/record/lines.ts';
import { t } from '../../text/phrase.ts';
import type { Session } from '../session.ts';
import { lookUp } from './probes.ts';
import { type Entry, journalOf, openUnknowns } from './record.ts';

/** For this long a request that got no answer may still be running. */
export const mayStillRunMs = 2 * 60_000;

type Settlement = Pick<OutcomeLine, 'outcome' | 'message' | 'by'>;

/** Records the last word on an entry, unless someone else has just done so. */
export function settleEntry(session: Session, { day, id }: Entry, settlement: Settlement): Promise<boolean> {
  const journal = journalOf(session);
  return journal.transact((append) => {
    const entry = journal.day(day).entries.get(id);
    if (!entry || !isOpen(entry)) return false;
    append(day, [{ type: 'outcome', id, time: isoTime(session.now()), ...settlement }]);
    return true;
  });
}

export async function lookAgain(session: Session, entry: Entry): Promise<Settlement | undefined> {
  const { probe, result } = entry;
  if (!probe) return undefined;
  // Measured before the look: what counts is that it was still absent after the wait.
  const waited = +session.now() - Date.parse(result?.time ?? entry.time);
  const finding = await lookUp(session, entry, probe);
  if (finding === 'applied')
    return { outcome: 'done', message: t('事后核实：已完成', 'Found done when looked up later') };
  if (finding !== 'absent')
    return finding.outcome === 'refused' ? { outcome: 'refused', message: finding.message } : undefined;
  if (result?.answered)
    return {
      outcome: 'refused',
      message: t('事后核实：服务器已答复，且未执行', 'The server had answered, and did not do it'),
    };
  if (probe.kind === 'payment' || waited < mayStillRunMs) return undefined;
  return {
    outcome: 'notSent',
    message: t('两分钟后仍待处理，可以重发', 'Still pending after two minutes; it may be sent again'),
  };
}

/**
 * Looks again at every write that is in doubt and whose run is over, and returns those that turn out to be done. One
 * that cannot be looked up stays open.
 */
export async function recoverUnknowns(session: Session): Promise<Entry[]> {
  const foundDone: Entry[] = [];
  await inPool(openUnknowns(session), 4, async (entry) => {
    const settlement = await lookAgain(session, entry).catch(() => undefined);
    if (settlement) await settleEntry(session, entry, settlement);
    if (settlement?.outcome === 'done') foundDone.push(entry);
  });
  return foundDone;
}
