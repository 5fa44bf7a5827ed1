import { Box } from 'ink';
import TextInput from 'ink-text-input';
import { useState } from 'react';
import { clean } from '../../text/clean.ts';
import type { Phrase } from '../../text/phrase.ts';
import { graphemes, graphemeWidth, showable, truncate, widthOf } from '../../text/width.ts';
import { useRoom, useSay } from '../context.tsx';
import { edit } from './buffer.ts';
import { useBuffer, useCaret, useTyping } from './hooks.ts';

export interface TextFieldProps {
  value: string;
  onChange(value: string): void;
  placeholder?: Phrase | undefined;
  secret?: boolean;
  /** While the text is this and untouched, typing replaces it. */
  suggested?: string | undefined;
  /** Esc would lose what is typed here. */
  guarded?: boolean;
}

/** One line of text. ink-text-input draws it; the keys are ours, as its own split emoji and lose pastes. */
export function TextField({ value, onChange, placeholder = '', secret, suggested, guarded = false }: TextFieldProps) {
  const say = useSay();
  const { width } = useRoom();
  const [buffer, update] = useBuffer(value, onChange);
  const [isTouched, setTouched] = useState(false);
  useTyping({
    text: value,
    after(key) {
      const next = edit(buffer, key, false);
      const replaces = !isTouched && value === suggested && next && next.text.length > value.length;
      return replaces ? edit({ text: '', caret: 0 }, key, false) : next;
    },
    onChange(next) {
      setTouched(true);
      update(next);
    },
    guarded,
  });

  const shown = (text: string) => Array.from(graphemes(clean(text)), (grapheme) => (secret ? '*' : grapheme));
  const reach = showable(value, width).length;
  const head = shown(value.slice(Math.max(0, buffer.caret - reach), buffer.caret)).slice(-width);
  let caretColumn = widthOf(head.join(''));
  while (head.length > 0 && caretColumn > width - 2) caretColumn -= graphemeWidth(head.shift() ?? '');
  const visible = truncate(
    [...head, ...shown(value.slice(buffer.caret, buffer.caret + reach)).slice(0, width)].join(''),
    width,
  );
  return (
    <Box ref={useCaret(caretColumn, 0)} width={width} height={1}>
      <TextInput
        focus={false}
        value={visible}
        placeholder={truncate(clean(say(placeholder)), width)}
        onChange={onChange}
      />
    </Box>
  );
}
