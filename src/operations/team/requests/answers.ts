// A second operator's yes or no. A yes plans the change afresh, and sends it only if it is still what was asked for.
import type { Order } from '../../../api/money/orders.ts';
import { theRow } from '../../../domain/errors.ts';
import { Money } from '../../../domain/money.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { field } from '../../../engine/declare/fields.ts';
import { verb } from '../../../engine/declare/verb.ts';
import { describeWho, type Entry } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { type Change, decidedChange, type Plan, type Verdict } from '../../../engine/write/plan.ts';
import { replacing } from '../../../engine/write/requests.ts';
import { entryAmount, type Receipt } from '../../../state/record/entry.ts';
import { type ApprovalRequest, requestActions } from '../../../state/record/requests.ts';
import { en, joined, t } from '../../../text/phrase.ts';
import { rereadRow } from '../../money/find-rows.ts';
import { approveOrders } from '../../money/orders/actions.ts';
import { orderQueue } from '../../money/orders/queue.ts';
import { deductPoints, grantGoodwill, sendPoints } from '../../money/payments.ts';
import { confirmRebates, reviseAmount } from '../../money/rebates/actions.ts';
import { rebateQueue } from '../../money/rebates/queue.ts';
import {
  allDifferences,
  differenceIn,
  hasChanged,
  notFound,
  payeeDifference,
  termLabels,
} from '../../money/settlement.ts';
import { paidBy } from '../../money/statements/approve.ts';
import { spentLately } from '../../money/statements/spent.ts';
import { approvalAction, planApprovals } from '../../money/transfers/approval.ts';
import { refundAction, refundTransfers } from '../../money/transfers/steps.ts';
import { findMember } from '../../telegram/lookup.ts';
import { setMemberBalance } from '../../telegram/member-balance.ts';
import { actionName } from '../action-names.ts';
import { findRequest, liveRequests, whyNotOpen } from './find.ts';

export function orderAskedFor(
  session: Session,
  { asks: { probe }, target = '', userId: user }: ApprovalRequest,
): Promise<Order | undefined> {
  if (probe?.kind !== 'order') return Promise.resolve(undefined);
  return rereadRow(orderQueue(session, probe.direction, { user }), target, probe.near ? new Date(probe.near) : null);
}

/** Undefined if its order or rebate is not found. */
async function planAfresh(session: Session, request: ApprovalRequest): Promise<Plan | undefined> {
  const { asks, target = '', userId: user = '', reason: remark = '' } = request;
  const { probe } = asks;
  const amount = entryAmount(request);
  if (asks.action === refundAction)
    return refundTransfers.plan(session, [{ id: target, transfer: 'failed' }], undefined);
  if (probe?.kind === 'payment')
    return { up: sendPoints, down: deductPoints, goodwill: grantGoodwill }[probe.method].planMany(session, [
      { user, amount, remark },
    ]);
  if (probe?.kind === 'order') {
    const order = await orderAskedFor(session, request);
    if (order && asks.action === approvalAction)
      return planApprovals(session, [order], request.transferList ?? request.id);
    return order && approveOrders.plan(session, [order], undefined);
  }
  if (probe?.kind === 'rebate') {
    const rebate = await rereadRow(rebateQueue(session, { user }), target, probe.near ? new Date(probe.near) : null);
    return rebate && confirmRebates.plan(session, [reviseAmount.apply(rebate, { amount })], undefined);
  }
  if (asks.action !== 'members.balance') return undefined;
  return setMemberBalance.plan(session, [await findMember(session, target)], {
    balance: Money.of(asks.from ?? 0).plus(amount),
  });
}

function differenceFrom(request: ApprovalRequest, change: Change): Verdict | undefined {
  const { userId = '', amount, payee } = change;
  const { from } = request.asks;
  const difference = allDifferences([
    request.asks.probe && differenceIn(termLabels.user, request.userId ?? '', userId),
    differenceIn(
      t('原数', 'the figure before'),
      from ? Money.of(from).format() : '',
      replacing.of(change)?.format() ?? '',
    ),
    differenceIn(termLabels.amount, entryAmount(request).format(), amount?.format() ?? ''),
    request.payee && payee && payeeDifference(request.payee, payee),
  ]);
  return difference && hasChanged(difference);
}

