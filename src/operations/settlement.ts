// Orders and rebates are both settled once, by id. These are the rules that they share.
import type { Order } from '../api/pay.ts';
import type { Rebate } from '../api/rebates.ts';
import { Money } from '../domain/money.ts';
import { t } from '../text/phrase.ts';
import { field } from './declare/fields.ts';
import { defineForm } from './declare/form.ts';
import { isPending, type QueueRow } from './queue.ts';
import { type Change, refused, skipped, type Verdict } from './write/plan.ts';

export const cancelForm = defineForm({
  title: t('确定取消吗', 'Cancel this?'),
  fields: {
    reason: field.text(t('原因', 'Reason'), {
      required: t('未输入取消原因', 'No reason was given'),
      hint: t('请输入取消原因...', 'Type the reason...'),
      maxLength: 200,
    }),
  },
});

export const alreadySettled = (row: QueueRow) =>
  isPending(row) ? undefined : t('这一项已处理', 'This one is already settled');

export const notFound = refused(t('找不到这一项', 'Not found'));

export const settledOtherwise = refused(t('已被处理，结果与本次操作不同', 'Already settled another way'));

export const isOrderAsIntended = (order: Order, state: number, amount: Money): boolean =>
  order.state === state && amount.equals(order.balance);

/** Any state but 0 is settled; only the amount tells a confirmed rebate from a cancelled one. */
export const isRebateAsIntended = ({ actualRebate }: Rebate, confirm: boolean, amount: Money): boolean =>
  (confirm ? amount : Money.zero).equals(actualRebate ?? Money.zero);

export interface Settlement<Row> {
  /** The row as the operator saw it. */
  row: Row;
  reread(): Promise<Row | undefined>;
  /** A settled row has the state and amount that we meant it to have. */
  isAsIntended(row: Row): boolean;
  /** A pending row is still for the same player and amount. */
  isUnchanged(row: Row): boolean;
}

export const hasChanged = refused(t('玩家或金额不符，请重新查看', 'Its player or amount is not the one given'));

export function settlementChecks<Row extends QueueRow>(
  settlement: Settlement<Row>,
): Pick<Change, 'decided' | 'recheck'> {
  const verdictOn = (row: Row | undefined): Verdict | undefined => {
    if (!row) return notFound;
    if (!isPending(row))
      return settlement.isAsIntended(row) ? skipped(t('此前已处理', 'Already done')) : settledOtherwise;
    return settlement.isUnchanged(row) ? undefined : hasChanged;
  };
  return { decided: verdictOn(settlement.row), recheck: async () => verdictOn(await settlement.reread()) };
}
