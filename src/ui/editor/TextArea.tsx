import { Box } from 'ink';
import { useMemo } from 'react';
import { clean } from '../../text/clean.ts';
import type { Phrase } from '../../text/phrase.ts';
import { graphemes, graphemeWidth, widthOf } from '../../text/width.ts';
import { useRoom } from '../context.tsx';
import { Line } from '../Line.tsx';
import { useWindow } from '../movement.ts';
import { type Buffer, edit } from './buffer.ts';
import { useCaret, useTyping } from './hooks.ts';

interface Row {
  start: number;
  text: string;
}

function rowsOf(text: string, width: number): Row[] {
  let row = { start: 0, text: '' };
  const rows = [row];
  let used = 0;
  for (const grapheme of graphemes(text)) {
    const isBreak = grapheme.endsWith('\n');
    const size = isBreak ? 0 : graphemeWidth(clean(grapheme));
    if (isBreak || used + size > width) {
      row = { start: row.start + row.text.length + (isBreak ? grapheme.length : 0), text: '' };
      rows.push(row);
      used = 0;
    }
    if (!isBreak) row.text += grapheme;
    used += size;
  }
  return rows;
}

/** How many rows a TextArea this wide needs to show all of the text. */
export const rowCount = (text: string, width: number): number => rowsOf(text, width - 1).length;

function offsetAt({ start, text }: Row, column: number): number {
  let offset = start;
  let room = column;
  for (const grapheme of graphemes(text)) {
    room -= graphemeWidth(grapheme);
    if (room < 0) break;
    offset += grapheme.length;
  }
  return offset;
}

interface TextAreaProps {
  buffer: Buffer;
  onChange(buffer: Buffer): void;
  height: number;
  placeholder?: Phrase | undefined;
}

/** Several lines of text. Ctrl-J breaks the line; Enter, and ↑ or ↓ past either end, are left to the parent. */
export function TextArea({ buffer, onChange, height, placeholder = '' }: TextAreaProps) {
  const { width } = useRoom();
  const rows = useMemo(() => rowsOf(buffer.text, width - 1), [buffer.text, width]);
  const y = rows.findLastIndex(({ start }) => start <= buffer.caret);
  const x = widthOf(clean(buffer.text.slice(rows[y]?.start, buffer.caret)));
  const first = useWindow(y, rows.length, height);
  useTyping({
    text: buffer.text,
    after(key) {
      const neighbour = key.name === 'up' ? rows[y - 1] : key.name === 'down' ? rows[y + 1] : undefined;
      return neighbour ? { ...buffer, caret: offsetAt(neighbour, x) } : edit(buffer, key, true);
    },
    onChange,
    guarded: true,
  });
  return (
    <Box ref={useCaret(x, y - first)} flexDirection="column" width={width} height={height} flexShrink={0}>
      {rows.slice(first, first + height).map(({ text }, index) => (
        <Line key={index} pieces={[buffer.text ? text : { text: placeholder, tone: 'muted' }]} />
      ))}
    </Box>
  );
}
