import { Chalk } from 'chalk';
import { type CellContext, type Column, shapeOf, totalsCells } from '../../engine/declare/columns.ts';
import { clean } from '../../text/clean.ts';
import { columnGap, layoutColumns } from '../../text/table.ts';
import { paint, type Span } from '../../text/tone.ts';
import { fit, widthOf } from '../../text/width.ts';
import type { Io } from './io.ts';

interface TableOptions<Row> {
  /** Columns are dropped to fit this; a pipe or a file gets them all. */
  room: number;
  colour: boolean;
  /** Without its header. */
  isBare?: boolean | undefined;
  totals?: (() => Row | undefined) | undefined;
}

/** Aligned text, a page at a time. Columns only ever widen. */
export async function* encodeTable<Row>(
  io: Io,
  pages: AsyncIterable<readonly Row[]>,
  columns: readonly Column<Row>[],
  cellContext: CellContext,
  { room, colour, isBare, totals }: TableOptions<Row>,
): AsyncGenerator<string> {
  const chalk = new Chalk({ level: colour ? 1 : 0 });
  const shapes = columns.map((column) => ({ ...shapeOf(column), width: 1 }));
  let header: Span[][] = isBare ? [] : [columns.map(({ label }) => ({ text: label, tone: 'strong' }))];
  for await (const rows of pages) {
    if (rows.length === 0) continue;
    const sums = header.length > 0 && totals?.();
    if (sums) header.push(totalsCells(columns, sums, cellContext));
    const lines = [...header, ...rows.map((row) => columns.map((column) => column.cell(row, cellContext)))].map(
      (cells) => cells.map(({ text, tone }) => ({ text: clean(io.say(text)), tone })),
    );
    header = [];
    for (const [index, shape] of shapes.entries()) {
      for (const cells of lines) shape.width = Math.max(shape.width, widthOf(cells[index]?.text ?? ''));
    }
    const widths = layoutColumns(shapes, room);
    for (const cells of lines) {
      const shown = cells.flatMap(({ text, tone }, index) => {
        const width = widths[index];
        return width ? [paint(chalk, fit(text, width, shapes[index]?.align), tone)] : [];
      });
      yield `${shown.join(' '.repeat(columnGap)).trimEnd()}\n`;
    }
  }
}
