// Commands that settle orders or rebates in batches.
import type { Command } from 'commander';
import { GuardError, InputError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import type { Action } from '../../engine/declare/action.ts';
import type { Fields } from '../../engine/declare/form.ts';
import type { Session } from '../../engine/session.ts';
import type { ColumnUse } from '../../engine/write/plan.ts';
import { planAllPending, planTargets, type Selection, type Target } from '../../operations/money/batch.ts';
import type { QueueRow } from '../../operations/money/queue.ts';
import { t } from '../../text/phrase.ts';
import { addBatchFlags, addColumnsFlag, batchOptions, columnsNeedFile } from '../kit/batch-flags.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags, draftFromFlags, type Flags, parseDatedFlags, parseFlags } from '../kit/flags.ts';
import { readInput } from '../kit/input.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

interface SettleFlags extends WriteFlags {
  stdin?: boolean;
  file?: string;
  columns?: string;
  allPending?: boolean;
  holdFlagged?: boolean;
}

export interface Batch<Row extends QueueRow, Filter, Values> {
  action: Action<Row, Values>;
  filters: Fields<Filter>;
  select(session: Session, filter: Filter, flags: Flags): Omit<Selection<Row>, 'plan' | 'filtered'>;
  /** Changes the rows before they are planned; it throws here, before any request, if its flags are wrong. */
  revise?(flags: Flags, ids: readonly string[]): (row: Row) => Row;
  /** It approves or confirms, where others cancel. */
  pays: boolean;
  /** `--all-pending` is refused unless there is a largest amount. */
  needsMaxAmount?: boolean;
}

/** No targets for `--all-pending`. */
async function targetsOf(
  { io }: Context,
  ids: string[],
  { stdin, file, allPending, columns }: SettleFlags,
  pays: boolean,
): Promise<{ targets?: Target[]; columns?: ColumnUse | undefined }> {
  if ([ids.length > 0, stdin, file !== undefined, allPending].filter(Boolean).length !== 1) {
    throw new InputError(
      t(
        '请给出且只给出一种：ID、--stdin、--file 或 --all-pending',
        'Give exactly one of: ids, --stdin, --file, --all-pending',
      ),
    );
  }
  if (columns !== undefined && !stdin && file === undefined) throw columnsNeedFile();
  if (allPending) return {};
  if (ids.length > 0) return { targets: ids.map((id) => ({ id: parseId(id) })) };
  const { readTargets } = await import('../../operations/money/files/targets.ts');
  return readTargets(await readInput(io, file ?? '-'), { isStream: (file ?? '-') === '-', pays, columns });
}

export function settleCommand<Row extends QueueRow, Filter, Values>(
  command: Command,
  context: Context,
  batch: Batch<Row, Filter, Values>,
): Command {
  const { io } = context;
  const { action } = batch;
  command
    .argument('[ids...]')
    .option('--stdin', io.say(t('从标准输入读取 ID 或列表输出', 'Read ids, or list output, from stdin')))
    .option('--file <file>', io.say(t('从文件读取 ID', 'Read ids from a file')))
    .option('--all-pending', io.say(t('所有待处理且符合筛选的', 'All that are pending and match the filters')));
  addColumnsFlag(command, context);
  if (action.form) addFieldFlags(command, context, action.form.fields);
  addBatchFlags(addFieldFlags(command, context, batch.filters), context);

  return addWriteFlags(command, context).action(async (ids: string[], flags: SettleFlags) => {
    const options = batchOptions(flags);
    const values = (action.form && parseFlags(action.form, flags, new Date())) as Values;
    const revise = batch.revise?.(flags, ids) ?? ((row) => row);
    const { targets, columns } = await targetsOf(context, ids, flags, batch.pays);
    const session = openSession(context);
    const filter = await parseDatedFlags(session, batch.filters, flags);
    if (!targets && batch.needsMaxAmount && !(options.limits?.maxAmount ?? session.settings['max-amount'])) {
      throw new GuardError(
        t(
          '用 --all-pending 通过订单必须有 --max-amount（或配置里的 max-amount）',
          'Approving with --all-pending needs --max-amount, or max-amount in the profile',
        ),
      );
    }
    const selection: Selection<Row> = {
      ...batch.select(session, filter, flags),
      filtered: Object.keys(draftFromFlags(batch.filters, flags)).length > 0,
      plan: (rows) => action.plan(session, rows.map(revise), values),
    };
    const plan = await (targets ? planTargets(selection, targets) : planAllPending(selection));
    await performWrite(
      context,
      session,
      flags,
      { ...plan, columns },
      { ...options, holdFlagged: flags.holdFlagged, sweep: !targets },
    );
  });
}
