// Payments have no id on the server: points sent or deducted by hand, and goodwill rebates.
import { movePoints } from '../api/pay.ts';
import { grantRebate } from '../api/rebates.ts';
import type { Id } from '../domain/ids.ts';
import type { Money } from '../domain/money.ts';
import { withReference } from '../domain/reference.ts';
import { type Phrase, t } from '../text/phrase.ts';
import type { Action } from './declare/action.ts';
import { field } from './declare/fields.ts';
import type { Fields, Form } from './declare/form.ts';
import { findPlayer, noSuchPlayer } from './players.ts';
import type { Session } from './session.ts';
import type { Plan } from './write/plan.ts';

export interface Payment {
  user: Id;
  amount: Money;
  remark: string;
}

export interface PaymentAction extends Action<unknown, Payment> {
  form: Form<Payment>;
  /** For the rows of a file. */
  planMany(session: Session, payments: readonly (Payment & { label: Phrase })[]): Plan;
}

/** The nickname is there so that a mistyped id shows before the money goes. The server still decides. */
const nicknameOf = (session: Session, user: Id): Promise<Phrase> =>
  findPlayer(session, user).then(
    (player) => player?.name ?? noSuchPlayer,
    () => t('（未能读取昵称）', '(nickname unavailable)'),
  );

const actionNames = { up: 'points.send', down: 'points.deduct', goodwill: 'rebates.grant' };

function paymentAction(
  method: keyof typeof actionNames,
  title: Phrase,
  key: string,
  fields: Fields<Payment>,
): PaymentAction {
  const planMany: PaymentAction['planMany'] = ({ api }, payments) => ({
    action: actionNames[method],
    title,
    changes: payments.map(({ user, amount, remark, label }) => ({
      userId: user,
      amount,
      reason: remark,
      label,
      probe: { kind: 'payment', method },
      send(reference) {
        const marked = withReference(remark, reference);
        return method === 'goodwill'
          ? grantRebate(api, user, amount, marked)
          : movePoints(api, method, user, amount, marked);
      },
    })),
  });
  return {
    label: title,
    key,
    on: 'nothing',
    form: { title, fields },
    planMany,
    plan: async (session, _rows, payment) =>
      planMany(session, [{ ...payment, label: await nicknameOf(session, payment.user) }]),
  };
}

const maxRemark = 200;

const pointsFields = {
  user: field.id(t('玩家ID', 'Player ID')),
  amount: field.amount(t('金额', 'Amount')),
  remark: field.text(t('备注', 'Remark'), { maxLength: maxRemark }),
};

export const sendPoints = paymentAction('up', t('送分', 'Send points'), 's', pointsFields);
export const deductPoints = paymentAction('down', t('扣分', 'Deduct points'), 'd', pointsFields);

export const grantGoodwill = paymentAction('goodwill', t('心意红', 'Goodwill rebate'), 's', {
  user: field.id(t('玩家ID', 'Player ID'), { required: t('请输入ID', 'Enter the ID') }),
  amount: field.amount(t('金额', 'Amount'), { required: t('请输入金额', 'Enter the amount') }),
  remark: field.text(t('备注', 'Remark'), { required: t('请输入备注', 'Enter a remark'), maxLength: maxRemark }),
});
