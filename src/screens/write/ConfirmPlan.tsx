import { useState } from 'react';
import { type Change, describeChange, describeEdit, describeTotal, type Plan } from '../../operations/write/plan.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { useRoom, useSay } from '../../ui/context.tsx';
import { TextField } from '../../ui/editor/TextField.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line, wrapped } from '../../ui/Line.tsx';
import { useSession } from '../session.ts';

export function TypedAnswer({
  prompt,
  accepts,
  onYes,
}: {
  prompt: Phrase;
  accepts(text: string): boolean;
  onYes(): void;
}) {
  const [text, setText] = useState('');
  const disabled = accepts(text) ? undefined : t('输入的内容不符', 'That does not match');
  useKeys([{ keys: ['enter'], label: t('确定', 'Yes'), hint: true, disabled, run: onYes }]);
  return (
    <>
      <Line pieces={[{ text: prompt, tone: 'warn' }]} />
      <TextField value={text} onChange={setText} />
    </>
  );
}

interface ConfirmPlanProps {
  plan: Plan;
  /** Frozen: what happens to the list behind the dialog changes nothing here. */
  toSend: readonly Change[];
  onAnswer(yes: boolean): void;
}

export function ConfirmPlan({ plan, toSend, onAnswer }: ConfirmPlanProps) {
  const { name } = useSession();
  const say = useSay();
  const width = useRoom().width - 4;
  const lines = toSend.flatMap((change) => [
    ...wrapped({ text: describeChange(change) }, say, width),
    ...(change.edits ?? []).flatMap((edit) =>
      wrapped({ text: joined([' ', describeEdit(edit)]), tone: 'accent' }, say, width),
    ),
  ]);
  const reason = toSend[0]?.reason;
  if (reason) lines.push(...wrapped({ text: joined([t('备注：', 'Note: '), reason], ''), tone: 'muted' }, say, width));
  return (
    <Confirm title={plan.title} lines={lines} summary={describeTotal(toSend)} onAnswer={onAnswer}>
      {plan.needsProfileName && (
        <TypedAnswer
          prompt={t(`输入配置名 ${name} 以确认`, `Type the profile's name, ${name}, to confirm`)}
          accepts={(text) => text.trim() === name}
          onYes={() => onAnswer(true)}
        />
      )}
    </Confirm>
  );
}
