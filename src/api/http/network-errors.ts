import { errorCode, explain, TransportError } from '../../domain/errors.ts';
import { joined, t } from '../../text/phrase.ts';
import type { NamedProxy } from './proxy.ts';

const unknownAuthority = /SELF_SIGNED|VERIFY_LEAF|GET_ISSUER|CERT_UNTRUSTED/;
const otherTls = /CERT|ERR_SSL|ERR_TLS|PRX_TLS/;

const causeOf = (error: unknown) => String(explain(error) || errorCode(error));

/** A proxy that is asked without a tunnel has passed nothing on. */
export const wantsPassword = (error: unknown): boolean => causeOf(error).startsWith('Proxy Authentication Required');

/** For a request of which nothing was written to the network. */
export function neverLeft(url: URL, proxy: NamedProxy | undefined, error: unknown): TransportError {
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

export const dropped = (error: unknown): TransportError =>
  new TransportError(
    t(`网络错误! 连接中断：${causeOf(error)}`, `Network error! The connection dropped: ${causeOf(error)}`),
    'dropped',
  );

export function notFollowed({ origin, pathname }: URL): TransportError {
  return new TransportError(
    t(
      `服务器要求跳转到 ${origin}${pathname}，未跟随；若地址已变，请用 lotdesk login --url 新地址`,
      `The server redirects to ${origin}${pathname}; not followed. If it has moved, use lotdesk login --url NEW`,
    ),
    'unreadable',
    'redirect',
  );
}