/** Lines that were matched together were told apart then. Whatever else came after the request is news. */
function withItsLine(session: Session, change: Change, request: ApprovalRequest, receipt: Receipt): Change {
  const madeAt = Date.parse(request.time);
  const together = new Set(liveRequests(session).flatMap(({ id, run }) => (run === request.run ? [id] : [])));
  const isSpending = ({ time, answers }: Entry) => Date.parse(time) >= madeAt && !together.has(answers?.request ?? '');
  const hasOwnLine = ({ id }: Order) => spentLately(session, receipt.amount).some(({ entry }) => entry.target === id);
  const isCredit = (order: Order) => Number(order.verifyTime ?? order.payTime) >= madeAt && !hasOwnLine(order);
  return paidBy(session, change, receipt, { isSpending, isCredit, windowMs: 0 });
}

const askedBy = (request: ApprovalRequest) =>
  t(`${describeWho(request)} 的申请 ${request.id}`, `request ${request.id} of ${describeWho(request)}`);

/** The request as it was made. */
function asAsked(request: ApprovalRequest): Omit<Change, 'send'> {
  const { target: id, userId, label } = request;
  return { id, userId, amount: entryAmount(request), label, answers: request };
}

export async function planApproval(session: Session, id: string): Promise<Plan> {
  await session.serverNow();
  const request = findRequest(session, id);
  const { action, receipt } = request.asks;
  const title = joined([t('批准申请', 'Approve the request'), actionName(action)], t('：', ': '));
  const plan = request.state === 'waiting' ? await planAfresh(session, request) : undefined;
  const [fresh] = plan?.changes ?? [];
  if (!plan || !fresh) {
    const verdict = request.state === 'waiting' ? notFound : whyNotOpen(request);
    return { action, title, changes: [{ ...decidedChange(asAsked(request), verdict), ...asAsked(request) }] };
  }
  const checked = new Set(fresh.flags?.map(en));
  const earlier = (request.flags ?? []).filter((flag) => !checked.has(en(flag)));
  const change: Change = {
    ...fresh,
    flags: [...(fresh.flags ?? []), ...earlier.map((flag) => joined([t('申请时：', 'when asked: '), flag], ''))],
    answers: request,
    decided: fresh.decided ?? differenceFrom(request, fresh),
  };
  const common = { ...plan, title, notes: [askedBy(request)] };
  if (receipt) return { ...common, unchecked: undefined, changes: [withItsLine(session, change, request, receipt)] };
  return { ...common, changes: [change] };
}

const unlessWaiting = ({ request }: { request: ApprovalRequest }) =>
  request.state === 'waiting' ? undefined : whyNotOpen(request).message;

export const approveRequest = defineAction<{ request: ApprovalRequest }>({
  label: t('批准', 'Approve'),
  key: 'a',
  on: 'row',
  unavailable: unlessWaiting,
  plan: (session, rows) => planApproval(session, theRow(rows).request.id),
});

const rejectTitle = t('驳回申请', 'Reject the request');

export const rejectRequest = defineAction<{ request: ApprovalRequest }, { reason: string }>({
  label: t('驳回', 'Reject'),
  key: 'c',
  verb: verb(
    'reject <id>',
    t('驳回申请，或撤回自己的；订单本身仍待处理', 'Reject a request, or withdraw your own; an order stays pending'),
    '7K2M9XQA --reason 金额有误',
  ),
  on: 'row',
  unavailable: unlessWaiting,
  about: ({ request }) => request.id,
  form: {
    title: rejectTitle,
    fields: {
      reason: field.text(t('原因', 'Reason'), { required: t('请输入原因', 'Give the reason'), maxLength: 200 }),
    },
  },
  async plan(session, rows, { reason }) {
    await session.serverNow();
    const { request } = theRow(rows);
    return {
      action: requestActions.reject,
      title: rejectTitle,
      local: true,
      uncounted: true,
      messages: { done: t('已驳回', 'Rejected') },
      changes: [
        {
          ...asAsked(request),
          amount: undefined,
          label: joined([request.label, entryAmount(request).format()]),
          reason,
          send: async () => true,
        },
      ],
    };
  },
});
