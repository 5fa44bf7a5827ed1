// What the terminal is asked about itself. Unlike the environment, its answers are right over SSH too.
import { execFile } from 'node:child_process';
import { clean } from '../../text/clean.ts';
import { en, type Phrase, type Say } from '../../text/phrase.ts';
import { moveTo } from './frame-writer.ts';
import type { ImageProtocol } from './pictures.ts';

export type Multiplexer = 'tmux' | 'screen';

/** GNU screen spills a longer string onto the display; its limit is 256 bytes in old versions. */
const screenPieces = /.{1,200}/gs;

/** For a title or a notification. GNU screen keeps only the low byte of each character, which may be a control. */
export const wordingFor = (phrase: Phrase, say: Say, multiplexer: Multiplexer | undefined): string =>
  multiplexer === 'screen' ? en(phrase).replace(/[^ -~]/g, '-') : clean(say(phrase));

/** A sequence for the terminal that the operator sits at, wrapped so that the multiplexer hands it on. */
export function passedThrough(sequence: string, multiplexer: Multiplexer | undefined): string {
  if (multiplexer === 'screen') return sequence.replace(screenPieces, (piece) => `\x1bP${piece}\x1b\\`);
  // The bare one is for tmux itself, which takes a copy under `set-clipboard` and ignores the rest.
  if (multiplexer === 'tmux') return `${sequence}\x1bPtmux;${sequence.replaceAll('\x1b', '\x1b\x1b')}\x1b\\`;
  return sequence;
}

/** Asked by its own command, tmux keeps the text and passes it to the clipboard. One beyond SSH cannot be asked. */
export const copyByTmux = async (text: string): Promise<boolean> =>
  Boolean(process.env.TMUX) &&
  new Promise((resolve) => {
    const { stdin } = execFile('tmux', ['load-buffer', '-w', '-'], { timeout: 2000 }, (error) => resolve(!error));
    stdin?.on('error', () => {}).end(text);
  });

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
