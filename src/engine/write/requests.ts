// How a request for a second operator, and the answer to it, go in the journal.
import type { Money } from '../../domain/money.ts';
import type { Intent } from '../../state/record/entry.ts';
import { type ApprovalRequest, requestActions } from '../../state/record/requests.ts';
import { joined, t } from '../../text/phrase.ts';
import type { whoIs } from '../record/entries.ts';
import type { Session } from '../session.ts';
import { defineTrait } from './guard.ts';
import type { Change, Verdict } from './plan.ts';

/** The figure that a change was planned against: a request for it is void once that has moved. */
export const replacing = defineTrait<Money>();

export const answerTo = (
  { id, operator, osUser }: ApprovalRequest,
  answeredBy: ReturnType<typeof whoIs>,
): Intent['answers'] => ({
  request: id,
  askedBy: { operator, osUser },
  answeredBy,
});

/** The intent that was about to be sent, as a request for it. */
export function asRequest(session: Session, intent: Intent, change: Change): Intent {
  const { action, receipt, reference } = intent;
  const operatorId = session.operator.get()?.userID ?? undefined;
  return {
    ...intent,
    action: requestActions.ask,
    asks: { action, operatorId, probe: change.probe, receipt, reference, from: replacing.of(change)?.text },
    minor: true,
    ...{ movesPoints: undefined, probe: undefined, receipt: undefined, reference: undefined },
  };
}

export const requestMade = (id: string, need: Verdict): Verdict => ({
  ...need,
  message: joined([need.message, t(`已提交申请 ${id}`, `request ${id} was made`)], t('；', '; ')),
  request: id,
  isNewRequest: true,
});
