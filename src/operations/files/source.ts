import { createReadStream, statSync } from 'node:fs';
import { ExpectedError, explainFileError, InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';

const maxMegabytes = 20;
export const maxBytes = maxMegabytes * 2 ** 20;
export const maxRows = 100_000;

export const tooLarge = (unpacked = false): InputError =>
  new InputError(
    t(
      `文件${unpacked ? '解压后' : ''}超过 ${maxMegabytes} MB 的上限；请拆分`,
      `The file is over the limit of ${maxMegabytes} MB${unpacked ? ' when unpacked' : ''}; split it`,
    ),
  );

export const tooManyRows = (): InputError =>
  new InputError(t('文件超过 100,000 行的上限；请拆分', 'The file is over the limit of 100,000 rows; split it'));

export async function readStream(stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readFile(path: string): Promise<Buffer> {
  try {
    if (statSync(path).size > maxBytes) throw tooLarge();
    return await readStream(createReadStream(path));
  } catch (error) {
    throw error instanceof ExpectedError ? error : new InputError(explainFileError(path, error));
  }
}

function encodingOf(bytes: Buffer): string[] {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe') return ['utf-16le'];
  if (mark === 'feff') return ['utf-16be'];
  // Unmarked UTF-16: every digit and line end has a zero byte, on one side or the other.
  const zeros = [0, 0];
  for (const [index, byte] of bytes.subarray(0, 4096).entries())
    if (byte === 0) zeros[index % 2] = (zeros[index % 2] ?? 0) + 1;
  const [even = 0, odd = 0] = zeros;
  if (even + odd > Math.min(bytes.length, 4096) / 10) return [odd > even ? 'utf-16le' : 'utf-16be'];
  return ['utf-8', 'gb18030'];
}

/** UTF-8, UTF-16 or GB18030, with any line end. */
export function decodeText(bytes: Buffer): string {
  for (const encoding of encodingOf(bytes)) {
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
      // Old Windows tools end a file with Ctrl-Z; joined files have byte-order marks in the middle.
      const plain = text
        .replace(/[\x1a\0]+$/, '')
        .replaceAll('\ufeff', '')
        .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
      if (!plain.includes('\0')) return plain;
    } catch {}
  }
  throw new InputError(
    t('不是 UTF-8、UTF-16 或 GB18030 文本，也不是 xlsx', 'The file is not UTF-8, UTF-16 or GB18030 text, and not xlsx'),
  );
}
