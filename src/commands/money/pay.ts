// Commands that make payments: one from flags, or many from a file.
import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { field } from '../../engine/declare/fields.ts';
import { fieldEntries } from '../../engine/declare/form.ts';
import { deductPoints, type PaymentAction, sendPoints } from '../../operations/money/payments.ts';
import { t } from '../../text/phrase.ts';
import { addBatchFlags, addColumnsFlag, batchOptions, columnsNeedFile } from '../kit/batch-flags.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags, cannotBeEmpty, parseFlags } from '../kit/flags.ts';
import { readInput } from '../kit/input.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

interface PayFlags extends WriteFlags {
  file?: string;
  columns?: string;
  key?: string;
  remark?: string;
}

const withoutFile = t('没有 --file 时必填', 'required without --file');

const keyField = field.text('key', { required: t('不能为空', 'must not be empty'), maxLength: 200 });

async function readPayments(context: Context, action: PaymentAction, { file = '-', key, remark, columns }: PayFlags) {
  if (!key)
    throw new InputError(
      t('--file 需要 --key：重跑时靠它认出已付的行', '--file needs --key: a re-run knows the paid rows by it'),
    );
  const { readPayouts } = await import('../../operations/money/files/payouts.ts');
  return readPayouts(await readInput(context.io, file), {
    remark: action.form.fields.remark,
    usualRemark: remark,
    columns,
  });
}

export function paymentCommand(command: Command, context: Context, action: PaymentAction): Command {
  const { io } = context;
  const fields = Object.fromEntries(
    fieldEntries(action.form.fields).map(([name, input]) => [
      name,
      cannotBeEmpty(input) ? { ...input, hint: withoutFile } : input,
    ]),
  );
  addFieldFlags(command, context, fields, { mayLeaveOut: true })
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
      '--hold-flagged',
      io.say(
        t('轻微的疑点也留给人工，如被禁言的玩家', 'Leave to a person what would only be flagged, as a muted player'),
      ),
    )
    .option(
      '--repeat',
      io.say(
        t(
          '确实要再付一次：十分钟内或曾结果不明的同一笔，24 小时内换了 key 的同一批',
          'A second payment is meant: the same as one in the last ten minutes or one that was in doubt, or the same file under a new key',
        ),
      ),
    );
  return addWriteFlags(addBatchFlags(addColumnsFlag(command, context), context), context).action(
    async (flags: PayFlags) => {
      const options = batchOptions(flags);
      const key =
        flags.key === undefined ? undefined : parseFlags({ fields: { key: keyField } }, flags, new Date()).key;
      if (flags.columns !== undefined && flags.file === undefined) throw columnsNeedFile();
      const { payments, columns } =
        flags.file === undefined
          ? { payments: [parseFlags(action.form, flags, new Date())] }
          : await readPayments(context, action, flags);
      const session = openSession(context);
      const plan = { ...(await action.planMany(session, payments)), columns };
      await performWrite(context, session, flags, plan, { ...options, key, checksAll: true });
    },
  );
}

export const points: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'send --user 10001 --amount 100');
  const examples = ['--user 10001 --amount 100', '--file payouts.xlsx --key 2026-12-weekend --dry-run'];
  const send = t('给玩家送分，加到余额上', "Send points, which adds them to a player's balance");
  const deduct = t('从玩家的余额里扣分', "Deduct points from a player's balance");
  paymentCommand(verb('send', send, ...examples), context, sendPoints);
  paymentCommand(verb('deduct', deduct, ...examples), context, deductPoints);
};
