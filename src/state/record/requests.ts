// Requests for a second operator. Each is a journal entry, and how it stands follows from the entries after it.
import { elapsedSince } from '../../domain/clock.ts';
import { askedSubject, type Entry, isOpen, mayCount } from './entry.ts';
import { type Journal, recentSince } from './journal.ts';

export const requestActions = { ask: 'requests.ask', reject: 'requests.reject' };

export const lapsesAfterMs = 24 * 3_600_000;

/** `void`: its order was settled, or asked for anew. */
export type RequestState = 'waiting' | 'paid' | 'unknown' | 'rejected' | 'lapsed' | 'void';

export interface ApprovalRequest extends Entry {
  asks: NonNullable<Entry['asks']>;
  state: RequestState;
  /** The entry that decided it. */
  answer: Entry | undefined;
}

/** By its own stamps, so that a clock that is put back revives nothing that has been asked for or paid again. */
const isDayAfter = (request: Entry, { time, hostTime = time }: Entry) =>
  Math.min(
    Date.parse(time) - Date.parse(request.time),
    Date.parse(hostTime) - Date.parse(request.hostTime ?? request.time),
  ) >= lapsesAfterMs;

const lastAsked = (journal: Journal, subject: string) =>
  journal.where('seq = (SELECT max(seq) FROM entries WHERE asks = ?)', subject);

function stateOf(journal: Journal, request: Entry, now: Date): Pick<ApprovalRequest, 'state' | 'answer'> {
  // An answer that is only a note in our record has sent nothing.
  const isAnswer = (entry: Entry) => mayCount(entry) && (!entry.minor || entry.action === requestActions.reject);
  const last = journal.where('answers = ?', request.id).findLast(isAnswer);
  if (last?.action === requestActions.reject) return { state: 'rejected', answer: last };
  if (last) return { state: isOpen(last) ? 'unknown' : 'paid', answer: last };
  const subject = askedSubject(request);
  const [rivals, sent] = [lastAsked(journal, subject).filter(({ id }) => id !== request.id), journal.about(subject)];
  const isSettled = ({ minor, result }: Entry) => !minor && result?.outcome === 'done';
  if (request.asks?.probe?.kind !== 'payment' && (rivals.length > 0 || sent.some(isSettled)))
    return { state: 'void', answer: undefined };
  const hasLapsed =
    elapsedSince(request, now) >= lapsesAfterMs || [...rivals, ...sent].some((entry) => isDayAfter(request, entry));
  return { state: hasLapsed ? 'lapsed' : 'waiting', answer: undefined };
}

/** Those of these entries that are requests, each with how it stands. */
export const requestsAmong = (journal: Journal, entries: readonly Entry[], now: Date): ApprovalRequest[] =>
  entries
    .filter(({ asks }) => asks)
    .map((entry) => ({ ...(entry as ApprovalRequest), ...stateOf(journal, entry, now) }));

/** Oldest first. Whatever can still be answered is among these, and any whose answer is in doubt. */
export function recentRequests(journal: Journal, now: Date): ApprovalRequest[] {
  const recent = 'SELECT id FROM entries INDEXED BY entries_by_latest_asks WHERE asks IS NOT NULL AND latest >= ?';
  const inDoubt = 'SELECT answers FROM doubts CROSS JOIN entries ON id = entry';
  return requestsAmong(journal, journal.where(`id IN (${recent} UNION ${inDoubt})`, recentSince(now)), now);
}

export const recentRequestsAbout = (journal: Journal, subject: string, now: Date): ApprovalRequest[] =>
  requestsAmong(journal, journal.where('asks = ? AND latest >= ?', subject, recentSince(now)), now);

export const lastRequestAbout = (journal: Journal, subject: string, now: Date): ApprovalRequest | undefined =>
  requestsAmong(journal, lastAsked(journal, subject), now)[0];
