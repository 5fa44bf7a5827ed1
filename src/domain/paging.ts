import { isDeepStrictEqual } from 'node:util';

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
}

export type PageReader<Row> = (page: PageRequest) => Promise<Page<Row>>;

export const pageSizes = [10, 20, 50, 100];
export const defaultPageSize = 50;
export const bulkPageSize = 500;
export const firstPage: PageRequest = { index: 1, size: defaultPageSize };

/**
 * Reads every page. A server may cap the size, so this goes by the total and by the rows received. A total that is
 * smaller than those is no total: then it goes on until a page is empty, or is the last one again.
 */
export async function* allPages<Row>(read: PageReader<Row>, size = bulkPageSize): AsyncGenerator<Page<Row>> {
  let received = 0;
  let uncounted: Row[] | undefined;
  for (let index = 1; ; index++) {
    const page = await read({ index, size });
    if (uncounted && isDeepStrictEqual(page.rows, uncounted)) return;
    yield page;
    received += page.rows.length;
    uncounted = page.rows.length > page.total ? page.rows : undefined;
    if (page.rows.length === 0 || (received >= page.total && !uncounted)) return;
    if (index === 1) size = page.rows.length;
  }
}

export async function allRows<Row>(read: PageReader<Row>): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const page of allPages(read)) for (const row of page.rows) rows.push(row);
  return rows;
}

/** Reads pages until the row turns up. */
export async function findRow<Row>(read: PageReader<Row>, isWanted: (row: Row) => boolean): Promise<Row | undefined> {
  for await (const { rows } of allPages(read)) {
    const row = rows.find(isWanted);
    if (row) return row;
  }
  return undefined;
}

/**
 * Reads every row of a list that others are changing: offsets shift under us, so it reads again if the total moved.
 * `missing` is how many rows the server counted and did not give.
 */
export async function readById<Row extends { id: string }>(
  read: PageReader<Row>,
): Promise<{ rows: Row[]; missing: number }> {
  const rows = new Map<string, Row>();
  for (let attempt = 1; ; attempt++) {
    const totals = new Set<number>();
    const seen = new Set<string>();
    for await (const page of allPages(read)) {
      totals.add(page.total);
      for (const row of page.rows) {
        rows.set(row.id, row);
        seen.add(row.id);
      }
    }
    if (totals.size === 1 || attempt === 3)
      return { rows: [...rows.values()], missing: Math.max(0, Math.max(...totals) - seen.size) };
  }
}

export const allRowsById = async <Row extends { id: string }>(read: PageReader<Row>): Promise<Row[]> =>
  (await readById(read)).rows;

/** Reads exactly the page asked for, from several smaller ones when the server caps the size. */
export async function exactPage<Row>(read: PageReader<Row>, { index, size }: PageRequest): Promise<Page<Row>> {
  const page = await read({ index, size });
  if (page.rows.length > page.total) return pageOf(await allRows(read), { index, size });
  if (page.rows.length >= size || page.rows.length === page.total) return page;
  const cap = index === 1 ? page.rows.length : (await read({ index: 1, size })).rows.length;
  if (cap === 0 || cap >= size) return page;

  const start = (index - 1) * size;
  const first = Math.floor(start / cap);
  const rows: Row[] = [];
  for (let part = first; part * cap < Math.min(start + size, page.total); part++) {
    rows.push(...(await read({ index: part + 1, size: cap })).rows);
  }
  return { ...page, rows: rows.slice(start - first * cap).slice(0, size) };
}

export const pageOf = <Row>(rows: Row[], { index, size }: PageRequest): Page<Row> => ({
  rows: rows.slice((index - 1) * size, index * size),
  total: rows.length,
});
