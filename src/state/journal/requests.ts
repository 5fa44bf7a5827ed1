// Requests for a second operator. Each is a journal entry, and how it stands follows from the entries after it.
import { elapsedSince } from '../../domain/clock.ts';
import { groupBy } from '../../domain/pool.ts';
import type { DayLog } from './day-log.ts';
import { type Entry, isOpen, subjectOf } from './entry.ts';

export const requestActions = { ask: 'requests.ask', grant: 'requests.approve', reject: 'requests.reject' };

export const lapsesAfterMs = 24 * 3_600_000;

/** `granted`: a withdrawal that may now go on a transfer list. `void`: its order was settled, or asked for anew. */
export type RequestState = 'waiting' | 'granted' | 'paid' | 'unknown' | 'rejected' | 'lapsed' | 'void';

export interface Request extends Entry {
  asks: NonNullable<Entry['asks']>;
  state: RequestState;
  /** The entry that decided it. */
  answer: Entry | undefined;
}

export const askedSubject = (entry: Entry): string =>
  subjectOf({ ...entry, probe: entry.asks?.probe }) ?? `${entry.asks?.action} ${entry.target}`;

/** By its own stamps, so that a clock that is put back revives nothing that has been asked for or paid again. */
const isDayAfter = (request: Entry, { time, hostTime = time }: Entry) =>
  Math.min(
    Date.parse(time) - Date.parse(request.time),
    Date.parse(hostTime) - Date.parse(request.hostTime ?? request.time),
  ) >= lapsesAfterMs;

/** Oldest first. `days` must include the answers. */
export function requestsIn(days: readonly DayLog[], now: Date): Request[] {
  const entries = days.flatMap(({ onRequests }) => [...onRequests]);
  const answers = groupBy(entries, (entry) => entry.answers?.request);
  const asked = entries.filter((entry) => entry.asks);
  const alike = groupBy(asked, askedSubject);

  const standing = (request: Entry): Pick<Request, 'state' | 'answer'> => {
    const own = answers.get(request.id) ?? [];
    const grant = own.find(({ action }) => action === requestActions.grant);
    const last = own.findLast((entry) => entry !== grant);
    if (last?.action === requestActions.reject) return { state: 'rejected', answer: last };
    if (last) return { state: isOpen(last) ? 'unknown' : 'paid', answer: last };
    const subject = askedSubject(request);
    const rivals = alike.get(subject) ?? [];
    const sent = days.flatMap(({ bySubject }) => bySubject.get(subject) ?? []);
    const isSettled = ({ minor, result }: Entry) => !minor && result?.outcome === 'done';
    if (request.target && (rivals.at(-1) !== request || sent.some(isSettled))) return { state: 'void', answer: grant };
    const hasLapsed =
      elapsedSince(request, now) >= lapsesAfterMs || [...rivals, ...sent].some((entry) => isDayAfter(request, entry));
    return { state: hasLapsed ? 'lapsed' : grant ? 'granted' : 'waiting', answer: grant };
  };
  return asked.map((request) => ({ ...(request as Request), ...standing(request) }));
}
