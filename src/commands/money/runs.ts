// Transfer runs: what `--run` does to `orders hold`, `approve` and `release`, and `orders resolve`.
import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import { recordOf } from '../../engine/record/entries.ts';
import type { Order } from '../../operations/money/orders/queue.ts';
import { transferNote } from '../../operations/money/runs/list.ts';
import { checkNewRun, planCopy, planRun, runName } from '../../operations/money/runs/listing.ts';
import { chooseInRun, planPaid, planRelease, planSettling } from '../../operations/money/runs/settling.ts';
import { findRun } from '../../state/record/runs.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addFieldFlags, type Flags, parseFlags } from '../kit/flags.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';
import { type Job, type Mode, sources } from './settle.ts';

function givenRun(flags: Flags): string {
  if (flags.kind !== 'down')
    throw new InputError(
      t('转账批次只用于下分（--kind down）', 'A transfer run goes with withdrawals only (--kind down)'),
    );
  return parseFlags({ fields: { run: runName } }, flags, new Date()).run;
}

const givenNote = (flags: Flags) => parseFlags({ fields: transferNote }, flags, new Date()).note;

export const listingMode = ({ io }: Context): Mode<Order> => ({
  flag: 'run',
  companions: ['output', 'hold-flagged'],
  takes: sources,
  asks: true,
  async plan({ session, flags, targets, planChosen }) {
    const name = givenRun(flags);
    if (!String(flags.output ?? '').trim())
      throw new InputError(t('--run 需要 --output：名单写到哪个文件', '--run needs --output: the file for its list'));
    const sheet = { path: String(flags.output), say: io.say };
    const earlier = findRun(recordOf(session), name);
    const members = new Set(earlier?.members.map(({ id }) => id));
    if (earlier && (targets ?? []).every(({ id }) => members.has(id))) {
      const note = t(
        `批次 ${name} 已存在：只写副本，不加入新的订单`,
        `The run ${name} exists: this is a copy, and no order was added`,
      );
      return { plan: await planCopy(session, name, sheet), aside: { notes: [note], facts: { copy: true } } };
    }
    checkNewRun(session, name, sheet);
    if (!targets && !flags.allPending)
      throw new InputError(
        t(
          `没有转账批次 ${name}；新建要给出 ID、--stdin、--file 或 --all-pending`,
          `No transfer run is named ${name}; a new one needs ids, --stdin, --file or --all-pending`,
        ),
      );
    return planChosen((orders) => planRun(session, orders, name, sheet, givenNote(flags)));
  },
});

function chosen({ session, flags, targets, selection }: Job<Order>) {
  if (selection.filtered)
    throw new InputError(t('--run 不能和筛选条件一起用；请给出订单号', '--run takes order ids, and no filters'));
  return chooseInRun(
    session,
    givenRun(flags),
    targets?.map(({ id }) => id),
  );
}

export const settlingMode: Mode<Order> = {
  flag: 'run',
  takes: ['ids', '--stdin', '--file'],
  plan: async (job) => ({ plan: await planSettling(job.session, await chosen(job)) }),
};

export const releasingMode: Mode<Order> = {
  ...settlingMode,
  plan: async (job) => ({ plan: planRelease(job.session, await chosen(job), givenNote(job.flags)) }),
};

export function resolveCommand(command: Command, context: Context): void {
  const { say } = context.io;
  addFieldFlags(command, context, transferNote)
    .requiredOption('--run <name>', say(runName.label))
    .addOption(new Option('--sent', say(t('钱已按名单转出', 'The money went, as listed'))).conflicts('notSent'))
    .option('--not-sent', say(t('钱没有转出；即退回', 'The money did not go; this releases it')));
  addWriteFlags(command, context).action(async (ids: string[], flags: WriteFlags) => {
    if (!flags.sent && !flags.notSent)
      throw new InputError(t('请给出 --sent 或 --not-sent', 'Give --sent or --not-sent'));
    const session = openSession(context);
    const transfers = await chooseInRun(session, givenRun(flags), ids.map(parseId));
    await performWrite(
      context,
      session,
      flags,
      (flags.sent ? planPaid : planRelease)(session, transfers, givenNote(flags)),
    );
  });
}
