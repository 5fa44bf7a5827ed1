import type { Appearance } from './appearance.ts';
import { blank, type Cell, CellReader, sparesSpaces } from './cells.ts';

export interface Size {
  columns: number;
  rows: number;
}

export interface Point {
  x: number;
  y: number;
}

export const moveTo = ({ x, y }: Point): string => `\x1b[${y + 1};${x + 1}H`;

const same = (a: Cell = blank, b: Cell = blank) =>
  a === b || (a.text === b.text && a.style === b.style && a.link === b.link);

/** Rewriting this few unchanged cells costs less than moving over them. */
const shortestSkip = 5;
/** Terminals disagree on how wide these are. */
const uncertainWidth = /[\u200d\ufe0f\p{Extended_Pictographic}\p{Regional_Indicator}]/u;

/** The bytes of one frame. A style stays on from one run of cells to the next, as most rows are coloured alike. */
class Strokes {
  private output = '';
  private style = '';
  private row = -1;

  /** With no style left on. */
  end(): string {
    this.restyle('');
    return this.output;
  }

  changeRow(before: Cell[], after: Cell[], y: number): void {
    const length = Math.max(before.length, after.length);
    for (let x = 0; x < length; x++) {
      if (same(before[x], after[x])) continue;
      const from = after[x]?.text === '' ? x - 1 : Math.min(x, after.length);
      let to = x + 1;
      for (x++; x < length && x - to < shortestSkip; x++) if (!same(before[x], after[x])) to = x + 1;
      this.writeStretch(after, from, to, y);
      if (to > after.length) break;
      x = to - 1;
    }
  }

  private restyle(style: string): void {
    if (style !== this.style) this.output += `\x1b[${this.style && style ? '0;' : ''}${style}m`;
    this.style = style;
  }

  private writeStretch(cells: Cell[], from: number, to: number, y: number): void {
    this.output += y === this.row ? `\x1b[${from + 1}G` : moveTo({ x: from, y });
    this.row = y;
    let link = '';
    for (let x = from; x < Math.min(to, cells.length); x++) {
      const cell = cells[x] ?? blank;
      if (!cell.text) continue;
      if (cell !== blank || !sparesSpaces(this.style)) this.restyle(cell.style);
      if (cell.link !== link) this.output += `\x1b]8;;${cell.link}\x07`;
      ({ link } = cell);
      const isWideEmoji = cells[x + 1]?.text === '' && uncertainWidth.test(cell.text);
      // Both of its columns are blanked first, and the position is stated after, so the rest of the row stays put.
      this.output += isWideEmoji ? `  ${moveTo({ x, y })}${cell.text}${moveTo({ x: x + 2, y })}` : cell.text;
    }
    if (link) this.output += '\x1b]8;;\x07';
    if (to <= cells.length) return;
    if (!sparesSpaces(this.style)) this.restyle('');
    this.output += '\x1b[K';
  }
}

/** Knows what is on the screen, and gives the bytes that turn it into the next frame. */
export class FrameWriter {
  private rows: { text: string; cells: Cell[] }[] = [];

  private reader: CellReader;

  constructor(private readonly appearance: Appearance) {
    this.reader = new CellReader(appearance);
  }

  /** Call when the screen has been cleared. */
  forget(): void {
    this.rows = [];
    // The appearance may have changed.
    this.reader = new CellReader(this.appearance);
  }

  changes(frame: string, { columns, rows }: Size): string {
    const lines = frame.split('\n');
    const strokes = new Strokes();
    for (let y = 0; y < rows; y++) {
      const text = lines[y] ?? '';
      if (text === (this.rows[y]?.text ?? '')) continue;
      const cells = this.reader.read(text, columns);
      strokes.changeRow(this.rows[y]?.cells ?? [], cells, y);
      this.rows[y] = { text, cells };
    }
    return strokes.end();
  }
}
