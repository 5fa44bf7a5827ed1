import { resolve as absolute } from 'node:path';
import { InputError } from '../../domain/errors.ts';
import { auditList } from '../../operations/team/journal.ts';
import { findEntry } from '../../operations/team/journal-rows.ts';
import { backUp, describeContents, type RecordCheck, verifyFile } from '../../operations/team/record/backup.ts';
import { planRestore, verifyRecord } from '../../operations/team/record/repair.ts';
import { resolveAsNotSent, resolveAsSent } from '../../operations/team/resolve.ts';
import { labelled, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { addListVerbs } from '../kit/declared.ts';
import { exitCodes } from '../kit/exit.ts';
import type { Define } from '../kit/noun.ts';
import { keepOpenList, printJson } from '../kit/output.ts';
import { requiredFile } from '../kit/output-flags.ts';
import { verbsOf } from '../kit/usage.ts';
import { addConfirmFlag, addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

function report(context: Context, { damage, ...checked }: RecordCheck, asJson: boolean | undefined): Promise<void> {
  const { io } = context;
  if (damage) context.exitCode = exitCodes.checkFailed;
  else io.noNews();
  if (asJson) return printJson(io, { ...checked, sound: !damage, damage: damage ? io.say(damage) : null });
  return io.print(damage ?? labelled(t(`${checked.path} 完好`, `${checked.path} is sound`), describeContents(checked)));
}

export const audit: Define = (parent, context) => {
  const { io } = context;
  const verb = verbsOf(parent, context, 'list --outcome unknown', 'resolve 7K2M9XQA --not-sent');
  addListVerbs(verb, context, auditList);

  const resolve = verb(
    'resolve',
    t('记下人工核实的结果', 'Record what you found out about an unknown outcome'),
    '7K2M9XQA --sent',
  )
    .argument('<entry>')
    .option('--sent', io.say(t('它确实发生了', 'It did happen')))
    .option('--not-sent', io.say(t('它没有发生，可以重做', 'It did not happen, and may be made again')));
  addWriteFlags(resolve, context).action(async (typed: string, flags: WriteFlags) => {
    if (Boolean(flags.sent) === Boolean(flags.notSent))
      throw new InputError(t('请给出 --sent 或 --not-sent', 'Give --sent or --not-sent'));
    const session = openSession(context);
    const row = findEntry(session, typed);
    const action = flags.sent ? resolveAsSent : resolveAsNotSent;
    await performWrite(context, session, flags, await action.plan(session, [row], undefined));
  });

  const asJson = io.say(t('以 JSON 输出结果', 'Print the result as JSON'));
  verb(
    'backup',
    t('把记录复制一份并校验；别人可以照常修改', 'Take a checked copy of the record, while others go on writing'),
    '--output record-backup.db',
  )
    .requiredOption('-o, --output <file>', io.say(t('备份文件', 'The file for the copy')))
    .option('--json', asJson)
    .action(async ({ output, json }) => {
      await keepOpenList(context, requiredFile(output));
      await report(context, await backUp(openSession(context), absolute(output)), json);
    });

  verb(
    'verify',
    t('校验记录或一份备份；有损坏则退出码为 8', 'Check the record, or a backup; damage is exit 8'),
    '',
    'record-backup.db',
  )
    .argument('[file]')
    .option('--json', asJson)
    .action(async (file: string | undefined, { json }) => {
      const checked = file === undefined ? await verifyRecord(openSession(context)) : await verifyFile(absolute(file));
      await report(context, checked, json);
    });

  const restore = verb(
    'restore',
    t(
      '用备份替换记录，原来的改名留存，然后修复',
      'Put a backup in place of the record, which is kept, and go on as a repair',
    ),
    'record-backup.db --confirm default',
  ).argument('<file>');
  addWriteFlags(addConfirmFlag(restore, context), context).action(async (file: string, flags: WriteFlags) => {
    const session = openSession(context);
    await performWrite(context, session, flags, await planRestore(session, absolute(file)));
  });
};
