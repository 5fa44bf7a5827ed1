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

/** Reads every page. A server may cap the size, so this goes by the total and by the rows received. */
export async function* allPages<Row>(read: PageReader<Row>, size = bulkPageSize): AsyncGenerator<Page<Row>> {
  let received = 0;
  for (let index = 1; ; index++) {
    const page = await read({ index, size });
    yield page;
    received += page.rows.length;
    if (page.rows.length === 0 || received >= page.total) return;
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

/** Reads every row of a list that others are changing: offsets shift under us, so read again if the total moved. */
export async function allRowsById<Row extends { id: string }>(read: PageReader<Row>): Promise<Row[]> {
  const rows = new Map<string, Row>();
  for (let attempt = 0; attempt < 3; attempt++) {
    const totals = new Set<number>();
    for await (const page of allPages(read)) {
      totals.add(page.total);
      for (const row of page.rows) rows.set(row.id, row);
    }
    if (totals.size === 1) break;
  }
  return [...rows.values()];
}

/** Reads exactly the page asked for, from several smaller ones when the server caps the size. */
export async function exactPage<Row>(read: PageReader<Row>, { index, size }: PageRequest): Promise<Page<Row>> {
  const page = await read({ index, size });
  if (page.rows.length >= size || page.rows.length >= page.total) return page;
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
