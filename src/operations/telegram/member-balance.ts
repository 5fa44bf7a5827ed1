// The call overwrites a balance, so whatever moved it since it was read would be lost.

import { type Member, saveMemberBalance } from '../../api/telegram/members.ts';
import { theRow } from '../../domain/errors.ts';
import { Money, parseAmount } from '../../domain/money.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { field } from '../../engine/declare/fields.ts';
import { farFigure, slips } from '../../engine/edit/slips.ts';
import { changedMessages } from '../../engine/messages.ts';
import { operatorId, type Session } from '../../engine/session.ts';
import {
  type Change,
  decidedChange,
  inDoubt,
  onItsWord,
  refused,
  skipped,
  type Verdict,
  wentAstray,
} from '../../engine/write/plan.ts';
import { replacing } from '../../engine/write/requests.ts';
import { t } from '../../text/phrase.ts';
import { paymentTraits } from '../money/payments.ts';
import { PlayerFacts } from '../players/facts.ts';
import { credit } from '../players/protection/guards.ts';
import { describeMember, findMember, notAMember, playerOfMember, unlessMember } from './lookup.ts';

export const balanceLabel = t('余额', 'Balance');

function movedSince(seen: Member, fresh: Member): Verdict | undefined {
  if (!fresh.MId) return refused(notAMember);
  if (!fresh.MBalance) return refused(t('未发送：读不到当前余额', 'Not sent: the present balance is unreadable'));
  if (fresh.MId === seen.MId && fresh.MBalance.equals(seen.MBalance)) return undefined;
  const [was, now] = [seen.MBalance?.format() ?? '—', fresh.MBalance.format()];
  return refused(
    t(
      `未发送：余额已从 ${was} 变为 ${now}，请按新余额重来`,
      `Not sent: the balance has moved from ${was} to ${now}; start again`,
    ),
  );
}

async function balanceChange(session: Session, seen: Member, balance: Money): Promise<Change> {
  const { id, title: label } = describeMember(seen);
  const reread = () => findMember(session, id);
  const member = await reread();
  if (member.MId && balance.equals(member.MBalance))
    return decidedChange({ id, label }, skipped(t('余额未变更', 'The balance is unchanged')));
  const moved = movedSince(seen, member);
  if (moved) {
    session.changed.fire();
    return decidedChange({ id, label }, moved);
  }
  const before = member.MBalance ?? Money.zero;
  const userId = await playerOfMember(session, member);
  const amount = balance.minus(before);
  // A player who is betting has another balance from one read to the next, so the number alone is enough to stop at.
  const raising = userId
    ? paymentTraits('balance', amount, new PlayerFacts(session, userId))
    : [credit({ userId: member.MCode })];
  let accepted = false;
  return {
    id,
    label,
    userId,
    amount,
    edits: [{ label: balanceLabel, from: before.format(), to: balance.format() }],
    traits: [
      replacing(before),
      slips(farFigure(before, balance, { times: 10, label: balanceLabel })),
      ...(amount.sign > 0 ? raising : []),
    ],
    recheck: async () => movedSince(member, await reread()),
    async send() {
      accepted = await saveMemberBalance(session.api, operatorId(session), member, balance);
      return accepted;
    },
    async readBack() {
      const { MBalance } = await reread();
      if (before.equals(MBalance)) return 'absent';
      if (balance.equals(MBalance)) return 'applied';
      const asked = balance.format();
      if (accepted && MBalance?.sign === 0)
        return wentAstray(t(`要求余额 ${asked}，现为 0`, `asked for ${asked}, and the balance is 0`));
      // Another figure may only mean that the member has played on.
      if (accepted) return onItsWord;
      const now = MBalance?.format() ?? '—';
      return inDoubt(t(`余额现为 ${now}，既非原值也非新值`, `the balance is ${now}, neither the old nor the new one`));
    },
  };
}

const title = t('修改余额', 'Set balance');

const balanceStep = 100;

/** Text that is no amount stays as it is. */
function step(text: string, direction: number): string {
  try {
    const next = parseAmount(text, { allowZero: true }).plus(Money.of(direction * balanceStep));
    return (next.sign < 0 ? Money.zero : next).text;
  } catch {
    return text;
  }
}

const newBalance = field.amount(t('新余额', 'New balance'), {
  allowZero: true,
  hint: t('≥ 0；覆盖当前余额', '≥ 0; it replaces the present one'),
});

export const balanceForm = { title, fields: { balance: { ...newBalance, step } } };

export const setMemberBalance = defineAction<Member, { balance: Money }>({
  label: balanceLabel,
  key: 'b',
  on: 'row',
  unavailable: unlessMember,
  form: balanceForm,
  about: (member) => describeMember(member).title,
  draft: ({ MBalance }) => ({ balance: MBalance?.text ?? '' }),
  plan: async (session, rows, { balance }) => ({
    action: 'members.balance',
    title,
    changes: [await balanceChange(session, theRow(rows), balance)],
    alwaysReadBack: true,
    messages: changedMessages,
  }),
});
