// Commands that settle orders or rebates in batches.

import type { Command } from 'commander';
import { GuardError, InputError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import type { Action } from '../../engine/declare/action.ts';
import type { Fields } from '../../engine/declare/form.ts';
import { loadOptions, type RemoteOptions } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { limitsInForce } from '../../engine/write/limits.ts';
import type { ColumnUse, Plan } from '../../engine/write/plan.ts';
import { planAllPending, planTargets, type Selection } from '../../operations/money/batch.ts';
import type { BatchTarget } from '../../operations/money/files/targets.ts';
import type { QueueRow } from '../../operations/money/queue.ts';
import { t } from '../../text/phrase.ts';
import { addBatchFlags, addColumnsFlag, batchOptions, columnsNeedFile } from '../kit/batch-flags.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags, attribute, draftFromFlags, type Flags, parseDatedFlags, parseFlags } from '../kit/flags.ts';
import { readInput } from '../kit/input.ts';
import { addWriteFlags, performWrite, type WriteFlags, type WriteOptions } from '../kit/write.ts';

interface SettleFlags extends WriteFlags {
  stdin?: boolean;
  file?: string;
  columns?: string;
  allPending?: boolean;
}

/** What a mode has to go on. */
interface Job<Row extends QueueRow> {
  session: Session;
  flags: SettleFlags;
  /** Undefined unless ids or a file were given. */
  targets: BatchTarget[] | undefined;
  selection: Selection<Row>;
  /** Plans the targets, or all that are pending, as a paying command does. */
  planChosen(plan: Selection<Row>['plan']): Promise<Planned>;
}

type Planned = { plan: Plan } & Pick<WriteOptions, 'sweep' | 'aside'>;

/** A flag that turns the command to other work: a statement, or a transfer list. */
export interface Mode<Row extends QueueRow> {
  flag: string;
  /** The flags that mean nothing without it. */
  companions?: readonly string[];
  /** What may be given beside it. It may also stand alone. */
  takes: readonly Source[];
  /** Its flag names a file, which `--columns` may describe. */
  readsFile?: boolean;
  plan(job: Job<Row>): Promise<Planned>;
  /** Follows a run that was no dry run, whatever it had to send. */
  afterwards?(session: Session): Promise<void>;
}

export interface SettlingVerb<Row extends QueueRow, Filter, Values> {
  action: Action<Row, Values>;
  filters: Fields<Filter>;
  select(session: Session, filter: Filter, flags: Flags): Omit<Selection<Row>, 'plan' | 'filtered'>;
  /** Changes the rows before they are planned; it throws here, before any request, if its flags are wrong. */
  revise?(flags: Flags, ids: readonly string[]): (row: Row) => Row;
  /** It approves or confirms, where others cancel. */
  pays: boolean;
  /** `--all-pending` is refused unless there is a largest amount. */
  needsMaxAmount?: boolean;
  /** The server's names that its plan will want. They are asked for beside the rows. */
  names?: readonly RemoteOptions[];
  modes?: readonly Mode<Row>[];
}

export const sources = ['ids', '--stdin', '--file', '--all-pending'] as const;
type Source = (typeof sources)[number];

function chosenMode<Row extends QueueRow>(modes: readonly Mode<Row>[], ids: string[], flags: SettleFlags) {
  const isGiven = (flag: string) => flags[attribute(flag)] !== undefined;
  const [mode, ...others] = modes.filter(({ flag }) => isGiven(flag));
  const given = sources.filter((source) => (source === 'ids' ? ids.length > 0 : isGiven(source.slice(2))));
  const clash = mode && (others[0] ? `--${others[0].flag}` : given.find((source) => !mode.takes.includes(source)));
  if (clash)
    throw new InputError(t(`--${mode.flag} 不能和 ${clash} 一起用`, `--${mode.flag} does not go with ${clash}`));
  if (given.length > 1 || (given.length === 0 && !mode)) {
    throw new InputError(
      t(
        '请给出且只给出一种：ID、--stdin、--file 或 --all-pending',
        'Give exactly one of: ids, --stdin, --file, --all-pending',
      ),
    );
  }
  for (const { flag, companions = [] } of modes) {
    const stray = !isGiven(flag) && companions.find(isGiven);
    if (stray) throw new InputError(t(`--${stray} 需要 --${flag}`, `--${stray} needs --${flag}`));
  }
  if (isGiven('columns') && !isGiven('stdin') && !isGiven('file') && !mode?.readsFile) throw columnsNeedFile();
  return mode;
}

async function targetsOf(
  { io }: Context,
  ids: string[],
  { stdin, file, columns }: SettleFlags,
  pays: boolean,
): Promise<{ targets?: BatchTarget[]; columns?: ColumnUse | undefined }> {
  if (ids.length > 0) return { targets: ids.map((id) => ({ id: parseId(id) })) };
  if (!stdin && file === undefined) return {};
  const { readTargets } = await import('../../operations/money/files/targets.ts');
  return readTargets(await readInput(io, file ?? '-'), { isStream: (file ?? '-') === '-', pays, columns });
}

const noLargestAmount = t(
  '用 --all-pending 付款必须有 --max-amount（或配置里的 max-amount）',
  'Paying with --all-pending needs --max-amount, or max-amount in the profile',
);

export function settleCommand<Row extends QueueRow, Filter, Values>(
  command: Command,
  context: Context,
  batch: SettlingVerb<Row, Filter, Values>,
): Command {
  const { io } = context;
  const { action } = batch;
  command
    .argument('[ids...]')
    .option('--stdin', io.say(t('从标准输入读取 ID 或列表输出', 'Read ids, or list output, from stdin')))
    .option('--file <file>', io.say(t('从文件读取 ID', 'Read ids from a file')))
    .option('--all-pending', io.say(t('所有待处理且符合筛选的', 'All that are pending and match the filters')));
  if (batch.pays)
    command.option(
      '--repeat',
      io.say(t('被驳回过的，再申请一次', 'Ask a second operator again for what was rejected')),
    );
  addColumnsFlag(command, context);
  if (action.form) addFieldFlags(command, context, action.form.fields);
  addBatchFlags(addFieldFlags(command, context, batch.filters), context);

  return addWriteFlags(command, context).action(async () => {
    const [ids, flags] = [command.processedArgs.at(-1) as string[], command.opts<SettleFlags>()];
    const options = batchOptions(flags);
    const values = (action.form && parseFlags(action.form, flags, new Date())) as Values;
    const revise = batch.revise?.(flags, ids) ?? ((row) => row);
    const mode = chosenMode(batch.modes ?? [], ids, flags);
    const { targets, columns } = await targetsOf(context, ids, flags, batch.pays);
    const session = openSession(context);
    const selection: Selection<Row> = {
      ...batch.select(session, await parseDatedFlags(session, batch.filters, flags), flags),
      filtered: Object.keys(draftFromFlags(batch.filters, flags)).length > 0,
      plan: (rows) => action.plan(session, rows.map(revise), values),
    };
    const planChosen = async (plan: Selection<Row>['plan'], needsMaxAmount = true): Promise<Planned> => {
      if (!targets && needsMaxAmount && !limitsInForce(session, options.limits).maxAmount)
        throw new GuardError(noLargestAmount);
      const chosen = { ...selection, plan };
      void loadOptions(session, batch.names ?? []);
      const planned = await (targets ? planTargets(chosen, targets) : planAllPending(chosen));
      return { plan: { ...planned, columns }, sweep: targets ? undefined : selection.kind };
    };
    const { plan, ...more } = await (mode?.plan({ session, flags, targets, selection, planChosen }) ??
      planChosen(selection.plan, batch.needsMaxAmount ?? false));
    await performWrite(context, session, flags, plan, { ...options, ...more });
    if (!flags.dryRun) await mode?.afterwards?.(session);
  });
}
