import { parse } from 'csv-parse/sync';
import { InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import { atLine, type Sheet, type SheetRow } from './sheet.ts';

/** Columns lined up with spaces, as in our own tables. */
const aligned = '  ';
const separators = [',', '\t', ';', '，', '；', '|', aligned];
const longestPreamble = 50;

function split(text: string, separator: string): SheetRow[] {
  if (separator === aligned)
    return text.split('\n').map((line, index) => ({ line: index + 1, cells: line.trim().split(/ {2,}/) }));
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
        rows.push({ line, cells });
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

/** The separator is the one under which a header shows the most columns. Undefined when none shows one. */
export function delimitedSheet(text: string, isHeader: (row: SheetRow) => boolean): Sheet | undefined {
  const opening = text.split('\n', longestPreamble);
  const headerWidth = (separator: string) => {
    for (const [index, line] of opening.entries()) {
      const cells = line.split(separator === aligned ? / {2,}/ : separator);
      if (isHeader({ line: index + 1, cells })) return cells.length;
    }
    return 0;
  };
  const [best] = separators
    .map((separator) => ({ separator, width: headerWidth(separator) }))
    .sort((a, b) => b.width - a.width);
  if (!best?.width) return undefined;
  const { separator } = best;
  return { separator, rows: split(text, separator).map((row) => withOtherComma(row, separator)) };
}
