import { maxListMegabytes, readFile, readStream } from '../../engine/files/source.ts';
import type { Io } from './io.ts';

const maxTextMegabytes = 8;

/** `-` is standard input. */
export const readInput = (io: Io, path: string, megabytes = maxListMegabytes): Promise<Buffer> =>
  path === '-' ? readStream(io.streams.stdin, megabytes) : readFile(path, megabytes);

export async function readTextFile(io: Io, path: string, megabytes = maxTextMegabytes): Promise<string> {
  const bytes = await readInput(io, path, megabytes);
  return (await import('../../engine/files/text.ts')).decodeText(bytes);
}
