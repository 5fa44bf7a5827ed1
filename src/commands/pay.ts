// Commands that make payments: one from flags, or many from a file.
import { type Command, Option } from 'commander';
import { InputError } from '../domain/errors.ts';
import { field } from '../operations/declare/fields.ts';
import type { PaymentAction } from '../operations/payments.ts';
import { t } from '../text/phrase.ts';
import { addBatchFlags, batchOptions, readInput } from './batch-flags.ts';
import { openSession } from './connection.ts';
import type { Context } from './context.ts';
import { addFieldFlags, parseFlags } from './flags.ts';
import { addWriteFlags, performWrite, type WriteFlags } from './write.ts';

interface PayFlags extends WriteFlags {
  file?: string;
  key?: string;
  repeat?: boolean;
  remark?: string;
}

const keyField = field.text('key', { required: t('不能为空', 'must not be empty'), maxLength: 200 });

async function readPayments(context: Context, action: PaymentAction, { file = '-', key, remark }: PayFlags) {
  if (!key)
    throw new InputError(
      t('--file 需要 --key：重跑时靠它认出已付的行', '--file needs --key: a re-run knows the paid rows by it'),
    );
  const { readPayouts } = await import('../operations/files/payouts.ts');
  const payments = await readPayouts(await readInput(context, file), action.form.fields.remark, remark);
  return payments.map((payment) => ({ ...payment, label: t(`第 ${payment.line} 行`, `line ${payment.line}`) }));
}

export function paymentCommand(command: Command, context: Context, action: PaymentAction): Command {
  const { io } = context;
  addFieldFlags(command, context, action.form.fields)
    .addOption(
      new Option(
        '--file <file>',
        io.say(t('名单：CSV、TSV、xlsx、JSON；- 为标准输入', 'A list: CSV, TSV, xlsx or JSON; - is stdin')),
      ).conflicts(['user', 'amount']),
    )
    .option(
      '--key <key>',
      io.say(t('这批付款的名字；同一 key 下付过的不再付', 'Names these payments; none is made twice under one key')),
    )
    .option(
      '--repeat',
      io.say(t('允许在 24 小时内换 key 再付同样的一批', 'Allow the same payments under a new key within 24 hours')),
    );
  return addWriteFlags(addBatchFlags(command, context), context).action(async (flags: PayFlags) => {
    const options = batchOptions(flags);
    const key = flags.key === undefined ? undefined : parseFlags({ fields: { key: keyField } }, flags, new Date()).key;
    const input =
      flags.file === undefined
        ? parseFlags(action.form, flags, new Date())
        : await readPayments(context, action, flags);
    const session = openSession(context);
    const plan = Array.isArray(input) ? action.planMany(session, input) : await action.plan(session, [], input);
    await performWrite(context, session, flags, plan, { ...options, key, repeat: flags.repeat });
  });
}
