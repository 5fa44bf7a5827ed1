import { verifyRebates } from '../../../api/money/rebates.ts';
import { Money } from '../../../domain/money.ts';
import { isoTime } from '../../../domain/time.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { field } from '../../../engine/declare/fields.ts';
import type { Revision } from '../../../engine/declare/list.ts';
import { farFigure, type Slip, slips } from '../../../engine/edit/slips.ts';
import type { Session } from '../../../engine/session.ts';
import type { Change, Plan } from '../../../engine/write/plan.ts';
import { replacing } from '../../../engine/write/requests.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import { credit } from '../../players/protection/guards.ts';
import { rereadRow } from '../find-rows.ts';
import {
  allDifferences,
  alreadySettled,
  cancelForm,
  describeSettledRebate,
  differenceIn,
  isRebateAsIntended,
  leftQueues,
  settlementChecks,
  termLabels,
} from '../settlement.ts';
import { type Rebate, rebateQueue } from './queue.ts';

const chunkSize = 50;

const onlyEarned = t('只付应得的回红，不能多给', 'only the rebate that was earned is paid');

export const amountToPay = ({ revisedAmount, expectedRebate }: Rebate): Money => revisedAmount ?? expectedRebate;

function slipsIn(earned: Money, amount: Money): Slip[] {
  if (!amount.exceeds(earned.plus(earned))) return farFigure(earned, amount);
  const [paid, due] = [amount.format(), earned.format()];
  return [
    { text: t(`${paid} 超过应得 ${due} 的两倍`, `${paid} is more than twice the ${due} earned`), figure: amount.text },
  ];
}

const confirmingTraits = ({ expectedRebate: earned, userId }: Rebate, amount: Money) => [
  replacing(earned),
  slips(slipsIn(earned, amount)),
  ...(amount.exceeds(earned) ? [credit({ userId, instead: onlyEarned })] : []),
];

/** With a reason the rebates are cancelled; without one, confirmed. */
function rebatePlan(
  session: Session,
  action: string,
  title: Phrase,
  rebates: readonly Rebate[],
  reason?: string,
): Plan {
  const isConfirm = reason === undefined;
  const send = (changes: readonly Change[]) =>
    verifyRebates(
      session.api,
      changes.map(({ id = '', amount }) => ({
        id,
        isConfirm,
        balance: isConfirm && amount ? amount : Money.zero,
        memo: reason,
      })),
    );
  const changes = rebates.map((rebate) => {
    const amount = amountToPay(rebate);
    const change: Change = {
      id: rebate.id,
      userId: rebate.userId,
      amount,
      reason,
      label: t(`回红 ${rebate.id}`, `rebate ${rebate.id}`),
      edits: amount.equals(rebate.expectedRebate)
        ? []
        : [{ label: t('金额', 'Amount'), from: rebate.expectedRebate.format(), to: amount.format() }],
      adjustedFrom: isConfirm && rebate.revisedAmount ? rebate.expectedRebate : undefined,
      traits: isConfirm ? confirmingTraits(rebate, amount) : [],
      since: rebate.rebateDate,
      probe: { kind: 'rebate', confirm: isConfirm, near: rebate.rebateDate && isoTime(rebate.rebateDate) },
      send: () => send([change]),
      ...settlementChecks({
        row: rebate,
        reread: () => rereadRow(rebateQueue(session, { user: rebate.userId }), rebate.id, rebate.rebateDate),
        isAsIntended: (row) => isRebateAsIntended(row, isConfirm, amount),
        describe: describeSettledRebate,
        difference: ({ userId, expectedRebate }) =>
          allDifferences([
            differenceIn(termLabels.user, rebate.userId, userId),
            differenceIn(termLabels.amount, rebate.expectedRebate.format(), expectedRebate.format()),
          ]),
      }),
    };
    return change;
  });
  // One answer covers the whole chunk, so each row is read back.
  return {
    action,
    title,
    changes,
    uncounted: !isConfirm,
    alwaysReadBack: true,
    bulk: { size: chunkSize, send },
    messages: { done: isConfirm ? t('已确认', 'Confirmed') : t('已取消', 'Cancelled') },
    leftQueue: leftQueues([rebateQueue(session)]),
  };
}

export const confirmRebates = defineAction<Rebate>({
  label: t('确认', 'Confirm'),
  key: 'a',
  on: 'marked',
  unavailable: alreadySettled,
  plan: (session, rebates) => rebatePlan(session, 'rebates.confirm', t('确认回红', 'Confirm rebates'), rebates),
});

export const cancelRebates = defineAction<Rebate, { reason: string }>({
  label: t('取消', 'Cancel'),
  key: 'c',
  on: 'marked',
  unavailable: alreadySettled,
  form: cancelForm('rebates.cancel'),
  plan: (session, rebates, { reason }) =>
    rebatePlan(session, 'rebates.cancel', t('取消回红', 'Cancel rebates'), rebates, reason),
});

export const reviseAmount: Revision<Rebate, { amount: Money }> = {
  label: t('改金额', 'Edit amount'),
  key: 'e',
  form: {
    title: t('修改回红金额', 'Edit the rebate amount'),
    fields: { amount: field.amount(t('金额', 'Amount'), { required: t('请输入金额', 'Enter the amount') }) },
  },
  draft: (rebate) => ({ amount: amountToPay(rebate).plain() }),
  apply: (rebate, { amount }) => ({
    ...rebate,
    revisedAmount: amount.equals(rebate.expectedRebate) ? undefined : amount,
  }),
};
