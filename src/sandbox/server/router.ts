import type { IncomingHttpHeaders } from 'node:http';
import { LosslessNumber, parse, stringify } from 'lossless-json';
import { beijingOffset, type Habit, Refusal, type World } from '../world/world.ts';
import { type Area, RawReply, type Route, type UploadedFile } from './area.ts';
import { BindingError, Values } from './binding.ts';
import { documentPath, openApiDocument } from './openapi.ts';
import { authenticate, bearerOf } from './tokens.ts';

// Untidy ways in which real servers write the same reply.
type Rewrite = (value: unknown, key: string, row: Record<string, unknown>) => unknown;

const isTime = (value: unknown): value is string =>
  typeof value === 'string' && /^\d{4}-\d\d-\d\dT[\d:]{8}$/.test(value);

const rewrites: Record<Habit, Rewrite> = {
  slashedTimes: (value) => (isTime(value) ? value.replace(/-0?/g, '/').replace(/T0?/, ' ') : value),
  epochTimes: (value) => (isTime(value) ? `/Date(${Date.parse(`${value}Z`) - beijingOffset}+0800)/` : value),
  nullLists(value, key) {
    const isEmptyPage = key === 'data' && (value as { rows?: unknown } | null)?.rows === 0;
    return isEmptyPage || (Array.isArray(value) && value.length === 0) ? null : value;
  },
  nullSwitches: (value, key) => (value === false && /state$/i.test(key) ? null : value),
  unknownAccountStates: (value, key, row) =>
    key === 'state' && ('qrName' in row || 'phoneNo' in row) ? 'Frozen' : value,
  capitalWait: (value) => (value === 'wait' ? 'Wait' : value),
  textCodes: (value, key) => (key === 'code' ? String(value) : value),
  unsignedChanges: (value, key) => (/^(changeBalance|DBalance)$/.test(key) ? Math.abs(Number(value)) : value),
  noIsFirst: (value, key) => (key === 'isFirst' ? undefined : value),
  noSupportIds: (value, key, row) => (key === 'id' && ('reply' in row || 'description' in row) ? undefined : value),
};

function withHabits(habits: readonly Habit[], value: unknown): unknown {
  if (habits.length === 0 || typeof value !== 'object' || value === null || value instanceof LosslessNumber)
    return value;
  if (Array.isArray(value)) return value.map((item) => withHabits(habits, item));
  const row = value as Record<string, unknown>;
  return Object.fromEntries(
    Object.entries(row).map(([key, item]) => [
      key,
      habits.reduce((cell, habit) => rewrites[habit](cell, key, row), withHabits(habits, item)),
    ]),
  );
}

export interface Incoming {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  text: string;
  form?: { fields: Record<string, string>; files: UploadedFile[] } | undefined;
}

function inPascalCase(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inPascalCase);
  if (typeof value !== 'object' || value === null || value instanceof LosslessNumber) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.charAt(0).toUpperCase() + key.slice(1), inPascalCase(item)]),
  );
}

export function toJson(world: World, value: unknown): string {
  const written = withHabits(world.quirks.habits, value);
  return stringify(world.quirks.pascalCase ? inPascalCase(written) : written) ?? 'null';
}

const json = (world: World, value: unknown, headers: Record<string, string> = {}) =>
  new RawReply(200, toJson(world, value), { 'content-type': 'application/json; charset=utf-8', ...headers });

export function envelope(
  world: World,
  statusCode: number,
  content: unknown,
  headers?: Record<string, string>,
): RawReply {
  const succeeded = statusCode === 200;
  const [data, errors] = succeeded ? [content ?? null, null] : [null, content];
  return json(world, { statusCode, data, succeeded, errors, extras: null, timestamp: world.now() }, headers);
}

const legacyReply = (world: World, reply: object, headers: Record<string, string>) =>
  world.quirks.wrapsLegacyReplies ? envelope(world, 200, reply, headers) : json(world, reply, headers);

const nobody = { id: 0, name: '', loginName: '' };

export class Router {
  readonly routes: Route[];
  private document: string | undefined;

  constructor(
    private readonly world: World,
    areas: readonly Area[],
  ) {
    const compile = (routes: Area['routes'] = {}, open: boolean) =>
      Object.entries(routes).map(([name, handler]) => {
        const [method = '', declared = ''] = name.split(' ');
        const legacy = !declared.startsWith('/');
        const path = legacy ? world.quirks.legacyPrefix + declared : declared;
        const whole = path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)');
        return { name, method, path, pattern: new RegExp(`^${method} ${whole}$`, 'i'), legacy, open, handler };
      });
    this.routes = areas.flatMap((area) => [...compile(area.routes, false), ...compile(area.openRoutes, true)]);
  }

  answer(incoming: Incoming): RawReply {
    const { world } = this;
    const line = `${incoming.method} ${incoming.url.pathname}`;
    if (line === `GET ${documentPath}` && world.quirks.publishesOpenApi) {
      this.document ??= JSON.stringify(openApiDocument(world, this.routes));
      return new RawReply(200, this.document, { 'content-type': 'application/json; charset=utf-8' });
    }
    const route = this.routes.find(({ pattern }) => pattern.test(line));
    if (!route) return new RawReply(404);

    const { authorization, 'x-authorization': refresh } = incoming.headers;
    const isOpen = route.open || (world.quirks.anonymousNameLists && route.path.endsWith('-name-list'));
    const caller = isOpen
      ? { admin: nobody, issued: {} }
      : authenticate(world, bearerOf(authorization), bearerOf(refresh));
    if (!caller) return envelope(world, 401, '401 Unauthorized');

    const replyHeaders = { ...caller.issued };
    try {
      const request = {
        world,
        admin: caller.admin,
        path: new Values(route.pattern.exec(line)?.groups ?? {}, 'text', world.quirks),
        query: new Values(Object.fromEntries(incoming.url.searchParams), 'text', world.quirks),
        body: this.bodyOf(incoming, world.quirks.renamedFields[route.name]),
        files: incoming.form?.files ?? [],
        replyHeaders,
      };
      const data = world.db.transaction(() => route.handler(request));
      if (data instanceof RawReply) return data;
      return route.legacy
        ? legacyReply(world, { code: 0, message: '', data: data ?? null }, replyHeaders)
        : envelope(world, 200, data, replyHeaders);
    } catch (error) {
      if (error instanceof BindingError) return envelope(world, 400, { [error.field]: [error.message] }, replyHeaders);
      if (error instanceof Refusal && route.legacy)
        return legacyReply(world, { code: 1, message: error.message, data: null }, replyHeaders);
      return envelope(world, 500, error instanceof Refusal ? error.message : String(error), replyHeaders);
    }
  }

  private bodyOf({ form, text, headers }: Incoming, names: Record<string, string> | undefined): Values {
    if (form || !text) return new Values(form?.fields, 'text', this.world.quirks);
    try {
      if (/json/.test(headers['content-type'] ?? '')) return new Values(parse(text), 'json', this.world.quirks, names);
    } catch {}
    throw new BindingError('$', 'JSON body');
  }
}
