// Batches over orders or rebates: the targets are collected first, then acted on.
import type { Command } from 'commander';
import { InputError } from '../domain/errors.ts';
import { type Id, parseId } from '../domain/ids.ts';
import type { Action } from '../operations/declare/action.ts';
import type { Fields } from '../operations/declare/form.ts';
import type { QueueRow } from '../operations/queue.ts';
import type { Session } from '../operations/session.ts';
import { notFound } from '../operations/settlement.ts';
import { decidedChange } from '../operations/write/plan.ts';
import { t } from '../text/phrase.ts';
import { openSession } from './connection.ts';
import type { Context } from './context.ts';
import { addFieldFlags, type Flags, parseFilterFlags, parseFlags } from './flags.ts';
import { addWriteFlags, performWrite, type WriteFlags } from './write.ts';

export interface Batch<Row, Filter, Values> {
  action: Action<Row, Values>;
  filters: Fields<Filter>;
  pending(session: Session, filter: Filter, flags: Flags): Promise<Row[]>;
  find(session: Session, ids: Id[], flags: Flags): Promise<Map<Id, Row>>;
}

export function settleCommand<Row extends QueueRow, Filter, Values>(
  command: Command,
  context: Context,
  batch: Batch<Row, Filter, Values>,
): Command {
  const { action } = batch;
  command.argument('[ids...]').option('--all-pending', context.io.say(t('所有待处理的', 'All that are pending')));
  addFieldFlags(command, context, batch.filters);
  if (action.form) addFieldFlags(command, context, action.form.fields);
  return addWriteFlags(command, context).action(async (typedIds: string[], flags: WriteFlags) => {
    const ids = [...new Set(typedIds.map(parseId))];
    if (ids.length > 0 === Boolean(flags.allPending))
      throw new InputError(t('请给出 ID 或 --all-pending', 'Give ids or --all-pending'));
    const session = openSession(context);
    const filter = parseFilterFlags(batch.filters, flags, session.now());
    const values = (action.form && parseFlags(action.form, flags, session.now())) as Values;
    const rows = flags.allPending
      ? await batch.pending(session, filter, flags)
      : [...(await batch.find(session, ids, flags)).values()];
    const plan = await action.plan(session, rows, values);
    const inOrder = ids.map(
      (id) => plan.changes.find((change) => change.id === id) ?? decidedChange({ id, label: id }, notFound),
    );
    await performWrite(context, session, flags, flags.allPending ? plan : { ...plan, changes: inOrder });
  });
}
