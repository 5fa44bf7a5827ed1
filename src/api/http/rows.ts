// Reading a list row by row, so that one bad cell costs no more than its own row.
import * as v from 'valibot';
import { isRecord } from '../../domain/json.ts';
import { blanked, UnreadableRow } from '../../domain/unreadable.ts';

type Schema<T> = v.GenericSchema<unknown, T>;

/** Keys are compared in lower case, as servers differ. */
const lower = (name: string) => name.toLowerCase();

function unreadableRow(source: unknown, fields: string[]): UnreadableRow {
  const cells = new Map(Object.entries(isRecord(source) ? source : {}).map(([key, cell]) => [lower(key), cell]));
  const digits = (...names: string[]) =>
    names
      .map((name) => cells.get(name))
      .map((cell) => (isRecord(cell) || Array.isArray(cell) ? '' : String(cell)))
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
export function readRow<T>(item: Schema<T>, source: unknown, essential: readonly string[]): T | UnreadableRow {
  const first = v.safeParse(item, source);
  if (first.success) return first.output;
  const faults = [...new Set(first.issues.map(({ path }) => String(path?.[0].key ?? '?')))];
  if (!isRecord(source) || faults.some((name) => essential.includes(name))) return unreadableRow(source, faults);

  const cells = (atFault: boolean) =>
    Object.fromEntries(Object.entries(source).filter(([key]) => faults.map(lower).includes(lower(key)) === atFault));
  const second = v.safeParse(item, cells(false));
  if (!second.success) return unreadableRow(source, faults);
  const row = second.output as Record<string, unknown>;
  // A default in place of what we could not read would be invented.
  if (faults.some((name) => row[name] != null && row[name] !== '')) return unreadableRow(source, faults);
  // What goes back on a save stays as it came.
  if (isRecord(row.wire)) row.wire = { ...row.wire, ...cells(true) };
  return Object.assign(row, { [blanked]: faults }) as T;
}
