import { RefusedError, SignedOutError, TransportError } from '../domain/errors.ts';
import { isRecord, parseJson } from '../domain/json.ts';
import { joined, t } from '../text/phrase.ts';
import type { Reply } from './transport.ts';
import { fieldOf, unreadable } from './wire.ts';

/** A reply with its body parsed; `body` is undefined when it is not JSON. */
export interface Answer extends Reply {
  body: unknown;
}

export function readAnswer(reply: Reply): Answer {
  try {
    return { ...reply, body: parseJson(reply.bytes.toString('utf8').replace(/^\ufeff/, '')) };
  } catch {
    return { ...reply, body: undefined };
  }
}

/** `errors` is a string, a list, or messages by field. */
function errorText(errors: unknown): string {
  if (Array.isArray(errors)) return errors.map(errorText).join('; ');
  if (!isRecord(errors)) return String(errors ?? '').slice(0, 500);
  return Object.entries(errors)
    .map(([field, messages]) => `${field}: ${errorText(messages)}`)
    .join('; ');
}

export const saysSignedOut = ({ status, headers, body }: Answer): boolean =>
  status === 401 ||
  fieldOf(body, 'statusCode') === 401 ||
  errorText(fieldOf(body, 'errors')) === '401 Unauthorized' ||
  headers['access-token'] === 'invalid_token';

const failed = (detail: string) => joined([t('请求失败!', 'Request failed!'), detail]);

/** The `data` of either envelope, or the error that the reply stands for. */
export function openEnvelope(answer: Answer, source: string): unknown {
  const { status, body } = answer;
  if (saysSignedOut(answer)) throw new SignedOutError();

  const succeeded = fieldOf(body, 'succeeded');
  const code = fieldOf(body, 'code');
  const detail = errorText(fieldOf(body, 'errors') || fieldOf(body, 'message') || fieldOf(body, 'title'));
  if (succeeded === false) {
    // Without a status, nothing says that the failure came before the commit.
    const statusCode = Number(fieldOf(body, 'statusCode') ?? 500);
    throw new RefusedError(failed(detail || `HTTP ${statusCode}`), status >= 500 || statusCode >= 500);
  }
  if (status >= 300) {
    const message = failed(`HTTP ${status} ${detail || source}`);
    if (status >= 500 || status < 400) throw new TransportError(message, 'dropped');
    throw status === 404 && !isRecord(body) ? new TransportError(message, 'unreachable') : new RefusedError(message);
  }
  if (succeeded === true || code === 0) return fieldOf(body, 'data');
  if (typeof code === 'number') throw new RefusedError(detail || failed(`code ${code}`), true);

  const isHtml = /^\s*</.test(answer.bytes.toString('utf8', 0, 100));
  const kind = isHtml ? 'an HTML page' : body === undefined ? 'not whole JSON' : 'no envelope';
  throw unreadable(`${source}: ${kind}`);
}
