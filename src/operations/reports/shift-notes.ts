// What one shift tells the next. The server has no place for it, so it is in the record.
import { defineAction } from '../../engine/declare/action.ts';
import { field } from '../../engine/declare/fields.ts';
import { recordOf, signedNow } from '../../engine/record/entries.ts';
import type { Session } from '../../engine/session.ts';
import { byStoredTime } from '../../state/record/table.ts';
import { handoverNotes } from '../../state/record/tables.ts';
import { t } from '../../text/phrase.ts';

/** Notes for this shift were written before it began. */
const earlierNotes = 3;

/** Newest first: those since then, and the last few before. */
export function shiftNotes(session: Session, since: Date) {
  const lastBefore = `SELECT seq FROM shift_notes WHERE at < ?1 ORDER BY at DESC, seq DESC LIMIT ${earlierNotes}`;
  return handoverNotes
    .where(recordOf(session), `at >= ?1 OR seq IN (${lastBefore})`, +since)
    .sort(byStoredTime)
    .map(({ time, operator, text }) => ({ time: new Date(time), operator, text }))
    .reverse();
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
    const record = recordOf(session);
    const send = () =>
      record.transact(() => handoverNotes.add(record, { text, ...signedNow(session) })).then(() => true);
    return {
      action: 'report.shift-note',
      title: label,
      local: true,
      messages: { done: t('已记下', 'Noted') },
      changes: [{ label, reason: text, send }],
    };
  },
});
