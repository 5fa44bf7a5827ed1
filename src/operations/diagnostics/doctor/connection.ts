import { guardedRead } from '../../../api/http/client.ts';
import { type Answer, firewallHint, isUnauthorized } from '../../../api/http/envelope.ts';
import { isLoopback, proxyFor } from '../../../api/http/proxy.ts';
import { fieldOf } from '../../../api/http/wire.ts';
import { ExpectedError, explain, TransportError } from '../../../domain/errors.ts';
import type { Session } from '../../../engine/session.ts';
import { joined, t } from '../../../text/phrase.ts';
import { type Diagnosis, differs, holds, unchecked } from './finding.ts';

const toleratedSkewSeconds = 60;

function encryption(url: URL): Diagnosis {
  if (url.protocol === 'https:') return holds('tls', t('证书已验证', 'the certificate was verified'));
  if (isLoopback(url)) return unchecked('tls', t('本机的明文 http', 'plain http on this machine'));
  return differs('tls', t('明文 http：密码和令牌会被看到', 'plain http exposes the password and tokens'));
}

function clockSkew({ body, headers }: Answer): Diagnosis {
  const stamp = fieldOf(body, 'timestamp');
  const serverTime = typeof stamp === 'number' && stamp > 1e12 ? stamp : Date.parse(String(headers.date));
  if (Number.isNaN(serverTime)) return unchecked('clock', t('回复中没有时间', 'the reply carries no time'));
  const skew = Math.round((serverTime - Date.now()) / 1000);
  const seconds = Math.abs(skew);
  if (skew === 0) return holds('clock', t('与本机一致', 'the same as this machine'));
  const detail =
    skew < 0
      ? t(`服务器比本机慢 ${seconds} 秒`, `the server is ${seconds} s behind this machine`)
      : t(`服务器比本机快 ${seconds} 秒`, `the server is ${seconds} s ahead of this machine`);
  return (seconds > toleratedSkewSeconds ? differs : holds)('clock', detail);
}

/** What a reply shows of whatever stands in front of the server. */
function* gateway(url: URL, { headers, movedTo }: Answer): Generator<Diagnosis> {
  const proxy = proxyFor(url);
  yield holds('proxy', proxy?.shown ?? t('直接连接', 'none: the connection is direct'));
  const packing = headers['content-encoding'];
  yield packing
    ? holds('compression', String(packing))
    : unchecked('compression', t('这条短回复没有压缩', 'this short reply was not compressed'));
  if (!movedTo) return;
  const target = movedTo.origin + movedTo.pathname.replace(guardedRead, '');
  yield differs(
    'redirect',
    t(
      `读取会跟随跳转，写入不会；请用 lotdesk login --url ${target}`,
      `reads follow it, but writes do not; use lotdesk login --url ${target}`,
    ),
  );
}

const renewal = (unsigned: Answer): Diagnosis =>
  isUnauthorized(unsigned)
    ? holds(
        'renewal',
        t('配置可写，续期用的读取需要登录', 'the config can be written, and the read that renews needs the sign-in'),
      )
    : unchecked(
        'renewal',
        t(
          `${guardedRead} 没有要求登录；续期会改用被拒的那次读取`,
          `${guardedRead} did not ask for the sign-in; renewal falls back on a read that was refused`,
        ),
      );

export function rateLimit({ api }: Session): Diagnosis {
  const seconds = Math.ceil(api.options.transport.pace.heldMs / 1000);
  if (seconds === 0) return holds('rate-limit', t('没有遇到要求等待的限流', 'no limiter asked for a wait'));
  return holds(
    'rate-limit',
    t(
      `限流让这次检查等了 ${seconds} 秒；大批量会变慢，可请管理员放宽`,
      `a limiter held this run up for ${seconds} s; large batches will be slow unless its limit is raised`,
    ),
  );
}

function checkNotBlocked({ status, body }: Answer): void {
  if (status === 403 && body === undefined)
    throw new TransportError(joined(['HTTP 403', firewallHint], '; '), 'unreachable', 'gateway');
  if (status !== 429) return;
  const text = t(
    'HTTP 429 但没有 Retry-After，写入会变成结果不明；请让限流器带上这个头',
    'HTTP 429 without Retry-After, which leaves writes unknown; have the limiter send that header',
  );
  throw new TransportError(text, 'unreachable', 'rate-limit');
}

/** Throws, after saying why, when nothing more can be checked. */
export async function* checkConnection(session: Session): AsyncGenerator<Diagnosis> {
  const url = new URL(session.profile.url);
  let check = 'reachable';
  try {
    const sentAt = performance.now();
    const answer = await session.api.unsigned('GET', guardedRead);
    checkNotBlocked(answer);
    yield holds(check, `${session.profile.url}, ${Math.round(performance.now() - sentAt)} ms`);
    yield encryption(url);
    yield clockSkew(answer);
    yield* gateway(url, answer);
    try {
      session.api.options.tokens.checkStorable();
      yield renewal(answer);
    } catch (error) {
      yield differs('renewal', explain(error));
    }
    check = 'sign-in';
    await session.checkSignIn();
    yield holds(check, session.profile.username);
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
    yield differs((error instanceof TransportError && error.obstacle) || check, error.text);
    throw error;
  }
}
