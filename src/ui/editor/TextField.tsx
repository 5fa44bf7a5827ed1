import { Box } from 'ink';
import TextInput from 'ink-text-input';
import { clean } from '../../text/clean.ts';
import type { Phrase } from '../../text/phrase.ts';
import { graphemes, graphemeWidth, truncate, widthOf } from '../../text/width.ts';
import { useRoom, useSay } from '../context.tsx';
import { useKeys } from '../keys.tsx';
import { edit } from './buffer.ts';
import { useBuffer, useCaret } from './hooks.ts';

export interface TextFieldProps {
  value: string;
  onChange(value: string): void;
  placeholder?: Phrase | undefined;
  secret?: boolean;
}

/** One line of text. ink-text-input draws it; the keys are ours, as its own split emoji and lose pastes. */
export function TextField({ value, onChange, placeholder = '', secret }: TextFieldProps) {
  const say = useSay();
  const { width } = useRoom();
  const [buffer, update] = useBuffer(value, onChange);
  useKeys([], {
    priority: 'field',
    onKey(key) {
      const next = edit(buffer, key, false);
      if (next) update(next);
      return next !== undefined;
    },
  });

  const shown = (text: string) => graphemes(clean(text)).map((grapheme) => (secret ? '*' : grapheme));
  const head = shown(value.slice(0, buffer.caret)).slice(-width);
  let caretColumn = widthOf(head.join(''));
  while (head.length > 0 && caretColumn > width - 2) caretColumn -= graphemeWidth(head.shift() ?? '');
  const visible = truncate([...head, ...shown(value.slice(buffer.caret)).slice(0, width)].join(''), width);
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
