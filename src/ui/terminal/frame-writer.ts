import type { Appearance } from './appearance.ts';
import { blank, type Cell, cellsOf } from './cells.ts';

export interface Size {
  columns: number;
  rows: number;
}

export interface Point {
  x: number;
  y: number;
}

export const moveTo = ({ x, y }: Point): string => `\x1b[${y + 1};${x + 1}H`;

const same = (a: Cell = blank, b: Cell = blank) => a.text === b.text && a.style === b.style && a.link === b.link;

/** Rewriting this few unchanged cells costs less than moving over them. */
const shortestSkip = 5;
/** Terminals disagree on how wide these are. */
const uncertainWidth = /[\u200d\ufe0f\p{Extended_Pictographic}\p{Regional_Indicator}]/u;

function writeRun(cells: Cell[], from: number, to: number, y: number): string {
  let output = moveTo({ x: from, y });
  let { style, link } = blank;
  for (let x = from; x < Math.min(to, cells.length); x++) {
    const cell = cells[x] ?? blank;
    if (!cell.text) continue;
    if (cell.style !== style) output += `\x1b[${style ? '0;' : ''}${cell.style || 0}m`;
    if (cell.link !== link) output += `\x1b]8;;${cell.link}\x07`;
    ({ style, link } = cell);
    const isWideEmoji = cells[x + 1]?.text === '' && uncertainWidth.test(cell.text);
    // Both of its columns are blanked first, and the position is stated after, so the rest of the row stays put.
    output += isWideEmoji ? `  ${moveTo({ x, y })}${cell.text}${moveTo({ x: x + 2, y })}` : cell.text;
  }
  return `${output}${style ? '\x1b[m' : ''}${link ? '\x1b]8;;\x07' : ''}${to > cells.length ? '\x1b[K' : ''}`;
}

function rowChanges(before: Cell[], after: Cell[], y: number): string {
  const length = Math.max(before.length, after.length);
  let output = '';
  for (let x = 0; x < length; x++) {
    if (same(before[x], after[x])) continue;
    const from = after[x]?.text === '' ? x - 1 : Math.min(x, after.length);
    let to = x + 1;
    for (x++; x < length && x - to < shortestSkip; x++) if (!same(before[x], after[x])) to = x + 1;
    output += writeRun(after, from, to, y);
    if (to > after.length) break;
    x = to - 1;
  }
  return output;
}

/** Knows what is on the screen, and gives the bytes that turn it into the next frame. */
export class FrameWriter {
  private rows: { text: string; cells: Cell[] }[] = [];

  constructor(private readonly appearance: Appearance) {}

  /** Call when the screen has been cleared. */
  forget(): void {
    this.rows = [];
  }

  changes(frame: string, { columns, rows }: Size): string {
    const lines = frame.split('\n');
    let output = '';
    for (let y = 0; y < rows; y++) {
      const text = lines[y] ?? '';
      if (text === (this.rows[y]?.text ?? '')) continue;
      const cells = cellsOf(text, columns, this.appearance);
      output += rowChanges(this.rows[y]?.cells ?? [], cells, y);
      this.rows[y] = { text, cells };
    }
    return output;
  }
}
