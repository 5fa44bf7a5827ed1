import { InputError } from '../../../domain/errors.ts';
import { dayOf, type Range } from '../../../domain/time.ts';
import { describeWho, journalOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { held, refused, skipped, type Verdict } from '../../../engine/write/plan.ts';
import { type ApprovalRequest, recentRequests, requestsAmong } from '../../../state/record/requests.ts';
import { labelled, t } from '../../../text/phrase.ts';

/** Whatever can still be answered is among these. */
export const liveRequests = (session: Session): ApprovalRequest[] => recentRequests(journalOf(session), session.now());

export const waitingRequests = (session: Session): ApprovalRequest[] =>
  liveRequests(session).filter(({ state }) => state === 'waiting');

/** On any of the range's days. */
export function requestsMadeIn(session: Session, { from, to }: Range): ApprovalRequest[] {
  const journal = journalOf(session);
  const made = journal.where('asks IS NOT NULL AND day BETWEEN ? AND ?', dayOf(from), dayOf(to));
  return requestsAmong(journal, made, session.now());
}

export function findRequest(session: Session, typed: string): ApprovalRequest {
  const journal = journalOf(session);
  const [request] = requestsAmong(journal, [journal.find(typed) ?? []].flat(), session.now());
  if (request) return request;
  throw new InputError(
    t(`没有申请 ${typed}（见 lotdesk requests list）`, `There is no request ${typed} (see lotdesk requests list)`),
  );
}

/** What a change that meets this request is told. */
export function whyNotOpen({ id, state, answer, ...request }: ApprovalRequest): Verdict {
  const [asker, by] = [describeWho(request), answer && describeWho(answer.answers?.answeredBy ?? answer)];
  const rejected = labelled(
    t(`申请 ${id} 已被 ${by} 驳回`, `Request ${id} was rejected by ${by}`),
    answer?.reason ?? '',
  );
  const verdicts: Record<ApprovalRequest['state'], Verdict> = {
    waiting: held(t(`等第二人批准：${asker} 的申请 ${id}`, `Waiting for a second operator: request ${id} of ${asker}`)),
    paid: skipped(t(`申请 ${id} 已由 ${by} 批准并发送`, `Request ${id} was approved by ${by}, and sent`)),
    unknown: held(
      t(
        `申请 ${id} 已由 ${by} 发送（${answer?.id}），结果还不明`,
        `${by} has sent request ${id} (${answer?.id}), and the outcome is not known yet`,
      ),
    ),
    rejected: refused(rejected),
    lapsed: refused(
      t(
        `申请 ${id} 已超过一天，作废；需要请重新申请`,
        `Request ${id} lapsed after a day; ask again if it is still due`,
      ),
    ),
    void: refused(
      t(
        `申请 ${id} 已作废：那一项已另行处理，或重新申请过`,
        `Request ${id} is void: its item was settled otherwise, or asked for anew`,
      ),
    ),
  };
  return { ...verdicts[state], request: id };
}
