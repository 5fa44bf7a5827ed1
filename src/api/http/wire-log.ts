import { isObject, parseJson, stringifyJson } from '../../domain/json.ts';
import { isSecretName, masked } from '../../domain/secrets.ts';
import { fieldOf } from './wire.ts';

const secretText = /^eyJ[\w-]+\.[\w-]+\.|otpauth(:|%3a)|secret(=|%3d)|\b(password|pwd)=/i;

/** A body fit to show. A setting is a secret if its own `key` or `type` names one. */
export function withSecretsMasked(value: unknown, everySettingIsSecret = false): unknown {
  const within = (item: unknown) => withSecretsMasked(item, everySettingIsSecret);
  if (Array.isArray(value)) return value.map(within);
  if (typeof value === 'string') return secretText.test(value) ? masked : value;
  if (!isObject(value)) return value;
  const isSecretSetting =
    everySettingIsSecret || ['key', 'type', 'name'].some((name) => isSecretName(String(fieldOf(value, name) ?? '')));
  const hides = (name: string) =>
    isSecretName(name) || /^resourceUrl$|qrCodeSetup/i.test(name) || (isSecretSetting && /^value$/i.test(name));
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, item && hides(name) ? masked : within(item)]),
  );
}

const longestBody = 2000;

/** Settings travel as key and value pairs, and their writes name only an id, so no such value is shown. */
const secretValuePaths = /agent-set\/.*system|app-info|system\/url|vailed-info/i;

function describeBody(url: URL, body: string): string {
  try {
    return stringifyJson(withSecretsMasked(parseJson(body), secretValuePaths.test(url.pathname))).slice(0, longestBody);
  } catch {
    // What cannot be parsed cannot be masked.
    return body ? `(${body.length} characters, not JSON)` : '';
  }
}

function describeUrl(url: URL): string {
  const shown = new URL(url);
  for (const name of url.searchParams.keys()) if (isSecretName(name)) shown.searchParams.set(name, masked);
  return shown.href.replace(/(vailed-info\/)[^?]*/, `$1${masked}`);
}

/** The `--debug` log. It shows no headers, and masks secrets in URLs and bodies. */
export class WireLog {
  constructor(readonly write: (line: string) => void) {}

  request({ method, url, body }: { method: string; url: URL; body?: unknown }): void {
    this.write(`> ${method} ${describeUrl(url)} ${typeof body === 'string' ? describeBody(url, body) : ''}`);
  }

  reply({ url }: { url: URL }, { status, bytes }: { status: number; bytes: Buffer }): void {
    this.write(`< ${status} ${describeBody(url, bytes.toString('utf8'))}`);
  }
}
