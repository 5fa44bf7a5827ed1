import { dayOf, lastDays } from '../../domain/time.ts';
import { option, type RemoteOptions } from '../../engine/declare/options.ts';
import { journalOf } from '../../engine/record/entries.ts';

const mostOffered = 5;

/** The reasons given for this action in the last seven days, the latest first. */
export const recentReasons =
  (action: string): RemoteOptions =>
  async (session) => {
    const entries = journalOf(session).entriesOn(dayOf(lastDays(7, session.now()).from));
    const given = entries.filter((entry) => entry.action === action && entry.result?.outcome === 'done');
    const reasons = new Set(given.reverse().flatMap(({ reason }) => reason || []));
    return [...reasons].slice(0, mostOffered).map((reason) => option(reason, reason, reason));
  };
