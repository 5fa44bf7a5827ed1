import { isDeepStrictEqual } from 'node:util';
import { parse } from 'csv-parse/sync';
import { InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import { widthOf } from '../../text/width.ts';
import { atLine, type Sheet, type SheetRow } from './sheet.ts';

// Delimited text in which strangers wrote some cells, and whose exporter may not have escaped them. A CSV parser
// fails on such a file or runs its lines together, so here a quote counts only where it properly encloses a cell.
const quotedCell = / *"([^"]*(?:""[^"]*)*)"/y;

/** The cells of the record that begins at `start`, and where it ends. */
function recordAt(text: string, start: number, separator: string): { cells: string[]; end: number } {
  const endOfLine = (from: number) => (text.indexOf('\n', from) + 1 || text.length + 1) - 1;
  let end = endOfLine(start);
  const line = text.slice(start, end);
  if (!line.includes('"')) return { cells: line.split(separator), end };
  const cells: string[] = [];
  for (let at = start; at <= end; at++) {
    quotedCell.lastIndex = at;
    const quoted = quotedCell.exec(text)?.[1];
    let after = quotedCell.lastIndex;
    while (text[after] !== separator && /[ \t\r]/.test(text[after] ?? '')) after++;
    if (quoted !== undefined && [separator, '\n', undefined].includes(text[after])) {
      cells.push(quoted.replaceAll('""', '"'));
      if (after > end) end = endOfLine(after);
    } else {
      for (after = at; after < end && text[after] !== separator; ) after++;
      cells.push(text.slice(at, after));
    }
    at = after;
  }
  return { cells, end };
}

const cellsOfLine = (line: string, separator: string): string[] => recordAt(line, 0, separator).cells;

/** Where lines end in CRLF, a bare LF is a break inside a cell. It becomes CR, as the ends of records become LF. */
function withBreaksMarked(text: string, headerLine: number): string {
  const opening = text.split('\n', headerLine).join('\n');
  const body = text.slice(opening.length + 1).split(/\r+\n/);
  // Another program may have added lines of its own kind at the end.
  const isRecord = (chunk: string, at: number) => at < body.length - 1 || !chunk.endsWith('\n');
  const records = opening.endsWith('\r')
    ? body.map((chunk, at) => (isRecord(chunk, at) ? chunk.replaceAll('\n', '\r') : chunk))
    : body;
  return `${opening.replaceAll('\r', '')}\n${records.join('\n')}`;
}

/** It never fails. A row that spans lines comes with its `parts`, as those may be rows that a stray quote swallowed. */
function splitUnescaped(given: string, separator: string, headerLine: number): SheetRow[] {
  const text = withBreaksMarked(given, headerLine);
  const rows: SheetRow[] = [];
  for (let [start, line] = [0, 1]; start < text.length; ) {
    const { cells, end } = recordAt(text, start, separator);
    const record = text.slice(start, end);
    const parts = /[\r\n]/.test(record)
      ? record.split(/[\r\n]/).map((part, at) => ({ line: line + at, cells: cellsOfLine(part, separator) }))
      : undefined;
    rows.push(parts ? { line, cells, parts } : { line, cells });
    line += parts?.length ?? 1;
    start = end + 1;
  }
  return rows;
}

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
