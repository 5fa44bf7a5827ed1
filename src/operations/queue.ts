// What order queues and rebate queues share: nothing pending ages out, and each row's state is checked.
import { RefusedError } from '../domain/errors.ts';
import type { Id } from '../domain/ids.ts';
import { allPages, allRowsById, type Page, type PageReader, type PageRequest, pageOf } from '../domain/paging.ts';
import { daysAround, lastDays, type Range } from '../domain/time.ts';

export interface QueueRow {
  id: Id;
  userId: Id;
  state: number;
}

export interface Queue<Row extends QueueRow> {
  now: Date;
  /** `state` undefined reads every state. */
  reader(state: 0 | undefined, range: Range): PageReader<Row>;
  /** Pending rows that can be had without a date range. */
  undated?(): Promise<Row[]>;
}

export const isPending = ({ state }: QueueRow): boolean => state === 0;

const year = (now: Date) => lastDays(366, now);
export const week = (now: Date): Range => lastDays(7, now);

async function unlessRefused<T>(attempt: () => Promise<T>, fallback: () => Promise<T>): Promise<T> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof RefusedError) return fallback();
    throw error;
  }
}

async function recentPending<Row extends QueueRow>(queue: Queue<Row>): Promise<Row[]> {
  const [recent, undated = []] = await Promise.all([allRowsById(queue.reader(0, week(queue.now))), queue.undated?.()]);
  return [...new Map([...recent, ...undated].map((row) => [row.id, row])).values()].filter(isPending);
}

/** Every pending row: a year back, or what can still be had if the server objects to that. */
export function allPending<Row extends QueueRow>(queue: Queue<Row>, range?: Range): Promise<Row[]> {
  const read = async () => (await allRowsById(queue.reader(0, range ?? year(queue.now)))).filter(isPending);
  return range ? read() : unlessRefused(read, () => recentPending(queue));
}

export function pendingPage<Row extends QueueRow>(
  queue: Queue<Row>,
  page: PageRequest,
  range?: Range,
): Promise<Page<Row>> {
  const read = async () => {
    const found = await queue.reader(0, range ?? year(queue.now))(page);
    // A server that ignores `state=0` sends settled rows too, and its total counts them.
    return found.rows.every(isPending) ? found : pageOf(await allPending(queue, range), page);
  };
  return range ? read() : unlessRefused(read, async () => pageOf(await recentPending(queue), page));
}

async function search<Row extends QueueRow>(
  read: PageReader<Row>,
  wanted: Set<Id>,
  found: Map<Id, Row>,
): Promise<void> {
  if (found.size === wanted.size) return;
  for await (const { rows } of allPages(read)) {
    for (const row of rows) if (wanted.has(row.id)) found.set(row.id, row);
    if (found.size === wanted.size) return;
  }
}

/** No call reads a row by its id, so this searches: the pending rows first, then the settled ones. */
export async function findRows<Row extends QueueRow>(queue: Queue<Row>, ids: readonly Id[]): Promise<Map<Id, Row>> {
  const wanted = new Set(ids);
  const found = new Map(
    (await allPending(queue)).flatMap((row) => (wanted.has(row.id) ? [[row.id, row] as const] : [])),
  );
  await search(queue.reader(undefined, week(queue.now)), wanted, found);
  await unlessRefused(
    () => search(queue.reader(undefined, year(queue.now)), wanted, found),
    async () => {},
  );
  return found;
}

/** Reads one row afresh, from a queue that is narrowed to its player. `near` is the row's own time. */
export async function rereadRow<Row extends QueueRow>(
  queue: Queue<Row>,
  id: Id,
  near: Date | null,
): Promise<Row | undefined> {
  const found = new Map<Id, Row>();
  if (near) {
    const days = daysAround(near, queue.now);
    await unlessRefused(
      () => search(queue.reader(undefined, days), new Set([id]), found),
      async () => {},
    );
  }
  return found.get(id) ?? (await findRows(queue, [id])).get(id);
}
