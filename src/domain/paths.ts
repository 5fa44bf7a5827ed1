import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path as it is typed, or as a terminal writes one that is dropped on it: quoted, escaped or a file URL. */
export function parsePath(typed: string): string {
  const text = typed.trim();
  const unquoted =
    /^(['"])(.*)\1$/.exec(text)?.[2] ?? (process.platform === 'win32' ? text : text.replace(/\\(.)/g, '$1'));
  return unquoted.startsWith('file:///') ? fileURLToPath(unquoted) : resolve(unquoted.replace(/^~(?=\/|$)/, homedir()));
}
