import { execFile } from 'node:child_process';
import { clean } from '../../text/clean.ts';
import { en, type Phrase, type Say } from '../../text/phrase.ts';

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
