import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ExpectedError, errorCode, explainFileError, InputError } from '../../domain/errors.ts';

export type Pieces = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

async function replaceFile(path: string, pieces: Pieces): Promise<void> {
  const temporary = join(dirname(path), `lotdesk-${randomUUID().slice(0, 8)}.partial`);
  const discard = () => rmSync(temporary, { force: true });
  const file = await open(temporary, 'wx', 0o600);
  // The console may be quit in the middle of an export.
  process.once('exit', discard);
  try {
    try {
      for await (const piece of pieces) await file.writeFile(piece);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, path);
  } finally {
    process.off('exit', discard);
    discard();
  }
}

/** Writes beside the target and renames at the end, so that a failure never leaves a file that looks whole. */
export async function writeWholeFile(path: string, pieces: Pieces): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    // A pipe or a device must not be renamed over; a folder fails here, before anything is read.
    if (existing && !existing.isFile()) await writeFile(path, pieces);
    else await replaceFile(existing ? await realpath(path) : path, pieces);
  } catch (error) {
    throw error instanceof ExpectedError || !errorCode(error) ? error : new InputError(explainFileError(path, error));
  }
}
