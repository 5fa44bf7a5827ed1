// The OpenAPI document, made by watching what each handler binds in runs that are rolled back.
import { Random, World } from '../world/world.ts';
import type { BoundRequest, Route } from './area.ts';
import type { Values } from './binding.ts';

export const documentPath = '/swagger/Default/swagger.json';

interface Schema {
  type?: string;
  format?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
}

const types = {
  string: { type: 'string' },
  bool: { type: 'boolean' },
  int: { type: 'integer', format: 'int32' },
  long: { type: 'integer', format: 'int64' },
  decimal: { type: 'number', format: 'double' },
  cents: { type: 'number', format: 'double' },
  odds: { type: 'number', format: 'double' },
  date: { type: 'string', format: 'date-time' },
  has: {},
  raw: {},
};

type Answers = Record<keyof typeof types, unknown>;

/** Values to try in turn, as a handler may refuse before it has bound everything: an id from each table is among them. */
function trialsFor(world: World): Answers[] {
  const { db } = world;
  const tables = db.all<{ name: string }>("SELECT name FROM sqlite_master WHERE type = 'table'");
  const ids = new Set([1, ...tables.map(({ name }) => db.number(`SELECT min(rowid) FROM ${name}`))]);
  const fixed = { bool: true, int: 1, decimal: 1, cents: 100, odds: 100, date: world.now(), has: true, raw: undefined };
  return [...ids].flatMap((long) => ['', '1'].map((string) => ({ ...fixed, long, string })));
}

const admin = { id: 1, name: '', loginName: '' };
const namesTheAdmin = /^(UserId|TelGpUserid|key)$/;

function note(schema: Schema, name: string, found: Schema): Schema {
  schema.type = 'object';
  schema.properties ??= {};
  schema.properties[name] = Object.assign(schema.properties[name] ?? {}, found);
  return schema.properties[name];
}

/** Stands in for `Values`, and writes into `schema` whatever it is asked for. */
function watched(schema: Schema, answers: Answers): Values {
  const scalars = Object.entries(types).map(([kind, type]) => [
    kind,
    (name: string) =>
      note(schema, name, type) &&
      (kind === 'long' && namesTheAdmin.test(name) ? admin.id : answers[kind as keyof Answers]),
  ]);
  return {
    ...Object.fromEntries(scalars),
    object: (name: string) => watched(note(schema, name, { type: 'object' }), answers),
    items(name?: string) {
      const list = Object.assign(name ? note(schema, name, {}) : schema, { type: 'array' });
      list.items ??= {};
      return [watched(list.items, answers)];
    },
  };
}

class Undone extends Error {}

function bindingsOf(live: World, { handler }: Route, trials: Answers[]) {
  const found = { path: {} as Schema, query: {} as Schema, body: {} as Schema, hasFiles: false };
  // A world of its own, so that nothing is pushed and no random number is used up.
  const world = new World(live.db, live.clock, new Random(1), live.quirks);
  for (const answers of trials) {
    const request: BoundRequest = {
      world,
      admin,
      path: watched(found.path, answers),
      query: watched(found.query, answers),
      body: watched(found.body, answers),
      replyHeaders: {},
      get files() {
        found.hasFiles = true;
        return [];
      },
    };
    try {
      world.db.transaction(() => {
        handler(request);
        throw new Undone();
      });
    } catch (error) {
      if (error instanceof Undone) break;
    }
  }
  // What lies behind a check that no trial passes shows only in the handler's text.
  const direct = /\b(body|query)\d*\.(string|bool|int|long|decimal|cents|odds|date)\(['"](\w+)['"]\)/g;
  for (const [, source, kind, name = ''] of String(handler).matchAll(direct)) {
    note(found[source as 'body' | 'query'], name, types[kind as keyof Answers]);
  }
  return found;
}

/** Fields of the models that no trial shows: the handlers have no use for them, or bind them too late. */
const unseen: [RegExp, Record<string, Schema>][] = [
  [/^POST \w+\/(List\w*|GetTelGroup|Save)$/, { moduleName: types.string }],
  [/up-load-file$/, { moduleName: types.string, note: types.string, files: { type: 'string', format: 'binary' } }],
  [/CheckUpDownSocreNum$/, { UserId: types.long }],
  [/ListByBiz$/, { page: { type: 'object', properties: { pageIndex: types.int, pageSize: types.int } } }],
  [/agent-notice$/, { id: types.long }],
  [/agent-activity\/updateing$/, { contentFlag: types.bool }],
  [/account-login$/, { loginCode: types.string }],
];

function rename(schema: Schema, names: Record<string, string>): void {
  const fields = Object.entries(schema.properties ?? {});
  for (const part of [schema.items, ...fields.map(([, field]) => field)]) if (part) rename(part, names);
  schema.properties &&= Object.fromEntries(fields.map(([name, field]) => [names[name] ?? name, field]));
}

function operationOf(world: World, route: Route, trials: Answers[]) {
  const { path, query, body, hasFiles } = bindingsOf(world, route, trials);
  for (const [pattern, fields] of unseen) {
    if (pattern.test(route.name)) for (const [name, type] of Object.entries(fields)) note(body, name, type);
  }
  rename(body, world.quirks.renamedFields[route.name] ?? {});
  const inPath = [...route.path.matchAll(/\{(\w+)\}/g)].map(([, name = '']) => name);
  const contentType = hasFiles ? 'multipart/form-data' : 'application/json-patch+json';
  return {
    parameters: [
      ...inPath.map((name) => ({ name, in: 'path', required: true, schema: path.properties?.[name] ?? {} })),
      ...Object.entries(query.properties ?? {}).map(([name, schema]) => ({ name, in: 'query', schema })),
    ],
    requestBody: body.type && { content: { [contentType]: { schema: body } } },
    responses: { 200: { description: 'Success' } },
  };
}

export function openApiDocument(world: World, routes: readonly Route[]): object {
  const trials = trialsFor(world);
  const paths: Record<string, object> = {};
  for (const route of routes) {
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(world, route, trials) };
  }
  return { openapi: '3.0.1', info: { title: 'lotdesk sandbox', version: '1' }, paths };
}
