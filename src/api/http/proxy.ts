// Which proxy the environment names for a URL. We choose it ourselves, so that a failure can name it.
import { TransportError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';

export interface NamedProxy {
  uri: string;
  /** The variable and the address, without any password. */
  shown: string;
}

export const isLoopback = ({ hostname }: URL): boolean =>
  /^(localhost\.?|127(\.\d+){3}|\[::1\]|\[::ffff:7f[\da-f]{2}:[\da-f]{1,4}\])$/.test(hostname);

function isExempt(url: URL): boolean {
  const ownPort = url.port || (url.protocol === 'https:' ? '443' : '80');
  const entries = (process.env.no_proxy ?? process.env.NO_PROXY ?? '').toLowerCase().split(/[,\s]+/);
  return entries.some((entry) => {
    const [, host, port = ownPort] = /^(?:\*?\.)?(.+?)(?::(\d+))?$/.exec(entry) ?? [];
    return host === '*' || (host && port === ownPort && `.${url.hostname}`.endsWith(`.${host}`));
  });
}

/** As curl reads them, an address without a scheme is an HTTP proxy. A proxy's loopback is not ours. */
export function proxyFor(url: URL): NamedProxy | undefined {
  const names = [...(url.protocol === 'https:' ? ['https_proxy', 'HTTPS_PROXY'] : []), 'http_proxy', 'HTTP_PROXY'];
  const name = names.find((candidate) => process.env[candidate]?.trim());
  if (!name || isLoopback(url) || isExempt(url)) return undefined;
  const value = process.env[name]?.trim() ?? '';
  // undici's SOCKS client always leaves the look-up of names to the proxy.
  const uri = value.includes('://') ? value.replace(/^socks5h:/i, 'socks5:') : `http://${value}`;
  const proxy = URL.canParse(uri) ? new URL(uri) : undefined;
  if (proxy?.host && /^(https?|socks5?):$/.test(proxy.protocol) && !/%(?![\da-f]{2})/i.test(uri))
    return { uri, shown: `${name} ${proxy.protocol}//${proxy.host}` };
  const forms = 'host:port, http://, https://, socks5://, socks5h://';
  throw new TransportError(
    t(
      `环境变量 ${name} 不是可用的代理地址。可用的写法：${forms}`,
      `${name} is not a proxy address that can be used. These are: ${forms}`,
    ),
    'unreachable',
    'proxy',
  );
}
