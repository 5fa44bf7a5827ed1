// A report's parts as lines of the screen.
import { type CellContext, shapeOf, tableColumns } from '../../engine/declare/columns.ts';
import type { Part } from '../../engine/declare/document.ts';
import { clean } from '../../text/clean.ts';
import { type Say, t } from '../../text/phrase.ts';
import { fit, widthOf } from '../../text/width.ts';
import { flowed, type Piece, wrapped } from '../../ui/Line.tsx';

/** A table if it fits. Otherwise each row runs on over several lines: a report drops nothing. */
function tableLines({ columns: all, rows }: Part, context: CellContext, say: Say, width: number): Piece[][] {
  const columns = tableColumns(all);
  const header = columns.map(({ label }) => ({ text: say(label), tone: 'muted' as const }));
  const body = (rows ?? []).map((row) =>
    columns.map((column) => {
      const { text, tone } = column.cell(row, context);
      return { text: clean(say(text)), tone };
    }),
  );
  const table = [header, ...body];
  const widths = columns.map((_, at) =>
    table.reduce((most, cells) => Math.max(most, widthOf(cells[at]?.text ?? '')), 0),
  );
  if (widths.reduce((sum, each) => sum + each + 2, -2) <= width) {
    const aligns = columns.map((column) => shapeOf(column).align);
    return table.map((cells) =>
      cells.flatMap(({ text, tone }, at) => [at > 0 && '  ', { text: fit(text, widths[at] ?? 0, aligns[at]), tone }]),
    );
  }
  return body.flatMap((cells) => {
    const groups = cells.flatMap((cell, at): Piece[][] => {
      const needsLabel = ['id', 'number'].includes(columns[at]?.kind ?? '');
      return ['', '—'].includes(cell.text) ? [] : [needsLabel ? [header[at], ' ', cell] : [cell]];
    });
    return flowed(groups, say, width - 2, '  ').map((line, at) => (at > 0 ? ['  ', ...line] : line));
  });
}

export function partLines(part: Part, context: CellContext, say: Say, width: number): Piece[][] {
  const { title, rows, sentence } = part;
  const heading: Piece = { text: title, tone: 'strong' };
  if (!rows) return [[heading, { text: ' ?', tone: 'warn' }]];
  if (rows.length === 0) return [[heading, { text: t(' 无', ' none'), tone: 'muted' }]];
  const lines = sentence
    ? rows.flatMap((row) =>
        wrapped({ text: sentence(row) }, say, width - 4).map((line, at) => [at > 0 ? '  ' : '· ', ...line]),
      )
    : tableLines(part, context, say, width - 2);
  return [[heading], ...lines.map((line) => ['  ', ...line])];
}
