// Payments have no id on the server: points sent or deducted by hand, and goodwill rebates.
import { listBalanceChanges } from '../api/members.ts';
import { movePoints } from '../api/pay.ts';
import { grantRebate } from '../api/rebates.ts';
import type { Id } from '../domain/ids.ts';
import type { Money } from '../domain/money.ts';
import { allRows } from '../domain/paging.ts';
import { type Phrase, t } from '../text/phrase.ts';
import { type Action, defineAction } from './declare/action.ts';
import { field } from './declare/fields.ts';
import type { Fields } from './declare/form.ts';
import { findPlayer, noSuchPlayer } from './players.ts';
import type { Session } from './session.ts';
import type { Finding } from './write/plan.ts';

export interface Payment {
  user: Id;
  amount: Money;
  remark: string;
}

interface PaymentKind {
  action: string;
  label: Phrase;
  key: string;
  fields: Fields<Payment>;
  send(session: Session, payment: Payment): Promise<boolean>;
}

/** The nickname is there so that a mistyped id shows before the money goes. The server still decides. */
const nicknameOf = (session: Session, user: Id): Promise<Phrase> =>
  findPlayer(session, user).then(
    (player) => player?.name ?? noSuchPlayer,
    () => t('（未能读取昵称）', '(nickname unavailable)'),
  );

/** Any record of this player and amount since we began may be ours, so only its absence settles anything. */
async function lookForPayment(session: Session, { user, amount }: Payment, since: Date): Promise<Finding> {
  const range = { from: new Date(+since - 2000), to: new Date(+session.now() + 2000) };
  const changes = await allRows((page) => listBalanceChanges(session.api, { user, range }, page));
  if (!changes.some(({ changeBalance }) => changeBalance.abs().equals(amount))) return 'absent';
  return { outcome: 'unknown', message: t('结果不明，请先核实', 'Outcome unknown; check before repeating it') };
}

const paymentAction = ({ action, label, key, fields, send }: PaymentKind): Action<unknown, Payment> =>
  defineAction({
    label,
    key,
    on: 'nothing',
    form: { title: label, fields },
    plan: async (session, _rows, payment, plannedAt = session.now()) => ({
      action,
      title: label,
      changes: [
        {
          userId: payment.user,
          amount: payment.amount,
          reason: payment.remark,
          label: await nicknameOf(session, payment.user),
          send: () => send(session, payment),
          look: () => lookForPayment(session, payment, plannedAt),
        },
      ],
    }),
  });

const maxRemark = 200;

const pointsFields = {
  user: field.id(t('玩家ID', 'Player ID')),
  amount: field.amount(t('金额', 'Amount')),
  remark: field.text(t('备注', 'Remark'), { maxLength: maxRemark }),
};

export const sendPoints = paymentAction({
  action: 'points.send',
  label: t('送分', 'Send points'),
  key: 's',
  fields: pointsFields,
  send: ({ api }, { user, amount, remark }) => movePoints(api, 'up', user, amount, remark),
});

export const deductPoints = paymentAction({
  action: 'points.deduct',
  label: t('扣分', 'Deduct points'),
  key: 'd',
  fields: pointsFields,
  send: ({ api }, { user, amount, remark }) => movePoints(api, 'down', user, amount, remark),
});

export const grantGoodwill = paymentAction({
  action: 'rebates.grant',
  label: t('心意红', 'Goodwill rebate'),
  key: 's',
  fields: {
    user: field.id(t('玩家ID', 'Player ID'), { required: t('请输入ID', 'Enter the ID') }),
    amount: field.amount(t('金额', 'Amount'), { required: t('请输入金额', 'Enter the amount') }),
    remark: field.text(t('备注', 'Remark'), { required: t('请输入备注', 'Enter a remark'), maxLength: maxRemark }),
  },
  send: ({ api }, { user, amount, remark }) => grantRebate(api, user, amount, remark),
});
