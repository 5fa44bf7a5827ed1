import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { open, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ExpectedError, errorCode, explainFileError, InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';

export type Pieces = AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

/** Fills the empty file at this path by its own means. */
type Filler = (path: string) => Promise<void>;

async function replaceFile(path: string, content: Pieces | Filler): Promise<void> {
  const temporary = join(dirname(path), `lotdesk-${randomUUID().slice(0, 8)}.partial`);
  const discard = () => rmSync(temporary, { force: true });
  const file = await open(temporary, 'wx', 0o600);
  // The console may be quit in the middle of an export.
  process.once('exit', discard);
  try {
    try {
      if (typeof content === 'function') await content(temporary);
      else for await (const piece of content) await file.writeFile(piece);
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
export async function writeWholeFile(path: string, content: Pieces | Filler): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    // A pipe or a device must not be renamed over; a folder fails here, before anything is read.
    if (!existing || existing.isFile()) await replaceFile(existing ? await realpath(path) : path, content);
    else if (typeof content !== 'function') await writeFile(path, content);
    else throw new InputError(t(`${path} 不是普通文件`, `${path} is not an ordinary file`));
  } catch (error) {
    throw error instanceof ExpectedError || !errorCode(error) ? error : new InputError(explainFileError(path, error));
  }
}
