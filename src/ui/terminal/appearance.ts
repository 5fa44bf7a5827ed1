import { isAmbiguouslyWide, wantsAscii } from '../../text/width.ts';

export interface Appearance {
  colour: boolean;
  /** A light background, on which yellow and cyan cannot be read. */
  light?: boolean;
  /** For terminals that draw boxes, arrows and the like two columns wide. Undefined until the terminal says. */
  ascii?: boolean | undefined;
}

export function appearanceOf(env: NodeJS.ProcessEnv): Appearance {
  return {
    colour: !env.NO_COLOR,
    light: env.LOTDESK_THEME ? env.LOTDESK_THEME === 'light' : /;(7|15)$/.test(env.COLORFGBG ?? ''),
    ascii: wantsAscii(env),
  };
}

const onLight: Record<string, string> = { 33: '35', 36: '34' };

/** The SGR colour to send in place of `code`, if any. */
export function colourFor({ colour, light }: Appearance, code: string): string | undefined {
  return colour ? ((light ? onLight[code] : undefined) ?? code) : undefined;
}

const standIns = Object.entries({
  '-': '─—–╌┄',
  '=': '━═',
  '|': '│┃▌▏║',
  '+': '┌┐└┘├┤┬┴┼┏┓┗┛╭╮╰╯',
  '#': '█▇▆▉▊▋▓■',
  ':': '▒▅▄▍▎▀',
  '.': '░·…▃▂▁',
  '*': '●•★◆',
  o: '○☆◇□',
  '>': '▸▶→›',
  '<': '◂◀←‹',
  '^': '↑▲',
  v: '↓▼',
  x: '✓×✗',
  '"': '“”',
  "'": '‘’',
});

/** One column of ASCII for a character that some terminals draw double-wide. */
export function asAscii(grapheme: string): string {
  const standIn = standIns.find(([, originals]) => originals.includes(grapheme))?.[0];
  if (standIn || !isAmbiguouslyWide(grapheme)) return standIn ?? grapheme;
  return /^[!-~]/.exec(grapheme.normalize('NFKD'))?.[0] ?? '?';
}
