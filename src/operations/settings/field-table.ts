// Settings that form a table, such as odds: each cell is one field of the editor.

import type { Field } from '../../engine/declare/fields.ts';
import { type Fields, fieldEntries, inRow } from '../../engine/declare/form.ts';
import type { AnyValues } from '../../engine/edit/editor.ts';
import type { Phrase } from '../../text/phrase.ts';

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
