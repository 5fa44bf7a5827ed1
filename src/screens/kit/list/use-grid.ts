import { useMemo } from 'react';
import { type CellContext, shapeOf, tableColumns, totalsCells } from '../../../engine/declare/columns.ts';
import type { List } from '../../../engine/declare/list.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import type { GridColumn } from '../../../ui/grid/Grid.tsx';
import type { useRows } from './use-rows.ts';

/** A last column for what is found out after the rows have come. Give the list of them a new identity when there is more. */
export interface LateColumn<Row> {
  title: Phrase;
  cell(row: Row): Span;
}

const fixed = (title: Phrase, align: GridColumn['align']): GridColumn => ({ title, align, rank: 9, cuttable: false });

/** A list's rows as the grid takes them. */
export function useGrid<Row, Filter>(
  list: List<Row, Filter>,
  { entries, reordered }: ReturnType<typeof useRows<Row>>,
  { filter, totals }: { filter?: Filter; totals?: Row | undefined },
  context: CellContext,
  late: readonly LateColumn<Row>[] | undefined,
) {
  const grid = useMemo(() => {
    const shown = tableColumns(list.columns);
    const ranks = filter && list.ranks?.(filter);
    return {
      columns: [
        ...(reordered ? [fixed(t('序', '#'), 'right')] : []),
        ...shown.map((column) => ({
          title: column.label,
          ...shapeOf({ ...column, rank: ranks?.[column.key] ?? column.rank }),
        })),
      ],
      totals: totals && [...(reordered ? [{ text: '' }] : []), ...totalsCells(shown, totals, context)],
      rows: entries.map(({ id, row }, index) => ({
        id,
        cells: [
          ...(reordered ? [{ text: String(index + 1) }] : []),
          ...shown.map((column) => column.cell(row, context)),
        ],
      })),
    };
  }, [list, entries, filter, totals, reordered, context]);
  return useMemo(
    () =>
      late
        ? {
            ...grid,
            columns: [...grid.columns, ...late.map(({ title }) => fixed(title, 'left'))],
            rows: grid.rows.map(({ id, cells }, at) => ({
              id,
              cells: [...cells, ...late.map(({ cell }) => cell(entries[at]?.row as Row))],
            })),
          }
        : grid,
    [grid, entries, late],
  );
}
