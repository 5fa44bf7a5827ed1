// A slow link to the sandbox, which notes what crosses it.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export async function openLink(url, roundTripMs) {
  const link = { roundTripMs, requests: [], bytes: 0, lastAt: 0 };
  const relay = (from, to, note) => {
    const later = (step) => (link.roundTripMs > 0 ? setTimeout(step, link.roundTripMs / 2) : step());
    from.on('data', (chunk) => {
      note(chunk);
      later(() => to.writable && to.write(chunk));
    });
    from.on('close', () => later(() => to.end())).on('error', () => {});
  };
  const listener = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: new URL(url).port, host: '127.0.0.1', noDelay: true });
    const waiting = [];
    relay(client, server, (chunk) => {
      const [, line] = /^((?:GET|POST) \S+) HTTP/.exec(chunk.toString('latin1', 0, 2000)) ?? [];
      if (!line) return;
      link.lastAt = performance.now();
      waiting.push({ line, from: link.lastAt, to: Number.POSITIVE_INFINITY });
      link.requests.push(waiting.at(-1));
    });
    relay(server, client, (chunk) => {
      link.bytes += chunk.length;
      Object.assign(waiting.shift() ?? {}, { to: performance.now() + link.roundTripMs / 2 - 2 });
    });
  }).unref();
  await once(listener.listen(0, '127.0.0.1'), 'listening');

  return Object.assign(link, {
    url: `http://127.0.0.1:${listener.address().port}`,
    /** What crossed during `work`, and then until no request has come for `quietMs`. */
    async during(work, quietMs = 0) {
      Object.assign(link, { requests: [], bytes: 0, lastAt: performance.now() });
      const startedAt = link.lastAt;
      await work();
      const seconds = (performance.now() - startedAt) / 1000;
      do await sleep(quietMs / 10);
      while (performance.now() - link.lastAt < quietMs);
      return { requests: link.requests, depth: depthOf(link.requests), bytes: link.bytes, seconds };
    },
  });
}

/** The longest chain of requests of which each left after the one before was answered. */
export function depthOf(requests) {
  let [depth, free] = [0, 0];
  for (const { from, to } of requests.toSorted((a, b) => a.to - b.to))
    if (from >= free) [depth, free] = [depth + 1, to];
  return depth;
}
