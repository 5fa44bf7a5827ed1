// A report that is read as a whole: plain text for people and mail, one JSON object, or a workbook.

import { InputError, RefusedError } from '../../domain/errors.ts';
import { type CellContext, tableColumns } from '../../engine/declare/columns.ts';
import type { Document } from '../../engine/declare/document.ts';
import { encodeWorkbook } from '../../engine/export/export.ts';
import { onePage } from '../../engine/export/formats.ts';
import { clean } from '../../text/clean.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Context } from './context.ts';
import type { Io } from './io.ts';
import { jsonText, writeOutput } from './output.ts';
import { chosenNames, fileOf, type OutputFlags, pageFormat } from './output-flags.ts';
import { writeRows } from './rows.ts';
import { encodeTable } from './table.ts';

/** A page drops no column. */
async function* encodePage(io: Io, { heading, parts, footing }: Document, context: CellContext, colour: boolean) {
  const line = (text: Phrase) => `${clean(io.say(text))}\n`;
  yield* heading.map(line);
  for (const { title, columns, rows, sentence, isBare } of parts) {
    yield isBare ? '\n' : `\n${line(joined(['==', title, sentence && rows && String(rows.length), '==']))}`;
    const options = { room: Number.POSITIVE_INFINITY, colour, isBare };
    if (!rows) yield line('?');
    else if (sentence) yield* rows.map(sentence).map(line);
    else if (rows.length === 0) yield line(t('无', 'none'));
    else yield* encodeTable(io, onePage(rows), tableColumns(columns), context, options);
  }
  if (footing) yield `\n${line(footing)}`;
}

/** `--fields` chooses among the object's keys in JSON, and among the parts otherwise. */
export async function writeDocument(
  context: Context,
  flags: OutputFlags,
  whole: Document,
  cellContext: CellContext,
): Promise<void> {
  const { io } = context;
  const format = pageFormat(flags);
  if (format === 'json' || (format === 'ndjson' && flags.fields === undefined)) {
    const entries = chosenNames(Object.entries(whole.data), ([key]) => key, flags.fields);
    return writeOutput(context, flags, [jsonText(Object.fromEntries(entries), format === 'json' ? 2 : undefined)]);
  }
  const document = { ...whole, parts: chosenNames(whole.parts, ({ name }) => name, flags.fields) };
  if (format === 'xlsx') return writeOutput(context, flags, encodeWorkbook(document, io.say, cellContext));
  if (format === 'table')
    return writeOutput(context, flags, encodePage(io, document, cellContext, io.colour && fileOf(flags) === undefined));

  const [only, another] = document.parts;
  if (!only || another) {
    const names = whole.parts.map(({ name }) => name).join(', ');
    throw new InputError(
      t(
        `${format} 只能装一张表，请用 --fields 选一个：${names}；全部请用 .xlsx`,
        `${format} holds one table; choose it with --fields: ${names}. An .xlsx holds them all`,
      ),
    );
  }
  if (!only.rows) throw new RefusedError(joined([only.title, t('未能读取', 'could not be read')]));
  await writeRows(
    context,
    { ...flags, fields: undefined },
    { columns: only.columns, pages: onePage(only.rows), cellContext: async () => cellContext },
  );
}
