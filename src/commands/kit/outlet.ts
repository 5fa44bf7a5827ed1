// A stream that we print to, and what has become of the printing.
import { fstatSync, writeFileSync } from 'node:fs';
import { Writable } from 'node:stream';
import { errorCode } from '../../domain/errors.ts';

export type OutputStream = Writable & { isTTY?: boolean; columns?: number };

/** Node's own stream for a file ignores a short write, which is all that a disk says as it fills up. */
export function writingWhole(stream: OutputStream & { fd: number }): OutputStream {
  if (!fstatSync(stream.fd).isFile()) return stream;
  return new Writable({
    write(chunk, _encoding, done) {
      try {
        writeFileSync(stream.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    },
  });
}

export class Outlet {
  /** Resolves when nothing more can be written. */
  readonly closed: Promise<void>;
  isClosed = false;
  /** Why it closed, unless its reader has simply gone. */
  failure: Error | undefined;
  private onClosed = () => {};
  private lastWrite = Promise.resolve();

  constructor(private readonly stream: OutputStream) {
    this.closed = new Promise((resolve) => {
      this.onClosed = resolve;
    });
    stream.on('error', (error) => this.close(error));
  }

  /** Resolves when the data is out or lost. */
  write(data: string | Uint8Array): Promise<void> {
    if (this.isClosed) return Promise.resolve();
    this.lastWrite = new Promise((resolve) => {
      this.stream.write(data, (error) => resolve(error ? this.close(error) : undefined));
    });
    return this.lastWrite;
  }

  /** A terminal may have stalled, and has no disk to fill, so it is not waited for. */
  async settled(): Promise<void> {
    if (!this.stream.isTTY) await this.lastWrite;
  }

  private close(error: Error): void {
    if (this.isClosed) return;
    const readerHasGone = this.stream.isTTY || ['EPIPE', 'ECONNRESET'].includes(errorCode(error) ?? '');
    this.isClosed = true;
    this.failure = readerHasGone ? undefined : error;
    this.onClosed();
  }
}
