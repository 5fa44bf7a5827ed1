// Declared editors as dialogs.
import { useState } from 'react';
import { explain } from '../../../domain/errors.ts';
import { masked } from '../../../domain/secrets.ts';
import type { Draft } from '../../../engine/declare/fields.ts';
import { fieldEntries } from '../../../engine/declare/form.ts';
import type { List } from '../../../engine/declare/list.ts';
import { loadOptions, type OptionsOf } from '../../../engine/declare/options.ts';
import { Clash } from '../../../engine/edit/changes.ts';
import { type AnyEditor, readSnapshot, type Snapshot, withoutSecrets } from '../../../engine/edit/editor.ts';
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

/**
 * Saves typed text. `seen` is what each field held when the typing began: if a colleague has changed one since, the
 * save stops, and their version becomes the seen one, so that a second save overwrites it knowingly.
 */
export function useSave(editor: AnyEditor, seenAtFirst: Draft = {}) {
  const session = useSession();
  const write = useWrite();
  const toasts = useToasts();
  const [seen, setSeen] = useState(seenAtFirst);
  const see = (texts: Draft) => setSeen((old) => ({ ...old, ...texts }));
  /** Resolves with nothing if all of it went through. */
  const save = async (typed: Draft): Promise<Complaint | undefined> => {
    try {
      const { results } = await write.attempt(() => planEdit(session, editor, typed, seen));
      const failure = results.find(({ outcome }) => outcome !== 'done' && outcome !== 'skipped');
      const saved = results.filter(({ outcome }) => outcome === 'done').map(({ message }) => message);
      if (failure) return { message: joined([...saved, joined([failure.change.label, failure.message], ': ')], '; ') };
      if (saved.length > 1) toasts.show(joined(saved, t('，', ', ')));
      return undefined;
    } catch (error) {
      if (!(error instanceof Clash)) return complaintAbout(error);
      see(Object.fromEntries(Object.keys(typed).map((name) => [name, error.fresh.texts[name] ?? ''])));
      session.doubtEverything();
      const message = t(
        '未保存：他人同时改了这些项。再保存一次则以你的为准',
        'Not saved: someone else changed these too. Saving again overwrites theirs',
      );
      return { message, byField: error.byField };
    }
  };
  return { seen, see, save };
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
  const { seen, save } = useSave(editor, loaded.texts);
  const original = withoutSecrets(loaded.fields, seen);
  const submit = async (draft: Draft) => {
    const complaint = await save(
      Object.fromEntries(Object.entries(draft).filter(([name, text]) => text !== original[name])),
    );
    if (!complaint) onClose(true);
    return complaint;
  };
  return (
    <Form
      title={editor.title}
      fields={loaded.specs}
      initial={loaded.draft}
      original={original}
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
    onPress: () => editor && open(editor),
  });
  return { open, key };
}

/** The keys of the editors that a list declares. */
export function useEditorKeys<Row>({ editors = [] }: List<Row, unknown>, row: Row | undefined): Binding[] {
  const { key: bind } = useEditors();
  return editors.flatMap(({ key, label, editor: declared, unavailable }) => {
    const editor = typeof declared === 'function' ? (row === undefined ? undefined : declared(row)) : declared;
    return key
      ? [bind(key, label ?? editor?.title ?? '', editor, row === undefined ? undefined : unavailable?.(row))]
      : [];
  });
}
