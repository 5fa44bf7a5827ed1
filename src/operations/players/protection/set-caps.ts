import { stampAt } from '../../../domain/clock.ts';
import { InputError, theRow } from '../../../domain/errors.ts';
import { type Money, parseAmount } from '../../../domain/money.ts';
import { normalizeTyped } from '../../../domain/typed.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { type Field, optional } from '../../../engine/declare/fields.ts';
import { verb } from '../../../engine/declare/verb.ts';
import { recordOf, whoIs } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { skipped } from '../../../engine/write/plan.ts';
import { capLines, type Period, periods } from '../../../state/record/tables.ts';
import { joined, t } from '../../../text/phrase.ts';
import { type Cap, capsOf, describeCap, noCap, periodTerms } from './caps.ts';
import type { NamedPlayer } from './exclude.ts';

/** Null removes a cap, and undefined leaves it. */
type Wanted = Record<Period, Money | null | undefined>;

const capField = (period: Period): Field<Money | null | undefined> =>
  optional({
    label: joined([periodTerms[period].label, t('内最多', ', at most')], ''),
    kind: 'text',
    hint: t('金额；none 为取消；不填不变', 'an amount, or none to remove it'),
    parse: (text) =>
      /^(none|off|无|不限|取消)$/i.test(normalizeTyped(text)) ? null : parseAmount(text, { allowZero: true }),
  });

const loosens = (amount: Money | null, cap: Cap | undefined) =>
  cap !== undefined && (!amount || amount.exceeds(cap.amount));

/** Asking again for what is waiting does not start the wait anew. */
function stepsTo(session: Session, userId: string, wanted: Wanted) {
  const caps = capsOf(session, userId);
  return periods.flatMap((period) => {
    const [amount, cap] = [wanted[period], caps.find((each) => each.period === period)];
    const destined = cap?.next ? cap.next.amount : cap?.amount;
    return amount === undefined || amount?.text === destined?.text
      ? []
      : [{ period, amount, cap, waits: loosens(amount, cap) }];
  });
}

const title = t('上分限额', 'Top-up limit');

export const limitPlayer = defineAction<NamedPlayer, Wanted>({
  label: title,
  key: 'B',
  verb: verb(
    'limit <id>',
    t(
      '设定玩家的上分限额；调低立即生效，调高或取消要等 24 小时',
      "Cap a player's top-ups; lowering is immediate, and raising or removing waits 24 hours",
    ),
    '10001 --daily 500 --monthly 5000',
    '10001 --daily none',
  ),
  on: 'row',
  about: ({ id, name }) => `${id} ${name}`,
  form: { title, fields: { daily: capField('daily'), weekly: capField('weekly'), monthly: capField('monthly') } },
  async plan(session, rows, wanted) {
    if (periods.every((period) => wanted[period] === undefined))
      throw new InputError(t('请至少给出一个限额；none 为取消', 'Give at least one limit; none removes it'));
    await session.serverNow();
    const { id: userId, name: nickname } = theRow(rows);
    const steps = stepsTo(session, userId, wanted);
    const edits = steps.map(({ period, amount, cap, waits }) => ({
      label: periodTerms[period].label,
      from: cap?.amount.format() ?? noCap,
      to: joined([
        amount?.format() ?? noCap,
        waits ? t('（24 小时后生效）', '(after 24 hours)') : t('（立即生效）', '(at once)'),
      ]),
    }));
    const signed = () => ({ userId, ...whoIs(session), ...stampAt(session.now()) });
    const record = recordOf(session);
    const send = () =>
      record.transact(() => {
        for (const { period, amount, waits } of stepsTo(session, userId, wanted))
          capLines.add(record, { ...signed(), period, amount: amount?.text ?? null, waits });
        return true;
      });
    const already = joined([t('已是如此', 'Already so'), ...capsOf(session, userId).map(describeCap)], '  ');
    return {
      action: 'users.limit',
      title,
      local: true,
      messages: { done: t('已设定', 'Set') },
      changes: [
        {
          id: userId,
          userId,
          nickname,
          label: title,
          edits,
          send,
          decided: steps.length === 0 ? skipped(already) : undefined,
        },
      ],
    };
  },
});
