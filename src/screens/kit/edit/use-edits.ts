import { useCallback, useState } from 'react';
import { explain } from '../../../domain/errors.ts';
import type { Draft } from '../../../engine/declare/fields.ts';
import type { AnyEditor, Snapshot } from '../../../engine/edit/editor.ts';
import { planEdit } from '../../../engine/edit/save.ts';
import { joined, t } from '../../../text/phrase.ts';
import type { Complaint } from '../../../ui/form/Form.tsx';
import { useToasts } from '../../../ui/toast.tsx';
import { useSession } from '../session.ts';
import { useLoad } from '../use-load.ts';
import { useWrite } from '../write/use-write.tsx';
import { loadEditor, useSave } from './use-editor.tsx';

const without = <T>(source: Readonly<Record<string, T>>, name: string) =>
  Object.fromEntries(Object.entries(source).filter(([key]) => key !== name));

/** A record that reloads, with the operator's unsaved text lying over it. */
export function useEdits(editor: AnyEditor) {
  const session = useSession();
  const write = useWrite();
  const toasts = useToasts();
  const { see, save: saveTyped } = useSave(editor);
  const loaded = useLoad(useCallback(() => loadEditor(session, editor), [session, editor]));
  const { data } = loaded;
  const [allTyped, setTyped] = useState<Draft>({});
  /** Saved or being saved, and shown until the next read. */
  const [sent, setSent] = useState<{ over?: Snapshot | undefined; draft: Draft }>({ draft: {} });
  const [complaint, setComplaint] = useState<Complaint>({});
  const [busy, setBusy] = useState(false);
  const stored = { ...data?.draft, ...(sent.over === data && sent.draft) };
  const typed = Object.fromEntries(
    Object.entries(allTyped).filter(([name, text]) => name in stored && text !== stored[name]),
  );

  async function working<T>(work: Promise<T>): Promise<T> {
    setBusy(true);
    return work.finally(() => setBusy(false));
  }

  async function flip(name: string, text: string) {
    setSent({ over: data, draft: { [name]: text } });
    const revert = () => setSent({ draft: {} });
    await working(write.attempt(() => planEdit(session, editor, { [name]: text }), { unasked: true })).then(
      ({ results }) => results[0]?.outcome === 'unknown' && revert(),
      (error) => {
        revert();
        toasts.show(joined([t('操作失败!', 'Failed!'), explain(error)]), 'bad');
      },
    );
  }

  function change(name: string, text: string): void {
    if (editor.instant?.includes(name)) return void flip(name, text);
    if (!(name in typed)) see({ [name]: data?.texts[name] ?? '' });
    setTyped((old) => (text === stored[name] ? without(old, name) : { ...old, [name]: text }));
    if (complaint.byField?.[name]) setComplaint({ byField: without(complaint.byField, name) });
  }

  function discard(): void {
    setTyped({});
    setComplaint({});
  }

  async function save(): Promise<Complaint | undefined> {
    const found = await working(saveTyped(typed));
    setComplaint(found ?? {});
    if (found) return found;
    setSent({ over: data, draft: typed });
    setTyped({});
    return undefined;
  }

  return {
    loaded,
    stored,
    draft: { ...stored, ...typed },
    unsaved: Object.keys(typed).length,
    complaint,
    busy,
    change,
    discard,
    save,
  };
}
