import { gzipSync } from 'node:zlib';
import type { World } from '../world/world.ts';
import { RawReply } from './area.ts';
import type { Incoming } from './router.ts';

/** Stands between a request and its handler. `carryOut` commits; returning nothing drops the connection. */
type Fault = (
  carryOut: () => RawReply,
  request: Incoming,
  world: World,
) => RawReply | undefined | Promise<RawReply | undefined>;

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

// What stands in front of a real server: a firewall, a rate limiter, a redirect, compression.
const page = (status: number, title: string, headers = {}) =>
  new RawReply(status, `<html><title>${title}</title></html>`, { 'content-type': 'text/html', ...headers });

export class Gateway {
  private window = { start: 0, count: 0 };

  constructor(private readonly world: World) {}

  async pass(request: Incoming, forward: (request: Incoming) => Promise<RawReply | undefined>) {
    const { needsUserAgent, movedUnder, compresses } = this.world.quirks;
    const { url, headers } = request;
    if (needsUserAgent && !headers['user-agent']) return page(403, 'Forbidden');
    if (this.isOverLimit()) return page(429, 'Too Many Requests', { 'retry-after': '1' });
    if (!url.pathname.startsWith(movedUnder))
      return page(308, 'Permanent Redirect', { location: movedUnder + url.pathname + url.search });

    const reply = await forward({
      ...request,
      url: new URL(url.origin + url.pathname.slice(movedUnder.length) + url.search),
    });
    if (!compresses || typeof reply?.body !== 'string' || !headers['accept-encoding']?.includes('gzip')) return reply;
    return new RawReply(reply.status, gzipSync(reply.body), { ...reply.headers, 'content-encoding': 'gzip' });
  }

  private isOverLimit(): boolean {
    const now = performance.now();
    if (now - this.window.start >= 1000) this.window = { start: now, count: 0 };
    return ++this.window.count > this.world.quirks.requestsPerSecond;
  }
}
