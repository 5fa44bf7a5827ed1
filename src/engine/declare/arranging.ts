// Sorting and searching on this side, for what a server's filters cannot do.
import { compareIds } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import type { Say } from '../../text/phrase.ts';
import type { CellContext, Column } from './columns.ts';

export interface Sorting<Row> {
  column: Column<Row>;
  descending: boolean;
}

type SortKey = Money | number | string;

function sortKey<Row>(column: Column<Row>, row: Row, context: CellContext, say: Say): SortKey | undefined {
  const value = column.sortBy ? column.sortBy(row) : row[column.key as keyof Row];
  if (value instanceof Money) return value;
  if (value instanceof Date || (typeof value === 'number' && (column.kind !== 'choice' || column.sortBy)))
    return +value;
  if (value == null && (column.only !== 'screen' || column.sortBy)) return undefined;
  return say(column.cell(row, context).text) || undefined;
}

/** Figures by value and words as a dictionary has them. Empty cells come last either way; ties keep their order. */
export function sortedRows<Row>(
  rows: readonly Row[],
  { column, descending }: Sorting<Row>,
  context: CellContext,
  say: Say,
): Row[] {
  const words = new Intl.Collator('zh', { numeric: true });
  const compare = (a: SortKey, b: SortKey): number => {
    if (a instanceof Money && b instanceof Money) return a.minus(b).sign;
    if (typeof a === 'number' && typeof b === 'number') return a - b;
    return /^\d+$/.test(`${a}${b}`) ? compareIds(`${a}`, `${b}`) : words.compare(`${a}`, `${b}`);
  };
  return rows
    .map((row) => ({ row, key: sortKey(column, row, context, say) }))
    .sort(({ key: a }, { key: b }) =>
      a === undefined || b === undefined
        ? Number(a === undefined) - Number(b === undefined)
        : compare(a, b) * (descending ? -1 : 1),
    )
    .map(({ row }) => row);
}

/** Width, case and the commas in an amount make no difference. */
const folded = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\d),(?=\d)/g, '');

/** Finds the rows that hold every typed word in some cell. Each row is read once, however much is typed. */
export function rowSearch<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  context: CellContext,
  say: Say,
): (typed: string) => Row[] {
  let texts: string[] | undefined;
  return (typed) => {
    const words = folded(typed).split(/\s+/).filter(Boolean);
    if (words.length === 0) return [...rows];
    texts ??= rows.map((row) => folded(columns.map((column) => say(column.cell(row, context).text)).join('\n')));
    return rows.filter((_, at) => words.every((word) => texts?.[at]?.includes(word)));
  };
}
