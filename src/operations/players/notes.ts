// What operators want each other to know about a player. The server has no place for it, so it is in the shared folder.
import type { Id } from '../../domain/ids.ts';
import { briefTime } from '../../domain/time.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { field } from '../../engine/declare/fields.ts';
import { theRow } from '../../engine/existing.ts';
import { journalOf, signedNow } from '../../engine/journal/entries.ts';
import type { Session } from '../../engine/session.ts';
import { SharedList, type Signed } from '../../state/journal/shared-list.ts';
import { t } from '../../text/phrase.ts';

export interface Note extends Signed {
  userId: Id;
  text: string;
}

const noteList = new SharedList<Note>('notes');

/** Newest first. */
export const notesOn = (session: Session, userId: Id): Note[] =>
  noteList
    .read(journalOf(session))
    .filter((note) => note.userId === userId)
    .reverse();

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
    const add = (notes: Note[]) => [...notes, { userId, text, ...signedNow(session) }];
    const send = () => noteList.update(journalOf(session), add).then(() => true);
    return {
      action: 'users.note',
      title: label,
      local: true,
      messages: { done: t('已记下', 'Noted') },
      changes: [{ userId, nickname: name, label, reason: text, send }],
    };
  },
});
