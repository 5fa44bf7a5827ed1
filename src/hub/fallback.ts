// Finds a transport that gets through. The library's own fallback waits for ever on a gateway that holds events back.
import { HttpError, type HubConnection } from '@microsoft/signalr';
import type { Client } from '../api/http/client.ts';
import { firewallHint } from '../api/http/envelope.ts';
import { ExpectedError, TransportError } from '../domain/errors.ts';
import { joined, type Phrase, t } from '../text/phrase.ts';
import { buildConnection, HubRequests, type HubTransport } from './adapters.ts';

export interface Connected {
  connection: HubConnection;
  transport: HubTransport;
}

interface Wanted {
  client: Client;
  url: URL;
  timing: { silenceMs: number; trialMs: number };
  /** Runs before the connection starts, so that no push is missed. */
  prepare(connection: HubConnection): void;
}

const inOrder: HubTransport[] = ['WebSockets', 'ServerSentEvents', 'LongPolling'];

/** By session: the transports that hung where a later one worked. They are tried last from then on. */
const slowToFail = new WeakMap<object, HubTransport[]>();

class Stalled extends Error {}

const statusOf = (failure: unknown) => (failure instanceof HttpError ? failure.statusCode : undefined);

function notNegotiated(failure: unknown): Error {
  if (failure instanceof ExpectedError) return failure;
  if (failure instanceof Stalled) return new TransportError(t('请求超时!', 'The request timed out!'), 'timeout');
  const status = statusOf(failure);
  if (status === undefined || status === 404 || status === 405)
    return new TransportError(
      joined([t('这个路径上没有 hub', 'There is no hub at this path'), status ? `(HTTP ${status})` : '']),
      'unreachable',
    );
  const text = t(`hub 拒绝了连接（HTTP ${status}）`, `The hub refused the connection (HTTP ${status})`);
  return new TransportError(joined([text, status === 403 && firewallHint], '; '), 'unreachable', 'gateway');
}

function noneWorks(failures: Map<HubTransport, unknown>): TransportError {
  const describe = (failure: unknown): Phrase => {
    if (failure instanceof Stalled) return t('没有回应', 'no answer');
    return statusOf(failure) ? `HTTP ${statusOf(failure)}` : t('连不上', 'failed');
  };
  const tried = joined(
    [...failures].map(([transport, failure]) => joined([transport, describe(failure)])),
    ', ',
  );
  const remedy = [...failures.values()].some((failure) => statusOf(failure) === 404)
    ? t('若有多台服务器，请在负载均衡上开启会话保持', 'with several servers, the balancer needs sticky sessions')
    : t('请让网关放行 WebSocket 升级', 'have the gateway pass WebSocket upgrades');
  const text = t(
    `hub 在这个路径上，但连接都到不了它（${tried.zh}）；${remedy.zh}`,
    `The hub is at this path, but no connection gets through to it (${tried.en}); ${remedy.en}`,
  );
  return new TransportError(text, 'unreachable', 'gateway');
}

export async function connectByAnyTransport({ client, url, timing, prepare }: Wanted): Promise<Connected> {
  const network = client.options.transport;
  const timeoutMs = network.options.timeoutSeconds * 1000;
  const last = slowToFail.get(network) ?? [];
  const failures = new Map<HubTransport, unknown>();
  let untried = [...inOrder.filter((name) => !last.includes(name)), ...last];

  for (let transport = untried.shift(); transport; transport = untried.shift()) {
    let negotiated = false;
    let timer: NodeJS.Timeout | undefined;
    let allow = (_milliseconds: number) => {};
    const stalled = new Promise<never>((_, reject) => {
      allow = (milliseconds) => {
        clearTimeout(timer);
        timer = setTimeout(() => reject(new Stalled()), milliseconds).unref();
      };
    });
    const requests = new HubRequests(client, url, (offered) => {
      negotiated = true;
      untried = untried.filter((name) => offered.includes(name));
      allow(untried.length > 0 ? Math.min(timing.trialMs, timeoutMs) : timeoutMs);
    });
    const connection = await buildConnection(requests, transport, timing.silenceMs);
    prepare(connection);
    allow(timeoutMs);
    try {
      await Promise.race([connection.start(), stalled]);
      const hung = [...failures].filter(([, failure]) => failure instanceof Stalled).map(([name]) => name);
      slowToFail.set(network, [...new Set([...last, ...hung])]);
      return { connection, transport };
    } catch (error) {
      const failure = error instanceof Stalled ? error : requests.failure;
      requests.end();
      connection.stop().catch(() => {});
      network.options.log?.write(`~ ${url.pathname} ${transport} failed`);
      if (!negotiated) throw notNegotiated(failure);
      failures.set(transport, failure);
    } finally {
      clearTimeout(timer);
    }
  }
  throw noneWorks(failures);
}
