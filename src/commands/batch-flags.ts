// What batches share: their limits, and where their input comes from.
import type { Command } from 'commander';
import { field, optional } from '../operations/declare/fields.ts';
import { readFile, readStream } from '../operations/files/source.ts';
import type { Front } from '../operations/write/front.ts';
import { t } from '../text/phrase.ts';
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

export function batchOptions(flags: Flags): Pick<Front, 'limits' | 'take' | 'concurrency'> {
  const { take, concurrency, maxDailyTotal, ...limits } = parseFilterFlags(batchFields, flags, new Date());
  return { take, concurrency, limits: { ...limits, maxDaily: maxDailyTotal } };
}

/** `-` is standard input. */
export const readInput = ({ io }: Context, path: string): Promise<Buffer> =>
  path === '-' ? readStream(io.streams.stdin) : readFile(path);
