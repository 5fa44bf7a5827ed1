// Helpers for calls that write.
import { RefusedError } from '../../domain/errors.ts';
import { isObject, LosslessNumber } from '../../domain/json.ts';
import { Money } from '../../domain/money.ts';
import { t } from '../../text/phrase.ts';
import * as wire from './wire.ts';

/** True for a success and false for a plain no. Anything else throws, as a reply that settles nothing. */
const resultWhere = (isSuccess: RegExp, isSaved = (_data: unknown) => false) =>
  wire.unwrapped(
    wire.mapped(wire.anything, (data) => {
      const text = isObject(data) || Array.isArray(data) ? '…' : String(data ?? null);
      if (isSuccess.test(text) || isSaved(data)) return true;
      if (/^(0|false)$/i.test(text)) return false;
      if (text === '-99') throw new RefusedError(t('无权限', 'No permission'), 'declined');
      const shown = text.slice(0, 100);
      throw new RefusedError(
        t(`服务器没有答复成功（${shown}）`, `The server did not say that it succeeded (${shown})`),
        'ended',
      );
    }),
  );

/** The result of a write that answers true or false. */
export const success = resultWhere(/^(true|1)$/i);

const isRow = (data: unknown) =>
  isObject(data) &&
  Object.keys(data).length > 0 &&
  !wire.fieldOf(data, 'errors') &&
  ['succeeded', 'success'].every((name) => wire.fieldOf(data, name) !== false);

/** The result of a save, which may answer with the row's id, a count, or what it has saved. */
export const accepted = resultWhere(/^(true|[1-9]\d*)$/i, (data) => isRow([data].flat()[0]));

/** A legacy call has succeeded when its code is 0, whatever its data. */
export const codeZero = wire.mapped(wire.anything, () => true);

/** The result of a switch or a hub method, which need not have one: ending without an error is its yes. */
export const completed = wire.prepared((result) => result ?? true, accepted);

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
export const withTypedChanges = (row: wire.Wire, changes: object): wire.Wire =>
  wire.withChanges(
    row,
    Object.fromEntries(
      Object.entries(changes).map(([name, value]) => [name, typedLike(wire.fieldOf(row, name), value)]),
    ),
  );
