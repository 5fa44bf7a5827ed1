import { explain, InputError } from '../../domain/errors.ts';
import { isObject, parseJson, stringifyJson } from '../../domain/json.ts';
import { labelled, t } from '../../text/phrase.ts';
import { atLine, type Sheet } from './sheet.ts';
import { maxRows, nestedTooDeeply, tooLarge, tooManyRows } from './source.ts';

const notJson = (error: unknown) => labelled(t('不是有效的 JSON', 'Not valid JSON'), explain(error));

export const maxJsonMegabytes = 1;
const maxBytes = maxJsonMegabytes * 2 ** 20;

function checkSize(text: string): void {
  if (Buffer.byteLength(text) > maxBytes) throw new InputError(labelled('JSON', tooLarge(maxJsonMegabytes).text));
}

/** Whatever walks the value later would overflow the stack, perhaps in the middle of a write. */
const isDeeperThan = (levels: number, value: unknown): boolean =>
  value instanceof Object && (levels === 0 || Object.values(value).some((item) => isDeeperThan(levels - 1, item)));

export function readJson(text: string): unknown {
  checkSize(text);
  try {
    const value = parseJson(text);
    if (!isDeeperThan(100, value)) return value;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new InputError(nestedTooDeeply);
}

function itemsOf(text: string): { line: number; item: unknown }[] {
  let whole: unknown;
  try {
    whole = readJson(text);
  } catch (error) {
    if (text.trimStart().startsWith('[')) throw new InputError(notJson(error));
    return itemsByLine(text, error);
  }
  if (Array.isArray(whole) && whole.length > maxRows) throw tooManyRows();
  return (Array.isArray(whole) ? whole : [whole]).map((item, index) => ({ line: index + 1, item }));
}

function itemsByLine(text: string, errorAsWhole: unknown): { line: number; item: unknown }[] {
  const lines = text.split('\n');
  if (lines.filter((line) => line.trim()).length > maxRows) throw tooManyRows();
  if (!lines.some((line) => /^\s*\{.*\}\s*$/.test(line))) throw new InputError(notJson(errorAsWhole));
  return lines.flatMap((json, index) => {
    try {
      return json.trim() ? [{ line: index + 1, item: readJson(json) }] : [];
    } catch (error) {
      throw new InputError(atLine(index + 1, notJson(error)));
    }
  });
}

const cellOf = (value: unknown) =>
  isObject(value) || Array.isArray(value) ? stringifyJson(value) : String(value ?? '');

/** An array of objects, an object to a line, or an array of bare ids. The keys make a header row. */
export function jsonSheet(text: string): Sheet {
  checkSize(text);
  const records = itemsOf(text).map(({ line, item }) => ({ line, record: isObject(item) ? item : { id: item } }));
  const keys = [...new Set(records.flatMap(({ record }) => Object.keys(record).map((key) => key.toLowerCase())))];
  // Every row gets a cell for every key. Rows that are alike have far fewer cells than bytes.
  if (keys.length * records.length > maxBytes)
    throw new InputError(t('JSON 的各行应有相同的字段', 'The rows of the JSON must have the same fields'));
  const items = records.map(({ line, record }) => ({
    line,
    fields: new Map(Object.entries(record).map(([key, value]) => [key.toLowerCase(), cellOf(value)])),
  }));
  const rows = items.map(({ line, fields }) => ({ line, cells: keys.map((key) => fields.get(key) ?? '') }));
  return { typed: true, rows: [{ line: 0, cells: keys }, ...rows] };
}
