import { NoSuchCallError, RefusedError, SignedOutError, TransportError } from '../../domain/errors.ts';
import { isObject, parseJson } from '../../domain/json.ts';
import { joined, t } from '../../text/phrase.ts';
import type { HttpReply } from './transport.ts';
import { fieldOf, unreadable } from './wire.ts';

/** A reply with its body parsed; `body` is undefined when it is not JSON. */
export interface Answer extends HttpReply {
  body: unknown;
}

export function readAnswer(reply: HttpReply): Answer {
  try {
    return { ...reply, body: parseJson(reply.bytes.toString('utf8').replace(/^\ufeff/, '')) };
  } catch {
    return { ...reply, body: undefined };
  }
}

/** `errors` is a string, a list, or messages by field. */
function errorText(errors: unknown): string {
  if (Array.isArray(errors)) return errors.map(errorText).join('; ');
  if (!isObject(errors)) return String(errors ?? '').slice(0, 500);
  return Object.entries(errors)
    .map(([field, messages]) => `${field}: ${errorText(messages)}`)
    .join('; ');
}

const isByField = (errors: unknown) =>
  isObject(errors) && Object.keys(errors).length > 0 && Object.values(errors).every(Array.isArray);

/** The call did not run. */
export const isUnauthorized = ({ status, body }: Answer): boolean =>
  status === 401 || fieldOf(body, 'statusCode') === 401 || errorText(fieldOf(body, 'errors')) === '401 Unauthorized';

/** A legacy reply's code, which may come as text. */
function codeOf(body: unknown): number | undefined {
  const code = fieldOf(body, 'code');
  return typeof code === 'number' || (typeof code === 'string' && /^-?\d+$/.test(code)) ? Number(code) : undefined;
}

const isLegacyReply = (data: unknown) =>
  codeOf(data) !== undefined && ['data', 'message', 'msg'].some((name) => fieldOf(data, name) !== undefined);

const saysSuccess = ({ status, body }: Answer): boolean =>
  status < 300 && (fieldOf(body, 'succeeded') ?? codeOf(body) === 0) === true && !errorText(fieldOf(body, 'errors'));

/** The header says that the token is no good, but not that the call did not run: it rides on successes too. */
export const saysSignedOut = (answer: Answer): boolean =>
  isUnauthorized(answer) || (answer.headers['access-token'] === 'invalid_token' && !saysSuccess(answer));

const failed = (detail: string) => joined([t('请求失败!', 'Request failed!'), detail]);

export const firewallHint = t(
  '这多半是防火墙或网关的拦截，与登录无关；请让管理员放行这台机器和 User-Agent lotdesk',
  'this looks like a firewall or gateway, not the sign-in: have this machine and the User-Agent lotdesk let through',
);

/** The HTTP statuses under which the backend sends its envelope. Any other reply may be a proxy's. */
const backendStatuses = [200, 400, 403, 500];

/** The `data` of either envelope, or the error that the reply stands for. */
export function openEnvelope(answer: Answer, source: string): unknown {
  const { status, body } = answer;
  if (saysSuccess(answer)) {
    const data = fieldOf(body, 'data');
    // The framework may wrap a legacy reply, a refusal too, in a success of its own.
    return isLegacyReply(data) ? openEnvelope({ ...answer, body: data }, source) : data;
  }
  if (isUnauthorized(answer)) throw new SignedOutError();

  const [succeeded, errors] = ['succeeded', 'errors'].map((name) => fieldOf(body, name));
  const code = codeOf(body);
  const detail = errorText(errors || fieldOf(body, 'message') || fieldOf(body, 'title'));
  const fate = backendStatuses.includes(status) ? 'ended' : 'open';
  if (succeeded === false || (succeeded === true && status < 300)) {
    const statusCode = Number(fieldOf(body, 'statusCode') ?? 500);
    const failedBinding = fate === 'ended' && statusCode === 400 && isByField(errors);
    throw new RefusedError(failed(detail || `HTTP ${statusCode}`), failedBinding ? 'turnedAway' : fate, statusCode);
  }
  if (status >= 300) {
    const message = failed(`HTTP ${status} ${detail || source}`);
    if (status >= 500 || status < 400) throw new TransportError(message, 'dropped');
    if (status === 404 && !isObject(body)) throw new NoSuchCallError(message, 'unreadable');
    if (status === 403 && !isObject(body))
      throw new RefusedError(joined([message, firewallHint], '; '), 'open', status);
    throw new RefusedError(message, status === 400 && isByField(errors) ? 'turnedAway' : 'open', status);
  }
  if (code !== undefined) throw new RefusedError(detail || failed(`code ${code}`), fate);

  const isHtml = /^\s*</.test(answer.bytes.toString('utf8', 0, 100));
  const kind = isHtml ? 'an HTML page' : body === undefined ? 'not whole JSON' : 'no envelope';
  throw unreadable(`${source}: ${kind}`);
}
