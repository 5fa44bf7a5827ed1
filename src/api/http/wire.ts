// Schemas for what the server sends, and helpers for what it binds.
import * as v from 'valibot';
import { TransportError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { isObject, LosslessNumber } from '../../domain/json.ts';
import { Money } from '../../domain/money.ts';
import { type Page, split } from '../../domain/paging.ts';
import { parseServerTime, type Range } from '../../domain/time.ts';
import { allOrNone, blanked, isUnreadable, UnreadableRow } from '../../domain/unreadable.ts';
import { t } from '../../text/phrase.ts';

export type Schema<T> = v.GenericSchema<unknown, T>;
export type Parsed<S extends Schema<unknown>> = v.InferOutput<S>;

/** A schema from a reader that returns undefined for what it cannot read. */
export function scalar<T>(expected: string, read: (input: unknown) => T | undefined): Schema<T> {
  return v.pipe(
    v.unknown(),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      const value = read(dataset.value);
      if (value !== undefined) return value;
      addIssue({ message: `expected ${expected}` });
      return NEVER;
    }),
  );
}

function digitsOf(input: unknown, form: RegExp): string | undefined {
  const isScalar = typeof input === 'string' || typeof input === 'number' || input instanceof LosslessNumber;
  return isScalar && form.test(String(input)) ? String(input) : undefined;
}

const decimal = /^-?\d{1,40}(\.\d{1,40})?(e[-+]?\d\d?)?$/i;

export const id = scalar<Id>('an id', (input) => digitsOf(input, /^-?\d+$/));

export const money = scalar('an amount', (input) => {
  const digits = digitsOf(input, decimal);
  return digits === undefined ? undefined : Money.of(digits);
});

export const number = scalar('a number', (input) => {
  const digits = digitsOf(input, decimal);
  return digits === undefined ? undefined : Number(digits);
});

const truths = new Map<unknown, boolean>([
  ...[true, 1, '1', 'true', 'True'].map((input) => [input, true] as const),
  ...[false, 0, '0', 'false', 'False'].map((input) => [input, false] as const),
]);

export const flag = scalar('true or false', (input) => truths.get(input));

/** Missing text reads as empty. */
export const text = scalar('text', (input) => {
  if (input == null) return '';
  return isObject(input) || Array.isArray(input) ? undefined : String(input);
});

/** Null when unset. */
export const time = scalar('a time', (input) => {
  if (input == null) return null;
  return typeof input === 'string' ? parseServerTime(input) : undefined;
});

/** A value that may be missing reads as null, never as zero. */
export const maybe = <T>(schema: Schema<T>): Schema<T | null> =>
  v.pipe(
    v.unknown(),
    v.transform((input) => (input === undefined || input === '' ? null : input)),
    v.nullable(schema),
  );

/** For a field that nothing depends on: what cannot be read is null. */
export const ifReadable = <T>(schema: Schema<T>): Schema<T | null> => v.fallback(maybe(schema), null);

export const anything: Schema<unknown> = v.unknown();

const keyIn = (source: Record<string, unknown>, name: string): string | undefined =>
  name in source ? name : Object.keys(source).find((key) => key.toLowerCase() === name.toLowerCase());

/** One field of an object, found without regard to case. */
export function fieldOf(source: unknown, name: string): unknown {
  return isObject(source) ? source[keyIn(source, name) ?? name] : undefined;
}

type Fields = Record<string, Schema<unknown>>;
type Row<F extends Fields> = { [Name in keyof F]: Parsed<F[Name]> };

/** A row as the server sent it, kept so that the fields we do not know go back unchanged. */
export type Wire = Readonly<Record<string, unknown>>;

function object(fields: Fields, keepWire: boolean): Schema<unknown> {
  const names = Object.keys(fields);
  return v.pipe(
    v.custom<Record<string, unknown>>(isObject, 'expected an object'),
    v.transform((source) => {
      const known: Record<string, unknown> = keepWire ? { wire: source } : {};
      for (const name of names) known[name] = fieldOf(source, name);
      return known;
    }),
    v.object(keepWire ? { ...fields, wire: anything } : fields),
  );
}

/** An object whose keys are read without regard to case. */
export const row = <F extends Fields>(fields: F) => object(fields, false) as Schema<Row<F>>;

/** Like `row`, for one that is saved back whole: see `withChanges`. */
export const editableRow = <F extends Fields>(fields: F) => object(fields, true) as Schema<Row<F> & { wire: Wire }>;

export function withChanges(wire: Wire, changes: Record<string, unknown>): Wire {
  const changed = { ...wire };
  for (const [name, value] of Object.entries(changes)) changed[keyIn(changed, name) ?? name] = value;
  return changed;
}

/** Accepts one level of `data` or two. */
export const unwrapped = <T>(schema: Schema<T>): Schema<T> =>
  v.pipe(
    v.unknown(),
    v.transform((input) => (isObject(input) && keyIn(input, 'data') ? fieldOf(input, 'data') : input)),
    schema,
  );

const array = <T>(item: Schema<T>): Schema<T[]> => v.array(item, 'expected a list');

