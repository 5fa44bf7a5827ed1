import { InputError } from '../../domain/errors.ts';
import { decodable } from '../../domain/typed.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Io } from './io.ts';
import { ask } from './prompt.ts';

const longestSecret = 64 * 1024;

/** The first line of stdin when `fromStdin`, else a prompt without echo. `flag` is named when neither can be had. */
export async function readSecret(io: Io, label: Phrase, fromStdin: boolean, flag: string): Promise<string> {
  if (!fromStdin || io.canPrompt) {
    if (io.canPrompt) return ask(io, joined([label, ': '], ''), { secret: true });
    throw new InputError(t(`没有终端可供输入，请用 ${flag}`, `There is no terminal to ask on; use ${flag}`));
  }
  let text = '';
  for await (const chunk of io.streams.stdin.setEncoding('utf8')) {
    text += chunk;
    if (text.includes('\n') || text.length > longestSecret) break;
  }
  return decodable(text.replace(/^\ufeff/, '').split(/\r?\n/)[0] ?? '');
}
