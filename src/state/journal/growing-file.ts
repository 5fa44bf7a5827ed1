import { closeSync, openSync, readSync, statSync } from 'node:fs';

const rememberedBytes = 256;

/** A file of lines that is only ever appended to, read a piece at a time. */
export class GrowingFile {
  exists = false;
  /** What follows the last line end. It is given as a line once it has one. */
  unended = '';
  private offset = 0;
  /** What stood just before the offset: if it no longer does, the file was cut or replaced. */
  private tail = Buffer.alloc(0);
  private version = '';

  constructor(readonly path: string) {}

  /** The whole lines that are new, or undefined if what was read before is no longer there. */
  newLines(): string[] | undefined {
    const stats = statSync(this.path, { throwIfNoEntry: false });
    this.exists = stats !== undefined;
    if (!stats || stats.size < this.offset) return this.offset > 0 ? undefined : [];
    const version = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
    if (version === this.version) return [];
    const start = this.offset - this.tail.length;
    const bytes = Buffer.allocUnsafe(stats.size - start);
    const file = openSync(this.path, 'r');
    const read = bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
    closeSync(file);
    if (!read.subarray(0, this.tail.length).equals(this.tail)) return undefined;

    const end = Math.max(this.tail.length, read.lastIndexOf('\n') + 1);
    const lines = read.toString('utf8', this.tail.length, end).split('\n').slice(0, -1);
    this.unended = read.toString('utf8', end);
    this.offset = start + end;
    this.tail = Buffer.from(read.subarray(Math.max(0, end - rememberedBytes), end));
    this.version = version;
    return lines;
  }
}
