import { InputError } from '../../../domain/errors.ts';
import { dayOf, type Range } from '../../../domain/time.ts';
import { journalOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { type Request, recentRequests, requestsAmong } from '../../../state/record/requests.ts';
import { t } from '../../../text/phrase.ts';

/** Whatever can still be answered is among these. */
export const liveRequests = (session: Session): Request[] => recentRequests(journalOf(session), session.now());

export const waitingRequests = (session: Session): Request[] =>
  liveRequests(session).filter(({ state }) => state === 'waiting');

export function requestsMadeIn(session: Session, { from, to }: Range): Request[] {
  const journal = journalOf(session);
  const made = journal.where('asks IS NOT NULL AND day BETWEEN ? AND ?', dayOf(from), dayOf(to));
  return requestsAmong(journal, made, session.now()).filter(
    ({ time }) => new Date(time) >= from && new Date(time) <= to,
  );
}

export function findRequest(session: Session, typed: string): Request {
  const journal = journalOf(session);
  const [request] = requestsAmong(journal, [journal.find(typed) ?? []].flat(), session.now());
  if (request) return request;
  throw new InputError(
    t(`没有申请 ${typed}（见 lotdesk requests list）`, `There is no request ${typed} (see lotdesk requests list)`),
  );
}
