import { InputError, RefusedError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Field } from '../declare/fields.ts';
import { type Fields, fieldEntries, inRow } from '../declare/form.ts';
import type { AnyValues } from '../edit/editor.ts';
import { input } from '../edit/inputs.ts';

export const nameRequired = t('名称不能为空', 'The name is required');

export function existing<Row>(row: Row | null | undefined, what: Phrase): Row {
  if (row) return row;
  throw new RefusedError(joined([t('找不到', 'Not found:'), what]));
}

export const amount = (label: Phrase, rules: Parameters<typeof input.decimal>[1] = {}) => input.decimal(label, rules);
export const percent = (label: Phrase) => input.decimal(label, { unit: '%', max: 100 });

const exact = (value: unknown) =>
  typeof value === 'number' ? Money.of(value) : value instanceof Money ? value : undefined;

/** Where either of a pair was changed, the maximum must not be below the minimum. */
export function checkOrder(values: AnyValues, changes: AnyValues, minName: string, maxName: string): void {
  const [min, max] = [exact(values[minName]), exact(values[maxName])];
  if ((minName in changes || maxName in changes) && min && max && min.exceeds(max)) {
    const message = t('最大值不能小于最小值，请检查!', 'The maximum must not be below the minimum; please check!');
    throw new InputError(message, maxName in changes ? maxName : minName);
  }
}

/** A table's rows by a name that people know. A repeated name is numbered. */
export function byName<Row>(rows: readonly Row[], nameOf: (row: Row) => string): [string, Row][] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const name = nameOf(row);
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return [count > 1 ? `${name}#${count}` : name, row];
  });
}

/** The name of a table's field: its place in a settings file, joined. */
export const cellName = (...path: string[]): string => path.join('/');

/** One row of a table of fields. */
export function rowFields(label: Phrase, path: string[], cells: Record<string, Field<unknown>>): Fields<AnyValues> {
  const named = fieldEntries(cells).map(([name, cell]) => [
    cellName(...path, name),
    { ...cell, path: [...path, name] },
  ]);
  return inRow(label, Object.fromEntries(named));
}

export const rowValues = (path: string[], values: object): AnyValues =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [cellName(...path, name), value]));

/** The changes to one row, under the cells' own names. */
export function rowChanges(path: string[], changes: AnyValues): AnyValues {
  const prefix = cellName(...path, '');
  const own = Object.entries(changes).filter(([name]) => name.startsWith(prefix) && !name.includes('/', prefix.length));
  return Object.fromEntries(own.map(([name, value]) => [name.slice(prefix.length), value]));
}

export const merged = <T>(parts: readonly Record<string, T>[]): Record<string, T> => Object.assign({}, ...parts);
