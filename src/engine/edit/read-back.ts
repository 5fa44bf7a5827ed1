// Holds a fresh read of a whole row against what a save sent.
import { unreadableIn } from '../../domain/unreadable.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import type { Draft, Field } from '../declare/fields.ts';
import { fieldEntries } from '../declare/form.ts';
import { type Finding, onItsWord, wentAstray } from '../write/plan.ts';
import { describeEdit } from '../write/wording.ts';
import { editOf, keptForUndo, sameValue } from './changes.ts';
import { type AnyEditor, type AnyValues, type Snapshot, snapshotOf, textsOf } from './editor.ts';

interface Save {
  /** The fields of this request, and of the whole edit. */
  sent: AnyValues;
  typed: Draft;
  accepted: boolean;
}

/** A server may round a figure or clean a text. A field that it did not bind is zero, off or empty instead. */
function isTidied({ options }: Field<unknown>, wanted = '', stored = ''): boolean {
  if (options || !stored) return false;
  const gap = Math.abs(Number(wanted) - Number(stored));
  return Number.isNaN(gap) ? stored !== '0' : gap < 0.01;
}

const readableIn = ({ fields }: Snapshot, sent: AnyValues) =>
  fieldEntries(fields).filter(([name, { kind }]) => name in sent && kind !== 'secret');

function findingOfNew(editor: AnyEditor, before: Snapshot, after: Snapshot, { sent, accepted }: Save) {
  const wanted = textsOf(before.fields, sent);
  const rowsIn = ({ stored }: Snapshot) => (editor.siblings?.(stored) ?? []).map((row) => textsOf(before.fields, row));
  const [old, fresh] = [rowsIn(before), rowsIn(after)];
  const wrongIn = (row: Record<string, string | undefined>) =>
    readableIn(before, sent).filter(([name, input]) => !sameValue(input, row[name], wanted[name]));
  const matches = (rows: typeof old) => rows.filter((row) => wrongIn(row).length === 0).length;
  if (matches(fresh) > matches(old)) return 'applied';
  if (!accepted) return unreadableIn(after.stored).length > unreadableIn(before.stored).length ? undefined : 'absent';

  const known = new Set(old.map((row) => JSON.stringify(row)));
  const [added, another] = fresh.filter((row) => !known.has(JSON.stringify(row)));
  if (!added || another) return onItsWord;
  const wrong = wrongIn(added).filter(([name, input]) => wanted[name] && !isTidied(input, wanted[name], added[name]));
  if (wrong.length === 0) return 'applied';
  const edits = wrong.map(([name, input]) => describeEdit(editOf(input, wanted[name], added[name])));
  return wentAstray(labelled(t('已添加，但所发 → 所存', 'it was added, but sent → stored'), joined(edits, '; ')));
}

/** What the save altered and was not asked to, or was asked to alter in another way. */
function strayFields(editor: AnyEditor, snapshots: Snapshot[], { sent, typed }: Save): Finding | undefined {
  const whole = { ...editor, fields: editor.wholeFields ?? editor.fields };
  const [before, after] = snapshots.map(({ stored }) => snapshotOf(whole, stored)) as [Snapshot, Snapshot];
  const wanted = textsOf(before.fields, sent);
  const strays = fieldEntries(before.fields).flatMap(([name, input]) => {
    const [from = '', to = ''] = [before.texts[name], after.texts[name]];
    // One request of an edit may do the work of the next.
    const isTyped = name in typed && sameValue(input, to, typed[name]);
    if (!(name in after.fields) || sameValue(input, from, to) || isTyped) return [];
    const isAsAsked =
      input.kind === 'secret' || sameValue(input, to, wanted[name]) || isTidied(input, wanted[name], to);
    if (name in sent && isAsAsked) return [];
    const asked =
      name in sent
        ? joined([t('要求的是', 'asked:'), editOf(input, from, wanted[name]).to || '—'])
        : t('未要求修改', 'not asked');
    const text = joined([describeEdit(editOf(input, from, to)), t('（', ' ('), asked, t('）', ')')], '');
    return [{ text, field: keptForUndo(name, input, from, to) }];
  });
  if (strays.length === 0) return undefined;
  const undo = t('lotdesk audit undo 可改回', 'lotdesk audit undo puts it back');
  return {
    ...wentAstray(joined([...strays.map(({ text }) => text), undo], '; ')),
    moved: strays.map(({ field }) => field),
  };
}

export function findingOf(editor: AnyEditor, before: Snapshot, after: Snapshot, save: Save): Finding | undefined {
  const { sent, accepted } = save;
  if (editor.siblings) return findingOfNew(editor, before, after, save);
  const { fields } = before;
  const [wanted, readable] = [textsOf(fields, sent), readableIn(before, sent).map(([name]) => name)];
  const arrived = (name: string) => Boolean(fields[name] && sameValue(fields[name], after.texts[name], wanted[name]));
  const unmoved = (name: string) => !arrived(name) && after.texts[name] === before.texts[name];
  // Without a yes or any sign of the save, what has moved is someone else's work.
  const strays = (accepted || Object.keys(sent).some(arrived)) && strayFields(editor, [before, after], save);
  if (strays) return strays;
  if (Object.keys(sent).every(arrived)) return 'applied';
  if (accepted && !readable.some(unmoved)) return readable.length > 0 ? 'applied' : onItsWord;
  if (readable.length > 0 && readable.every(arrived)) return 'applied';
  if (readable.length > 0 && readable.every(unmoved)) return 'absent';
  if (readable.length === 0)
    return Object.keys(sent).every((name) => before.texts[name] && unmoved(name)) ? 'absent' : undefined;
  return {
    outcome: 'unknown',
    message: t('读回的值与所发的不完全一致，请核实', 'What was read back is not all that was sent; check it'),
  };
}
