// What the releases before record.db wrote: a journal of one JSON object to a line, and a few lists.

import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { errorCode } from '../../../domain/errors.ts';
import { fromNewerRelease } from '../../../state/record/schema.ts';
import { periods } from '../../../state/record/tables.ts';

const text = v.optional(v.string());
const flag = v.optional(v.boolean());
const time = v.pipe(
  v.string(),
  v.isoTimestamp(),
  v.check((given) => !Number.isNaN(Date.parse(given))),
);
/** The first release read only the server's clock. */
const stamp = { time, hostTime: v.optional(time) };
const wording = v.union([v.string(), v.object({ zh: v.string(), en: v.string() })]);
const decimal = v.pipe(v.string(), v.regex(/^-?\d+(\.\d+)?$/));
const direction = v.picklist(['up', 'down']);
const near = v.nullable(time);
const strings = <Name extends string>(...names: Name[]) => v.entriesFromList(names, v.string());
const person = strings('operator', 'osUser');
const payee = { payType: v.nullable(v.string()), ...strings('payName', 'payNo') };

const probe = v.optional(
  v.variant('kind', [
    v.object({ kind: v.literal('order'), direction, state: v.number(), near }),
    v.object({ kind: v.literal('rebate'), confirm: v.boolean(), near }),
    v.object({ kind: v.literal('payment'), method: v.picklist(['up', 'down', 'goodwill']) }),
  ]),
);

const receipt = v.optional(
  v.object({
    ...strings('account', 'ref', 'amount', 'name', 'memo', 'file'),
    time,
    precision: v.picklist(['second', 'minute', 'day']),
    line: v.number(),
  }),
);

const editedField = v.object({ name: v.string(), from: text, to: text, lost: text });

const intent = v.object({
  type: v.literal('intent'),
  ...strings('id', 'run', 'action'),
  ...stamp,
  ...person,
  front: v.picklist(['console', 'command']),
  label: wording,
  ...v.entriesFromList(['target', 'userId', 'reason', 'transferRun', 'givesBack', 'key', 'signIn', 'overrode'], text),
  alsoKnownAs: v.optional(v.array(v.string())),
  amount: v.optional(decimal),
  movesPoints: flag,
  minor: flag,
  payee: v.optional(v.object(payee)),
  receipt,
  probe,
  flags: v.optional(v.array(wording)),
  edits: v.optional(v.array(wording)),
  undo: v.optional(v.object({ editor: v.string(), fields: v.array(editedField) })),
  sets: v.optional(v.record(v.string(), v.string())),
  asks: v.optional(v.object({ action: v.string(), operatorId: text, probe, receipt, from: v.optional(decimal) })),
  answers: v.optional(v.object({ request: v.string(), askedBy: v.object(person), answeredBy: v.object(person) })),
  timeoutSeconds: v.optional(v.number()),
});

const line = v.variant('type', [
  intent,
  v.object({
    type: v.literal('outcome'),
    id: v.string(),
    ...stamp,
    outcome: v.picklist(['done', 'skipped', 'refused', 'notSent', 'unknown']),
    message: wording,
    answered: flag,
    late: flag,
    by: text,
  }),
  v.object({ type: v.literal('batch'), ...stamp, ...strings('key', 'digest') }),
  // A person has dealt with the damage above this line.
  v.object({ type: v.literal('repair'), ...stamp, by: v.string(), closedKeys: v.array(v.string()) }),
]);

const signed = { ...person, time };
const aboutPlayer = { ...signed, userId: v.string(), hostTime: time };
const word = v.optional(v.object({ ...signed, ...strings('entry', 'note') }));

const member = v.object({
  ...strings('id', 'userId', 'entry', 'day'),
  amount: decimal,
  payee: v.object({ ...payee, method: wording }),
  near,
  flags: v.array(wording),
  paid: word,
  released: word,
  settled: flag,
});

/** Each is kept in `NAME.json`, as `{ "version": 1, "NAME": [...] }`. A closed run has such a file in `runs/`. */
export const listItems = {
  /** One with `run` stood in for a place in that transfer run. */
  holds: v.object({ kind: direction, ...strings('id', 'note'), ...signed, run: text }),
  runs: v.object({ name: v.string(), ...signed, members: v.array(member), files: v.array(v.string()) }),
  notes: v.object({ ...strings('userId', 'text'), ...signed }),
  'shift-notes': v.object({ text: v.string(), ...signed }),
  exclusions: v.object({
    ...aboutPlayer,
    until: v.nullable(time),
    reason: v.string(),
    wasBanned: flag,
    turnedOff: v.optional(v.object(strings('TelId', 'MId'))),
  }),
  'top-up-limits': v.object({
    ...aboutPlayer,
    period: v.picklist(periods),
    amount: v.nullable(decimal),
    waits: v.boolean(),
  }),
};

export function refuseIfNewer(version: unknown, path: string): void {
  if (Number(version) > 1) throw fromNewerRelease(path);
}

/** What a crash in mid-write leaves: the beginning of a line, and nothing wrong with it but that it stops. */
function isTorn(given: string, { message }: Error): boolean {
  const stoppedAt = Number(/position (\d+)/.exec(message)?.[1] ?? (/end of JSON/.test(message) ? given.length : 0));
  return given.startsWith('{') && stoppedAt >= given.length;
}

export function parseLine(given: string, path: string): v.InferOutput<typeof line> | { type: 'torn' | 'unreadable' } {
  try {
    const json = JSON.parse(given);
    refuseIfNewer(json?.v, path);
    const { success, output } = v.safeParse(line, json);
    return success ? output : { type: 'unreadable' };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { type: isTorn(given, error) ? 'torn' : 'unreadable' };
  }
}

/** Undefined for a file that is gone, or is no file. One that this account may not read is not lost, so that throws. */
export function textIn(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (['ENOENT', 'EISDIR', 'ENOTDIR'].includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

export const firstFew = (items: readonly unknown[], most = 5): string =>
  `${items.slice(0, most).join(', ')}${items.length > most ? `, … (${items.length})` : ''}`;
