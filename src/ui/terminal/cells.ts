import { graphemes, graphemeWidth } from '../../text/width.ts';
import { type Appearance, asAscii, colourFor } from './appearance.ts';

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

function restyle(look: Look, parameters: string, appearance: Appearance): string {
  for (const [code] of (parameters || '0').matchAll(/[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+/g)) {
    const slot = switchedOn[code];
    const cleared = switchedOff[code];
    if (slot) look[slot] = code;
    else if (cleared) for (const name of cleared) look[name] = undefined;
    else look[/^[39]/.test(code) ? 'foreground' : 'background'] = colourFor(appearance, code);
  }
  return slots.flatMap((slot) => look[slot] ?? []).join(';');
}

const tokens = /\x1b\[([\d;]*)m|\x1b\]8;[^;]*;([^\x07\x1b]*)(?:\x07|\x1b\\)|([^\x00-\x1f\x7f-\x9f]+)/g;

/** Only styles and links get through: no other control character in a row reaches the terminal. */
export function cellsOf(row: string, columns: number, appearance: Appearance): Cell[] {
  const cells: Cell[] = [];
  const look: Look = {};
  let style = '';
  let link = '';
  for (const [, parameters, target, text] of row.matchAll(tokens)) {
    if (parameters !== undefined) style = restyle(look, parameters, appearance);
    if (target !== undefined) link = target;
    for (const grapheme of text ? graphemes(text) : []) {
      const width = graphemeWidth(grapheme);
      if (cells.length + width > columns) return cells;
      const shown = appearance.ascii ? asAscii(grapheme) : grapheme;
      for (let part = 0; part < width; part++) cells.push({ text: part ? '' : shown, style, link });
    }
  }
  return cells;
}
