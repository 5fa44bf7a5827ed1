import type { Command } from 'commander';
import { parseId } from '../../domain/ids.ts';
import { field, optional } from '../../engine/declare/fields.ts';
import { balanceForm, setMemberBalance } from '../../operations/telegram/member-balance.ts';
import { findMember } from '../../operations/telegram/member-lookup.ts';
import {
  clearAllMembers,
  enrolMember,
  fetchMembers,
  memberList,
  memberSwitch,
} from '../../operations/telegram/members.ts';
import { t } from '../../text/phrase.ts';
import { addBatchFlags, batchOptions } from '../kit/batch-flags.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { byId, switchCommands } from '../kit/edit.ts';
import { addFieldFlags, parseFilterFlags } from '../kit/flags.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/verbs.ts';
import { actionCommand, addConfirmFlag, addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

const balanceFields = {
  ...balanceForm.fields,
  expect: optional(
    field.amount(t('当前余额不是它则不发送', 'Send nothing unless this is the balance now'), { allowZero: true }),
  ),
};

function balanceCommand(command: Command, context: Context): void {
  addBatchFlags(addFieldFlags(command, context, balanceFields), context);
  addWriteFlags(command, context).action(async (id: string, flags: WriteFlags) => {
    const options = batchOptions(flags);
    const { balance, expect } = parseFilterFlags(balanceFields, flags, new Date());
    const session = openSession(context);
    const member = await findMember(session, parseId(id));
    const plan = await setMemberBalance.plan(session, [{ ...member, MBalance: expect ?? member.MBalance }], {
      balance,
    });
    await performWrite(context, session, flags, plan, options);
  });
}

export const members: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'balance 7001 --balance 2100');
  listCommand(
    verb(
      'list',
      t('列出群成员；其他命令的 id 是这里的 Telegram ID', 'List them; the other verbs take the Telegram ID'),
      '--group -1001001 --state enabled',
    ),
    context,
    memberList,
  );
  actionCommand(
    verb('fetch', t('从 Telegram 获取一个群的成员', "Fetch a group's members from Telegram"), '--group -1001001'),
    context,
    fetchMembers,
  );
  balanceCommand(
    verb(
      'balance <id>',
      t('覆盖会员的余额', "Overwrite a member's balance"),
      '7001 --balance 2100 --expect 2000 --max-amount 500',
    ),
    context,
  );
  switchCommands(
    verb,
    context,
    { enable: t('启用会员', 'Enable a member'), disable: t('禁用会员', 'Disable a member') },
    '7001',
    byId(async (id, session) => memberSwitch.editor(await findMember(session, id))),
  );
  actionCommand(
    verb('enrol <id>', t('设为会员', 'Make someone a member'), '7013'),
    context,
    enrolMember,
    async (session, [id = '']) => [await findMember(session, parseId(id))],
  );
  const clear = verb('clear', t('清空会员', 'Clear the members'), '--confirm default --yes');
  actionCommand(addConfirmFlag(clear, context), context, clearAllMembers);
};
