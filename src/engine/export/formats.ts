import { stringify as csv } from 'csv-stringify/sync';
import { stringifyJson } from '../../domain/json.ts';
import { Money } from '../../domain/money.ts';
import { type Day, displayTime } from '../../domain/time.ts';
import { blankedIn } from '../../domain/unreadable.ts';
import { cleanJson, cleanLines } from '../../text/clean.ts';
import { type Column, dataColumns } from '../declare/columns.ts';

export type DataFormat = 'json' | 'ndjson' | 'csv' | 'tsv';

type Pages = AsyncIterable<readonly object[]>;

export function fieldsOf(row: object, keys: readonly string[]): unknown[] {
  const blanked = blankedIn(row);
  return keys.map((key) => (blanked.includes(key) ? null : ((row as Record<string, unknown>)[key] ?? null)));
}

const withKeys = (row: object, keys: readonly string[]) =>
  Object.fromEntries(fieldsOf(row, keys).map((value, index) => [keys[index], value]));

/** Rows with just the fields that a list of them would print. */
export function asData<Row extends object>(rows: readonly Row[], columns: readonly Column<Row>[]): object[] {
  const keys = dataColumns(columns).map(({ key }) => key);
  return rows.map((row) => withKeys(row, keys));
}

/** The exact writer is several times slower, and plain values do not need it. */
function jsonValue(value: unknown): string {
  if (typeof value === 'string') return cleanJson(JSON.stringify(value));
  if (value instanceof Money) return value.text;
  const isPlain = value === null || typeof value === 'boolean' || Number.isFinite(value);
  return isPlain ? String(value) : cleanJson(stringifyJson(value));
}

function jsonLiner(keys: readonly string[]): (row: object) => string {
  const names = keys.map((key, at) => `${at > 0 ? ',' : ''}${jsonValue(key)}:`);
  return (row) =>
    `${fieldsOf(row, keys).reduce((text: string, value, at) => text + names[at] + jsonValue(value), '{')}}`;
}

export async function* onePage<Row>(rows: readonly Row[]): AsyncGenerator<readonly Row[]> {
  yield rows;
}

/** For rows that are many, and dear to make. */
export async function* inPages<Item, Row>(items: readonly Item[], rowOf: (item: Item) => Row): AsyncGenerator<Row[]> {
  for (let at = 0; at < items.length; at += 500) yield items.slice(at, at + 500).map(rowOf);
}

/** An account's number. A spreadsheet that opened it from CSV would round it, or drop its zeros. */
export class Digits {
  constructor(private readonly text: string) {}

  toString(): string {
    return this.text;
  }
}

/** A Beijing day without a time. Only a workbook has a type for it. */
export class WholeDay {
  constructor(readonly day: Day) {}

  toString(): string {
    return this.day;
  }
}

/** Text that a spreadsheet would run gets an apostrophe; a negative amount stays a number. */
function csvCell(value: unknown): string {
  if (value instanceof Money) return value.plain();
  if (value instanceof Digits && /^\d[\d.e/-]*$/i.test(String(value))) return `\t${value}`;
  if (value instanceof Date) return displayTime(value);
  if (typeof value !== 'object' && typeof value !== 'string') return String(value ?? '');
  return cleanLines(String(value ?? '')).replace(/^(?=\s*[=+\-@＝＋－＠])/, "'");
}

export async function* encodeCsv(
  header: readonly string[],
  pages: AsyncIterable<readonly (readonly unknown[])[]>,
  delimiter = ',',
): AsyncGenerator<string> {
  let start = csv([header.map(csvCell)], { delimiter });
  for await (const rows of pages) {
    yield start +
      csv(
        rows.map((row) => row.map(csvCell)),
        { delimiter },
      );
    start = '';
  }
  if (start) yield start;
}

/** Text in pieces, a page at a time, so that no list is ever held whole. */
export async function* encodeJson(
  format: 'json' | 'ndjson',
  pages: Pages,
  keys: readonly string[],
): AsyncGenerator<string> {
  const jsonLine = jsonLiner(keys);
  let count = 0;
  for await (const rows of pages) {
    if (format === 'ndjson') yield rows.map((row) => `${jsonLine(row)}\n`).join('');
    else yield rows.map((row) => `${count++ ? ',' : '['}\n${jsonLine(row)}`).join('');
  }
  if (format === 'json') yield count ? '\n]\n' : '[]\n';
}
