import { InputError } from '../../domain/errors.ts';
import { auditList } from '../../operations/team/journal.ts';
import { findEntry } from '../../operations/team/journal-rows.ts';
import { resolveAsNotSent, resolveAsSent } from '../../operations/team/resolve.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import { addListVerbs } from '../kit/declared.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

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
    await performWrite(
      context,
      session,
      flags,
      await (flags.sent ? resolveAsSent : resolveAsNotSent).plan(session, [row], undefined),
    );
  });
};
