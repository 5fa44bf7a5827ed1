// Helpers for calls that save a whole record.
import { LosslessNumber } from '../domain/json.ts';
import { Money } from '../domain/money.ts';
import * as wire from './wire.ts';

/** For a save whose `data` is not described: only a plain no counts as one. The record is read back anyway. */
export const accepted = wire.unwrapped(wire.mapped(wire.anything, (data) => !/^(0|false)$/i.test(String(data))));

/** A value in the JSON type that the server used for it, as a switch may be `true`, `1` or `"1"`. */
export function typedLike(stored: unknown, value: unknown): unknown {
  if (typeof stored === 'string') {
    if (value instanceof Money) return value.text;
    return String(typeof value === 'boolean' && !/^(true|false)$/i.test(stored) ? Number(value) : value);
  }
  if (typeof stored !== 'number') return value;
  if (typeof value === 'string' && /^(0|[1-9]\d*)$/.test(value)) return new LosslessNumber(value);
  return typeof value === 'boolean' ? Number(value) : value;
}

/** `withChanges`, keeping each field's JSON type. */
export const withTypedChanges = (record: wire.Wire, changes: object): wire.Wire =>
  wire.withChanges(
    record,
    Object.fromEntries(
      Object.entries(changes).map(([name, value]) => [name, typedLike(wire.fieldOf(record, name), value)]),
    ),
  );
