import stringWidth from 'string-width';

const segmenter = new Intl.Segmenter();
// Each of these is a grapheme by itself, so the slow segmenter can be passed over.
const simple =
  /^[\x20-\x7e\xa5\xb7\u2013\u2014\u2026\u2190-\u2193\u2500-\u259f\u25b8\u25cb\u25cf\u2713\u3001\u3002\u4e00-\u9fff\uff01-\uff5e]*$/;

export function graphemes(text: string): string[] {
  return simple.test(text) ? text.split('') : Array.from(segmenter.segment(text), ({ segment }) => segment);
}

export function graphemeWidth(grapheme: string): number {
  if (!simple.test(grapheme)) return stringWidth(grapheme);
  return grapheme.charCodeAt(0) >= 0x3000 ? 2 : grapheme.length;
}

/** Terminal columns that unstyled text takes. */
export function widthOf(text: string): number {
  let width = 0;
  for (const grapheme of graphemes(text)) width += graphemeWidth(grapheme);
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
