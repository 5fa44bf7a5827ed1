// The server filters by when a row was made. To find what was settled in a range, we read further back and sift.
import { addDays, dayOf, type Range, startOfDay } from '../../domain/time.ts';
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
