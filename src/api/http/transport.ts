import { promisify } from 'node:util';
import type { Dispatcher, FormData } from 'undici';
import { errorCode, explain, TransportError } from '../../domain/errors.ts';
import { readAtMost } from '../../domain/streams.ts';
import { joined, t } from '../../text/phrase.ts';
import { Pace } from './pace.ts';
import { type NamedProxy, proxyFor } from './proxy.ts';
import { Agent, proxyAgent } from './undici.ts';
import { unreadable } from './wire.ts';
import type { WireLog } from './wire-log.ts';

const unknownAuthority = /SELF_SIGNED|VERIFY_LEAF|GET_ISSUER|CERT_UNTRUSTED/;
const otherTls = /CERT|ERR_SSL|ERR_TLS|PRX_TLS/;

const causeOf = (error: unknown) => String(explain(error) || errorCode(error));

/** A proxy that is asked without a tunnel has passed nothing on. */
const wantsPassword = (error: unknown): boolean => causeOf(error).startsWith('Proxy Authentication Required');

/** For a request of which nothing was written to the network. */
function neverLeft(url: URL, proxy: NamedProxy | undefined, error: unknown): TransportError {
  const code = errorCode(error) ?? '';
  const cause = causeOf(error);
  const plain = t(`无法连接 ${url.origin}：${cause}`, `Cannot reach ${url.origin}: ${cause}`);
  if (unknownAuthority.test(code)) {
    const remedy = t(
      '若证书由私有 CA 签发，请用 lotdesk login --ca-file 文件',
      'if a private authority signed it, use lotdesk login --ca-file FILE',
    );
    return new TransportError(joined([plain, remedy], t('；', '; ')), 'unreachable', 'tls');
  }
  if (otherTls.test(code)) return new TransportError(plain, 'unreachable', 'tls');
  if (!proxy) return new TransportError(plain, 'unreachable');
  const status = /^Proxy [\w ]+ \((\d+)\)/.exec(cause)?.[1];
  const why = status
    ? t(`代理拒绝了连接（HTTP ${status}）`, `it refused the connection (HTTP ${status})`)
    : t(cause, cause);
  const remedy =
    status === '407'
      ? t('请在代理地址里写上 用户名:密码@', "put user:password@ in the proxy's address")
      : t(`请检查代理，或把 ${url.hostname} 加入 NO_PROXY`, `check the proxy, or add ${url.hostname} to NO_PROXY`);
  return new TransportError(
    t(
      `无法通过代理（${proxy.shown}）连接 ${url.origin}：${why.zh}；${remedy.zh}`,
      `Cannot reach ${url.origin} through the proxy (${proxy.shown}): ${why.en}; ${remedy.en}`,
    ),
    'unreachable',
    'proxy',
  );
}

const dropped = (error: unknown): TransportError =>
  new TransportError(
    t(`网络错误! 连接中断：${causeOf(error)}`, `Network error! The connection dropped: ${causeOf(error)}`),
    'dropped',
  );

function notFollowed({ origin, pathname }: URL): TransportError {
  return new TransportError(
    t(
      `服务器要求跳转到 ${origin}${pathname}，未跟随；若地址已变，请用 lotdesk login --url 新地址`,
      `The server redirects to ${origin}${pathname}; not followed. If it has moved, use lotdesk login --url NEW`,
    ),
    'unreadable',
    'redirect',
  );
}

declare const LOTDESK_VERSION: string;

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string | FormData | undefined;
  /** It changes nothing, whatever its method, so it may follow a redirect. */
  isRead?: boolean;
  /** In place of the usual deadline. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
  /** Called as soon as the headers are in, even if the body then fails. */
  onHeaders?(headers: HttpReply['headers']): void;
}

export interface HttpReply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  bytes: Buffer;
  /** Where it came from, if that is not where it was asked for. */
  movedTo?: URL | undefined;
}

export interface TransportOptions {
  timeoutSeconds: number;
  /** PEM text of the certificates to trust instead of the system's. */
  ca?: string | undefined;
  log?: WireLog | undefined;
}

export const userAgent = `lotdesk/${LOTDESK_VERSION}`;

const maxReplyMegabytes = 64;
const maxReplyBytes = maxReplyMegabytes * 2 ** 20;
const maxRedirects = 3;

/** Sends one HTTP request, with a deadline and a limit on the reply's size. */
export class Transport {
  readonly pace = new Pace();
  /** By proxy; the direct one is under no name. */
  private readonly dispatchers = new Map<string | undefined, Promise<Dispatcher>>();
  private closed = false;

  constructor(readonly options: TransportOptions) {}

