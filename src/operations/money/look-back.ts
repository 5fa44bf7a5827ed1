// The server filters by when a row was made. To find what was settled in a range, we read further back and sift.
import { addDays, dayOf, endOfDay, lastDays, type Range, startOfDay } from '../../domain/time.ts';
import { perSession, type Session } from '../../engine/session.ts';
import { type Text, t } from '../../text/phrase.ts';
import { mayBeAboutRange, pastYear, unlessObjected } from './queue.ts';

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

/** A server whose clock has gone back over midnight has rows that are dated tomorrow. */
const yearAndTomorrow = (now: Date): Range => ({ ...pastYear(now), to: endOfDay(addDays(dayOf(now), 1)) });

/** Asks for a page of some list, to see whether the server gives the range. */
type Sampler = (session: Session, range: Range) => Promise<object>;

async function askHowFar(session: Session, sample: Sampler): Promise<number> {
  const gives = (days: number) => unlessObjected(() => sample(session, lastDays(days, session.now())));
  if ((await gives(aYear)) || !(await gives(1))) return aYear;
  let [given, refused] = [1, aYear];
  while (refused - given > 1) {
    const days = Math.floor((given + refused) / 2);
    [given, refused] = (await gives(days)) ? [days, refused] : [given, days];
  }
  // A fault that has passed by now must not be taken for a limit.
  return (await gives(aYear)) ? aYear : given;
}

/** Gives the way to read one list a year back, or as far back as the server gives it for anyone. */
export function reachOf(sample: Sampler) {
  /** Only a limit is kept, and only for a minute. */
  const asked = perSession((): { days?: Promise<number> | undefined; since: number } => ({ since: 0 }));
  return async <T>(session: Session, read: (range: Range) => Promise<T>): Promise<T> => {
    const last = asked(session);
    const known = () => (performance.now() - last.since < 60_000 ? last.days : undefined);
    const readDays = (days: number) => read(lastDays(days, session.now()));
    try {
      const days = await known();
      return await (days ? readDays(days) : read(yearAndTomorrow(session.now())));
    } catch (error) {
      if (!mayBeAboutRange(error)) throw error;
      const days = known() ?? askHowFar(session, sample);
      const forget = () => Object.assign(last, { days: undefined });
      if (days !== last.days) Object.assign(last, { days, since: performance.now() });
      days.then((found) => found === aYear && forget(), forget);
      return readDays(await days);
    }
  };
}
