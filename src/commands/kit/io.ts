import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { cleanLines } from '../../text/clean.ts';
import { type Language, type Phrase, sayIn } from '../../text/phrase.ts';

export interface Streams {
  stdin: Readable & { isTTY?: boolean };
  stdout: Writable & { isTTY?: boolean; columns?: number };
  stderr: Writable & { isTTY?: boolean; columns?: number };
  env: NodeJS.ProcessEnv;
}

/** The reader of our output has gone. */
export class PipeClosed extends Error {}

/** Owns the streams and the language. Data goes to stdout; everything else to stderr. */
export class Io {
  /** Undefined until a flag, the environment or the profile chooses. */
  language: Language | undefined;
  /** Resolves when stdout can no longer be written. */
  readonly closed: Promise<void>;
  private isClosed = false;
  /** Under `--quiet`: what waits until it is known whether the run has any news. */
  private withheld: (readonly [Writable, string | Uint8Array])[] | undefined;
  private hasNoNews = false;

  constructor(readonly streams: Streams) {
    streams.stderr.on('error', () => {});
    this.closed = new Promise((resolve) => {
      streams.stdout.on('error', () => {
        this.isClosed = true;
        resolve();
      });
    });
  }

  readonly say = (phrase: Phrase): string => sayIn(this.language ?? 'zh')(phrase);

  get canPrompt(): boolean {
    return Boolean(this.streams.stdin.isTTY && this.streams.stderr.isTTY);
  }

  get colour(): boolean {
    const { stdout, env } = this.streams;
    return Boolean(stdout.isTTY) && !env.NO_COLOR && env.TERM !== 'dumb';
  }

  /** Writes data as it is, waiting for a slow reader. */
  async write(data: string | Uint8Array): Promise<void> {
    const { stdout } = this.streams;
    if (this.hasNoNews && this.withheld?.push([stdout, data])) return;
    this.speak();
    if (!this.isClosed && !stdout.write(data)) await once(stdout, 'drain').catch(() => {});
    if (this.isClosed) throw new PipeClosed();
  }

  /** A line of data for people. */
  print(line: Phrase): Promise<void> {
    return this.write(`${cleanLines(this.say(line))}\n`);
  }

  readonly note = (message: Phrase): void => {
    const { stderr } = this.streams;
    const line = `${cleanLines(this.say(message))}\n`;
    if (!this.withheld?.push([stderr, line])) stderr.write(line);
  };

  /** A note that is news in itself. */
  readonly warn = (message: Phrase): void => {
    this.speak();
    this.note(message);
  };

  beQuiet(): void {
    this.withheld = [];
  }

  /** There was nothing to do, and nothing needs a person. Call it before the result is written. */
  noNews(): void {
    this.hasNoNews = true;
  }

  /** Ends `--quiet`, and prints what it has withheld. */
  speak(): void {
    for (const [stream, data] of this.withheld ?? []) stream.write(data);
    this.withheld = undefined;
  }

  /** A failure is always news, and so is a run that has not said otherwise. */
  end(exitCode: number): void {
    if (exitCode !== 0 || !this.hasNoNews) this.speak();
  }
}
