import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import type { Phrase } from '../text/phrase.ts';
import type { Io } from './io.ts';

/** One line from the terminal; empty if the person presses Ctrl-C or Ctrl-D. A secret is not echoed. */
export function ask(io: Io, question: Phrase, { secret = false } = {}): Promise<string> {
  const { stdin, stderr } = io.streams;
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : stderr;
  const reader = createInterface({ input: stdin, output, terminal: true, historySize: 0 });
  return new Promise((resolve) => {
    let answer: string | undefined;
    reader.on('close', () => {
      if (secret || answer === undefined) stderr.write('\n');
      resolve(answer ?? '');
    });
    if (secret) stderr.write(io.say(question));
    reader.question(io.say(question), (line) => {
      answer = line;
      reader.close();
    });
  });
}
