import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '../../domain/errors.ts';
import { newReference } from '../../domain/reference.ts';
import { serverOf } from '../../domain/server.ts';
import { nativeLocks, type Release } from '../lock.ts';

export const recordName = 'record.db';

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 24);

/** `undefined` in place of "no such file". */
function ifPresent<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}

/** A file or a folder. */
export function flush(path: string): void {
  if (process.platform === 'win32' && fs.statSync(path).isDirectory()) return;
  const file = fs.openSync(path, process.platform === 'win32' ? 'r+' : 'r');
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

export function folderNameOf(url: string): string {
  const server = serverOf(url);
  return `${server.replace(/[^\w.-]+/g, '_').slice(0, 60)}-${digestOf(server).slice(0, 8)}`;
}

/**
 * Where one server's record and locks are kept. They are private, unless the state folder itself lets its group (or
 * everyone) write: then what we create there does too.
 */
export class RecordFolder {
  /** The state folder. */
  readonly root: string;
  readonly name: string;

  constructor(readonly path: string) {
    this.root = dirname(path);
    this.name = basename(path);
  }

  get realPath(): string {
    return ifPresent(() => fs.realpathSync(this.path)) ?? this.path;
  }

  at(name: string): string {
    return join(this.path, name);
  }

  has(name: string): boolean {
    return fs.existsSync(this.at(name));
  }

  list(name: string): string[] {
    return ifPresent(() => fs.readdirSync(this.at(name))) ?? [];
  }

  remove(name: string): void {
    fs.rmSync(this.at(name), { force: true });
  }

  /** Opens for appending, and makes the file if need be. Never the record itself: closing it would drop SQLite's locks. */
  open(name: string): number {
    const path = this.at(name);
    if (fs.existsSync(path)) return fs.openSync(path, 'a+');
    this.makeFolder(dirname(path));
    const file = fs.openSync(path, 'a+', 0o600);
    this.share(path, 0o666);
    return file;
  }

  /** Has `write` fill a new file, which then takes the name: whole and on disk, or not at all. */
  async put(name: string, write: (path: string) => unknown): Promise<void> {
    const draft = `${name}.draft-${newReference()}`;
    try {
      fs.closeSync(this.open(draft));
      await write(this.at(draft));
      flush(this.at(draft));
      fs.renameSync(this.at(draft), this.at(name));
      flush(this.path);
    } finally {
      this.remove(draft);
    }
  }

  tryLock(name: string): Release | undefined {
    const file = this.open(`locks/${name}.lock`);
    if (nativeLocks().tryLock(file)) return () => fs.closeSync(file);
    fs.closeSync(file);
    return undefined;
  }

  isLocked(name: string): boolean {
    const file = ifPresent(() => fs.openSync(this.at(`locks/${name}.lock`), 'r'));
    if (file === undefined) return false;
    // Shared, so that two who are only asking do not take each other for the holder.
    const free = nativeLocks().tryLock(file, { shared: true });
    fs.closeSync(file);
    return !free;
  }

  /** Some process is sending, or may yet record an outcome. */
  get hasLiveRun(): boolean {
    return this.list('locks').some((name) => name.startsWith('run-') && this.isLocked(name.replace('.lock', '')));
  }

  makeFolder(path: string): void {
    if (fs.existsSync(path)) return;
    if (path !== this.root) this.makeFolder(dirname(path));
    fs.mkdirSync(path, { recursive: true, mode: 0o700 });
    if (path !== this.root) this.share(path, 0o2777);
    flush(dirname(path));
  }

  private share(path: string, widest: number): void {
    const { mode, gid } = fs.statSync(this.root);
    const others = (mode & 0o020 ? 0o2070 : 0) | (mode & 0o002 ? 0o007 : 0);
    if (!others) return;
    try {
      fs.chmodSync(path, (0o700 | others) & widest);
      fs.chownSync(path, -1, gid);
    } catch (error) {
      // Another account made it at the same moment, or we are not in the folder's group.
      if (errorCode(error) !== 'EPERM') throw error;
    }
  }
}