/** An unpaged list; null is an empty one. An unreadable row refuses it, unless the caller takes it `asFarAsRead`. */
export function listOf<T>(
  item: Schema<T>,
  essential: readonly string[] = [],
  placed: (row: T, index: number) => T = (row) => row,
): Schema<T[]> {
  const read = (source: unknown, index: number) => {
    const slot = readRow(item, source, essential);
    return isUnreadable(slot) ? slot : placed(slot, index);
  };
  const whole = mapped(array(anything), (sources) => allOrNone(sources.map(read)));
  return unwrapped(prepared((input) => input ?? [], whole));
}

export const mapped = <T, U>(schema: Schema<T>, change: (value: T) => U): Schema<U> =>
  v.pipe(schema, v.transform(change));

/** Reshapes the input before `schema` reads it. */
export const prepared = <T>(prepare: (input: unknown) => unknown, schema: Schema<T>): Schema<T> =>
  v.pipe(v.unknown(), v.transform(prepare), schema);

/** The rows of a page, each read by itself. No row may lose an `essential` field and still count as read. */
export const someRows = <T>(item: Schema<T>, essential: readonly string[] = []): Schema<Omit<Page<T>, 'total'>> =>
  mapped(array(anything), (sources) => split<T>(sources.map((source) => readRow(item, source, essential))));

/** An empty page may come as null, and so may its list, but only beside a total of zero. */
export function paged<T>(
  item: Schema<T>,
  { essential = [] as readonly string[], listName = 'data', totalName = 'rows' } = {},
): Schema<Page<T>> {
  const parts = (input: unknown) => {
    const total = input == null ? 0 : fieldOf(input, totalName);
    return { total, list: fieldOf(input, listName) ?? (String(total) === '0' ? [] : undefined) };
  };
  const page = row({ list: someRows(item, essential), total: number });
  return mapped(prepared(parts, page), ({ list, total }) => ({ ...list, total }));
}

export const offUnlessSet = mapped(maybe(flag), Boolean);

/** `{label, value}` pairs; `{id, name}` is accepted too. */
export const names = listOf(
  prepared(
    (item) => ({
      value: fieldOf(item, 'value') ?? fieldOf(item, 'id'),
      label: fieldOf(item, 'label') ?? fieldOf(item, 'name'),
    }),
    row({ value: id, label: text }),
  ),
);

export function parseWire<T>(schema: Schema<T>, input: unknown, source: string): T {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw unreadable(`${source}: ${v.getDotPath(issue) ?? 'data'}: ${issue.message}`);
}

export const unreadable = (detail: string): TransportError =>
  new TransportError(
    t(`无法读取服务器的回复（${detail}）`, `The server's reply is unreadable (${detail})`),
    'unreadable',
  );

/** An id as a JSON number with every digit: the server binds no string to a number. */
export const idNumber = (digits: Id): LosslessNumber => new LosslessNumber(digits);

export const rangeQuery = (range: Range | undefined) => ({ sdate: range?.from, edate: range?.to });

// Reading a list row by row, so that one bad cell costs no more than its own row.
/** Keys are compared in lower case, as servers differ. */
const lower = (name: string) => name.toLowerCase();

function unreadableRow(source: unknown, fields: string[]): UnreadableRow {
  const cells = new Map(Object.entries(isObject(source) ? source : {}).map(([key, cell]) => [lower(key), cell]));
  const digits = (...names: string[]) =>
    names
      .map((name) => cells.get(name))
      .map((cell) => (isObject(cell) || Array.isArray(cell) ? '' : String(cell)))
      .find((text) => /^-?\d{1,40}$/.test(text)) ?? null;
  const state = digits('state');
  const key = cells.get('key');
  return new UnreadableRow(
    fields,
    digits('id', 'oid', 'telid', 'telgpid') ?? (cells.has('mutestate') ? digits('lotteryid') : null),
    digits('userid'),
    state ? Number(state) : null,
    typeof key === 'string' && /^\w{1,60}$/.test(key) ? key : null,
  );
}

/**
 * A cell that cannot be read is left empty if the row may lack it anyway, and it is not `essential`. Otherwise the row
 * is unreadable.
 */
function readRow<T>(item: Schema<T>, source: unknown, essential: readonly string[]): T | UnreadableRow {
  const first = v.safeParse(item, source);
  if (first.success) return first.output;
  const faults = [...new Set(first.issues.map(({ path }) => String(path?.[0].key ?? '?')))];
  if (!isObject(source) || faults.some((name) => essential.includes(name))) return unreadableRow(source, faults);

  const cells = (atFault: boolean) =>
    Object.fromEntries(Object.entries(source).filter(([key]) => faults.map(lower).includes(lower(key)) === atFault));
  const second = v.safeParse(item, cells(false));
  if (!second.success) return unreadableRow(source, faults);
  const row = second.output as Record<string, unknown>;
  // A default in place of what we could not read would be invented.
  if (faults.some((name) => row[name] != null && row[name] !== '')) return unreadableRow(source, faults);
  // What goes back on a save stays as it came.
  if (isObject(row.wire)) row.wire = { ...row.wire, ...cells(true) };
  return Object.assign(row, { [blanked]: faults }) as T;
}
