import SelectInput from 'ink-select-input';
import { useState } from 'react';
import { en, type Phrase, t, zh } from '../text/phrase.ts';
import { useRoom, useTerminal } from './context.tsx';
import type { Dialogs } from './dialogs.tsx';
import { TextField } from './editor/TextField.tsx';
import { useIsActive, useKeys } from './keys.tsx';
import { Line } from './Line.tsx';
import { indexOrFirst } from './movement.ts';
import { Panel } from './Panel.tsx';

export interface Choice<T> {
  value: T;
  label: Phrase;
  /** Shown at the right; typing matches it too. */
  detail?: string | undefined;
  /** Other words that find it. */
  words?: readonly string[];
  /** Comes after every other match. */
  minor?: boolean;
}

interface PickerProps<T> {
  title: Phrase;
  choices: readonly Choice<T>[];
  initial?: T | undefined;
  /** Choices that are made from the typed text. They come last. */
  fromText?(typed: string): Choice<T>[];
  /** The first and last character of a Chinese label whose pinyin these letters match, if they do. */
  soundsAt?(label: string, letters: string): readonly [number, number] | false;
  /** Called with nothing when the picker is dismissed. */
  onPick(value?: T): void;
}

/** Whole labels first, as text or as pinyin; then beginnings, then anything that holds the text; then other pinyin. */
function matching<T>({ choices, soundsAt }: Pick<PickerProps<T>, 'choices' | 'soundsAt'>, typed: string): Choice<T>[] {
  const query = typed.trim().toLowerCase();
  const tests = [
    (word: string) => word === query,
    (word: string) => word.startsWith(query),
    (word: string) => word.includes(query),
  ];
  const words = ({ label, detail = '', words: more = [] }: Choice<T>) =>
    [zh(label), en(label), detail, ...more].map((word) => word.toLowerCase());
  const [whole = [], begun = [], held = []] = tests.map((test) => choices.filter((choice) => words(choice).some(test)));
  const places = /^[a-z]{2,30}$/.test(query) ? choices.map(({ label }) => soundsAt?.(zh(label), query)) : [];
  const sounding = (test: (first: number, after: number) => boolean) =>
    choices.filter(({ label }, at) => {
      const [first, last] = places[at] || [-1, -1];
      return test(first, zh(label).length - 1 - last);
    });
  const found = new Set([
    ...whole,
    ...sounding((first, after) => first === 0 && after === 0),
    ...begun,
    ...held,
    ...sounding((first) => first === 0),
    ...sounding((first) => first > 0),
  ]);
  return query ? [...found].sort((a, b) => Number(a.minor ?? false) - Number(b.minor ?? false)) : [...choices];
}

const Nothing = () => null;

function Item({ label, detail, isSelected }: { label: Phrase; detail?: string; isSelected?: boolean }) {
  return (
    <Line
      pieces={[isSelected ? '▸ ' : '  ', label]}
      right={[detail && { text: detail, tone: 'muted' }]}
      tone={isSelected ? 'selected' : undefined}
    />
  );
}

/** ink-select-input is handed only ↑, ↓ and Enter: letters and digits filter, and never select. */
export function Picker<T>({ title, initial, fromText, onPick, ...source }: PickerProps<T>) {
  const terminal = useTerminal();
  const active = useIsActive();
  const limit = Math.min(12, useRoom().height - 3);
  const [query, setQuery] = useState('');
  const found = [...matching(source, query), ...((query.trim() && fromText?.(query.trim())) || [])];
  useKeys([
    { keys: ['enter'], label: t('选择', 'Choose'), hint: true, onPress: () => terminal.sendToWidget('\r') },
    { keys: ['down', 'tab', 'ctrl+n'], onPress: () => terminal.sendToWidget('\x1b[B') },
    { keys: ['up', 'shift+tab', 'ctrl+p'], onPress: () => terminal.sendToWidget('\x1b[A') },
    { keys: ['escape'], label: t('取消', 'Cancel'), hint: true, onPress: () => onPick() },
  ]);
  const items = found.map(({ label, detail }, index) => ({ label: label as string, detail, value: index }));
  return (
    <Panel
      title={[{ text: title, tone: 'strong' }]}
      corner={[found.length > limit && String(found.length)].filter(Boolean)}
    >
      <TextField value={query} onChange={setQuery} placeholder={t('输入以筛选', 'Type to filter')} />
      {found.length === 0 ? (
        <Line pieces={[{ text: t('没有匹配项', 'Nothing matches'), tone: 'muted' }]} />
      ) : (
        <SelectInput
          key={query}
          items={items}
          limit={limit}
          isFocused={active}
          initialIndex={query ? 0 : indexOrFirst(found, ({ value }) => value === initial)}
          indicatorComponent={Nothing}
          itemComponent={Item}
          onSelect={({ value }) => onPick(found[value]?.value)}
        />
      )}
    </Panel>
  );
}

export const pick = <T,>(dialogs: Dialogs, props: Omit<PickerProps<T>, 'onPick'>): Promise<T | undefined> =>
  dialogs.open<T>((close) => <Picker {...props} onPick={close} />);
