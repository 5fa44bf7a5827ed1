import { parseId } from '../../domain/ids.ts';
import { field, optional } from '../../engine/declare/fields.ts';
import { findMember } from '../../operations/telegram/lookup.ts';
import { balanceForm, setMemberBalance } from '../../operations/telegram/member-balance.ts';
import { memberList } from '../../operations/telegram/members.ts';
import { t } from '../../text/phrase.ts';
import { addBatchFlags, batchOptions } from '../kit/batch-flags.ts';
import { openSession } from '../kit/connection.ts';
import { addListVerbs } from '../kit/declared.ts';
import { addFieldFlags, parseFilterFlags } from '../kit/flags.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

const balanceFields = {
  ...balanceForm.fields,
  expect: optional(
    field.amount(t('当前余额不是它则不发送', 'Send nothing unless this is the balance now'), { allowZero: true }),
  ),
};

export const members: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'balance 7001 --balance 2100');
  addListVerbs(verb, context, memberList);
  const command = verb(
    'balance <id>',
    t('覆盖会员的余额', "Overwrite a member's balance"),
    '7001 --balance 2100 --expect 2000 --max-amount 500',
  );
  addBatchFlags(addFieldFlags(command, context, balanceFields), context);
  addWriteFlags(command, context).action(async (id: string, flags: WriteFlags) => {
    const options = batchOptions(flags);
    const { balance, expect } = parseFilterFlags(balanceFields, flags, new Date());
    const session = openSession(context);
    const member = await findMember(session, parseId(id));
    const plan = await setMemberBalance.plan(session, [{ ...member, MBalance: expect ?? member.MBalance }], {
      balance,
    });
    await performWrite(context, session, flags, plan, { ...options, checksAll: true });
  });
};
