import { explain, InputError } from '../../domain/errors.ts';
import { checkJsonLimits, isRecord, parseJson, stringifyJson } from '../../domain/json.ts';
import { labelled, t } from '../../text/phrase.ts';
import { Problems, type Sheet } from './sheet.ts';
import { maxRows, tooManyRows } from './source.ts';

const notJson = (error: unknown) => labelled(t('不是有效的 JSON', 'Not valid JSON'), explain(error));

const mostFields = 200;
const tooManyFields = () => new InputError(t('JSON 的字段超过 200 个', 'The JSON has more than 200 different fields'));

function itemsOf(text: string): { line: number; item: unknown }[] {
  let whole: unknown;
  try {
    whole = parseJson(text);
  } catch (error) {
    if (text.trimStart().startsWith('[')) throw new InputError(notJson(error));
    return itemsByLine(text, error);
  }
  return (Array.isArray(whole) ? whole : [whole]).map((item, index) => ({ line: index + 1, item }));
}

function itemsByLine(text: string, errorAsWhole: unknown): { line: number; item: unknown }[] {
  // Room for a blank line after each.
  const lines = text.split('\n', 2 * maxRows + 2);
  if (lines.length > 2 * maxRows + 1 || lines.filter((line) => line.trim()).length > maxRows) throw tooManyRows();
  if (!lines.some((line) => /^\s*\{.*\}\s*$/.test(line))) throw new InputError(notJson(errorAsWhole));
  const problems = new Problems();
  const items = lines.flatMap((json, index) => {
    try {
      return json.trim() ? [{ line: index + 1, item: parseJson(json) }] : [];
    } catch (error) {
      problems.add(index + 1, notJson(error));
      return [];
    }
  });
  problems.refuseIfAny();
  return items;
}

const cellOf = (value: unknown) =>
  isRecord(value) || Array.isArray(value) ? stringifyJson(value) : String(value ?? '');

/** An array of objects, an object to a line, or an array of bare ids. The keys make a header row. */
export function jsonSheet(text: string): Sheet {
  checkJsonLimits(text);
  const records = itemsOf(text).map(({ line, item }) => ({ line, record: isRecord(item) ? item : { id: item } }));
  const names = new Set<string>();
  for (const { record } of records) {
    for (const key of Object.keys(record)) if (names.add(key.toLowerCase()).size > mostFields) throw tooManyFields();
  }
  const keys = [...names];
  const items = records.map(({ line, record }) => ({
    line,
    fields: new Map(Object.entries(record).map(([key, value]) => [key.toLowerCase(), cellOf(value)])),
  }));
  const rows = items.map(({ line, fields }) => ({ line, cells: keys.map((key) => fields.get(key) ?? '') }));
  return { typed: true, rows: [{ line: 0, cells: keys }, ...rows] };
}
