// What a second operator must know before saying yes.
import { type Order, orderKindOf } from '../../../api/money/orders.ts';
import { explain } from '../../../domain/errors.ts';
import { briefTime } from '../../../domain/time.ts';
import { currentHolds, describeWho } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { describeHold } from '../../../engine/write/history.ts';
import { checksOf } from '../../../engine/write/judge.ts';
import { creditedIn, entryAmount } from '../../../state/record/entry.ts';
import type { ApprovalRequest } from '../../../state/record/requests.ts';
import { en, joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { describeSettled } from '../../money/orders/actions.ts';
import { type OrderReview, reviewOrder, reviewPlayer } from '../../money/orders/review.ts';
import {
  backgroundParts,
  careParts,
  checkParts,
  type LinePart,
  notePart,
  playerPart,
} from '../../money/orders/review-text.ts';
import { paymentTraits } from '../../money/payments.ts';
import { isPending } from '../../money/queue.ts';
import { allDifferences, differenceIn, payeeDifference, termLabels } from '../../money/settlement.ts';
import { PlayerFacts } from '../../players/facts.ts';
import { orderAskedFor } from './answers.ts';
import { whyNotApprove } from './approver.ts';
import { requestDetail } from './list.ts';

export interface RequestReview {
  order: Order | undefined;
  /** Undefined for a member whose player is not known. */
  review: OrderReview | undefined;
  /** Why it can no longer go as it was asked for, or may not. */
  trouble: Phrase | undefined;
  /** Why this sign-in cannot approve it. */
  notForUs: Phrase | undefined;
}

function troubleWith(session: Session, request: ApprovalRequest, order: Order | undefined): Phrase | undefined {
  if (request.asks.probe?.kind !== 'order' || request.state !== 'waiting') return undefined;
  if (!order) return t('服务器上找不到这个订单', 'The order is not found on the server');
  if (!isPending(order)) return describeSettled(order);
  const difference = allDifferences([
    differenceIn(termLabels.amount, entryAmount(request).format(), order.balance.format()),
    request.payee && payeeDifference(request.payee, order),
  ]);
  if (difference) return labelled(t('申请后订单变了', 'The order has changed since'), difference);
  const hold = currentHolds(session).find(({ id, kind }) => id === order.id && kind === orderKindOf(order));
  return hold && describeHold(hold);
}

/** It never fails. */
export async function reviewRequest(
  session: Session,
  request: ApprovalRequest,
  factsOf = (id: string) => new PlayerFacts(session, id),
): Promise<RequestReview> {
  const facts = request.userId === undefined ? undefined : factsOf(request.userId);
  const { order, trouble } = await orderAskedFor(session, request)
    .then((found) => ({ order: found, trouble: troubleWith(session, request, found) }))
    .catch((error) => ({
      order: undefined,
      trouble: labelled(t('订单未能读取', 'The order could not be read'), explain(error)),
    }));
  const notForUs = whyNotApprove(request, session);
  if (!facts) return { order, trouble, notForUs, review: undefined };
  const { probe } = request.asks;
  const method = probe?.kind === 'payment' ? probe.method : creditedIn({ ...request, ...request.asks }) && 'balance';
  const traits = method ? paymentTraits(method, entryAmount(request), facts) : [];
  const review = order
    ? await reviewOrder(order, facts)
    : await reviewPlayer(facts, checksOf(session, { userId: facts.id, traits }));
  return { order, trouble, notForUs, review };
}

/** The gravest first; the timeline follows them. */
export function requestParts(request: ApprovalRequest, found: RequestReview | undefined, now: Date) {
  const { order, review, trouble } = found ?? {};
  const { flagged, clear } = checkParts(order, review?.checks ?? [], request.asks.receipt && 'seen');
  const current = new Set(review?.checks.map(({ text }) => en(text)));
  const earlier = (request.flags ?? []).filter((flag) => !current.has(en(flag)));
  const deciding: LinePart[] = [
    [
      { text: entryAmount(request).format(), tone: 'strong' },
      { text: requestDetail(request), tone: 'accent' },
    ],
    [
      {
        text: joined([
          t('申请人', 'Asked by'),
          describeWho(request),
          briefTime(new Date(request.time), now),
          request.key && `key ${request.key}`,
        ]),
      },
    ],
    trouble ? [{ text: joined(['!', trouble]), tone: 'bad' }] : [],
    review?.player === undefined ? [] : playerPart(review.player, now),
    ...flagged,
    ...earlier.map((flag): LinePart => [{ text: joined([t('! 申请时：', '! when asked: '), flag], ''), tone: 'warn' }]),
    ...(review ? [...careParts(review), ...(review.notes ?? []).slice(0, 3).map((note) => notePart(note, now))] : []),
  ];
  return { deciding, background: review ? [clear, ...backgroundParts(review, now)] : [] };
}
