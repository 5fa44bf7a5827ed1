import { useState } from 'react';
import { isUndecodable, undecodable } from '../../text/clean.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { useRoom, useSay, WithRoom } from '../context.tsx';
import { useDialogs } from '../dialogs.tsx';
import { useKeys } from '../keys.tsx';
import { Line, Paragraph, wrapped } from '../Line.tsx';
import { Panel } from '../Panel.tsx';
import { FieldList } from './FieldList.tsx';
import { useFieldFocus } from './layout.ts';
import { type Draft, type InputSpec, linesBelow } from './spec.ts';
import { askToDiscard, unsavedMark, useUnsavedCount } from './unsaved.tsx';

/** Why a form stays open. */
export interface Complaint {
  message?: Phrase | undefined;
  byField?: Readonly<Record<string, Phrase>>;
}

export interface FormProps {
  title: Phrase;
  fields: readonly InputSpec[];
  initial: Draft;
  /** What is stored. With it, changes are marked. */
  original?: Draft;
  /** The text is kept whatever this answers; closing the form is the caller's business. */
  onSubmit(draft: Draft): Complaint | undefined | Promise<Complaint | undefined>;
  onCancel?: (() => void) | undefined;
  initialFocus?: number;
  submitLabel?: Phrase;
  busyLabel?: Phrase;
}

const previewRows = 7;

export function Form({
  title,
  fields,
  initial,
  original,
  onSubmit,
  onCancel,
  initialFocus = 0,
  submitLabel = t('提交', 'Submit'),
  busyLabel = t('验证成功，保存中...', 'Saving...'),
}: FormProps) {
  const say = useSay();
  const { width, height } = useRoom();
  const dialogs = useDialogs();
  const [draft, setDraft] = useState(initial);
  const [complaint, setComplaint] = useState<Complaint>({});
  const [busy, setBusy] = useState(false);
  const { shown, focused, focusOn, step, stepLine } = useFieldFocus(fields, draft, complaint.byField, initialFocus);
  const changedCount = original
    ? fields.filter(({ name }) => (draft[name] ?? '') !== (original[name] ?? '')).length
    : 0;
  useUnsavedCount(changedCount);
  const typed = fields.flatMap(({ name }) =>
    (draft[name] ?? '') === (initial[name] ?? '') ? [] : [draft[name] ?? ''],
  );
  const message = typed.some(isUndecodable) ? undecodable : complaint.message;

  const complain = (found: Complaint = {}) => {
    focusOn(fields.find(({ name }) => found.byField?.[name]));
    setComplaint(found);
    setBusy(false);
  };
  const submit = () => {
    const answer = onSubmit(draft);
    if (!(answer instanceof Promise)) return complain(answer);
    setComplaint({});
    setBusy(true);
    void answer.then(complain);
  };
  // An Esc may be the first byte of an arrow key, so it never loses typed text unasked.
  const toLose = original ? changedCount : typed.filter(Boolean).length;
  const cancel = () => (toLose > 0 ? askToDiscard(dialogs, toLose, () => onCancel?.()) : onCancel?.());
  useKeys(
    busy
      ? []
      : [
          { keys: ['enter', 'ctrl+s'], label: submitLabel, hint: true, onPress: submit },
          fields.length > 1 && { keys: ['tab'], label: t('下一项', 'Next field'), hint: true, onPress: () => step(1) },
          { keys: ['shift+tab'], onPress: () => step(-1) },
          { keys: ['down', 'alt+down'], onPress: () => stepLine(1) },
          { keys: ['up', 'alt+up'], onPress: () => stepLine(-1) },
          // Unclaimed, these would count as an Esc and an arrow.
          { keys: ['alt+left', 'alt+right'], onPress: () => {} },
          onCancel && { keys: ['escape'], label: t('返回', 'Back'), hint: true, onPress: cancel },
        ],
    { priority: 'view', guardsText: typed.length > 0 },
  );

  const messageRows = message ? Math.min(3, wrapped({ text: message }, say, width - 4).length) : 0;
  const preview = shown.flatMap((spec) => linesBelow(spec, draft[spec.name] ?? ''));
  if (preview.length > previewRows) preview.splice(previewRows - 1, preview.length, '…');
  const room = height - 2 - messageRows - Number(busy) - preview.length;
  return (
    <Panel
      title={[{ text: title, tone: 'strong' }, unsavedMark(changedCount)]}
      corner={shown.length > room - 3 ? [`${shown.indexOf(focused as InputSpec) + 1}/${shown.length}`] : []}
    >
      <WithRoom height={room}>
        <FieldList
          fields={shown}
          draft={draft}
          original={original}
          errors={complaint.byField}
          focused={focused}
          typing={!busy}
          onChange={(name, value) => setDraft((old) => ({ ...old, [name]: value }))}
        />
      </WithRoom>
      {preview.map((text, index) => (
        <Line key={index} pieces={[{ text, tone: 'accent' }]} />
      ))}
      {busy && <Line pieces={[{ text: busyLabel, tone: 'muted' }]} />}
      {message && <Paragraph text={message} tone="bad" maxLines={3} />}
    </Panel>
  );
}
