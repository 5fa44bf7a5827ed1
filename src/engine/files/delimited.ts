import { isDeepStrictEqual } from 'node:util';
import { parse } from 'csv-parse/sync';
import { InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import { widthOf } from '../../text/width.ts';
import { atLine, type Sheet, type SheetRow } from './sheet.ts';
import { cellsOfLine, splitUnescaped } from './unescaped.ts';

/** Columns lined up with spaces, as in our own tables. */
const aligned = '  ';
const separators = [',', '\t', ';', '，', '；', '|', aligned];
const longestPreamble = 50;

/** Each piece of an aligned line, with the terminal columns where it starts and ends. */
const piecesOf = (line: string) =>
  [...line.matchAll(/\S+(?: \S+)*/g)].map(({ 0: text, index }) => {
    const start = widthOf(line.slice(0, index));
    return { text, start, end: start + widthOf(text) };
  });

/** An empty cell leaves no trace but its room, so in a short line each piece goes under the header that it lines up with. */
function splitAligned(lines: readonly string[], headerLine: string): SheetRow[] {
  const header = piecesOf(headerLine);
  return lines.map((line, index) => {
    const cells = line.trim().split(/ {2,}/);
    const pieces = cells.length < header.length && line.length < 2000 ? piecesOf(line) : [];
    const placed = header.map(({ start, end }) => pieces.find((piece) => piece.start === start || piece.end === end));
    const linesUp = pieces.length > 0 && isDeepStrictEqual(placed.filter(Boolean), pieces);
    return { line: index + 1, cells: linesUp ? placed.map((piece) => piece?.text ?? '') : cells };
  });
}

function split(text: string, separator: string): SheetRow[] {
  const rows: SheetRow[] = [];
  let line = 1;
  try {
    parse(text, {
      delimiter: separator,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: separator !== '\t',
      on_record(cells: string[], { lines }) {
        // A copy has no spare room; the parser's list has twice what it needs.
        rows.push({ line, cells: cells.slice() });
        line = lines + 1;
        return null;
      },
    });
  } catch {
    throw new InputError(atLine(line, t('引号没有闭合', 'A quote is opened and never closed')));
  }
  return rows;
}

/** People who type a list switch between the two commas from row to row. */
function withOtherComma(row: SheetRow, separator: string): SheetRow {
  const other = { ',': '，', '，': ',' }[separator];
  const [first = ''] = row.cells;
  if (!other || !new RegExp(`^[\\d０-９]+\\s*${other}`).test(first) || row.cells.length > 1) return row;
  return { ...row, cells: first.split(other) };
}

/**
 * The separator is the one under which the first header shows the most columns. Undefined when none shows one.
 * `isUnescaped`: see `splitUnescaped`.
 */
export function delimitedSheet(
  text: string,
  isHeader: (row: SheetRow) => boolean,
  isUnescaped: boolean,
): Sheet | undefined {
  const opening = text.split('\n', longestPreamble);
  const headersAt = (index: number) =>
    separators.flatMap((separator) => {
      const line = opening[index] as string;
      const cells = separator === aligned ? line.split(/ {2,}/) : cellsOfLine(line, separator);
      const header = { line: index + 1, cells };
      return isHeader(header) ? [{ separator, header }] : [];
    });
  const at = opening.findIndex((_, index) => headersAt(index).length > 0);
  const [best] = at < 0 ? [] : headersAt(at).sort((a, b) => b.header.cells.length - a.header.cells.length);
  if (!best) return undefined;
  const { separator, header } = best;
  if (separator === aligned) return { separator, rows: splitAligned(text.split('\n'), opening[header.line - 1] ?? '') };
  if (isUnescaped) return { separator, rows: splitUnescaped(text, separator, header.line) };
  return { separator, rows: split(text, separator).map((row) => withOtherComma(row, separator)) };
}
