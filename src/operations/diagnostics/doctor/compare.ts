// Our paths, parameters and bodies against the server's own description of them.
import { rootedPath } from '../../../api/diagnostics/catalogue/index.ts';
import type { Client } from '../../../api/http/client.ts';
import { pairedBody } from '../../../api/http/pairings.ts';
import { fieldOf } from '../../../api/http/wire.ts';
import { isObject, LosslessNumber } from '../../../domain/json.ts';
import { Money } from '../../../domain/money.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import type { BuiltCall } from './bodies.ts';
import type { ApiDocument, Operation } from './document.ts';
import { type Diagnosis, differs, holds, unchecked } from './finding.ts';

/** In a path or a query everything travels as text, which the server then converts. */
type Place = 'path' | 'query' | 'body';

export function typesOf(value: unknown, place: Place): string[] {
  const asText = place === 'body' ? [] : ['string'];
  if (typeof value === 'boolean') return ['boolean', ...asText];
  if (value instanceof Money) return ['number', ...asText];
  if (typeof value === 'number' || value instanceof LosslessNumber) return ['integer', 'number', ...asText];
  if (typeof value === 'string' && place !== 'body' && /^\d+$/.test(value)) return ['integer', 'number', 'string'];
  if (Array.isArray(value)) return ['array'];
  if (value instanceof Blob) return ['string', 'file', 'array'];
  return isObject(value) && !(value instanceof Date) ? ['object'] : ['string'];
}

interface Setting {
  document: ApiDocument;
  place: Place;
  /** A name that only goes back as the server sent it. */
  isEcho(name: string): boolean;
  /** Every field is wanted, and not only those that are marked required. */
  wantsAll: boolean;
}

function* differences(
  setting: Setting,
  value: unknown,
  schema: unknown,
  at: string = setting.place,
): Generator<Phrase> {
  const { type, fields, required, bound, items } = setting.document.shapeOf(schema);
  const ours = typesOf(value, setting.place);
  if (type && !ours.includes(type)) {
    return yield t(`${at}：我们发 ${ours[0]}，服务器要 ${type}`, `${at}: we send ${ours[0]}, the server takes ${type}`);
  }
  if (Array.isArray(value)) yield* differences(setting, value[0], items, `${at}[]`);
  if (ours[0] !== 'object') return;
  const sent = Object.entries(value as object).filter(([, item]) => item !== undefined);
  for (const [name, item] of sent) {
    const field = fields?.get(name.toLowerCase());
    if (item === null) continue;
    if (field) yield* differences(setting, item, field, `${at}.${name}`);
    else if (fields && !setting.isEcho(name))
      yield t(`${at}.${name}：服务器不认识`, `${at}.${name} is unknown to the server`);
  }
  for (const name of new Set([...required, ...(setting.wantsAll ? bound : [])])) {
    if (fieldOf(value, name) !== undefined) continue;
    yield required.includes(name)
      ? t(`${at}.${name}：必填，但我们不发`, `${at}.${name} is required, and we do not send it`)
      : t(`${at}.${name}：我们不发，服务器会当作 0 或空`, `${at}.${name} is not sent, and would bind as zero or empty`);
  }
}

const namesIn = (path: string) => [...path.matchAll(/\{([^}]+)\}/g)].map(([, name = '']) => name.toLowerCase());
const outline = (path: string) =>
  path
    .toLowerCase()
    .replace(/\{[^}]+\}/g, '{}')
    .replace(/\/+$/, '');

function problemsWith(
  { dialect: { pairings } }: Client,
  document: ApiDocument,
  entry: BuiltCall,
  operation: Operation,
): Phrase[] {
  const { path, call } = entry;
  const [ours, theirs] = [namesIn(path), namesIn(operation.path)];
  if (ours.some((name, index) => theirs.includes(name) && theirs[index] !== name)) {
    return [t(`路径参数的顺序是 ${operation.path}`, `the path's parameters are in the order ${operation.path}`)];
  }
  const values: Record<string, unknown> = { pageindex: call.page?.index, pagesize: call.page?.size, ...call.params };
  const inPath = Object.fromEntries(theirs.map((name, index) => [name, values[ours[index] ?? '']]));
  const paired = Object.values(pairings);
  const isEcho = (name: string) => !entry.ownNames.has(name.toLowerCase()) && !paired.includes(name);
  const plain = { document, isEcho: () => false, wantsAll: false };
  const inBody = { document, place: 'body', isEcho, wantsAll: entry.isWrite && !entry.lacksRow } as const;
  return [
    ...differences({ ...plain, place: 'path' }, inPath, operation.inPath),
    ...differences({ ...plain, place: 'query' }, call.query ?? {}, operation.query),
    ...differences(inBody, pairedBody(pairings, path, entry.body ?? {}), operation.body),
  ];
}

export function compareCall(client: Client, document: ApiDocument, entry: BuiltCall): Diagnosis {
  const path = rootedPath(client, entry.path);
  const below = new URL(client.options.baseUrl).pathname.replace(/\/$/, '');
  const atPath = document.operations.filter((one) =>
    [outline(path), outline(below + path)].includes(outline(one.path)),
  );
  const operation = atPath.find(({ method }) => method === entry.method);
  const isOptional = entry.group === 'passThrough' || entry.group === 'serverFact';
  if (!operation) {
    const methods = atPath.map(({ method }) => method).join(', ');
    if (methods) return differs(entry.name, t(`文档里是 ${methods}`, `the document has it as ${methods}`));
    // Servers often leave their older controllers out of the document.
    const mayBeLeftOut = isOptional || !entry.path.startsWith('/');
    return (mayBeLeftOut ? unchecked : differs)(entry.name, t('不在文档里', 'not in the document'));
  }
  const problems = isOptional ? [] : problemsWith(client, document, entry, operation);
  return problems.length > 0 ? differs(entry.name, joined(problems, '; ')) : holds(entry.name);
}
