// The server filters by when a row was made. To find what was settled in a range, we read further back and sift.
import { listOrders } from '../../api/money/orders.ts';
import { addDays, dayOf, lastDays, type Range, startOfDay } from '../../domain/time.ts';
import { perSession, type Session } from '../../engine/session.ts';
import { type Text, t } from '../../text/phrase.ts';
import { unlessObjected } from './queue.ts';

export interface LookedBack {
  /** Rows made before this were not seen. */
  madeSince: Date;
  /** Set if that is less than a year before the range. */
  caveat?: Text | undefined;
}

/** Reads what was made from a year before `settled` to its end, or as much of that as the server accepts. */
export async function lookBack<T extends object>(
  settled: Range,
  read: (made: Range) => Promise<T>,
): Promise<T & LookedBack> {
  const [first, last] = [dayOf(settled.from), dayOf(settled.to)];
  const starts = new Set([365, 30, 6].flatMap((days) => [addDays(first, -days), addDays(last, -days)]));
  const wanted = addDays(first, -365);
  const since = async (day: string) => ({
    ...(await read({ from: startOfDay(day), to: settled.to })),
    madeSince: startOfDay(day),
    caveat:
      day === wanted
        ? undefined
        : t(
            `服务器不接受 ${wanted} ~ ${last} 的范围；${day} 之前提交的未能查到`,
            `The server refused the range ${wanted} ~ ${last}; any that were placed before ${day} are missing`,
          ),
  });
  for (const day of [...starts].filter((start) => start < first).sort()) {
    const found = await unlessObjected(() => since(day));
    if (found) return found;
  }
  return since(first);
}

const aYear = 366;

async function askHowFar(session: Session): Promise<number> {
  const gives = (days: number) =>
    unlessObjected(() =>
      listOrders(session.api, 'up', { range: lastDays(days, session.now()) }, { index: 1, size: 1 }),
    );
  if (await gives(aYear)) return aYear;
  for (const days of [90, 31, 30, 7]) {
    // A fault that has passed by now must not be taken for a limit.
    if (await gives(days)) return (await gives(aYear)) ? aYear : days;
  }
  return aYear;
}

const asking = perSession((): { days?: Promise<number>; since?: number } => ({}));

/** How many days of orders this server gives for anyone. Only a limit is kept, and only for a minute. */
export function daysGiven(session: Session): Promise<number> {
  const last = asking(session);
  if (last.days && performance.now() - (last.since ?? 0) < 60_000) return last.days;
  const forget = () => Object.assign(last, { days: undefined });
  const days = askHowFar(session);
  days.then((found) => found === aYear && forget(), forget);
  Object.assign(last, { days, since: performance.now() });
  return days;
}
