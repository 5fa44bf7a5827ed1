import { createReadStream, statSync } from 'node:fs';
import { ExpectedError, explainFileError, InputError } from '../../domain/errors.ts';
import { readAtMost } from '../../domain/streams.ts';
import { t } from '../../text/phrase.ts';

export const maxListMegabytes = 20;
export const maxRows = 100_000;

export function tooLarge(megabytes: number, unpacked = false): InputError {
  const limit = megabytes < 1 ? `${megabytes * 1024} KB` : `${megabytes} MB`;
  return new InputError(
    t(
      `文件${unpacked ? '解压后' : ''}超过 ${limit} 的上限；请拆分`,
      `The file is over the limit of ${limit}${unpacked ? ' when unpacked' : ''}; split it`,
    ),
  );
}

export const tooManyRows = (): InputError =>
  new InputError(t('文件超过 100,000 行的上限；请拆分', 'The file is over the limit of 100,000 rows; split it'));

export const nestedTooDeeply = t('层级太深', 'Nested too deeply');

export const isArchive = t(
  '这是压缩包，不是 xlsx 文件；请先解压，或另存为 xlsx 或 CSV',
  'This is an archive, not an xlsx file; unpack it first, or save it as xlsx or CSV',
);

export const readStream = (stream: AsyncIterable<Buffer>, megabytes: number): Promise<Buffer> =>
  readAtMost(stream, megabytes * 2 ** 20, () => tooLarge(megabytes));

export async function readFile(path: string, megabytes: number): Promise<Buffer> {
  try {
    if (statSync(path).size > megabytes * 2 ** 20) throw tooLarge(megabytes);
    return await readStream(createReadStream(path), megabytes);
  } catch (error) {
    throw error instanceof ExpectedError ? error : new InputError(explainFileError(path, error));
  }
}
