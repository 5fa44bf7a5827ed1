import stringWidth from 'string-width';

let segmenter: Intl.Segmenter | undefined;
// Each of these is a grapheme by itself and of a known width, so the slow segmenter can be passed over.
const simple =
  /^[\x20-\x7e\xa5\xa9\xb7\xd7\u2013-\u2026\u2190-\u2193\u2500-\u25a1\u25b8\u25cb\u25cf\u2713\u3001-\u3011\u4e00-\u9fff\uff01-\uff5e]*$/;

const simpleWidth = (code: number) => (code >= 0x3000 ? 2 : 1);

/** The segmenter's time grows with the square of a text's length, so it is given this much at a time. */
const pieceLength = 256;
/** No real character takes more code units for each of its columns; a heap of accents does. */
const mostUnitsAColumn = 16;

function segmented(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text);
}

const split = (text: string) =>
  simple.test(text) ? text.split('') : Array.from(segmented(text), ({ segment }) => segment);

function* inPieces(text: string): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const end = start + pieceLength + Number((text.codePointAt(start + pieceLength - 1) ?? 0) > 0xffff);
    const found = split(text.slice(start, end));
    // The last one may go on in the next piece.
    const unfinished = end < text.length && found.length > 1 ? found.pop() : '';
    yield* found;
    start = end - (unfinished?.length ?? 0);
  }
}

/** Lazily, so that a reader who stops early pays only for what it has read. */
export const graphemes = (text: string): Iterable<string> => (text.length > pieceLength ? inPieces(text) : split(text));

/** The grapheme that holds this offset; empty outside the text. */
export const graphemeAt = (text: string, offset: number): string => segmented(text).containing(offset)?.segment ?? '';

const knownWidths = new Map<string, number>();

export function graphemeWidth(grapheme: string): number {
  if (grapheme && simple.test(grapheme)) return simpleWidth(grapheme.charCodeAt(0));
  const width = knownWidths.get(grapheme) ?? stringWidth(grapheme);
  if (knownWidths.size > 4000) knownWidths.clear();
  knownWidths.set(grapheme, width);
  return width;
}

/** Whether LOTDESK_ASCII asks for ASCII drawing; undefined leaves it to the terminal's answer. */
export const wantsAscii = ({ LOTDESK_ASCII: wish }: NodeJS.ProcessEnv): boolean | undefined =>
  wish ? !/^(0|false)$/.test(wish) : undefined;

export const isAmbiguouslyWide = (grapheme: string): boolean =>
  grapheme > '~' && graphemeWidth(grapheme) === 1 && stringWidth(grapheme, { ambiguousIsNarrow: false }) > 1;

/** Terminal columns that unstyled text takes. */
export const widthOf = (text: string): number => widthUpTo(text, Number.POSITIVE_INFINITY);

/** The width, or `most` if it is more: the rest is not measured. */
export function widthUpTo(text: string, most: number): number {
  let width = 0;
  if (simple.test(text)) {
    for (let index = 0; index < text.length && width < most; index++) width += simpleWidth(text.charCodeAt(index));
    return Math.min(width, most);
  }
  for (const grapheme of graphemes(text)) {
    width += graphemeWidth(grapheme);
    if (width >= most) return most;
  }
  return width;
}

/** As much of the text as could ever show in this many columns. */
export const showable = (text: string, columns: number): string => text.slice(0, (columns + 1) * mostUnitsAColumn);

export function truncate(text: string, width: number): string {
  const start = showable(text, width);
  if (start.length === text.length && widthUpTo(text, width + 1) <= width) return text;
  let kept = '';
  let room = width - 1;
  for (const grapheme of graphemes(start)) {
    room -= graphemeWidth(grapheme);
    if (room < 0) break;
    kept += grapheme;
  }
  return width > 0 ? `${kept}…` : '';
}

export type Align = 'left' | 'right';

/** Cuts or pads to exactly this width. */
export function fit(text: string, width: number, align: Align = 'left'): string {
  const kept = truncate(text, width);
  const padding = ' '.repeat(Math.max(0, width - widthOf(kept)));
  return align === 'left' ? kept + padding : padding + kept;
}

/** Breaks text into lines no wider than `width`; a Latin word or a number stays whole when it can. */
export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines: string[] = [];
    let line = '';
    let used = 0;
    for (const grapheme of graphemes(paragraph)) {
      const size = graphemeWidth(grapheme);
      if (used + size > width && line) {
        const word = /^[!-~]$/.test(grapheme) ? (/(?<=[^!-~])[!-~]+$/.exec(line)?.[0] ?? '') : '';
        lines.push(line.slice(0, line.length - word.length).trimEnd());
        line = word;
        used = word.length;
        if (grapheme === ' ') continue;
      }
      line += grapheme;
      used += size;
    }
    return [...lines, line];
  });
}
