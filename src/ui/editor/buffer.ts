import { cleanLines } from '../../text/clean.ts';
import { graphemeAt } from '../../text/width.ts';
import type { Key } from '../terminal/keys.ts';

/** Text, and the caret as an offset into it. */
export interface Buffer {
  text: string;
  caret: number;
}

const before = ({ text, caret }: Buffer) => caret - graphemeAt(text.slice(0, caret), caret - 1).length;
const after = ({ text, caret }: Buffer) => caret + graphemeAt(text.slice(caret), 0).length;
const lineStart = ({ text, caret }: Buffer) => text.slice(0, caret).lastIndexOf('\n') + 1;
const lineEnd = ({ text, caret }: Buffer) => `${text}\n`.indexOf('\n', caret);
const wordStart = ({ text, caret }: Buffer) =>
  text
    .slice(0, caret)
    .trimEnd()
    .search(/(?<=^|\s)\S*$/);
const wordEnd = ({ text, caret }: Buffer) => caret + (/^\s*\S*/.exec(text.slice(caret))?.[0].length ?? 0);

type Position = (buffer: Buffer) => number;

const moves: Record<string, Position> = {
  left: before,
  right: after,
  'ctrl+b': before,
  'ctrl+f': after,
  home: lineStart,
  end: lineEnd,
  'ctrl+a': lineStart,
  'ctrl+e': lineEnd,
  'ctrl+left': wordStart,
  'ctrl+right': wordEnd,
  'alt+left': wordStart,
  'alt+right': wordEnd,
};

const deletions: Record<string, Position> = {
  backspace: before,
  delete: after,
  'ctrl+d': after,
  'ctrl+u': lineStart,
  'ctrl+k': lineEnd,
  'ctrl+w': wordStart,
};

export const insert = ({ text, caret }: Buffer, typed: string): Buffer => ({
  text: text.slice(0, caret) + typed + text.slice(caret),
  caret: caret + typed.length,
});

/** The buffer after an editing key, on graphemes; undefined for any other key. */
export function edit(buffer: Buffer, key: Pick<Key, 'name' | 'text'>, multiline: boolean): Buffer | undefined {
  const move = moves[key.name];
  if (move) return { ...buffer, caret: move(buffer) };
  const reach = deletions[key.name]?.(buffer);
  if (reach !== undefined) {
    const [from, to] = [Math.min(reach, buffer.caret), Math.max(reach, buffer.caret)];
    return { text: buffer.text.slice(0, from) + buffer.text.slice(to), caret: from };
  }
  if (key.name === 'newline' && multiline) return insert(buffer, '\n');
  if (!key.text) return undefined;
  const typed = cleanLines(key.text);
  return insert(buffer, multiline ? typed : typed.replace(/^\n+|(?<!\n)\n+$/g, '').replaceAll('\n', ' '));
}
