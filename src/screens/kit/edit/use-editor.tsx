// Declared editors as dialogs.
import { useState } from 'react';
import { explain } from '../../../domain/errors.ts';
import { masked } from '../../../domain/secrets.ts';
import type { Draft } from '../../../engine/declare/fields.ts';
import { fieldEntries } from '../../../engine/declare/form.ts';
import { loadOptions, type OptionsOf } from '../../../engine/declare/options.ts';
import { Clash } from '../../../engine/edit/changes.ts';
import { type AnyEditor, readSnapshot, type Snapshot } from '../../../engine/edit/editor.ts';
import { planEdit } from '../../../engine/edit/save.ts';
import type { Session } from '../../../engine/session.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { useTerminal } from '../../../ui/context.tsx';
import { useDialogs } from '../../../ui/dialogs.tsx';
import { type Complaint, Form } from '../../../ui/form/Form.tsx';
import type { InputSpec } from '../../../ui/form/spec.ts';
import type { Binding } from '../../../ui/keys.tsx';
import { useToasts } from '../../../ui/toast.tsx';
import { complaintAbout, inputSpecs } from '../forms.tsx';
import { noRow } from '../list/use-row-keys.ts';
import { useSession } from '../session.ts';
import { useWrite } from '../write/use-write.tsx';

export async function loadEditor(session: Session, editor: AnyEditor): Promise<Snapshot & { specs: InputSpec[] }> {
  const snapshot = await readSnapshot(session, editor);
  const optionsOf: OptionsOf = await loadOptions(
    session,
    fieldEntries(snapshot.fields).map(([, { options }]) => options),
  );
  const specs = inputSpecs(snapshot.fields, optionsOf, session).map((spec) =>
    spec.kind === 'secret' && !editor.siblings
      ? { ...spec, hint: joined([snapshot.texts[spec.name] && masked, t('留空则不改', 'empty keeps it')]) }
      : spec,
  );
  return { ...snapshot, specs };
}

/** Saves typed text. It resolves with nothing if all of it went through; `onClash` gets the colleague's version. */
export function useSave(editor: AnyEditor) {
  const session = useSession();
  const write = useWrite();
  const toasts = useToasts();
  return async (typed: Draft, seen: Draft, onClash: (fresh: Snapshot) => void): Promise<Complaint | undefined> => {
    try {
      const { results } = await write.attempt(() => planEdit(session, editor, typed, seen));
      const failure = results.find(({ outcome }) => outcome !== 'done' && outcome !== 'skipped');
      const saved = results.filter(({ outcome }) => outcome === 'done').map(({ message }) => message);
      if (failure) return { message: joined([...saved, joined([failure.change.label, failure.message], ': ')], '; ') };
      if (saved.length > 1) toasts.show(joined(saved, t('，', ', ')));
      return undefined;
    } catch (error) {
      if (!(error instanceof Clash)) return complaintAbout(error);
      onClash(error.fresh);
      const message = t(
        '未保存：他人同时改了这些项。再保存一次则以你的为准',
        'Not saved: someone else changed these too. Saving again overwrites theirs',
      );
      return { message, byField: error.byField };
    }
  };
}

function EditorDialog({
  editor,
  loaded,
  onClose,
}: {
  editor: AnyEditor;
  loaded: Awaited<ReturnType<typeof loadEditor>>;
  onClose(saved?: boolean): void;
}) {
  const save = useSave(editor);
  const [known, setKnown] = useState({ draft: loaded.draft, texts: loaded.texts });
  const submit = async (draft: Draft) => {
    const typed = Object.fromEntries(Object.entries(draft).filter(([name, text]) => text !== known.draft[name]));
    const updated = (old: Draft, fresh: Draft) => ({
      ...old,
      ...Object.fromEntries(Object.keys(typed).map((name) => [name, fresh[name] ?? ''])),
    });
    const complaint = await save(typed, known.texts, (fresh) =>
      setKnown({ draft: updated(known.draft, fresh.draft), texts: updated(known.texts, fresh.texts) }),
    );
    if (!complaint) onClose(true);
    return complaint;
  };
  return (
    <Form
      title={editor.title}
      fields={loaded.specs}
      initial={loaded.draft}
      original={known.draft}
      submitLabel={t('保存', 'Save')}
      onSubmit={submit}
      onCancel={() => onClose()}
    />
  );
}

/** Opens editors as dialogs, and makes the keys that do so. */
export function useEditors() {
  const session = useSession();
  const dialogs = useDialogs();
  const toasts = useToasts();
  const write = useWrite();
  const { keyboard } = useTerminal();

  /** Resolves with whether it was saved. */
  async function open(editor: AnyEditor): Promise<boolean> {
    const loaded = await keyboard
      .holdWhile(loadEditor(session, editor))
      .catch((error) => toasts.show(explain(error), 'bad'));
    if (!loaded) return false;
    return (
      (await dialogs.open<boolean>((close) => <EditorDialog editor={editor} loaded={loaded} onClose={close} />)) ??
      false
    );
  }

  /** A key that opens the editor; without one, there is no row to edit. */
  const key = (name: string, label: Phrase, editor: AnyEditor | undefined, locked?: Phrase): Binding => ({
    keys: [name],
    label,
    hint: true,
    disabled: write.disabled ?? (editor ? locked : noRow),
    run: () => editor && open(editor),
  });
  return { open, key };
}
