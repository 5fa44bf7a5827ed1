// One thing as output: lines for a person, one JSON object, or a table of one row.

import { isObject, stringifyJson } from '../../domain/json.ts';
import { Money } from '../../domain/money.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { plainText } from '../../engine/edit/editor.ts';
import { onePage } from '../../engine/export/formats.ts';
import { clean } from '../../text/clean.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Context } from './context.ts';
import { jsonText, writeOutput } from './output.ts';
import { chosenNames, type OutputFlags, pageFormat } from './output-flags.ts';
import { writeRows } from './rows.ts';

interface Shown {
  data: object;
  lines: readonly Phrase[];
}

const isNested = (value: unknown) =>
  Array.isArray(value) || (isObject(value) && !(value instanceof Money || value instanceof Date));

/** In a table, a field that holds more fields is written as JSON. */
export async function writeOne(context: Context, flags: OutputFlags, { data, lines }: Shown): Promise<void> {
  const format = pageFormat(flags);
  if (format === 'table' && flags.fields === undefined)
    return writeOutput(
      context,
      flags,
      lines.map((line) => `${clean(context.io.say(line))}\n`),
    );
  const entries = chosenNames(
    Object.entries(data).filter(([, value]) => value !== undefined),
    ([key]) => key,
    flags.fields,
  );
  if (format === 'json' || format === 'ndjson')
    return writeOutput(context, flags, [jsonText(Object.fromEntries(entries))]);
  const row: Record<string, unknown> = Object.fromEntries(
    entries.map(([key, value]) => [key, isNested(value) ? stringifyJson(value) : value]),
  );
  const columnOf = (key: string) => {
    const column = columnsOf<Record<string, never>>();
    return row[key] instanceof Date
      ? column.time(key, key)
      : column.id(key, key, { cell: () => ({ text: plainText(row[key] ?? '—') }) });
  };
  await writeRows(
    context,
    { output: flags.output, format },
    {
      columns: Object.keys(row).map(columnOf),
      pages: onePage([row as Record<string, never>]),
    },
  );
}
