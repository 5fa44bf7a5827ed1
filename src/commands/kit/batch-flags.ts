// What batches share: their limits, and the choice of a file's columns.
import type { Command } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { field, optional } from '../../engine/declare/fields.ts';
import type { Front } from '../../engine/write/front.ts';
import { t } from '../../text/phrase.ts';
import type { Context } from './context.ts';
import { addFieldFlags, type Flags, parseFilterFlags } from './flags.ts';

const limit = (zh: string, en: string) => optional(field.amount(t(zh, en), { allowZero: true }));

const batchFields = {
  maxAmount: limit('单笔上限；更大的留给人工', 'Hold any item above this'),
  maxTotal: limit('合计超过它则一笔也不发', 'Send nothing if the total is above this'),
  maxCount: optional(field.whole(t('笔数超过它则一笔也不发', 'Send nothing if there are more items than this'))),
  maxDailyTotal: limit('今日累计超过它则一笔也不发', "Send nothing if it would take today's total above this"),
  take: optional(field.whole(t('只处理最早的 N 项', 'Only the oldest N'), { min: 1 })),
  concurrency: field.whole(t('同时发送几项', 'Items in flight at once'), { min: 1, max: 32, initial: '4' }),
};

export const addBatchFlags = (command: Command, context: Context): Command =>
  addFieldFlags(command, context, batchFields);

export const addColumnsFlag = (command: Command, context: Context): Command =>
  command.option(
    '--columns <name=HEADER,…>',
    context.io.say(
      t(
        '指定文件的哪一列是什么，如 amount=奖金；表头留空则不读',
        'Says which column of the file is which, as amount=Bonus; no header leaves one out',
      ),
    ),
  );

export function batchOptions(flags: Flags): Pick<Front, 'limits' | 'take' | 'concurrency'> {
  const { take, concurrency, maxDailyTotal, ...limits } = parseFilterFlags(batchFields, flags, new Date());
  return { take, concurrency, limits: { ...limits, maxDaily: maxDailyTotal } };
}

export const columnsNeedFile = (): InputError =>
  new InputError(t('--columns 只用于文件或标准输入', '--columns goes with a file or stdin'));
