import { graphemes, graphemeWidth } from '../../text/width.ts';
import { type Appearance, asAscii, colourFor } from './appearance.ts';
import { RecentCache } from './ink-speed.ts';

/** One screen column. The second half of a wide character has empty text. */
export interface Cell {
  text: string;
  /** SGR parameters, in a fixed order so that equal looks compare equal. */
  style: string;
  link: string;
}

export const blank: Cell = { text: ' ', style: '', link: '' };

const slots = ['bold', 'dim', 'italic', 'underline', 'inverse', 'strike', 'foreground', 'background'] as const;
type Look = Partial<Record<(typeof slots)[number], string>>;

const switchedOn: Record<string, keyof Look> = {
  1: 'bold',
  2: 'dim',
  3: 'italic',
  4: 'underline',
  7: 'inverse',
  9: 'strike',
};
const switchedOff: Record<string, readonly (keyof Look)[]> = {
  0: slots,
  22: ['bold', 'dim'],
  23: ['italic'],
  24: ['underline'],
  27: ['inverse'],
  29: ['strike'],
  39: ['foreground'],
  49: ['background'],
};

/** A look, with what has been worked out for it: a frame meets the same few again and again. */
interface Pen {
  look: Look;
  style: string;
  after: RecentCache<Pen>;
  /** By character. */
  cells: RecentCache<readonly Cell[]>;
}

/** Whether a space in this style looks like any other. */
export const sparesSpaces = (style: string): boolean => !/(?:^|;)(?:[479]|4\d|10\d)(?:;|$)/.test(style);

const tokens = /\x1b\[([\d;]*)m|\x1b\]8;[^;]*;([^\x07\x1b]*)(?:\x07|\x1b\\)|([^\x00-\x1f\x7f-\x9f]+)/g;

/** Turns rows into cells. */
export class CellReader {
  private readonly pens = new RecentCache<Pen>();
  private readonly pieces = new RecentCache<readonly Cell[]>();
  private readonly plain = this.penFor({});

  constructor(private readonly appearance: Appearance) {}

  read(row: string, columns: number): Cell[] {
    // A reset ends each piece of a row, and a row that changes keeps most of its pieces.
    const pieces = row
      .split('\x1b[0m')
      .map((piece) => this.pieces.get(piece) ?? this.pieces.set(piece, this.cellsIn(piece)));
    const cells = ([] as Cell[]).concat(...pieces);
    // Half of a wide character is not drawn.
    if (cells.length > columns) cells.length = columns - Number(cells[columns]?.text === '');
    return cells;
  }

  /** Only styles and links get through: no other control character in a row reaches the terminal. */
  private cellsIn(piece: string): Cell[] {
    const cells: Cell[] = [];
    let pen = this.plain;
    let link = '';
    for (const [, parameters, target, text] of piece.matchAll(tokens)) {
      if (parameters !== undefined)
        pen = pen.after.get(parameters) ?? pen.after.set(parameters, this.restyled(pen, parameters));
      if (target !== undefined) link = target;
      for (const grapheme of text ? graphemes(text) : []) {
        const parts = pen.cells.get(grapheme) ?? pen.cells.set(grapheme, this.drawn(grapheme, pen.style));
        for (const part of parts) cells.push(link ? { ...part, link } : part);
      }
    }
    return cells;
  }

  private drawn(grapheme: string, style: string): Cell[] {
    if (grapheme === ' ' && sparesSpaces(style)) return [blank];
    const shown = this.appearance.ascii ? asAscii(grapheme) : grapheme;
    return Array.from({ length: graphemeWidth(grapheme) }, (_, part) => ({ text: part ? '' : shown, style, link: '' }));
  }

  private restyled(pen: Pen, parameters: string): Pen {
    const look = { ...pen.look };
    for (const [code] of (parameters || '0').matchAll(/[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+/g)) {
      const slot = switchedOn[code];
      const cleared = switchedOff[code];
      if (slot) look[slot] = code;
      else if (cleared) for (const name of cleared) look[name] = undefined;
      else look[/^[39]/.test(code) ? 'foreground' : 'background'] = colourFor(this.appearance, code);
    }
    return this.penFor(look);
  }

  private penFor(look: Look): Pen {
    const style = slots.flatMap((slot) => look[slot] ?? []).join(';');
    return (
      this.pens.get(style) ??
      this.pens.set(style, {
        look,
        style,
        after: new RecentCache(),
        cells: new RecentCache(),
      })
    );
  }
}
