import type { Writable } from 'node:stream';

type Blocking = { _handle?: { setBlocking?(blocking: boolean): void } };

/** The way out to the terminal. It never blocks the process, and knows when the other end has fallen behind. */
export class Link {
  private unsent = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly output: Writable & Blocking) {}

  get isBehind(): boolean {
    return this.unsent > 0;
  }

  /** Node writes to a terminal synchronously, so a stalled SSH link would freeze the writes to the server too. */
  setBlocking(blocking: boolean): void {
    this.output._handle?.setBlocking?.(blocking);
  }

  write(bytes: string): void {
    this.unsent++;
    this.output.write(bytes, () => {
      if (--this.unsent === 0) for (const resolve of this.waiting.splice(0)) resolve();
    });
  }

  caughtUp(): Promise<void> {
    return new Promise((resolve) => (this.isBehind ? this.waiting.push(resolve) : resolve()));
  }
}
