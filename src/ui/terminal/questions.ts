// What the terminal is asked about itself. Unlike the environment, its answers are right over SSH too.
import { moveTo } from './frame-writer.ts';
import type { Multiplexer } from './multiplexer.ts';
import type { ImageProtocol } from './pictures.ts';

/** One of each family that we draw with: terminals widen some and not others. */
const sample = '─┃█·…●→“×';

/** Draws the sample, asks where the cursor is, and wipes it. On the first row the answer would read as F3. */
export const widthQuestion = `${moveTo({ x: 0, y: 1 })}${sample}\x1b[6n\r\x1b[K`;
export const nameQuestion = '\x1b[>c\x1b[>q';

export function drawsWide(answer: string): boolean {
  const column = /^\[2;(\d+)R$/.exec(answer)?.[1];
  return Number(column) > sample.length + 1;
}

/** Each gives the code of its initial. */
const multiplexers: Record<string, Multiplexer> = { 83: 'screen', 84: 'tmux' };

export const multiplexerIn = (answer: string): Multiplexer | undefined =>
  multiplexers[/^\[>(\d+);/.exec(answer)?.[1] ?? ''];

/** By the terminal's name. A multiplexer gives its own, and draws none. */
export function imageProtocolIn(answer: string): ImageProtocol | undefined {
  if (/^P>\|(kitty|ghostty)/i.test(answer)) return 'kitty';
  return /^P>\|(iTerm2|WezTerm|mintty|Konsole)/i.test(answer) ? 'iterm' : undefined;
}