  /** Proxies often refuse a tunnel to port 80, so plain http asks for one only for a WebSocket. */
  async dispatcherFor(url: URL, proxyTunnel = false): Promise<Dispatcher> {
    if (this.closed) throw neverLeft(url, undefined, 'closed');
    const uri = proxyFor(url)?.uri;
    // Otherwise undici gives a connection ten seconds, whatever the deadline.
    const timeout = this.options.timeoutSeconds * 1000;
    const tls = { timeout, ...(this.options.ca && { ca: this.options.ca }) };
    const key = uri && `${uri} ${proxyTunnel}`;
    const untimed = { headersTimeout: 0, bodyTimeout: 0 };
    const dispatcher =
      this.dispatchers.get(key) ??
      (uri
        ? proxyAgent({
            uri,
            proxyTunnel,
            requestTls: tls,
            // Given to a SOCKS proxy, these would turn TLS on.
            proxyTls: uri.startsWith('socks') ? undefined : { timeout },
            headers: { 'user-agent': userAgent },
            ...untimed,
          })
        : Promise.resolve(new Agent({ connect: tls, ...untimed })));
    this.dispatchers.set(key, dispatcher);
    return dispatcher;
  }

  async send(outgoing: HttpRequest): Promise<HttpReply> {
    let { url } = outgoing;
    for (let redirects = 0; ; redirects++) {
      const reply = await this.sendOnce({ ...outgoing, url });
      const { status } = reply;
      const { location } = reply.headers;
      if (status < 300 || status >= 400 || typeof location !== 'string' || !URL.canParse(location, url.href))
        return { ...reply, movedTo: redirects > 0 ? url : undefined };
      const next = new URL(location, url);
      // Any other status asks for a GET in place of the POST, which would be another call.
      const mayFollow = outgoing.isRead && (outgoing.method === 'GET' || status === 307 || status === 308);
      if (next.origin !== url.origin || !mayFollow || redirects === maxRedirects) throw notFollowed(next);
      url = next;
    }
  }

  /** The reply as it comes, with no deadline: for a stream of events. */
  async open({ method, url, headers, body, signal }: HttpRequest, onLeaving = () => {}) {
    const dispatcher = await this.dispatcherFor(url);
    return dispatcher.compose(noticingStart(onLeaving)).request({
      origin: url.origin,
      path: url.pathname + url.search,
      method,
      headers: { ...headers, 'user-agent': userAgent },
      body,
      signal,
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    this.pace.close();
    await Promise.all([...this.dispatchers.values()].map(async (dispatcher) => (await dispatcher).destroy()));
  }

  private async sendOnce(outgoing: HttpRequest): Promise<HttpReply> {
    const { url, timeoutMs = this.options.timeoutSeconds * 1000 } = outgoing;
    const deadline = new AbortController();
    const { signal } = deadline;
    const cancel = () => deadline.abort();
    outgoing.signal?.addEventListener('abort', cancel);
    const timer = setTimeout(() => deadline.abort(new Error(`no answer in ${timeoutMs / 1000} s`)), timeoutMs);
    // undici drops an aborted request unsent, but says so only once its connection is made.
    const aborted = new Promise<never>((_, reject) => {
      signal.onabort = () => reject(signal.reason);
    });
    let hasLeft = false;
    this.options.log?.request(outgoing);
    try {
      const headers = { 'accept-encoding': 'gzip, br', ...outgoing.headers };
      const opening = this.open({ ...outgoing, headers, signal }, () => {
        hasLeft = true;
      });
      const response = await Promise.race([opening, aborted]);
      outgoing.onHeaders?.(response.headers);
      const body = await readAtMost(response.body, maxReplyBytes, tooLarge);
      const bytes = await unpacked(body, response.headers['content-encoding']);
      const reply = { status: response.statusCode, headers: response.headers, bytes };
      this.options.log?.reply(outgoing, reply);
      return reply;
    } catch (error) {
      if (error instanceof TransportError) throw error;
      const isLate = signal.aborted || errorCode(error) === 'UND_ERR_CONNECT_TIMEOUT';
      if (!isLate) throw hasLeft && !wantsPassword(error) ? dropped(error) : neverLeft(url, proxyFor(url), error);
      if (hasLeft) throw new TransportError(t('请求超时!', 'The request timed out!'), 'timeout');
      throw Object.assign(neverLeft(url, proxyFor(url), error), { tookAllTheTime: true });
    } finally {
      clearTimeout(timer);
      outgoing.signal?.removeEventListener('abort', cancel);
    }
  }
}

/** undici starts a request when it has a connection, tunnel and TLS included, and before it writes a byte of it. */
const noticingStart =
  (onStart: () => void): Dispatcher.DispatcherComposeInterceptor =>
  (dispatch) =>
  (options, handler) => {
    const start = handler.onRequestStart?.bind(handler);
    handler.onRequestStart = (...given) => {
      onStart();
      start?.(...given);
    };
    return dispatch(options, handler);
  };

const tooLarge = () => unreadable(`larger than ${maxReplyMegabytes} MB`);

async function unpacked(bytes: Buffer, encoding: unknown): Promise<Buffer> {
  const name = String(encoding).toLowerCase();
  if (bytes.length === 0 || (name !== 'gzip' && name !== 'br')) return bytes;
  const { gunzip, brotliDecompress } = await import('node:zlib');
  const unpack = name === 'br' ? promisify(brotliDecompress) : promisify(gunzip);
  return unpack(bytes, { maxOutputLength: maxReplyBytes }).catch((error) => {
    throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : unreadable(`broken ${name}`);
  });
}
