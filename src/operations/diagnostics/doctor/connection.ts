import type { Answer } from '../../../api/http/envelope.ts';
import { isLoopback } from '../../../api/http/transport.ts';
import { fieldOf } from '../../../api/http/wire.ts';
import { lotteryNames } from '../../../api/settings/names.ts';
import { ExpectedError, RefusedError } from '../../../domain/errors.ts';
import type { Session } from '../../../engine/session.ts';
import { joined, t } from '../../../text/phrase.ts';
import { differs, type Finding, holds, unchecked } from './finding.ts';

const toleratedSkewSeconds = 60;

function encryption(url: URL): Finding {
  if (url.protocol === 'https:') return holds('tls', t('证书已验证', 'the certificate was verified'));
  if (isLoopback(url)) return unchecked('tls', t('本机的明文 http', 'plain http on this machine'));
  return differs('tls', t('明文 http：密码和令牌会被看到', 'plain http exposes the password and tokens'));
}

function clockSkew({ body, headers }: Answer): Finding {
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

/** Throws, after saying why, when nothing more can be checked. */
export async function* checkConnection(session: Session): AsyncGenerator<Finding> {
  const url = new URL(session.profile.url);
  let check = 'reachable';
  try {
    const sentAt = performance.now();
    const answer = await session.api.unsigned('GET', '/api/play/lottery-name-list');
    yield holds(check, `${session.profile.url}, ${Math.round(performance.now() - sentAt)} ms`);
    yield encryption(url);
    yield clockSkew(answer);
    check = 'sign-in';
    // A refusal comes from behind the sign-in; the reads will report it.
    await lotteryNames(session.api).catch((error) => {
      if (!(error instanceof RefusedError)) throw error;
    });
    yield holds(check, session.profile.username);
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
    const hint = t('私有 CA 请用 profile set ca-file', 'for a private authority, use profile set ca-file');
    const isTls = check === 'reachable' && /certificate|SSL|TLS/.test(error.message);
    yield isTls ? differs('tls', joined([error.text, hint], '; ')) : differs(check, error.text);
    throw error;
  }
}
