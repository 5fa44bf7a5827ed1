// Delimited text in which strangers wrote some cells, and whose exporter may not have escaped them. A CSV parser
// fails on such a file or runs its lines together, so here a quote counts only where it properly encloses a cell.
import type { SheetRow } from './sheet.ts';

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

export const cellsOfLine = (line: string, separator: string): string[] => recordAt(line, 0, separator).cells;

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
export function splitUnescaped(given: string, separator: string, headerLine: number): SheetRow[] {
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
