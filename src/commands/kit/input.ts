import { maxListMegabytes, readFile, readStream } from '../../engine/files/source.ts';
import type { Io } from './io.ts';

const maxTextMegabytes = 8;

const longInputBytes = 100_000;

/** `-` is standard input. */
export async function readInput(io: Io, path: string, megabytes = maxListMegabytes): Promise<Buffer> {
  const bytes = await (path === '-' ? readStream(io.streams.stdin, megabytes) : readFile(path, megabytes));
  // The program keeps its young heap small. With all this to hold, collecting it would take half the time.
  if (bytes.length > longInputBytes) (await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=16');
  return bytes;
}

export async function readTextFile(io: Io, path: string, megabytes = maxTextMegabytes): Promise<string> {
  const bytes = await readInput(io, path, megabytes);
  return (await import('../../engine/files/text.ts')).decodeText(bytes);
}
