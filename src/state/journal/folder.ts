import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from '../../domain/errors.ts';
import { serverOf } from '../../domain/server.ts';
import { nativeLocks, type Release } from '../lock.ts';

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

function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  const folder = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(folder);
  } finally {
    fs.closeSync(folder);
  }
}

/**
 * Where one server's journal, keys, locks and holds are kept. They are private, unless the state folder itself lets
 * its group (or everyone) write: then what we create there does too.
 */
export class RecordFolder {
  readonly path: string;

  constructor(
    private readonly root: string,
    url: string,
  ) {
    const server = serverOf(url);
    this.path = join(root, `${server.replace(/[^\w.-]+/g, '_').slice(0, 60)}-${digestOf(server).slice(0, 8)}`);
  }

  /** Locks alone are no record. */
  get isInUse(): boolean {
    return this.list('').some((name) => name !== 'locks');
  }

  get realPath(): string {
    return ifPresent(() => fs.realpathSync(this.path)) ?? this.path;
  }

  at(name: string): string {
    return join(this.path, name);
  }

  list(name: string): string[] {
    return ifPresent(() => fs.readdirSync(this.at(name))) ?? [];
  }

  read(name: string): string | undefined {
    // A batch asks for absent lists at every item, and an exception costs more than the look.
    return ifPresent(
      () => fs.statSync(this.at(name), { throwIfNoEntry: false }) && fs.readFileSync(this.at(name), 'utf8'),
    );
  }

  remove(name: string): void {
    fs.rmSync(this.at(name), { force: true });
  }

  /** Opens for reading and appending. A file that this creates is durably in its folder when it returns. */
  open(name: string): number {
    const path = this.at(name);
    if (fs.existsSync(path)) return fs.openSync(path, 'a+');
    this.makeFolder(dirname(path));
    const file = fs.openSync(path, 'a+', 0o600);
    this.share(path, 0o666);
    if (!name.endsWith('.lock')) syncFolder(dirname(path));
    return file;
  }

  /** Durably. */
  append(name: string, text: string): void {
    const file = this.open(name);
    try {
      fs.appendFileSync(file, text);
      fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
  }

  /** All or nothing. Call it under a lock. */
  replace(name: string, text: string): void {
    this.remove(`${name}.next`);
    this.append(`${name}.next`, text);
    fs.renameSync(this.at(`${name}.next`), this.at(name));
    syncFolder(dirname(this.at(name)));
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

  private makeFolder(path: string): void {
    if (fs.existsSync(path)) return;
    if (path !== this.root) this.makeFolder(dirname(path));
    fs.mkdirSync(path, { recursive: true, mode: 0o700 });
    if (path !== this.root) this.share(path, 0o2777);
    syncFolder(dirname(path));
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
