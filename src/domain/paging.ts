import { isDeepStrictEqual } from 'node:util';
import { type Text, t } from '../text/phrase.ts';
import { TransportError } from './errors.ts';
import { inPool } from './pool.ts';
import {
  describeUnreadable,
  isUnreadable,
  readable,
  type Slot,
  UnreadableRow,
  UnreadableRowsError,
} from './unreadable.ts';

export interface PageRequest {
  /** From 1. */
  index: number;
  size: number;
}

export interface Page<Row> {
  rows: Row[];
  total: number;
  /** Sums over the whole query. They are shown above the rows, and are no row themselves. */
  totals?: Row | undefined;
  /** They count in `total`, and are not among `rows`. */
  unreadable?: UnreadableRow[] | undefined;
  /** Why these are not the rows that were asked for. */
  caveat?: Text | undefined;
}

export type PageReader<Row> = (page: PageRequest) => Promise<Page<Row>>;

export const pageSizes = [10, 20, 50, 100];
export const defaultPageSize = 50;
export const bulkPageSize = 500;
export const firstPage: PageRequest = { index: 1, size: defaultPageSize };

const slotsOf = <Row>({ rows, unreadable }: Page<Row>): Slot<Row>[] => (unreadable ? [...rows, ...unreadable] : rows);

export const sizeOf = ({ rows, unreadable }: Page<unknown>): number => rows.length + (unreadable?.length ?? 0);

export function split<Row>(slots: readonly Slot<Row>[]): Pick<Page<Row>, 'rows' | 'unreadable'> {
  const unreadable = slots.filter(isUnreadable);
  return { rows: readable(slots), ...(unreadable.length > 0 && { unreadable }) };
}

/** What whoever is shown these rows must be told. */
export const warningsOn = ({ caveat, unreadable }: Pick<Page<unknown>, 'caveat' | 'unreadable'>): Text[] => [
  ...(caveat ? [caveat] : []),
  ...(unreadable?.length ? [describeUnreadable(unreadable)] : []),
];

/**
 * Reads every page. A server may cap the size, so this goes by the total and by the rows received. A total that is
 * smaller than those is no total: then it goes on until a page is empty. It always stops at a page that it has had
 * before, so the caller must compare what came with the total, and mind the unreadable rows.
 */
export async function* allPages<Row>(read: PageReader<Row>, size = bulkPageSize): AsyncGenerator<Page<Row>> {
  let received = 0;
  let earlier: Page<Row>[] = [];
  for (let index = 1; ; index++) {
    const page = await read({ index, size });
    const count = sizeOf(page);
    // Where the total has moved, new rows may have pushed a whole page along.
    const isRepeat = (old: Page<Row>) => old.total === page.total && isDeepStrictEqual(slotsOf(old), slotsOf(page));
    if (earlier.some(isRepeat)) return;
    yield page;
    received += count;
    earlier = [earlier[0] ?? page, page];
    if (count === 0 || (received >= page.total && count <= page.total)) return;
    if (index === 1) size = count;
  }
}

export interface Reading<Row> {
  rows: Row[];
  unreadable: UnreadableRow[];
  /** How many rows the server counted and did not give. */
  missing: number;
}

export async function everyRow<Row>(read: PageReader<Row>): Promise<Reading<Row>> {
  const pages: Page<Row>[] = [];
  for await (const page of allPages(read)) pages.push(page);
  const { rows, unreadable = [] } = split(pages.flatMap(slotsOf));
  const counted = pages.reduce((least, { total }) => Math.min(least, total), Number.POSITIVE_INFINITY);
  return { rows, unreadable, missing: Math.max(0, counted - rows.length - unreadable.length) };
}

export const shortfallOf = ({ missing }: Reading<unknown>): Text | undefined =>
  missing > 0 ? t(`服务器少给了 ${missing} 条`, `The server gave ${missing} rows fewer than it counts`) : undefined;

/** For a sum, or a claim that something is not there. */
export function whole<Row>(reading: Reading<Row>): Row[] {
  if (reading.unreadable.length > 0) throw new UnreadableRowsError(reading.unreadable);
  const shortfall = shortfallOf(reading);
  if (shortfall) throw new TransportError(shortfall, 'unreadable');
  return reading.rows;
}

export const allRows = async <Row>(read: PageReader<Row>): Promise<Row[]> => whole(await everyRow(read));

/** Reads pages until the row turns up. It throws if the row may be one that could not be read. */
export async function findRow<Row>(read: PageReader<Row>, isWanted: (row: Row) => boolean): Promise<Row | undefined> {
  const passedOver: UnreadableRow[] = [];
  for await (const { rows, unreadable = [] } of allPages(read)) {
    const row = rows.find(isWanted);
    if (row) return row;
    passedOver.push(...unreadable);
  }
  if (passedOver.length > 0) throw new UnreadableRowsError(passedOver);
  return undefined;
}

