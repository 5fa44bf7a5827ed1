import type { Id } from '../../domain/ids.ts';
import { allPages, type PageReader } from '../../domain/paging.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { type Action, defineAction } from '../declare/action.ts';
import type { Extras, Field } from '../declare/fields.ts';
import type { RemoteOptions } from '../declare/options.ts';
import { type AnyEditor, defineEditor } from '../edit/editor.ts';
import { input } from '../edit/inputs.ts';
import { planEdit } from '../edit/save.ts';
import type { Session } from '../session.ts';
import { existing } from '../settings/shared.ts';

export const changedMessages = { done: t('修改成功', 'Changed'), failed: t('修改失败', 'The change failed') };
export const doneMessages = { done: t('操作成功', 'Done'), failed: t('操作失败', 'Failed') };

/** Reads pages until the row turns up. */
export async function findRow<Row>(read: PageReader<Row>, isWanted: (row: Row) => boolean): Promise<Row | undefined> {
  for await (const { rows } of allPages(read)) {
    const row = rows.find(isWanted);
    if (row) return row;
  }
  return undefined;
}

/** The row of an action that works on one. */
export const theRow = <Row>([row]: readonly Row[]): Row => existing(row, t('这一行', 'the row'));

/** One of the server's options, or none: the empty id. The hint is the word for none. */
export const namedOrNone = (
  label: Phrase,
  options: RemoteOptions,
  parse: (text: string) => Id,
  extras: Extras,
): Field<Id> => ({
  label,
  kind: 'choice',
  options,
  optional: true,
  ...extras,
  parse: (text) => (/^(0|none|)$/.test(text.trim()) ? '' : parse(text)),
});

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
