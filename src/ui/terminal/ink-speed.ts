// What scripts/patches.js puts into Ink, so that a frame costs only as much as has changed in it.
import { stripVTControlCharacters } from 'node:util';
import { widthOf } from '../../text/width.ts';

const cacheSize = 600;

/** Keeps what was used lately: when the newer half fills up, the older half goes. */
export class RecentCache<Value> {
  private newer = new Map<string, Value>();
  private older = new Map<string, Value>();

  get(key: string): Value | undefined {
    const known = this.newer.get(key);
    if (known !== undefined) return known;
    const aging = this.older.get(key);
    if (aging !== undefined) this.set(key, aging);
    return aging;
  }

  set(key: string, value: Value): Value {
    if (this.newer.size >= cacheSize) [this.older, this.newer] = [this.newer, new Map()];
    this.newer.set(key, value);
    return value;
  }
}

export function remembered<Value>(compute: (text: string) => Value): (text: string) => Value {
  const cache = new RecentCache<Value>();
  return (text) => cache.get(text) ?? cache.set(text, compute(text));
}

const links = /\x1b\]8;[^\x07]*\x07/g;

export const widestLine = remembered((text) =>
  Math.max(...stripVTControlCharacters(text.replace(links, '')).split('\n').map(widthOf)),
);

const linesIn = remembered((text) => text.split('\n'));

interface Clip {
  x1?: number;
  y1?: number;
  y2?: number;
}

type Operation =
  | { type: 'write'; x: number; y: number; text: string; transformers: ((line: string, index: number) => string)[] }
  | { type: 'clip'; clip: Clip }
  | { type: 'unclip' };

interface Placed {
  x: number;
  line: string;
  size: number;
}

/** Quicker than sorting each row's few pieces. */
function addInOrder(row: Placed[], piece: Placed): void {
  let at = row.length;
  for (; at > 0 && (row[at - 1] as Placed).x > piece.x; at--) row[at] = row[at - 1] as Placed;
  row[at] = piece;
}

/**
 * Ink's frame without its grid of cells: pieces that do not overlap need only be set side by side. Undefined when they
 * do overlap, are clipped sideways or start outside the frame, and Ink has to do it the long way.
 */
export function joinRows(
  operations: readonly Operation[],
  width: number,
  height: number,
): { output: string; height: number } | undefined {
  const rows = Array.from({ length: height }, (): Placed[] => []);
  const clips: Clip[] = [];
  for (const operation of operations) {
    if (operation.type === 'unclip') clips.pop();
    else if (operation.type === 'clip') clips.push(operation.clip);
    else {
      const { x1, y1 = 0, y2 = height } = clips.at(-1) ?? {};
      // Wrapping to no width at all tears escape codes apart.
      if (x1 !== undefined || operation.y < 0 || operation.text.includes('\x1b\n')) return undefined;
      const texts = linesIn(operation.text);
      for (let index = 0; index < texts.length; index++) {
        const y = operation.y + index;
        if (y < y1 || y >= y2) continue;
        let line = texts[index] as string;
        for (const transform of operation.transformers) line = transform(line, index);
        const size = widestLine(line);
        if (size > 0) addInOrder(rows[y] ?? [], { x: operation.x, line, size });
      }
    }
  }
  const lines: string[] = [];
  for (const pieces of rows) {
    let text = '';
    let end = 0;
    for (const { x, line, size } of pieces) {
      if (x < end || x > width) return undefined;
      // Wrapping leaves nested styles open at the end of a line, and they must not reach the next piece.
      text += ' '.repeat(x - end) + line + (line.includes('\x1b[') ? '\x1b[0m' : '');
      end = x + size;
    }
    lines.push(text.trimEnd());
  }
  return { output: lines.join('\n'), height };
}
