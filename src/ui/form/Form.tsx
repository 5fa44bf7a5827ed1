import { Box } from 'ink';
import { useState } from 'react';
import { type Phrase, t } from '../../text/phrase.ts';
import { widthOf } from '../../text/width.ts';
import { useRoom, useSay, WithRoom } from '../context.tsx';
import { KeyScope, useKeys } from '../keys.tsx';
import { Line, Paragraph } from '../Line.tsx';
import { useWindow } from '../movement.ts';
import { Area, Panel } from '../Panel.tsx';
import { type InputSpec, inputs } from './Inputs.tsx';

type Draft = Readonly<Record<string, string>>;

/** Why a form stays open. */
export interface Complaint {
  message?: Phrase | undefined;
  byField?: Readonly<Record<string, Phrase>>;
}

export interface FormProps {
  title: Phrase;
  fields: readonly InputSpec[];
  initial: Draft;
  /** The text is kept whatever this answers; closing the form is the caller's business. */
  onSubmit(draft: Draft): Complaint | undefined | Promise<Complaint | undefined>;
  onCancel?: (() => void) | undefined;
  initialFocus?: number;
  submitLabel?: Phrase;
  busyLabel?: Phrase;
}

export function Form({
  title,
  fields,
  initial,
  onSubmit,
  onCancel,
  initialFocus = 0,
  submitLabel = t('提交', 'Submit'),
  busyLabel = t('验证成功，保存中...', 'Saving...'),
}: FormProps) {
  const say = useSay();
  const { width, height } = useRoom();
  const [draft, setDraft] = useState(initial);
  const [focus, setFocus] = useState(initialFocus);
  const [complaint, setComplaint] = useState<Complaint>({});
  const [busy, setBusy] = useState(false);

  const complain = (found: Complaint = {}) => {
    const firstWrong = fields.findIndex(({ name }) => found.byField?.[name]);
    if (firstWrong >= 0) setFocus(firstWrong);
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
  const step = (by: number) => () => setFocus((focus + by + fields.length) % fields.length);
  useKeys(
    busy
      ? []
      : [
          { keys: ['enter'], label: submitLabel, hint: true, run: submit },
          fields.length > 1 && { keys: ['tab', 'down'], label: t('下一项', 'Next field'), hint: true, run: step(1) },
          { keys: ['shift+tab', 'up'], run: step(-1) },
          onCancel && { keys: ['escape'], label: t('取消', 'Cancel'), hint: true, run: () => onCancel() },
        ],
    { priority: 'view' },
  );

  const labelWidth = Math.max(...fields.map(({ label }) => widthOf(say(label)))) + 4;
  const inputWidth = width - 4 - labelWidth;
  const shownCount = Math.max(1, height - 5 - Object.keys(complaint.byField ?? {}).length * 2);
  const first = useWindow(focus, fields.length, shownCount);
  return (
    <Panel
      title={[{ text: title, tone: 'strong' }]}
      corner={fields.length > shownCount ? [`${focus + 1}/${fields.length}`] : []}
    >
      {fields.slice(first, first + shownCount).map((spec, index) => {
        const Input = inputs[spec.kind];
        const focused = first + index === focus;
        const error = complaint.byField?.[spec.name];
        return (
          <Box key={spec.name} flexShrink={0}>
            <Area width={labelWidth} height={1}>
              <Line
                pieces={[
                  focused ? '▸ ' : '  ',
                  { text: spec.label, tone: error ? 'bad' : focused ? 'accent' : undefined },
                ]}
              />
            </Area>
            <Box flexDirection="column">
              <WithRoom width={inputWidth}>
                <KeyScope active={focused && !busy}>
                  <Input
                    spec={spec}
                    value={draft[spec.name] ?? ''}
                    onChange={(value) => setDraft((old) => ({ ...old, [spec.name]: value }))}
                  />
                </KeyScope>
                {error && <Paragraph text={error} tone="bad" maxLines={2} />}
              </WithRoom>
            </Box>
          </Box>
        );
      })}
      {busy && <Line pieces={[{ text: busyLabel, tone: 'muted' }]} />}
      {complaint.message && <Paragraph text={complaint.message} tone="bad" maxLines={3} />}
    </Panel>
  );
}
