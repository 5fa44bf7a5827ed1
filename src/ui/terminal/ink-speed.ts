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

interface Clip {
  x1?: number;
  y1?: number;
  y2?: number;
}

type Operation =
  | { type: 'write'; x: number; y: number; text: string; transformers: ((line: string, index: number) => string)[] }
  | { type: 'clip'; clip: Clip }
  | { type: 'unclip' };

/**
 * Ink's frame without its grid of cells: pieces that do not overlap need only be set side by side. Undefined when they
 * do overlap, are clipped sideways or start outside the frame, and Ink has to do it the long way.
 */
export function joinRows(
  operations: readonly Operation[],
  width: number,
  height: number,
): { output: string; height: number } | undefined {
  const rows = Array.from({ length: height }, (): { x: number; line: string }[] => []);
  const clips: Clip[] = [];
  for (const operation of operations) {
    if (operation.type === 'unclip') clips.pop();
    else if (operation.type === 'clip') clips.push(operation.clip);
    else {
      const { x1, y1 = 0, y2 = height } = clips.at(-1) ?? {};
      // Wrapping to no width at all tears escape codes apart.
      if (x1 !== undefined || operation.y < 0 || operation.text.includes('\x1b\n')) return undefined;
      for (const [index, text] of operation.text.split('\n').entries()) {
        const y = operation.y + index;
        if (y < y1 || y >= y2) continue;
        const line = operation.transformers.reduce((result, transform) => transform(result, index), text);
        if (widestLine(line) > 0) rows[y]?.push({ x: operation.x, line });
      }
    }
  }
  const lines: string[] = [];
  for (const pieces of rows) {
    let text = '';
    let end = 0;
    for (const { x, line } of pieces.sort((a, b) => a.x - b.x)) {
      if (x < end || x > width) return undefined;
      // Wrapping leaves nested styles open at the end of a line, and they must not reach the next piece.
      text += ' '.repeat(x - end) + line + (line.includes('\x1b[') ? '\x1b[0m' : '');
      end = x + widestLine(line);
    }
    lines.push(text.trimEnd());
  }
  return { output: lines.join('\n'), height };
}
