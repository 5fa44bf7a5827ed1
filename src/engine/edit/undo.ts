import { InputError } from '../../domain/errors.ts';
import type { EditedField, Entry } from '../../state/record/entry.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import { fullLabel } from '../declare/form.ts';
import type { Session } from '../session.ts';
import type { Plan } from '../write/plan.ts';
import { whyLost } from './changes.ts';
import { type AnyEditor, readSnapshot } from './editor.ts';
import { planEdit } from './save.ts';

const notCompared = t(
  '当时上传了图片，无法核对此后是否又改过',
  'an image was uploaded, so a later change cannot be told',
);

/** Plans to put back what a journal entry changed. Throws a Clash if one of its fields has changed again since. */
export async function planReverse(session: Session, editor: AnyEditor, { id, undo, moved = [] }: Entry): Promise<Plan> {
  const { fields, texts } = await readSnapshot(session, editor);
  const hasStrayed = (name: string) => moved.some((field) => field.name === name);
  // A save that went astray may have left out some of what it was asked.
  const isAsBefore = ({ name, from }: EditedField) => moved.length > 0 && texts[name] === from;
  const edited = [...(undo?.fields ?? []).filter((field) => !hasStrayed(field.name) && !isAsBefore(field)), ...moved];
  const kept = edited.filter(({ from }) => from !== undefined);
  const caveats = edited
    .filter(({ to }) => to === undefined)
    .map(({ name, lost }) =>
      labelled(fields[name] ? fullLabel(fields[name]) : name, lost ? (whyLost[lost] ?? lost) : notCompared),
    );
  // Half of an edit is not its reverse. A secret alone may stay, as it is replaced on its own.
  if (kept.length === 0 || edited.some(({ lost }) => lost && lost !== 'secret'))
    throw new InputError(joined([t('不能撤销。', 'It cannot be undone.'), joined(caveats, '; ')]));

  const typed = Object.fromEntries(kept.map(({ name, from = '' }) => [name, from]));
  const seen = Object.fromEntries(kept.map(({ name, to }) => [name, to ?? texts[name] ?? '']));
  const plan = await planEdit(session, editor, typed, seen);
  const title = t(`撤销 ${id}`, `Undo ${id}`);
  return {
    ...plan,
    title,
    changes: plan.changes.map((change) => ({
      ...change,
      label: joined([title, change.label], ' · '),
      flags: caveats,
      done: t('已撤销', 'Undone'),
    })),
  };
}
