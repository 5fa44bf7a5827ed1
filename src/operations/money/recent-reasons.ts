import { dayOf, lastDays } from '../../domain/time.ts';
import { option, type RemoteOptions } from '../../engine/declare/options.ts';
import { journalOf } from '../../engine/journal/entries.ts';

const mostOffered = 5;

/** The reasons given for this action in the last seven days, the latest first. */
export const recentReasons =
  (action: string): RemoteOptions =>
  async (session) => {
    const journal = journalOf(session);
    const firstDay = dayOf(lastDays(7, session.now()).from);
    const reasons = new Set<string>();
    for (const day of journal.days().reverse()) {
      if (day < firstDay || reasons.size >= mostOffered) break;
      for (const entry of [...journal.day(day).entries.values()].reverse())
        if (entry.action === action && entry.reason && entry.result?.outcome === 'done') reasons.add(entry.reason);
    }
    return [...reasons].slice(0, mostOffered).map((reason) => option(reason, reason, reason));
  };
