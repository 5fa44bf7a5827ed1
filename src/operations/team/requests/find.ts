import { InputError } from '../../../domain/errors.ts';
import { addDays, dayOf, type Range } from '../../../domain/time.ts';
import { journalOf } from '../../../engine/journal/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { type Request, requestsIn } from '../../../state/journal/requests.ts';
import { t } from '../../../text/phrase.ts';

/** Whatever can still be answered is among these. */
export const liveRequests = (session: Session): Request[] => requestsIn(journalOf(session).liveDays(), session.now());

export const waitingRequests = (session: Session): Request[] =>
  liveRequests(session).filter(({ state }) => state === 'waiting');

/** Those made in this range. An answer may be in the file of a later day. */
export function requestsMadeIn(session: Session, { from, to }: Range): Request[] {
  const journal = journalOf(session);
  const days = journal.days().filter((day) => day >= dayOf(from) && day <= addDays(dayOf(to), 2));
  return requestsIn(
    days.map((day) => journal.day(day)),
    session.now(),
  ).filter(({ time }) => new Date(time) >= from && new Date(time) <= to);
}

export function findRequest(session: Session, typed: string): Request {
  const { id, time } = journalOf(session).find(typed) ?? {};
  const made = time ? requestsMadeIn(session, { from: new Date(time), to: new Date(time) }) : [];
  const request = [...liveRequests(session), ...made].find((each) => each.id === id);
  if (request) return request;
  throw new InputError(
    t(`没有申请 ${typed}（见 lotdesk requests list）`, `There is no request ${typed} (see lotdesk requests list)`),
  );
}
