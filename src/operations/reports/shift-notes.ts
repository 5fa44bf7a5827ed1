// What one shift tells the next. The server has no place for it, so it is in the shared folder.
import { defineAction } from '../../engine/declare/action.ts';
import { field } from '../../engine/declare/fields.ts';
import { journalOf, signedNow } from '../../engine/journal/entries.ts';
import type { Session } from '../../engine/session.ts';
import { SharedList, type Signed } from '../../state/journal/shared-list.ts';
import { t } from '../../text/phrase.ts';

const noteList = new SharedList<Signed & { text: string }>('shift-notes');

/** Notes for this shift were written before it began. */
const earlierNotes = 3;

/** Newest first: those since then, and the last few before. */
export function shiftNotes(session: Session, since: Date) {
  const notes = noteList
    .read(journalOf(session))
    .map(({ time, operator, text }) => ({ time: new Date(time), operator, text }))
    .reverse();
  return [
    ...notes.filter(({ time }) => time >= since),
    ...notes.filter(({ time }) => time < since).slice(0, earlierNotes),
  ];
}

const label = t('给下一班留言', 'Note for the next shift');

export const shiftNoteForm = {
  title: label,
  fields: { text: field.text(t('留言', 'Note'), { required: t('请输入留言', 'Enter the note') }) },
};

export const addShiftNote = defineAction<unknown, { text: string }>({
  label,
  key: 'N',
  unasked: true,
  on: 'nothing',
  form: shiftNoteForm,
  plan(session, _rows, { text }) {
    const send = () =>
      noteList.update(journalOf(session), (notes) => [...notes, { text, ...signedNow(session) }]).then(() => true);
    return {
      action: 'report.shift-note',
      title: label,
      local: true,
      messages: { done: t('已记下', 'Noted') },
      changes: [{ label, reason: text, send }],
    };
  },
});
