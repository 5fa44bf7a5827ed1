// What became of a transfer: it was paid, or it failed, and is then tried again or refunded.
import { movePoints } from '../../../api/money/orders.ts';
import { RefusedError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { withReference } from '../../../domain/reference.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { field } from '../../../engine/declare/fields.ts';
import { recordOf, signedNow } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { knownBy } from '../../../engine/write/keys.ts';
import { type Change, decidedChange, type Plan, refused } from '../../../engine/write/plan.ts';
import {
  findTransfer,
  refundReference,
  saveTransfer,
  type Transfer,
  type TransferState,
} from '../../../state/record/transfers.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { recentReasons } from '../settlement.ts';
import {
  aboutTransfer,
  describeTransfer,
  onNamedList,
  type Step,
  step,
  transferStateCell,
  whyNoStep,
} from './standing.ts';

/** A row of the transfers, or of the withdrawals. */
interface WithTransfer {
  id: Id;
  transfer: TransferState | null;
}

const noTransfer = t('这个订单不是经转账名单付的', 'This order is not paid through a transfer list');

/** One change for each id, in the order given. */
function changesFor(session: Session, ids: readonly Id[], changeOf: (transfer: Transfer) => Change): Change[] {
  return [...new Set(ids)].map((id) => {
    const transfer = findTransfer(recordOf(session), id);
    return transfer ? changeOf(transfer) : decidedChange({ id, label: id }, refused(noTransfer));
  });
}

/** A step that changes only our own record. */
export function localStep(session: Session, wanted: Step, more: Partial<Transfer> = {}): Change {
  const record = recordOf(session);
  const send = () =>
    record.transact(() => {
      const objection = whyNoStep(session, wanted);
      if (objection) throw new RefusedError(objection.message);
      saveTransfer(record, {
        ...wanted.seen,
        ...signedNow(session),
        reason: undefined,
        paidBy: undefined,
        ...more,
        state: wanted.to,
      });
      return true;
    });
  return { ...aboutTransfer(wanted.seen), traits: [step(wanted)], send };
}

const only =
  (...states: TransferState[]) =>
  ({ transfer }: WithTransfer): Phrase | undefined => {
    if (!transfer) return noTransfer;
    const { text } = transferStateCell(transfer);
    return states.includes(transfer) ? undefined : joined([t('这一笔现在是', 'This one is '), text], '');
  };

const idsOf = (rows: readonly { id: Id }[]) => rows.map(({ id }) => id);

const paidPlan = (changes: readonly Change[]): Plan => ({
  action: 'transfers.paid',
  title: t('登记为已转出', 'Record as paid'),
  local: true,
  uncounted: true,
  unchecked: t(
    '未核对钱是否真的转出；没转成的请先登记失败',
    'whether the money left was not checked; mark any that failed first',
  ),
  messages: { done: t('已登记为已转出', 'Recorded as paid') },
  changes,
});

const asPaid = (session: Session, seen: Transfer) => localStep(session, { seen, from: ['listed'], to: 'paid' });

/** Without ids, all that is still listed there. */
export function planPaid(session: Session, name: string, ids: readonly Id[] = []): Plan {
  const listed = onNamedList(session, name).filter(({ state }) => state === 'listed');
  const changes = changesFor(session, ids.length > 0 ? ids : idsOf(listed), (seen) => ({
    ...asPaid(session, seen),
    decided:
      seen.list === name
        ? undefined
        : refused(joined([t(`不在名单 ${name} 上`, `It is not on ${name}`), describeTransfer(seen)], t('；', '; '))),
  }));
  return paidPlan(changes);
}

export const markPaid = defineAction<WithTransfer>({
  label: t('已转出', 'Was paid'),
  key: 'o',
  on: 'marked',
  unavailable: only('listed'),
  plan: (session, rows) => paidPlan(changesFor(session, idsOf(rows), (seen) => asPaid(session, seen))),
});

const failedTitle = t('登记为转账失败', 'Record as failed');

export const markFailed = defineAction<WithTransfer, { reason: string }>({
  label: t('转账失败', 'Failed'),
  key: 'f',
  on: 'marked',
  unavailable: only('listed', 'paid'),
  form: {
    title: failedTitle,
    fields: {
      reason: {
        ...field.text(t('原因', 'Reason'), { required: t('请输入原因', 'Give the reason'), maxLength: 200 }),
        recent: recentReasons('transfers.failed'),
      },
    },
  },
  plan: (session, rows, { reason }) => ({
    action: 'transfers.failed',
    title: failedTitle,
    local: true,
    uncounted: true,
    unchecked: t(
      '之后可以重转或退分：请确认钱确实没有到玩家账上',
      'it can then be paid again or refunded, so be sure that the player has not got the money',
    ),
    messages: { done: t('已登记为失败；请重转或退分', 'Recorded as failed; retry or refund it') },
    changes: changesFor(session, idsOf(rows), (seen) => ({
      ...localStep(session, { seen, from: ['listed', 'paid'], to: 'failed' }, { reason }),
      reason,
    })),
  }),
});

const withReason = (seen: Transfer) =>
  joined([aboutTransfer(seen).label, seen.reason && joined(['(', seen.reason, ')'], '')]);

export const retryTransfers = defineAction<WithTransfer>({
  label: t('重转', 'Retry'),
  key: 't',
  on: 'marked',
  unavailable: only('failed'),
  async plan(session, rows) {
    await session.serverNow();
    return {
      action: 'transfers.retry',
      title: t('再转一次，收款人不变', 'Try again, to the same payee'),
      local: true,
      uncounted: true,
      messages: { done: t('会列入下一份名单', 'It goes on the next list') },
      changes: changesFor(session, idsOf(rows), (seen) => ({
        ...localStep(session, { seen, from: ['failed'], to: 'owed' }),
        label: withReason(seen),
      })),
    };
  },
});

export const refundAction = 'transfers.refund';

const refundRemark = (id: Id) => `下分 ${id} 退回`;

export function isRefund(remark: string): boolean {
  const id = /\d+/.exec(remark)?.[0] ?? '';
  return remark.trim() === withReference(refundRemark(id), refundReference(id));
}

/** It gives back the player's own points, so what keeps a bonus from a player does not apply. */
export const refundTransfers = defineAction<WithTransfer>({
  label: t('退分', 'Refund'),
  key: 'b',
  on: 'marked',
  unavailable: only('failed'),
  plan: (session, rows) => ({
    action: refundAction,
    title: t('把没转成的下分退回玩家余额', "Give a failed withdrawal back to the player's balance"),
    messages: { done: t('已退分', 'Refunded') },
    changes: changesFor(session, idsOf(rows), (seen) => {
      const { id, userId, amount } = seen;
      const remark = refundRemark(id);
      return {
        ...aboutTransfer(seen),
        payee: undefined,
        reason: remark,
        label: withReason(seen),
        probe: { kind: 'payment', method: 'up' },
        traits: [step({ seen, from: ['failed'], to: 'returned' }), knownBy(refundReference(id))],
        send: (reference) => movePoints(session.api, 'up', userId, Money.of(amount), withReference(remark, reference)),
      };
    }),
  }),
});
