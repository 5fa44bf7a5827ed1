// Every call that the client can make, learnt by running its own functions against a stand-in that sends nothing.

import { type Call, Client } from '../../http/client.ts';
import { readServerFact, serverFacts } from '../../http/sign-in.ts';
import { anything, type Schema } from '../../http/wire.ts';
import { saveAppInfo } from '../../team/admins.ts';
import { type PassThroughCall, passThrough, passThroughCalls } from '../spare.ts';
import { reads, readsWithTraces } from './reads.ts';
import { placeholders, type Sample, type SampleValues } from './sample.ts';
import { writes } from './writes.ts';

/** What a client function asked for. */
export interface MadeCall {
  method: 'GET' | 'POST';
  /** With its `{names}`; a legacy path has no leading slash. */
  path: string;
  call: Call;
  schema: Schema<unknown>;
  isWrite: boolean;
}

export interface KnownCall extends MadeCall {
  /** `GET /api/home/data` */
  name: string;
  group: keyof typeof groups;
  sample: Sample;
}

const groups = {
  read: reads,
  readWithTrace: readsWithTraces,
  write: writes,
  serverFact: serverFacts.map((name) => (client: Client) => readServerFact(client, name)),
  passThrough: [
    (client: Client) => saveAppInfo(client, 1, undefined),
    ...Object.keys(passThroughCalls).map((name) => (client: Client) => passThrough(client, name as PassThroughCall)),
  ],
};

/** What `sample` would send through `like`. The sample is never answered, so it goes no further. */
export function callMadeBy(like: Client, sample: Sample, given: SampleValues): Promise<MadeCall> {
  return new Promise((resolve, reject) => {
    const keep =
      (method: MadeCall['method'], isWrite: boolean) =>
      (path: string, schema: Schema<unknown>, call: Call = {}) =>
        new Promise<never>(() => resolve({ method, path, call, schema, isWrite }));
    const forbidden = () => Promise.reject(new Error('A sample went round the stand-in'));
    const standIn = Object.assign(new Client(like.options), {
      get: keep('GET', false),
      search: keep('POST', false),
      post: keep('POST', true),
      unsigned: (_method: string, path: string, call: Call) => keep('POST', true)(path, anything, call),
      signedRead: forbidden,
      signedWrite: forbidden,
    });
    sample(standIn, given).then(() => reject(new Error('A sample made no call')), reject);
  });
}

export function catalogue(client: Client): Promise<KnownCall[]> {
  const given = placeholders(client.clock.now());
  return Promise.all(
    Object.entries<readonly Sample[]>(groups).flatMap(([group, samples]) =>
      samples.map(async (sample) => {
        const recorded = await callMadeBy(client, sample, given);
        return { ...recorded, name: `${recorded.method} ${recorded.path}`, group: group as KnownCall['group'], sample };
      }),
    ),
  );
}

/** The path as the server sees it, below the base URL. */
export const rootedPath = (client: Client, path: string): string =>
  path.startsWith('/') ? path : client.dialect.legacyPrefix + path;

/** Finds the entries whose path, with values in place of its `{names}`, is a given one. */
export function finderByPath<Each extends KnownCall>(
  client: Client,
  entries: readonly Each[],
): (path: string) => Each[] {
  const segmentsOf = (path: string) => path.toLowerCase().split('/');
  const patterns = entries.map((entry) => ({ entry, parts: segmentsOf(rootedPath(client, entry.path)) }));
  return (path) => {
    const segments = segmentsOf(path);
    const fits = (part: string, at: number) => part.startsWith('{') || part === segments[at];
    return patterns
      .filter(({ parts }) => parts.length === segments.length && parts.every(fits))
      .map(({ entry }) => entry);
  };
}
