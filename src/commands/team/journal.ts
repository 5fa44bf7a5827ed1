import { InputError } from '../../domain/errors.ts';
import { auditList, findEntry, repairJournal, resolveAsNotSent, resolveAsSent } from '../../operations/team/journal.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { subcommand, withExamples } from '../kit/usage.ts';
import { actionCommand, addConfirmFlag, addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

export const audit: Define = (parent, context) => {
  const { io } = context;
  withExamples(parent, context, 'audit list --outcome unknown', 'audit resolve 7K2M9XQA --not-sent');
  const examples = ['audit list --outcome unknown', 'audit list --from 2026-12-01 --all --output december.xlsx'];
  listCommand(
    subcommand(parent, context, 'list', t('列出操作日志', 'List the journal'), ...examples),
    context,
    auditList,
  );

  const about = t('找回操作日志中损坏或丢失的记录', 'Put back the entries that a damaged journal has lost');
  const repair = subcommand(parent, context, 'repair', about, 'audit repair --dry-run');
  actionCommand(addConfirmFlag(repair, context), context, repairJournal);

  const resolve = subcommand(
    parent,
    context,
    'resolve',
    t('记下人工核实的结果', 'Record what you found out about an unknown outcome'),
    'audit resolve 7K2M9XQA --sent',
  )
    .argument('<entry>')
    .option('--sent', io.say(t('它确实发生了', 'It did happen')))
    .option('--not-sent', io.say(t('它没有发生，可以重做', 'It did not happen, and may be made again')));
  addWriteFlags(resolve, context).action(async (typed: string, flags: WriteFlags) => {
    if (Boolean(flags.sent) === Boolean(flags.notSent))
      throw new InputError(t('请给出 --sent 或 --not-sent', 'Give --sent or --not-sent'));
    const session = openSession(context);
    const row = findEntry(session, typed.replace(/^#/, '').toUpperCase());
    if (!row) throw new InputError(t(`操作日志里没有 ${typed}`, `The journal has no entry ${typed}`));
    await performWrite(
      context,
      session,
      flags,
      await (flags.sent ? resolveAsSent : resolveAsNotSent).plan(session, [row], undefined),
    );
  });
};
