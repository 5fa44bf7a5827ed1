import { explain, InputError } from '../../domain/errors.ts';
import { isRecord, parseJson, stringifyJson } from '../../domain/json.ts';
import { labelled, t } from '../../text/phrase.ts';
import { Problems, type Sheet } from './sheet.ts';

const notJson = (error: unknown) => labelled(t('不是有效的 JSON', 'Not valid JSON'), explain(error));

function itemsOf(text: string): { line: number; item: unknown }[] {
  const lines = text.split('\n');
  try {
    const whole = parseJson(text);
    return (Array.isArray(whole) ? whole : [whole]).map((item, index) => ({ line: index + 1, item }));
  } catch (error) {
    if (!lines.some((line) => /^\s*\{.*\}\s*$/.test(line)) || text.trimStart().startsWith('['))
      throw new InputError(notJson(error));
  }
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
  const items = itemsOf(text).map(({ line, item }) => ({
    line,
    fields: new Map(
      Object.entries(isRecord(item) ? item : { id: item }).map(([key, value]) => [key.toLowerCase(), cellOf(value)]),
    ),
  }));
  const keys = [...new Set(items.flatMap(({ fields }) => [...fields.keys()]))];
  if (keys.length > 200)
    throw new InputError(t('JSON 的字段超过 200 个', 'The JSON has more than 200 different fields'));
  const rows = items.map(({ line, fields }) => ({ line, cells: keys.map((key) => fields.get(key) ?? '') }));
  return { typed: true, rows: [{ line: 0, cells: keys }, ...rows] };
}
