// What the SignalR library needs in order to use our network settings, our sign-in and our exact JSON.
import {
  HttpClient,
  HttpError,
  type HttpRequest,
  HttpResponse,
  HttpTransportType,
  type HubConnection,
  HubConnectionBuilder,
  type HubMessage,
  type IHttpConnectionOptions,
  JsonHubProtocol,
  LogLevel,
  TimeoutError,
} from '@microsoft/signalr';
import { createParser } from 'eventsource-parser';
import type { CookieJar } from 'tough-cookie';
import undici from 'undici/lib/web/websocket/websocket.js';
import type { Client } from '../api/http/client.ts';
import { isUnauthorized, readAnswer } from '../api/http/envelope.ts';
import { userAgent } from '../api/http/transport.ts';
import { fieldOf } from '../api/http/wire.ts';
import { parseJson, stringifyJson } from '../domain/json.ts';

export type HubTransport = 'WebSockets' | 'ServerSentEvents' | 'LongPolling';

const recordSeparator = '\x1e';

/** A gateway that ends a poll sooner than this is failing, not tired of waiting. */
const shortestIdlePollMs = 1000;

/** The stock protocol rounds ids above 2^53. */
class ExactJsonProtocol extends JsonHubProtocol {
  override parseMessages(input: string): HubMessage[] {
    return input
      .split(recordSeparator)
      .filter(Boolean)
      .map((message) => parseJson(message) as HubMessage);
  }

  override writeMessage(message: HubMessage): string {
    return stringifyJson(message) + recordSeparator;
  }
}

/** The requests of one connection. Its cookies are its own: they tie it to the server that it negotiated with. */
export class HubRequests extends HttpClient {
  /** The last failure, of which the library keeps only the text. */
  failure: unknown;
  access = '';
  private jar: CookieJar | undefined;
  private readonly ended = new AbortController();

  constructor(
    readonly client: Client,
    readonly hub: URL,
    private readonly onNegotiated: (offered: unknown[]) => void,
  ) {
    super();
  }

  get signal(): AbortSignal {
    return this.ended.signal;
  }

  end(): void {
    this.ended.abort();
  }

  urlOf(target: string): URL {
    const url = new URL(target);
    if (url.origin.replace(/^ws/, 'http') !== this.hub.origin) throw new Error(`The hub redirects to ${url.origin}`);
    return url;
  }

  headersFor(url: URL): Record<string, string> {
    const cookie = this.jar?.getCookieStringSync(url.href.replace(/^ws/, 'http'));
    return { 'user-agent': userAgent, authorization: `Bearer ${this.access}`, ...(cookie && { cookie }) };
  }

  async send(request: HttpRequest): Promise<HttpResponse> {
    try {
      const response = await this.exchange(request);
      // After a 401 the library sends any request once more, except the negotiation.
      if (response.statusCode !== 401 || !this.urlOf(request.url ?? '').pathname.endsWith('/negotiate'))
        return response;
      this.failure = undefined;
      return await this.exchange(request);
    } catch (error) {
      if (request.method !== 'DELETE') this.failure = error;
      throw error;
    }
  }

  private async exchange({ method = 'GET', url: target = '', content, timeout, abortSignal }: HttpRequest) {
    const url = this.urlOf(target);
    const isPoll = method === 'GET';
    if (abortSignal) abortSignal.onabort = () => this.end();
    // The library would go on with its first token for as long as the connection lasts.
    this.access = (await this.client.validTokens()).access;
    if (isPoll) this.signal.throwIfAborted();
    const sentAt = performance.now();
    const reply = await this.client.options.transport.send({
      method,
      url,
      headers: { ...this.headersFor(url), ...(content && { 'content-type': 'text/plain;charset=UTF-8' }) },
      body: content ? String(content) : undefined,
      timeoutMs: isPoll ? timeout : undefined,
      signal: isPoll ? this.signal : undefined,
    });
    for (const cookie of [reply.headers['set-cookie'] ?? []].flat()) {
      this.jar ??= new (await import('tough-cookie')).CookieJar();
      this.jar.setCookieSync(cookie, url.href, { ignoreError: true });
    }
    const answer = readAnswer(reply);
    if (isUnauthorized(answer)) {
      this.failure = new HttpError('Unauthorized', 401);
      await this.client.provenTokens();
      return new HttpResponse(401, 'Unauthorized', '');
    }
    // nginx gives up on a quiet poll after 60 s, and the server only after 90.
    if (isPoll && reply.status === 504 && performance.now() - sentAt > shortestIdlePollMs) throw new TimeoutError();
    if (reply.status >= 300) throw new HttpError('Refused', reply.status);
    const offered = fieldOf(answer.body, 'availableTransports');
    if (Array.isArray(offered)) this.onNegotiated(offered.map((item) => fieldOf(item, 'transport')));
    return new HttpResponse(reply.status, 'OK', reply.bytes.toString());
  }
}

/** As much of EventSource as the library uses. The usual ones know nothing of our proxy, CA and cookies. */
const eventSourceOn = (requests: HubRequests) =>
  class {
    onopen?: () => void;
    onmessage?: (event: { data: string }) => void;
    onerror?: () => void;

    constructor(target: string) {
      this.listen(target)
        .catch((error) => {
          requests.failure = error;
        })
        .then(() => this.onerror?.());
    }

    close(): void {
      requests.end();
    }

    private async listen(target: string): Promise<void> {
      const url = requests.urlOf(target);
      const { statusCode, headers, body } = await requests.client.options.transport.open({
        method: 'GET',
        url,
        headers: { ...requests.headersFor(url), accept: 'text/event-stream' },
        signal: requests.signal,
      });
      if (statusCode !== 200 || !String(headers['content-type']).startsWith('text/event-stream')) {
        await body.dump();
        throw new HttpError('No event stream', statusCode);
      }
      this.onopen?.();
      const parser = createParser({ onEvent: (event) => this.onmessage?.(event) });
      const decoder = new TextDecoder();
      for await (const chunk of body) parser.feed(decoder.decode(chunk, { stream: true }));
    }
  };

export async function buildConnection(
  requests: HubRequests,
  transport: HubTransport,
  silenceMs: number,
): Promise<HubConnection> {
  const { client, hub } = requests;
  const dispatcher = await client.options.transport.dispatcherFor(hub, true);
  class SignedSocket extends undici.WebSocket {
    constructor(target: string) {
      const url = requests.urlOf(target);
      url.searchParams.set('access_token', requests.access);
      super(url, { headers: requests.headersFor(url), dispatcher });
      requests.signal.addEventListener('abort', () => this.close());
    }
  }
  const options = {
    transport: HttpTransportType[transport],
    accessTokenFactory: async () => (await client.validTokens()).access,
    httpClient: requests,
    WebSocket: SignedSocket,
    EventSource: eventSourceOn(requests),
  } as IHttpConnectionOptions;

  const connection = new HubConnectionBuilder()
    .withUrl(hub.href, options)
    .withHubProtocol(new ExactJsonProtocol())
    .withServerTimeout(silenceMs)
    .configureLogging(LogLevel.None)
    .build();
  connection.onclose(() => requests.end());
  return connection;
}
