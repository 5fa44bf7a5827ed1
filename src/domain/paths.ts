import { readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path as it is typed, or as a terminal writes one that is dropped on it: quoted, escaped or a file URL. */
export function parsePath(typed: string): string {
  const text = typed.trim();
  const unquoted =
    /^(['"])(.*)\1$/.exec(text)?.[2] ?? (process.platform === 'win32' ? text : text.replace(/\\(.)/g, '$1'));
  return unquoted.startsWith('file:///') ? fileURLToPath(unquoted) : resolve(unquoted.replace(/^~(?=\/|$)/, homedir()));
}

/** Extends a typed path as far as the folders and matching files there agree, and names the candidates. */
export function completePath(typed: string, files = /\.(png|gif|jpe?g)$/i): { text: string; candidates: string[] } {
  const folderText = typed.slice(0, typed.lastIndexOf('/') + 1);
  const start = typed.slice(folderText.length);
  let candidates: string[] = [];
  try {
    const folder = parsePath(folderText || '.');
    candidates = readdirSync(folder)
      .filter((name) => name.startsWith(start) && (start !== '' || !name.startsWith('.')))
      .map((name) => (statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory() ? `${name}/` : name))
      .filter((name) => name.endsWith('/') || files.test(name));
  } catch {
    // A folder that cannot be read has nothing to offer; saving names the cause.
  }
  const shared = [...(candidates[0] ?? start)];
  while (!candidates.every((name) => name.startsWith(shared.join('')))) shared.pop();
  return { text: folderText + shared.join(''), candidates };
}
