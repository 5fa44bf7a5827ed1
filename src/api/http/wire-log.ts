import { parseJson, stringifyJson } from '../../domain/json.ts';
import { isSecretName, masked } from '../../domain/secrets.ts';
import { withSecretsMasked } from './masking.ts';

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
