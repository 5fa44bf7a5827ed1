// Turns an edit into a plan for the write path.

import { GuardError, InputError } from '../../domain/errors.ts';
import { UnreadableRowsError, unreadableIn } from '../../domain/unreadable.ts';
import { joined, t } from '../../text/phrase.ts';
import type { Draft, Field } from '../declare/fields.ts';
import { fieldEntries } from '../declare/form.ts';
import { namesLocalFiles } from '../declare/uploads.ts';
import { savedMessages, uploaded } from '../messages.ts';
import type { Session } from '../session.ts';
import { type Change, decidedChange, type Plan, refused, skipped } from '../write/plan.ts';
import { sends } from '../write/proof.ts';
import { changesOf, checkForClash, editOf, keptForUndo, slipsIn } from './changes.ts';
import { type AnyEditor, type AnyValues, readSnapshot, type Snapshot, textOf } from './editor.ts';
import { findingOf } from './read-back.ts';
import { asOneEdit, slips } from './slips.ts';

const nothingChanged = t('未更改数据', 'Nothing was changed');

export const only = <T>(source: Readonly<Record<string, T>>, names: readonly string[]) =>
  Object.fromEntries(Object.entries(source).filter(([name]) => names.includes(name)));

/** One request of an edit. */
export interface EditRequest {
  change: Change;
  /** The new text of each field that it sends. */
  texts: Draft;
  /** The row as it was last read: for the plan, and again just before the sending. */
  latest(): Snapshot;
}

export interface Editing {
  editor: AnyEditor;
  base: Snapshot;
  typed: Draft;
  /** A guard judges a field that has moved since `base`, so the re-read does not refuse it as a clash. */
  isGuarded?: boolean;
}

function partRequest(
  session: Session,
  { editor, base, typed, isGuarded }: Editing,
  part: AnyEditor['parts'][number],
  changes: AnyValues,
): EditRequest {
  const names = Object.keys(changes);
  const inputs = fieldEntries(base.fields).filter(([name]) => names.includes(name));
  let fresh = base;
  let accepted = false;
  const sent = { ...changes };
  const newText = (name: string, input: Field<unknown>) =>
    input.kind === 'image' ? String(changes[name] ?? '') : textOf(input, changes[name]);
  const uploads = inputs.some(([name, input]) => namesLocalFiles(input.kind, newText(name, input)));
  const change: Change = {
    id: editor.id,
    userId: editor.userId,
    label: joined([editor.title, part.label], ' · '),
    edits: inputs
      .filter(([name]) => changes[name] !== undefined || !editor.siblings)
      .map(([name, input]) => editOf(input, editor.siblings ? '' : base.texts[name], newText(name, input)))
      .filter(({ from, to }) => from || to),
    traits: [
      sends(part.kind ? `${editor.action}:${part.kind}` : editor.action),
      ...(editor.siblings
        ? []
        : [slips(inputs.flatMap(([name, input]) => slipsIn(input, base.texts[name], changes[name])))]),
    ],
    journal: {
      undo: {
        editor: editor.action,
        fields: inputs.map(([name, input]) => keptForUndo(name, input, base.texts[name] ?? '', newText(name, input))),
      },
    },
    // The confirmation may have stood open for a long time.
    async recheck() {
      try {
        fresh = await readSnapshot(session, editor);
        if (!isGuarded) checkForClash(base.texts, only(typed, names), fresh);
        const left = changesOf(editor, fresh, typed, session.now());
        return names.some((name) => name in left) ? undefined : skipped(t('已是这些值', 'Already so'));
      } catch (error) {
        if (error instanceof GuardError || error instanceof InputError) return refused(error.text);
        throw error;
      }
    },
    async send() {
      for (const [name, { upload }] of inputs) {
        if (upload && changes[name]) sent[name] = await upload(session, changes[name], base.texts[name] ?? '');
      }
      accepted = await part.save(session, fresh.stored, sent);
      return accepted;
    },
    readBack: async () => findingOf(editor, fresh, await readSnapshot(session, editor), { sent, typed, accepted }),
    done: uploads
      ? joined([uploaded, part.done ?? editor.messages?.done ?? savedMessages.done], t('，', '; '))
      : part.done,
  };
  const texts = Object.fromEntries(inputs.map(([name, input]) => [name, newText(name, input)]));
  return { change, texts, latest: () => fresh };
}

/** The requests that send `changes`, which are some or all of what `changesOf` gave. */
export function requestsFor(session: Session, editing: Editing, changes: AnyValues): EditRequest[] {
  const { parts } = editing.editor;
  const changedNames = Object.keys(changes);
  const typed = only(editing.typed, changedNames);
  return parts.flatMap((part) => {
    const names = changedNames.filter((name) => parts.find(({ takes }) => takes?.(name) ?? true) === part);
    return names.length > 0 ? [partRequest(session, { ...editing, typed }, part, only(changes, names))] : [];
  });
}

/**
 * Reads the row and plans to set the typed fields; every other field stays as the server has it. `seen` is what
 * those fields held when the operator began: if one has moved since, this throws a Clash.
 */
export async function planEdit(session: Session, editor: AnyEditor, typed: Draft, seen?: Draft): Promise<Plan> {
  const fresh = await readSnapshot(session, editor);
  const unreadable = unreadableIn(fresh.stored);
  if (unreadable.length > 0 && Object.keys(typed).some((name) => !(name in fresh.fields)))
    throw new UnreadableRowsError(unreadable);
  if (seen) checkForClash(seen, typed, fresh);
  const values = changesOf(editor, fresh, typed, session.now());
  const again = async () => (await editor.slips?.(session, values)) ?? [];
  const changes = asOneEdit(
    requestsFor(session, { editor, base: fresh, typed }, values).map(({ change }) => change),
    { found: await again(), again },
  );
  const { action, title, id } = editor;
  const plan = {
    action,
    title,
    changes: changes.length > 0 ? changes : [decidedChange({ id, label: title }, skipped(nothingChanged))],
    inOrder: true,
    alwaysReadBack: true,
    messages: { ...savedMessages, ...editor.messages },
  };
  return editor.amend?.(session, plan, typed, fresh.texts) ?? plan;
}
