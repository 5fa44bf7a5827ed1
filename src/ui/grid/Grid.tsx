import { memo, useMemo } from 'react';
import { clean } from '../../text/clean.ts';
import type { Phrase } from '../../text/phrase.ts';
import { columnGap, layoutColumns, type TableColumn } from '../../text/table.ts';
import type { Span } from '../../text/tone.ts';
import { type Align, fit, widthOf, widthUpTo } from '../../text/width.ts';
import { useRoom, useSay } from '../context.tsx';
import { Line } from '../Line.tsx';

export interface GridColumn extends Omit<TableColumn, 'width'> {
  title: Phrase;
}

interface GridRow {
  id: string;
  cells: readonly Span[];
}

interface GridProps {
  columns: readonly GridColumn[];
  rows: readonly GridRow[];
  /** Stays under the header, out of the cursor's reach. */
  totals?: readonly Span[] | undefined;
  /** The rows in sight. */
  first: number;
  length: number;
  cursor: number;
  marks: ReadonlySet<string>;
  focused: boolean;
}

type Layout = readonly { width: number; align: Align }[];

const gutter = 3;
const isBlank = (cell: Span | undefined) => !cell?.text || cell.text === '—';

const GridLine = memo(function GridLine(props: {
  cells: readonly Span[];
  layout: Layout;
  lead: string;
  selected?: boolean;
}) {
  const say = useSay();
  const pieces = props.layout
    .flatMap(({ width, align }, index) => {
      const { text = '', tone } = props.cells[index] ?? {};
      return width
        ? [
            ' '.repeat(columnGap),
            { text: fit(clean(say(text)), width, align), tone: props.selected ? undefined : tone },
          ]
        : [];
    })
    .slice(1);
  return (
    <Line
      pieces={[{ text: props.lead, tone: props.selected ? undefined : 'accent' }, ...pieces]}
      tone={props.selected ? 'selected' : undefined}
    />
  );
});

/** A header and the rows in sight. Columns that do not fit are dropped by rank. */
export function Grid({ columns, rows, totals, first, length, cursor, marks, focused }: GridProps) {
  const say = useSay();
  const { width } = useRoom();
  const header = useMemo(() => columns.map(({ title }): Span => ({ text: title, tone: 'strong' })), [columns]);
  const layout = useMemo(() => {
    const sized = columns.map((column, index) => ({
      ...column,
      rank: rows.length > 0 && rows.every(({ cells }) => isBlank(cells[index])) ? 0 : column.rank,
      width: [...rows, { cells: totals ?? [] }].reduce(
        (most, { cells }) => Math.max(most, widthUpTo(clean(say(cells[index]?.text ?? '')), width)),
        widthOf(say(column.title)),
      ),
    }));
    return layoutColumns(sized, width - gutter).map((size, index) => ({
      width: size,
      align: sized[index]?.align ?? 'left',
    }));
  }, [columns, rows, totals, width, say]);
  return (
    <>
      <GridLine cells={header} layout={layout} lead={' '.repeat(gutter)} />
      {totals && <GridLine cells={totals} layout={layout} lead={' '.repeat(gutter)} />}
      {rows.slice(first, first + length).map(({ id, cells }, index) => {
        const selected = focused && first + index === cursor;
        return (
          <GridLine
            key={id}
            cells={cells}
            layout={layout}
            selected={selected}
            lead={`${selected ? '▸' : ' '}${marks.has(id) ? '✓' : ' '} `}
          />
        );
      })}
    </>
  );
}
