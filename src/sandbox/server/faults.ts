import { setTimeout as sleep } from 'node:timers/promises';
import type { World } from '../world/world.ts';
import { RawReply } from './area.ts';
import { envelope, type Incoming } from './router.ts';

/** Stands between a request and its handler. `run` commits; returning nothing drops the connection. */
export type Fault = (
  run: () => RawReply,
  request: Incoming,
  world: World,
) => RawReply | undefined | Promise<RawReply | undefined>;

export const faults = {
  delay:
    (milliseconds: number): Fault =>
    (run) =>
      sleep(milliseconds).then(run),
  /** Runs only once `gate` opens, whether or not the client is still waiting. */
  holdUntil:
    (gate: Promise<unknown>): Fault =>
    (run) =>
      gate.then(run),
  dropRequest: (): Fault => () => undefined,
  dropReply: (): Fault => (run) => void run(),
  errorAfterCommit: (): Fault => (run, _request, world) => run() && envelope(world, 500, 'Internal Server Error'),
  refuse:
    (message: string): Fault =>
    (_run, _request, world) =>
      envelope(world, 500, message),
  replyWith:
    (status: number, body = '', headers: Record<string, string> = {}): Fault =>
    () =>
      new RawReply(status, body, headers),
};

export class FaultList {
  private readonly entries = new Set<{ match: RegExp; fault: Fault; left: number }>();

  /** `match` is tested against `METHOD /path?query`. Returns the way to remove the fault. */
  add(match: RegExp, fault: Fault, times = 1): () => void {
    const entry = { match, fault, left: times };
    this.entries.add(entry);
    return () => this.entries.delete(entry);
  }

  take({ method, url }: Incoming): Fault | undefined {
    const entry = [...this.entries].find(({ match }) => match.test(`${method} ${url.pathname}${url.search}`));
    if (entry && --entry.left <= 0) this.entries.delete(entry);
    return entry?.fault;
  }
}
