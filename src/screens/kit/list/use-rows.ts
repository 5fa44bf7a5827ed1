import { useMemo, useState } from 'react';
import { stringifyJson } from '../../../domain/json.ts';
import type { List } from '../../../engine/declare/list.ts';
import { useUnsavedCount } from '../../../ui/form/unsaved.tsx';

export interface Entry<Row> {
  id: string;
  row: Row;
}

function withIds<Row>(list: List<Row, unknown>, rows: readonly Row[]): Entry<Row>[] {
  const seen = new Map<string, number>();
  return rows.map((row) => {
    const id = list.id?.(row) ?? stringifyJson(row);
    const copies = seen.get(id) ?? 0;
    seen.set(id, copies + 1);
    return { id: copies ? `${id}#${copies}` : id, row };
  });
}

/** The rows as the operator has them: with their revisions, and in the order that they were moved into. */
export function useRows<Row>(list: List<Row, unknown>, rows: readonly Row[] | undefined) {
  const [revisions, setRevisions] = useState<ReadonlyMap<string, unknown>>(new Map());
  const [order, setOrder] = useState<readonly string[]>([]);
  const entries = useMemo(() => {
    const revised = withIds(list, rows ?? []).map(({ id, row }) => ({
      id,
      row:
        list.revision && revisions.has(id) && !list.unmarkable?.(row)
          ? list.revision.apply(row, revisions.get(id))
          : row,
    }));
    return revised.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
  }, [list, rows, revisions, order]);
  useUnsavedCount(entries.filter(({ id, row }) => revisions.has(id) && !list.unmarkable?.(row)).length);

  return {
    entries,
    reordered: entries.some(({ id }) => order.includes(id)),
    revise: (id: string, values: unknown) => setRevisions((old) => new Map(old).set(id, values)),
    move(from: number, to: number) {
      const ids = entries.map(({ id }) => id);
      if (to >= 0 && to < ids.length) setOrder(ids.toSpliced(from, 1).toSpliced(to, 0, ids[from] ?? ''));
    },
  };
}
