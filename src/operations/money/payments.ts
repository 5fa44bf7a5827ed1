// Payments have no id on the server: points sent or deducted by hand, and goodwill rebates.

import { movePoints } from '../../api/money/orders.ts';
import { grantRebate } from '../../api/money/rebates.ts';
import { SignedOutError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import { groupBy } from '../../domain/pool.ts';
import { withReference } from '../../domain/reference.ts';
import type { Action } from '../../engine/declare/action.ts';
import { field } from '../../engine/declare/fields.ts';
import type { Fields, Form } from '../../engine/declare/form.ts';
import type { Session } from '../../engine/session.ts';
import type { Change, Plan, Tag } from '../../engine/write/plan.ts';
import { paymentKinds } from '../../engine/write/proof.ts';
import type { PaymentMethod } from '../../state/record/entry.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { factsByPlayer, type PlayerFacts } from '../players/facts.ts';
import { findPlayers } from '../players/lookup.ts';
import { credit } from '../players/protection/guards.ts';
import { movedByHand } from './traits.ts';

export interface ManualPayment {
  user: Id;
  amount: Money;
  remark: string;
}

/** `line` is its place in a file. */
type ListedPayment = ManualPayment & { line?: number };

export interface PaymentAction extends Action<unknown, ManualPayment> {
  form: Form<ManualPayment>;
  planMany(session: Session, payments: readonly ListedPayment[]): Promise<Plan>;
}

export const paymentTraits = (method: PaymentMethod | 'balance', amount: Money, facts: PlayerFacts): Tag[] => [
  movedByHand({ method, amount, facts }),
  ...(method === 'down' ? [] : [credit({ userId: facts.id })]),
];

function twinFlags(payment: ListedPayment, same: readonly ListedPayment[]): Phrase[] {
  const twin = same[0] === payment ? same[1] : same[0];
  return twin ? [t(`与第 ${twin.line} 行的玩家、金额相同`, `the same player and amount as line ${twin.line}`)] : [];
}

function paymentAction(
  method: PaymentMethod,
  title: Phrase,
  key: string,
  fields: Fields<ManualPayment>,
): PaymentAction {
  const planMany: PaymentAction['planMany'] = async (session, payments) => {
    const { api } = session;
    const askedAt = Date.now();
    // The nickname is there so that a mistyped id shows before the money goes.
    const players = await findPlayers(
      session,
      payments.map(({ user }) => user),
    ).catch((error) => {
      if (error instanceof SignedOutError) throw error;
      return undefined;
    });
    const keyOf = ({ user, amount }: ManualPayment) => `${user} ${amount.text}`;
    const alike = groupBy(payments, keyOf);
    const factsOf = factsByPlayer(session, players, askedAt);
    const changes = payments.map((payment): Change => {
      const { user, amount, remark, line } = payment;
      return {
        userId: user,
        nickname: players?.get(user)?.name,
        amount,
        reason: remark,
        label: line === undefined ? title : t(`第 ${line} 行`, `line ${line}`),
        flags: twinFlags(payment, alike.get(keyOf(payment)) ?? []),
        traits: paymentTraits(method, amount, factsOf(user)),
        probe: { kind: 'payment', method },
        send(reference) {
          const marked = withReference(remark, reference);
          return method === 'goodwill'
            ? grantRebate(api, user, amount, marked)
            : movePoints(api, method, user, amount, marked);
        },
      };
    });
    return { action: paymentKinds[method], title, changes };
  };
  return {
    label: title,
    key,
    on: 'nothing',
    playerField: 'user',
    form: { title, fields },
    planMany,
    plan: (session, _rows, payment) => planMany(session, [payment]),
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
