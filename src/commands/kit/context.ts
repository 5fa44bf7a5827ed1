import type { ConsoleRequest } from '../../engine/console-request.ts';
import type { Policy } from '../../engine/policy/policy.ts';
import type { Session, SessionOptions } from '../../engine/session.ts';
import type { Profile } from '../../state/profiles.ts';
import type { Io } from './io.ts';

export interface GlobalFlags {
  profile?: string;
  lang?: string;
  readOnly?: boolean;
  timeout?: string;
  debug?: boolean;
  quiet?: boolean;
}

/** What the commands need from the parts that they may not import; main.ts fills it. */
export interface Host {
  version: string;
  /** What it was built from, or `unknown`. */
  commit: string;
  /** No flag or variable can move it. */
  systemPolicy?: string;
  openConsole(request: ConsoleRequest): Promise<void>;
  sandbox: {
    serve(options: {
      folder: string;
      port?: number;
      reset?: boolean;
      lively: boolean;
      whileAttached?: boolean;
    }): Promise<{ url: string; idle: Promise<void>; close(): Promise<void> } | { takenBy: string }>;
    /** Undefined if no sandbox serves this folder. */
    statement(folder: string): Promise<string | undefined>;
    /** The URL of the shared sandbox in this folder, started if need be. */
    attach(folder: string): Promise<string>;
  };
  /** Calls back on Ctrl-C, SIGTERM or SIGHUP, in place of the default exit. Returns the way to undo that. */
  onInterrupt(listener: () => void): () => void;
  /** Calls back when stdout's reader goes away, even while nothing is being written. */
  onOutputClosed?(listener: () => void): () => void;
  timing?: SessionOptions['timing'];
}

/** One run of one command. Anything costly is made only when asked for; see connection.ts. */
export interface Context {
  io: Io;
  host: Host;
  flags: GlobalFlags;
  /** The command line, by which a quiet job knows what it told the last time. */
  argv?: readonly string[];
  /** The profile as it was when the command began. */
  pinned?: { name: string; profile: Profile | undefined };
  policy?: Policy;
  session?: Session | undefined;
  /** The command is a write, and no dry run. */
  mayWrite?: boolean;
  exitCode: number;
  /** Run when the command ends, however it ends. */
  cleanUps: (() => unknown)[];
}
