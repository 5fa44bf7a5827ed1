import type { Dispatcher, FormData } from 'undici';
import { errorCode, explain, TransportError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import { EnvHttpProxyAgent } from './undici.ts';
import { unreadable } from './wire.ts';
import type { WireLog } from './wire-log.ts';

export interface Request {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body?: string | FormData | undefined;
  /** Called as soon as the headers are in, even if the body then fails. */
  onHeaders?(headers: Reply['headers']): void;
}

export interface Reply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  bytes: Buffer;
}

export interface TransportOptions {
  timeoutSeconds: number;
  /** PEM text of the certificates to trust instead of the system's. */
  ca?: string | undefined;
  log?: WireLog | undefined;
}

const maxReplyMegabytes = 64;
const maxRedirects = 3;
const neverConnected =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|UND_ERR_PRX_TLS)$|CERT|SELF_SIGNED|VERIFY_LEAF|WRONG_VERSION/;

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** Sends one HTTP request, with a deadline and a limit on the reply's size. */
export class Transport {
  readonly dispatcher: Dispatcher;

  constructor(readonly options: TransportOptions) {
    const tls = options.ca ? { ca: options.ca } : {};
    const bypass = process.env.no_proxy ?? process.env.NO_PROXY ?? '';
    this.dispatcher = new EnvHttpProxyAgent({
      // A proxy's loopback is not ours.
      noProxy: bypass === '*' ? bypass : `${bypass},localhost,127.0.0.1,[::1]`,
      connect: tls,
      requestTls: tls,
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  async send(outgoing: Request): Promise<Reply> {
    let { url } = outgoing;
    for (let redirects = 0; ; redirects++) {
      const reply = await this.sendOnce({ ...outgoing, url });
      const { location } = reply.headers;
      if (reply.status < 300 || reply.status >= 400 || typeof location !== 'string') return reply;
      const next = new URL(location, url);
      if (next.origin !== url.origin || outgoing.method !== 'GET' || redirects === maxRedirects) {
        const target = next.origin + next.pathname;
        throw new TransportError(
          t(`服务器要求跳转到 ${target}，未跟随`, `The server redirects to ${target}; not followed`),
          'unreadable',
        );
      }
      url = next;
    }
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }

  private async sendOnce(outgoing: Request): Promise<Reply> {
    const { method, url, headers, body } = outgoing;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), this.options.timeoutSeconds * 1000);
    this.options.log?.request(outgoing);
    try {
      const target = { origin: url.origin, path: url.pathname + url.search };
      const response = await this.dispatcher.request({ ...target, method, headers, body, signal: deadline.signal });
      outgoing.onHeaders?.(response.headers);
      const reply = { status: response.statusCode, headers: response.headers, bytes: await readLimited(response.body) };
      this.options.log?.reply(outgoing, reply);
      return reply;
    } catch (error) {
      if (error instanceof TransportError) throw error;
      if (deadline.signal.aborted) throw new TransportError(t('请求超时!', 'The request timed out!'), 'timeout');
      throw networkError(url, error);
    } finally {
      clearTimeout(timer);
    }
  }
}

async function readLimited(body: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxReplyMegabytes * 2 ** 20) throw unreadable(`larger than ${maxReplyMegabytes} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function networkError(url: URL, error: unknown): TransportError {
  const code = errorCode(error) ?? '';
  const cause = String(explain(error) || code);
  if (neverConnected.test(code) || (error as NodeJS.ErrnoException).syscall === 'connect') {
    return new TransportError(
      t(`无法连接 ${url.origin}：${cause}`, `Cannot reach ${url.origin}: ${cause}`),
      'unreachable',
    );
  }
  return new TransportError(
    t(`网络错误! 连接中断：${cause}`, `Network error! The connection dropped: ${cause}`),
    'dropped',
  );
}
