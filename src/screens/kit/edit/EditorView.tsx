import { type ReactNode, useState } from 'react';
import type { AnyEditor } from '../../../engine/edit/editor.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { useRoom, useSay, useTerminal } from '../../../ui/context.tsx';
import { useDialogs } from '../../../ui/dialogs.tsx';
import { FieldList } from '../../../ui/form/FieldList.tsx';
import { useFieldFocus } from '../../../ui/form/layout.ts';
import { toggled } from '../../../ui/form/spec.ts';
import { askToDiscard, unsavedMark, useUnsavedCount } from '../../../ui/form/unsaved.tsx';
import { type Binding, useIsActive, useKeys } from '../../../ui/keys.tsx';
import { Line, wrapped } from '../../../ui/Line.tsx';
import { movementKeys } from '../../../ui/movement.ts';
import { Area } from '../../../ui/Panel.tsx';
import { pick } from '../../../ui/Picker.tsx';
import { editRichText } from '../../../ui/rich/RichEditor.tsx';
import { LoadNotice, staleMark, unreadableMark } from '../LoadNotice.tsx';
import type { Route } from '../route.tsx';
import { reloadKey } from '../use-load.ts';
import { useWrite } from '../write/use-write.tsx';
import { useEdits } from './use-edits.ts';

interface EditorViewProps {
  /** Must keep its identity; give the view a new `key` with a new editor. */
  editor: AnyEditor;
  title?: Phrase;
  /** One row, below the title. */
  header?: ReactNode;
  /** More keys. `leaving` wraps one that would lose the unsaved changes, so that it asks first. */
  keys?(leaving: (go: () => void) => () => void): readonly Binding[];
}

/** An editor as a whole screen. Keys move among the fields until Enter opens one, so the shell's keys still work. */
export function EditorView({ editor, title = editor.title, header, keys }: EditorViewProps) {
  const { keyboard } = useTerminal();
  const dialogs = useDialogs();
  const say = useSay();
  const { width, height } = useRoom();
  const { disabled } = useWrite();
  const { loaded, stored, draft, unsaved, complaint, busy, ...edits } = useEdits(editor);
  useUnsavedCount(unsaved);
  const specs = loaded.data?.specs ?? [];
  const { shown, focused, lines, line, column, focusOn, toLine, step, stepLine } = useFieldFocus(
    specs,
    draft,
    complaint.byField,
  );
  /** The focused field's text before it was opened; undefined while none is open. */
  const [opened, setOpened] = useState<string>();
  const value = draft[focused?.name ?? ''] ?? '';
  const onChange = (text: string) => void (focused && edits.change(focused.name, text));

  const open = async () => {
    if (focused?.kind === 'switch') return onChange(toggled(value));
    if (focused?.kind === 'rich') return editRichText(dialogs, { spec: focused, value, onChange });
    if (focused?.kind !== 'choice') return setOpened(focused && value);
    const choices = (focused.options ?? []).map(({ name, label }) => ({ value: name, label }));
    onChange((await pick(dialogs, { title: focused.label, choices, initial: value })) ?? value);
  };
  const closing = (then?: () => void) => () => {
    setOpened(undefined);
    then?.();
  };
  const save = async () => {
    const found = await edits.save();
    focusOn(specs.find(({ name }) => found?.byField?.[name]));
  };
  const leaving = (go: () => void) => () => {
    if (unsaved === 0) return go();
    void askToDiscard(dialogs, unsaved, () => {
      edits.discard();
      go();
    });
  };
  const find = async () => {
    const choices = shown.map((spec) => ({
      value: spec,
      label: joined([spec.row, spec.label]),
      detail: say(spec.section ?? ''),
    }));
    focusOn(await pick(dialogs, { title: t('查找设置项', 'Find a setting'), choices }));
  };
  const undo = closing(() => onChange(opened ?? ''));
  const cancel = () => (value === opened ? undo() : askToDiscard(dialogs, 1, undo));
  const whileOpen: Binding[] = [
    { keys: ['enter'], label: t('完成', 'Done'), hint: true, onPress: closing() },
    { keys: ['tab'], label: t('下一项', 'Next field'), hint: true, onPress: closing(() => step(1)) },
    { keys: ['shift+tab'], onPress: closing(() => step(-1)) },
    { keys: ['down'], onPress: closing(() => stepLine(1)) },
    { keys: ['up'], onPress: closing(() => stepLine(-1)) },
    { keys: ['escape'], label: t('取消', 'Cancel'), hint: true, onPress: cancel },
    { keys: ['ctrl+s'], label: t('保存', 'Save'), hint: true, onPress: closing(save) },
  ];
  const waiting = busy ? t('正在保存…', 'Saving…') : undefined;
  const whileBrowsing: (Binding | false)[] = [
    // Rich text opens in read-only mode too, as that is how it is read.
    {
      keys: ['enter', 'space', 'e'],
      label: t('修改', 'Change'),
      hint: true,
      disabled: waiting ?? (focused?.kind === 'rich' ? undefined : disabled),
      onPress: open,
    },
    { keys: ['s', 'ctrl+s'], label: t('保存', 'Save'), hint: true, disabled: waiting ?? disabled, onPress: save },
    ...(keys?.(leaving) ?? []),
    {
      keys: ['u'],
      label: t('还原此项', 'Undo this field'),
      hint: unsaved > 0,
      onPress: () => value !== stored[focused?.name ?? ''] && onChange(stored[focused?.name ?? ''] ?? ''),
    },
    { keys: ['/'], label: t('查找', 'Find'), hint: true, onPress: find },
    reloadKey(loaded.reload),
    { keys: ['right', 'l'], onPress: () => toLine(line, column + 1) },
    { keys: ['left', 'h'], onPress: () => toLine(line, column - 1) },
    ...movementKeys(line, lines.length, height - 6, toLine),
    unsaved > 0 && { keys: ['escape', 'q'], onPress: ({ name }) => leaving(() => keyboard.press(name))() },
  ];
  useKeys(opened === undefined ? whileBrowsing : whileOpen, {
    priority: 'view',
    // As in a spreadsheet, a digit starts a new value.
    onKey({ name }) {
      if (opened !== undefined || waiting || disabled || focused?.kind !== 'text' || !/^\d$/.test(name)) return false;
      setOpened(value);
      onChange(name);
      return true;
    },
  });

  const message = complaint.message ? wrapped({ text: complaint.message, tone: 'bad' }, say, width).slice(0, 3) : [];
  return (
    <Area>
      <Line
        pieces={[
          { text: joined([' ', title, ' '], ''), tone: useIsActive() ? 'selected' : 'strong' },
          unsavedMark(unsaved),
          staleMark(loaded),
          unreadableMark(loaded.data?.stored),
        ]}
        right={[lines.length > 0 && `${line + 1}/${lines.length} `]}
      />
      {header}
      <Area height={height - (header ? 2 : 1) - message.length}>
        {shown.length === 0 ? (
          <LoadNotice loaded={loaded} />
        ) : (
          <FieldList
            fields={shown}
            draft={draft}
            original={stored}
            errors={complaint.byField}
            focused={focused}
            typing={opened !== undefined}
            onChange={edits.change}
          />
        )}
      </Area>
      {message.map((pieces, index) => (
        <Line key={index} pieces={pieces} />
      ))}
    </Area>
  );
}

/** A screen that is one declared editor. */
export const editorRoute = (name: string, editor: AnyEditor): Route => ({
  name,
  title: editor.title,
  View: () => <EditorView editor={editor} />,
});