/** Reads every row of a list that others are changing: offsets shift under us, so it reads again if the total moved. */
export async function readById<Row extends { id: string }>(read: PageReader<Row>): Promise<Reading<Row>> {
  const slots = new Map<string | UnreadableRow, Slot<Row>>();
  for (let attempt = 1; ; attempt++) {
    const totals = new Set<number>();
    const seen = new Set<string | UnreadableRow>();
    // Without an id, a row cannot be known again.
    for (const key of slots.keys()) if (key instanceof UnreadableRow) slots.delete(key);
    for await (const page of allPages(read)) {
      totals.add(page.total);
      for (const slot of slotsOf(page)) {
        const key = slot.id ?? (slot as UnreadableRow);
        slots.set(key, slot);
        seen.add(key);
      }
    }
    if (totals.size > 1 && attempt < 3) continue;
    const { rows, unreadable = [] } = split<Row>([...slots.values()]);
    return { rows, unreadable, missing: Math.max(0, Math.max(...totals) - seen.size) };
  }
}

export const allRowsById = async <Row extends { id: string }>(read: PageReader<Row>): Promise<Row[]> =>
  whole(await readById(read));

/** Reads exactly the page asked for, from several smaller ones when the server caps the size. */
export async function exactPage<Row>(read: PageReader<Row>, { index, size }: PageRequest): Promise<Page<Row>> {
  const page = await read({ index, size });
  if (sizeOf(page) > page.total) {
    const { rows, unreadable } = await everyRow(read);
    return { ...pageOf<Row>([...unreadable, ...rows], { index, size }), caveat: page.caveat };
  }
  if (sizeOf(page) >= size || sizeOf(page) === page.total) return page;
  const cap = sizeOf(index === 1 ? page : await read({ index: 1, size }));
  if (cap === 0 || cap >= size) return page;

  const start = (index - 1) * size;
  const first = Math.floor(start / cap);
  const parts: Slot<Row>[][] = [];
  for (let part = first; part * cap < Math.min(start + size, page.total); part++) {
    const slots = slotsOf(await read({ index: part + 1, size: cap }));
    if (slots.length === 0 || isDeepStrictEqual(slots, parts.at(-1))) break;
    parts.push(slots);
  }
  const wanted = (parts.flat() as Slot<Row>[]).slice(start - first * cap).slice(0, size);
  return { ...page, unreadable: undefined, ...split(wanted) };
}

export const pageOf = <Row>(slots: Slot<Row>[], { index, size }: PageRequest): Page<Row> => ({
  ...split(slots.slice((index - 1) * size, index * size)),
  total: slots.length,
});

/** Up to `most` rows, in two rounds of requests. `isWhole`: there are no others, and all could be read. */
export async function firstRows<Row>(read: PageReader<Row>, most: number): Promise<Page<Row> & { isWhole: boolean }> {
  const first = await read({ index: 1, size: Math.min(most, bulkPageSize) });
  const size = sizeOf(first);
  if (size > first.total) {
    const { rows, unreadable } = await everyRow(read);
    const page = pageOf<Row>([...unreadable, ...rows], { index: 1, size: most });
    return { ...first, unreadable: undefined, ...page, isWhole: page.rows.length === page.total };
  }
  const count = size > 0 ? Math.ceil(Math.min(first.total, most) / size) : 1;
  const pages = [first];
  await inPool(
    Array.from({ length: count - 1 }, (_, at) => at + 1),
    10,
    async (at) => {
      pages[at] = await read({ index: at + 1, size });
    },
  );
  const repeatedAt = pages.findIndex((page, at) => at > 0 && isDeepStrictEqual(slotsOf(page), slotsOf(first)));
  const found = split((repeatedAt < 0 ? pages : pages.slice(0, repeatedAt)).flatMap(slotsOf).slice(0, most));
  return { ...first, ...found, isWhole: found.rows.length >= first.total };
}

/** A page of a list in order of time, oldest first, whichever way the server sorts it. */
export async function oldestFirstPage<Row>(
  read: PageReader<Row>,
  { index, size }: PageRequest,
  compare: (a: Row, b: Row) => number,
): Promise<Page<Row>> {
  const first = await exactPage(read, { index: 1, size });
  if (sizeOf(first) >= first.total && index === 1) return { ...first, rows: first.rows.toSorted(compare) };
  const [newest, oldest] = [first.rows[0], first.rows.at(-1)];
  const pageAt = async (at: number) => (at === 1 ? first : exactPage(read, { index: at, size }));
  if (newest === undefined || oldest === undefined || compare(newest, oldest) <= 0) return pageAt(index);
  const end = Math.max(0, first.total - (index - 1) * size);
  const start = Math.max(0, end - size);
  const numbers = [...new Set([Math.floor(start / size) + 1, Math.max(1, Math.ceil(end / size))])];
  const slots = (await Promise.all(numbers.map(pageAt))).flatMap(slotsOf);
  const { rows, unreadable } = split(slots.slice(start % size, (start % size) + end - start));
  return { ...first, rows: rows.sort(compare), unreadable };
}
