import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../domain/errors.ts';
import { decodable } from '../../domain/typed.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Io } from './io.ts';

/** One line from the terminal; empty if the person presses Ctrl-C or Ctrl-D. A secret is not echoed. */
export function ask(io: Io, question: Phrase, { secret = false } = {}): Promise<string> {
  io.speak();
  const { stdin, stderr } = io.streams;
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : stderr;
  const reader = createInterface({ input: stdin, output, terminal: true, historySize: 0 });
  return new Promise<string>((resolve) => {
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
  }).then(decodable);
}

const typedAheadMs = 50;

/** For a confirmation: what was typed or pasted before the question was shown is no answer to it. */
export async function askAfresh(io: Io, question: Phrase): Promise<string> {
  const reader = createInterface({ input: io.streams.stdin, terminal: true });
  let interrupted = false;
  reader.on('close', () => {
    interrupted = true;
  });
  await sleep(typedAheadMs);
  if (interrupted) return '';
  reader.close();
  return ask(io, question);
}

const longestSecret = 64 * 1024;

/** The first line of stdin when `fromStdin`, else a prompt without echo. `flag` is named when neither can be had. */
export async function readSecret(io: Io, label: Phrase, fromStdin: boolean, flag: string): Promise<string> {
  if (io.canPrompt) return ask(io, joined([label, ': '], ''), { secret: true });
  if (!fromStdin)
    throw new InputError(t(`没有终端可供输入，请用 ${flag}`, `There is no terminal to ask on; use ${flag}`));
  let text = '';
  for await (const chunk of io.streams.stdin.setEncoding('utf8')) {
    text += chunk;
    if (text.includes('\n') || text.length > longestSecret) break;
  }
  return decodable(text.replace(/^\ufeff/, '').split(/\r?\n/)[0] ?? '');
}
