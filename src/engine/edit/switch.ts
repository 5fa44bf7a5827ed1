import { theRow } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Action } from '../declare/action.ts';
import { field } from '../declare/fields.ts';
import type { ListEditor } from '../declare/list.ts';
import type { Verb } from '../declare/verb.ts';
import { doneMessages } from '../messages.ts';
import type { Session } from '../session.ts';
import { withTrait } from '../write/guard.ts';
import type { Tag } from '../write/plan.ts';
import { type AnyEditor, defineEditor } from './editor.ts';
import { planEdit } from './save.ts';

/** The key that turns a row's `state` the other way. */
export const flipAction = <Row>(
  { label, key }: Pick<Action<Row>, 'label' | 'key'>,
  editor: (row: Row) => AnyEditor,
  isOn: (row: Row) => boolean,
): Action<Row> => ({
  label,
  key,
  on: 'row',
  plan: (session, rows) => planEdit(session, editor(theRow(rows)), { state: isOn(theRow(rows)) ? 'off' : 'on' }),
});

interface Switch<Row> {
  action: string;
  label: Phrase;
  key: string;
  verbs: readonly Verb[];
  describe(row: Row): { id: Id; title: Phrase };
  find(session: Session, id: Id): Promise<Row>;
  isOn(row: Row): boolean;
  save(session: Session, fresh: Row, on: boolean): Promise<boolean>;
  /** What turning it on is, for the guards. */
  turningOn?(row: Row): Tag;
}

/** A switch on a row: `verbs` goes among a list's editors, and `flip` among its actions. */
export function defineSwitch<Row>({ action, label, key, verbs, describe, find, isOn, save, turningOn }: Switch<Row>): {
  verbs: ListEditor<Row>;
  flip: Action<Row>;
} {
  const editor = (row: Row) =>
    defineEditor({
      action,
      ...describe(row),
      read: (session) => find(session, describe(row).id),
      fields: { state: field.switch(label) },
      values: (stored) => ({ state: isOn(stored) }),
      save: (session, fresh, { state }) => save(session, fresh, Boolean(state)),
      amend: (_session, plan, { state }) =>
        turningOn && state === 'on'
          ? { ...plan, changes: plan.changes.map((change) => withTrait(change, turningOn(row))) }
          : plan,
      messages: doneMessages,
    });
  return { verbs: { editor, verbs }, flip: flipAction({ label, key }, editor, isOn) };
}
