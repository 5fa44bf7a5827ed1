import { useState } from 'react';
import { type Phrase, t } from '../../text/phrase.ts';
import { useDialogs } from '../dialogs.tsx';
import { TextField } from '../editor/TextField.tsx';
import { useIsActive, useKeys } from '../keys.tsx';
import { Line } from '../Line.tsx';
import { pick } from '../Picker.tsx';

export interface InputSpec {
  name: string;
  label: Phrase;
  kind: 'text' | 'secret' | 'choice' | 'multi' | 'range';
  hint?: Phrase | undefined;
  options?: readonly { name: string; label: Phrase }[] | undefined;
}

interface InputProps {
  spec: InputSpec;
  value: string;
  onChange(value: string): void;
}

function useOptionPicker({ spec, value, onChange }: InputProps) {
  const dialogs = useDialogs();
  return async () => {
    const choices = (spec.options ?? []).map(({ name, label }) => ({ value: name, label, detail: name }));
    const picked = await pick(dialogs, { title: spec.label, choices, initial: value });
    if (picked !== undefined) onChange(picked);
  };
}

function ChoiceInput(props: InputProps) {
  const { spec, value, onChange } = props;
  const { options = [] } = spec;
  const index = options.findIndex(({ name }) => name === value);
  const step = (by: number) => () => onChange(options.at((index + by) % options.length)?.name ?? value);
  useKeys([
    { keys: ['right', 'l'], label: t('换一个', 'Next option'), hint: true, run: step(1) },
    { keys: ['left', 'h'], run: step(-1) },
    { keys: ['space'], label: t('列表', 'List'), hint: true, run: useOptionPicker(props) },
  ]);
  const label = options[index]?.label ?? value;
  return <Line pieces={useIsActive() ? ['← ', { text: label, tone: 'accent' }, ' →'] : [label]} />;
}

function MultiInput({ spec: { options = [], hint }, value, onChange }: InputProps) {
  const [index, setIndex] = useState(0);
  const chosen = options.filter(({ name }) => value.split(',').includes(name));
  const current = options[index];
  const isChosen = chosen.some((option) => option === current);
  const step = (by: number) => () => setIndex((index + by + options.length) % options.length);
  const toggle = () =>
    onChange(
      options
        .filter((option) => chosen.includes(option) !== (option === current))
        .map(({ name }) => name)
        .join(),
    );
  useKeys([
    { keys: ['right', 'l'], label: t('下一个', 'Next option'), hint: true, run: step(1) },
    { keys: ['left', 'h'], run: step(-1) },
    { keys: ['space'], label: t('勾选', 'Tick'), hint: true, run: toggle },
  ]);
  const cursor = useIsActive()
    ? ['← ', isChosen ? '[✓] ' : '[ ] ', { text: current?.label ?? '', tone: 'accent' as const }, ' →  ']
    : [];
  const summary =
    chosen.length > 0
      ? chosen.flatMap(({ label }) => [label, ' '])
      : [{ text: hint ?? t('全部', 'all'), tone: 'muted' as const }];
  return <Line pieces={[...cursor, ...summary]} />;
}

function RangeInput(props: InputProps) {
  useKeys([{ keys: ['ctrl+p'], label: t('常用范围', 'Presets'), hint: true, run: useOptionPicker(props) }]);
  return <TextInput {...props} />;
}

const TextInput = ({ spec, value, onChange }: InputProps) => (
  <TextField value={value} onChange={onChange} placeholder={spec.hint} secret={spec.kind === 'secret'} />
);

export const inputs = { text: TextInput, secret: TextInput, choice: ChoiceInput, multi: MultiInput, range: RangeInput };
