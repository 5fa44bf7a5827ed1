import { Money } from '../../../domain/money.ts';
import { type CellContext, type Column, dataColumns, missing } from '../../../engine/declare/columns.ts';
import type { List } from '../../../engine/declare/list.ts';
import { type Say, t } from '../../../text/phrase.ts';
import type { Copyable } from '../copy.ts';

/** The fields that are most often wanted of one row, the whole rows, and then the other fields. */
export function copyablesOf<Row>(list: List<Row, unknown>, rows: readonly Row[], context: CellContext, say: Say) {
  const columns = dataColumns(list.columns);
  const shown = (column: Column<Row>, row: Row) => say(column.cell(row, { ...context, compact: false }).text);
  // An amount goes into a bank's form, which takes no commas.
  const bare = (column: Column<Row>, row: Row) => {
    const value = row[column.key as keyof Row];
    const text = value instanceof Money ? value.plain() : shown(column, row);
    return text === missing.text ? '' : text;
  };
  const fieldOf = (column: Column<Row>): Copyable => ({
    label: column.label,
    text: rows.map((row) => [bare(column, row)]),
  });
  const copies = (rows.length === 1 && list.copies) || [];
  const whole: Copyable = {
    label: rows.length > 1 ? t(`整行（${rows.length} 行）`, `The ${rows.length} rows`) : t('整行', 'The row'),
    text: rows.map((row) => columns.map((column) => shown(column, row))),
  };
  return [
    ...copies.flatMap((name) => columns.filter(({ key }) => key === name)).map(fieldOf),
    whole,
    ...columns.filter(({ key }) => !copies.includes(key)).map(fieldOf),
  ];
}
