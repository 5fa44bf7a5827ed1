import stringWidth from 'string-width';

let segmenter: Intl.Segmenter | undefined;
// Each of these is a grapheme by itself and of a known width, so the slow segmenter can be passed over.
const simple =
  /^[\x20-\x7e\xa5\xa9\xb7\xd7\u2013-\u2026\u2190-\u2193\u2500-\u25a1\u25b8\u25cb\u25cf\u2713\u3001-\u3011\u4e00-\u9fff\uff01-\uff5e]*$/;

const simpleWidth = (code: number) => (code >= 0x3000 ? 2 : 1);

export function graphemes(text: string): string[] {
  if (simple.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

export function graphemeWidth(grapheme: string): number {
  return grapheme && simple.test(grapheme) ? simpleWidth(grapheme.charCodeAt(0)) : stringWidth(grapheme);
}

export const isAmbiguouslyWide = (grapheme: string): boolean =>
  grapheme > '~' && graphemeWidth(grapheme) === 1 && stringWidth(grapheme, { ambiguousIsNarrow: false }) > 1;

/** Terminal columns that unstyled text takes. */
export function widthOf(text: string): number {
  if (!simple.test(text)) return graphemes(text).reduce((sum, grapheme) => sum + graphemeWidth(grapheme), 0);
  let width = 0;
  for (let index = 0; index < text.length; index++) width += simpleWidth(text.charCodeAt(index));
  return width;
}

export function truncate(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = '';
  let room = width - 1;
  for (const grapheme of graphemes(text)) {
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
