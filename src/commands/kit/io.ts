import type { Readable } from 'node:stream';
import { cleanLines } from '../../text/clean.ts';
import { type Language, type Phrase, sayIn } from '../../text/phrase.ts';
import { Outlet, type OutputStream } from './outlet.ts';

export interface Streams {
  stdin: Readable & { isTTY?: boolean };
  stdout: OutputStream;
  stderr: OutputStream;
  env: NodeJS.ProcessEnv;
}

/** Stdout takes no more. Whether that is a failure is decided when the run ends. */
export class OutputClosed extends Error {}

/** Owns the streams and the language. Data goes to stdout; everything else to stderr. */
export class Io {
  /** Undefined until a flag, the environment or the profile chooses. */
  language: Language | undefined;
  /** Resolves when stdout can no longer be written. */
  readonly closed: Promise<void>;
  readonly out: Outlet;
  readonly err: Outlet;
  /** Under `--quiet`: what waits until it is known whether the run has any news. */
  private withheld: (readonly [Outlet, string | Uint8Array])[] | undefined;
  /** Set once the run has no news: the exit code that goes with that. */
  private silentCode: number | undefined;

  constructor(readonly streams: Streams) {
    this.out = new Outlet(streams.stdout);
    this.err = new Outlet(streams.stderr);
    this.closed = this.out.closed;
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
    if (this.silentCode !== undefined && this.withheld?.push([this.out, data])) return;
    this.speak();
    await this.out.write(data);
    if (this.out.isClosed) throw new OutputClosed();
  }

  /** A line of data for people. */
  print(line: Phrase): Promise<void> {
    return this.write(`${cleanLines(this.say(line))}\n`);
  }

  readonly note = (message: Phrase): void => {
    const line = `${cleanLines(this.say(message))}\n`;
    if (!this.withheld?.push([this.err, line])) void this.err.write(line);
  };

  /** A note that is news in itself. */
  readonly warn = (message: Phrase): void => {
    this.speak();
    this.note(message);
  };

  beQuiet(): void {
    this.withheld = [];
  }

  /** There was nothing to do, and nothing new needs a person. Call it before the result is written. */
  noNews(exitCode = 0): void {
    this.silentCode = exitCode;
  }

  /** Ends `--quiet`, and prints what it has withheld. */
  speak(): void {
    for (const [outlet, data] of this.withheld ?? []) void outlet.write(data);
    this.withheld = undefined;
  }

  /** A failure is always news, and so is a run that has not said otherwise. */
  async end(exitCode: number): Promise<void> {
    if (exitCode !== this.silentCode) this.speak();
    await Promise.all([this.out.settled(), this.err.settled()]);
  }
}
