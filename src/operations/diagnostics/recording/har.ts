// Reads a browser's recording (HAR 1.2) into the calls that went to our server. Its values never leave this folder.
import { openEnvelope, readAnswer } from '../../../api/http/envelope.ts';
import { ExpectedError, InputError } from '../../../domain/errors.ts';
import { isObject, parseJson } from '../../../domain/json.ts';
import { t } from '../../../text/phrase.ts';

export const maxRecordingMegabytes = 400;

export interface Exchange {
  method: string;
  /** Below the server's URL. */
  path: string;
  query: Record<string, string>;
  body: unknown;
  /** Missing where the browser did not keep the reply. */
  reply: { data: unknown } | undefined;
}

export interface Recording {
  /** Those that the server did not refuse, oldest first. */
  exchanges: Exchange[];
  invocations: { path: string; method: string; values: unknown[] }[];
  /** What the hubs answered and pushed. */
  heard: unknown[];
}

const partOf = (value: unknown, name: string): unknown => (isObject(value) ? value[name] : undefined);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** The parser's message would quote the text. */
function jsonIn(text: string, parse = parseJson): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

const messagesIn = (text: string) => (text.includes('\x1e') ? text.split('\x1e').map((part) => jsonIn(part)) : []);

function bodyOf(posted: unknown): unknown {
  const text = textOf(partOf(posted, 'text'));
  if (!/multipart/i.test(textOf(partOf(posted, 'mimeType')))) return jsonIn(text);
  const listed = listOf(partOf(posted, 'params')).map((part) => textOf(partOf(part, 'name')));
  const names = listed.length > 0 ? listed : [...text.matchAll(/form-data; name="(\w+)"/g)].map(([, name]) => name);
  return Object.fromEntries(names.map((name) => [name, 'text']));
}

/** False for a failure, and for what is no call at all: a page, a script, an image. */
function replyOf(status: number, content: unknown, text: string): Exchange['reply'] | false {
  if (!text) return status >= 200 && status < 300 && /json/.test(textOf(partOf(content, 'mimeType'))) && undefined;
  if (!/^\s*\{/.test(text)) return false;
  try {
    return { data: openEnvelope(readAnswer({ status, headers: {}, bytes: Buffer.from(text) }), '') };
  } catch (error) {
    if (error instanceof ExpectedError) return false;
    throw error;
  }
}

/** `servers` are the addresses of our server. */
export function readRecording(bytes: Buffer, source: string, servers: readonly string[]): Recording {
  // Only names and numbers matter, and as Latin-1 the text takes half the memory.
  const har = jsonIn(bytes.toString('latin1', bytes[0] === 0xef ? 3 : 0), JSON.parse);
  const entries = partOf(partOf(har, 'log'), 'entries');
  if (!Array.isArray(entries))
    throw new InputError(
      t(`${source} 不是 HAR 文件，或没有保存完整`, `${source} is no HAR file, or was not saved whole`),
    );
  const bases = servers.map((server) => new URL(server).href.replace(/\/*$/, '/'));
  const recording: Recording = { exchanges: [], invocations: [], heard: [] };
  for (const entry of entries) {
    const [request, response] = [partOf(entry, 'request'), partOf(entry, 'response')];
    const address = textOf(partOf(request, 'url')).replace(/^ws/, 'http');
    const url = URL.canParse(address) ? new URL(address) : undefined;
    const base = bases.find((each) => url?.href.startsWith(each));
    if (!url || !base) continue;
    const path = url.pathname.slice(new URL(base).pathname.length - 1).replace(/\/+$/, '');
    const [posted, content] = [partOf(request, 'postData'), partOf(response, 'content')];
    const kept = textOf(partOf(content, 'text'));
    const text = partOf(content, 'encoding') === 'base64' ? Buffer.from(kept, 'base64').toString() : kept;

    // Without WebSockets, a hub's messages are the bodies of plain requests.
    const frames = listOf(partOf(entry, '_webSocketMessages'));
    const framed = (type: string) =>
      frames.filter((frame) => partOf(frame, 'type') === type).map((frame) => textOf(partOf(frame, 'data')));
    for (const message of [textOf(partOf(posted, 'text')), ...framed('send')].flatMap(messagesIn)) {
      const method = textOf(partOf(message, 'target'));
      if (method) recording.invocations.push({ path, method, values: listOf(partOf(message, 'arguments')) });
    }
    for (const message of [text, ...framed('receive')].flatMap(messagesIn))
      recording.heard.push(partOf(message, 'result') ?? partOf(message, 'arguments'));

    const method = textOf(partOf(request, 'method')).toUpperCase();
    const reply =
      /^(GET|POST|PUT|PATCH|DELETE)$/.test(method) && replyOf(Number(partOf(response, 'status')), content, text);
    if (reply !== false && !path.endsWith('/negotiate'))
      recording.exchanges.push({
        method,
        path,
        query: Object.fromEntries(url.searchParams),
        body: bodyOf(posted),
        reply,
      });
  }
  if (recording.exchanges.length + recording.invocations.length > 0) return recording;
  throw new InputError(t(`${source} 里没有对 ${servers[0]} 的调用`, `${source} has no call to ${servers[0]}`));
}

/** A name may be printed if it reads as one that a programmer gave: a key can be someone's data too. */
export const isPlainName = (name: string): boolean => /^[a-z_][\w-]{0,60}$/i.test(name) && !/\d{3}/.test(name);
