import { createReadStream } from 'node:fs';
import { ExpectedError, explainFileError, InputError } from '../domain/errors.ts';
import { t } from '../text/phrase.ts';
import type { Io } from './io.ts';

const maxMegabytes = 8;

function decode(bytes: Buffer): string {
  const marked = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  try {
    return new TextDecoder(marked ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    // What Chinese Windows saves as "ANSI".
    return new TextDecoder('gb18030', { fatal: true }).decode(bytes);
  }
}

/** A whole text file in UTF-8, UTF-16 or GB18030; `-` is stdin. */
export async function readTextFile(io: Io, path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? io.streams.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > maxMegabytes * 2 ** 20) {
        throw new InputError(t(`${path} 超过 ${maxMegabytes} MB`, `${path} is over ${maxMegabytes} MB`));
      }
      chunks.push(Buffer.from(chunk));
    }
  } catch (error) {
    throw error instanceof ExpectedError ? error : new InputError(explainFileError(path, error));
  }
  try {
    return decode(Buffer.concat(chunks));
  } catch {
    throw new InputError(t(`${path} 不是文本文件；请存为 UTF-8`, `${path} is not text; save it as UTF-8`));
  }
}
