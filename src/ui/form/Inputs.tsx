import { useState } from 'react';
import { t } from '../../text/phrase.ts';
import { useRoom, useTerminal } from '../context.tsx';
import { useDialogs } from '../dialogs.tsx';
import { useBuffer } from '../editor/hooks.ts';
import { TextArea } from '../editor/TextArea.tsx';
import { TextField } from '../editor/TextField.tsx';
import { useIsActive, useKeys } from '../keys.tsx';
import { Line } from '../Line.tsx';
import { pick } from '../Picker.tsx';
import { editRichText } from '../rich/RichEditor.tsx';
import { ImageInput } from './ImageInput.tsx';
import { type InputProps, toggled, valuePieces } from './spec.ts';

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
    { keys: ['right', 'l'], label: t('换一个', 'Next option'), hint: true, onPress: step(1) },
    { keys: ['left', 'h'], onPress: step(-1) },
    { keys: ['space'], label: t('列表', 'List'), hint: true, onPress: useOptionPicker(props) },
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
    { keys: ['right', 'l'], label: t('下一个', 'Next option'), hint: true, onPress: step(1) },
    { keys: ['left', 'h'], onPress: step(-1) },
    { keys: ['space'], label: t('勾选', 'Tick'), hint: true, onPress: toggle },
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
  useKeys([{ keys: ['ctrl+p'], label: t('常用范围', 'Presets'), hint: true, onPress: useOptionPicker(props) }]);
  return <TextInput {...props} />;
}

function TextInput({ spec: { step, hint, kind, suggested, recent = [] }, value, onChange }: InputProps) {
  // What was typed stays in the round, so that an arrow does not lose it.
  const [own, setOwn] = useState(value);
  const recall = (by: number) => () => {
    const typed = recent.includes(value) ? own : value;
    const round = [...recent, typed];
    setOwn(typed);
    onChange(round.at((round.indexOf(value) + by) % round.length) ?? value);
  };
  useKeys([
    recent.length > 0 && { keys: ['down'], label: t('最近用过的', 'Recent'), hint: true, onPress: recall(1) },
    recent.length > 0 && { keys: ['up'], onPress: recall(-1) },
    step && { keys: ['up'], label: t('加一档', 'Step up'), hint: true, onPress: () => onChange(step(value, 1)) },
    step && { keys: ['down'], label: t('减一档', 'Step down'), hint: true, onPress: () => onChange(step(value, -1)) },
  ]);
  return (
    <TextField
      value={value}
      onChange={onChange}
      placeholder={hint}
      secret={kind === 'secret'}
      suggested={suggested}
      guarded
    />
  );
}

function SwitchInput({ spec, value, onChange }: InputProps) {
  const toggle = () => onChange(toggled(value));
  useKeys([{ keys: ['space', 'left', 'right'], label: t('切换', 'Switch'), hint: true, onPress: toggle }]);
  return <Line pieces={valuePieces(spec, value)} />;
}

function LinesInput({ spec, value, onChange }: InputProps) {
  const [buffer, update] = useBuffer(value, onChange);
  useKeys([{ keys: ['newline'], label: t('换行', 'New line'), hint: true, onPress: () => false }]);
  return <TextArea buffer={buffer} onChange={update} height={useRoom().height} placeholder={spec.hint} />;
}

function RichInput({ spec, value, onChange }: InputProps) {
  const dialogs = useDialogs();
  const edit = () => editRichText(dialogs, { spec, value, onChange });
  const { keyboard } = useTerminal();
  useKeys([{ keys: ['space'], label: t('编辑和预览', 'Edit and preview'), hint: true, onPress: edit }], {
    // Typing opens the editor, and goes on there.
    onKey(key) {
      if (!key.text.trim()) return false;
      void edit();
      keyboard.press(key);
      return true;
    },
  });
  const prompt = t('直接输入，或按空格编辑', 'Type, or Space to edit');
  return <Line pieces={value ? valuePieces(spec, value) : [{ text: prompt, tone: 'muted' }]} />;
}

export const inputs = {
  text: TextInput,
  secret: TextInput,
  choice: ChoiceInput,
  multi: MultiInput,
  range: RangeInput,
  switch: SwitchInput,
  lines: LinesInput,
  file: ImageInput,
  image: ImageInput,
  rich: RichInput,
};
