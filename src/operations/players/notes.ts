// What operators want each other to know about a player. The server has no place for it, so it is in the record.

import { theRow } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { briefTime } from '../../domain/time.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { field } from '../../engine/declare/fields.ts';
import { recordOf, signedNow } from '../../engine/record/entries.ts';
import type { Session } from '../../engine/session.ts';
import { byStoredTime } from '../../state/record/table.ts';
import { type Note, playerNotes } from '../../state/record/tables.ts';
import { t } from '../../text/phrase.ts';

export type { Note };

/** Newest first. */
export const notesOn = (session: Session, userId: Id): Note[] =>
  playerNotes.where(recordOf(session), 'player = ?', userId).sort(byStoredTime).reverse();

export const describeNote = ({ text, operator, time }: Note, now: Date): string =>
  `${text} — ${operator} ${briefTime(new Date(time), now)}`;

const label = t('写备注', 'Add a note');

export const noteForm = {
  title: t('玩家备注：同事可见，玩家不可见', 'A note for colleagues; the player does not see it'),
  fields: { text: field.text(t('备注', 'Note'), { required: t('请输入备注', 'Enter the note') }) },
};

export const addNote = defineAction<{ id: Id; name: string }, { text: string }>({
  label,
  key: 'N',
  unasked: true,
  on: 'row',
  about: ({ id, name }) => `${id} ${name}`,
  form: noteForm,
  plan(session, rows, { text }) {
    const { id: userId, name } = theRow(rows);
    const record = recordOf(session);
    const send = () =>
      record.transact(() => playerNotes.add(record, { userId, text, ...signedNow(session) })).then(() => true);
    return {
      action: 'users.note',
      title: label,
      local: true,
      messages: { done: t('已记下', 'Noted') },
      changes: [{ userId, nickname: name, label, reason: text, send }],
    };
  },
});
