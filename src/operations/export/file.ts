import { open, rename, rm } from 'node:fs/promises';
import { ExpectedError, errorCode, explainFileError, InputError } from '../../domain/errors.ts';

/** Writes beside the target and renames at the end, so that a failure never leaves a file that looks whole. */
export async function writeWholeFile(
  path: string,
  pieces: AsyncIterable<string | Uint8Array> | Iterable<string>,
): Promise<void> {
  const temporary = `${path}.${process.pid}.partial`;
  try {
    const file = await open(temporary, 'wx', 0o600);
    try {
      for await (const piece of pieces) await file.writeFile(piece);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw error instanceof ExpectedError || !errorCode(error) ? error : new InputError(explainFileError(path, error));
  }
}
