import type { Id } from '../../domain/ids.ts';
import type { Phrase } from '../../text/phrase.ts';
import { type Action, defineAction } from '../declare/action.ts';
import { theRow } from '../existing.ts';
import { doneMessages } from '../messages.ts';
import type { Session } from '../session.ts';
import { type AnyEditor, defineEditor } from './editor.ts';
import { input } from './inputs.ts';
import { planEdit } from './save.ts';

interface Switch<Row> {
  action: string;
  label: Phrase;
  key: string;
  describe(row: Row): { id: Id; title: Phrase };
  find(session: Session, id: Id): Promise<Row>;
  isOn(row: Row): boolean;
  save(session: Session, fresh: Row, on: boolean): Promise<boolean>;
}

/** A switch on a row: an editor whose one field is `state`, and the action that flips it. */
export function defineSwitch<Row>({ action, label, key, describe, find, isOn, save }: Switch<Row>): {
  editor(row: Row): AnyEditor;
  flip: Action<Row>;
} {
  const editor = (row: Row) =>
    defineEditor({
      action,
      ...describe(row),
      read: (session) => find(session, describe(row).id),
      fields: { state: input.switch(label) },
      values: (stored) => ({ state: isOn(stored) }),
      save: (session, fresh, { state }) => save(session, fresh, Boolean(state)),
      messages: doneMessages,
    });
  const flip = defineAction<Row>({
    label,
    key,
    on: 'row',
    plan: (session, rows) => planEdit(session, editor(theRow(rows)), { state: isOn(theRow(rows)) ? 'off' : 'on' }),
  });
  return { editor, flip };
}
