import { useState } from 'react';
import { type Phrase, t } from '../../../text/phrase.ts';
import { useYes } from '../../../ui/Confirm.tsx';
import { TextField } from '../../../ui/editor/TextField.tsx';
import { useKeys } from '../../../ui/keys.tsx';
import { Line } from '../../../ui/Line.tsx';

/** A yes that has to be typed out. */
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
  const yes = useYes(onYes, { endsTyping: true });
  const disabled = accepts(text) ? undefined : t('输入的内容不符', 'That does not match');
  useKeys([
    {
      keys: ['enter'],
      label: t('确定', 'Yes'),
      hint: true,
      disabled,
      run: yes.run,
    },
  ]);
  return (
    <>
      <Line
        pieces={[{ text: prompt, tone: 'warn' }]}
        right={[yes.wasPassedOver && t('请单独按 Enter', 'press Enter alone')]}
      />
      <TextField value={text} onChange={setText} />
    </>
  );
}
