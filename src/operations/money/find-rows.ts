// No call reads an order or a rebate by its id, so these search for it.
import type { Id } from '../../domain/ids.ts';
import type { Page, PageReader } from '../../domain/paging.ts';
import { seek } from '../../domain/seeking.ts';
import { daysAround, pastWeek } from '../../domain/time.ts';
import { type UnreadableRow, UnreadableRowsError } from '../../domain/unreadable.ts';
import { perSession } from '../../engine/session.ts';
import { allPending, noteShortfall, onlyAWeek, pastYear, type Queue, type QueueRow, unlessObjected } from './queue.ts';

/** With more, it is quicker to search everyone's rows. */
const mostPlayers = 8;

/** What has been found of what is wanted. */
class Search<Row extends QueueRow> {
  readonly found = new Map<Id, Row>();
  private readonly left: Set<Id>;

  constructor(ids: Iterable<Id>) {
    this.left = new Set(ids);
  }

  readonly missing = (): Id[] => [...this.left];

  take(rows: readonly Row[]): void {
    for (const row of rows) if (this.left.delete(row.id)) this.found.set(row.id, row);
  }

  /** False if the server objects to the range. */
  async through(read: PageReader<Row>, { onUnreadable }: Queue<Row>): Promise<boolean> {
    const see = ({ rows, unreadable = [] }: Page<Row>) => {
      onUnreadable?.(unreadable);
      this.take(rows);
    };
    return (
      this.left.size === 0 || ((await unlessObjected(() => seek(read, this.missing, see).then(() => true))) ?? false)
    );
  }
}

/**
 * The pending rows first, then the settled ones. `playerOf` says whose a row is said to be. If one that is not found
 * may be among the unreadable, it tells the queue's `onUnreadable`, or throws.
 */
export async function findRows<Row extends QueueRow>(
  given: Queue<Row>,
  ids: readonly Id[],
  playerOf = (_id: Id): Id | undefined => undefined,
): Promise<Map<Id, Row>> {
  const unreadable = new Map<Id | null, UnreadableRow>();
  const queue = { ...given, onUnreadable: (rows: UnreadableRow[]) => rows.map((row) => unreadable.set(row.id, row)) };
  const pending = await allPending(queue);
  const search = new Search<Row>(ids.filter((id) => !unreadable.has(id)));
  search.take(pending);
  const now = queue.session.now();
  const players = [...new Set(search.missing().flatMap((id) => playerOf(id) ?? []))];
  if (players.length <= mostPlayers)
    await Promise.all(
      players.map((user) => search.through(queue.ofPlayer(user).reader(undefined, pastYear(now)), queue)),
    );
  await search.through(queue.reader(undefined, pastWeek(now)), queue);
  if (!(await search.through(queue.reader(undefined, pastYear(now)), queue))) noteShortfall(queue, onlyAWeek);

  const { found } = search;
  const suspects = [...unreadable.values()].filter((row) => ids.some((id) => !found.has(id) && row.mayBe(id)));
  if (suspects.length > 0 && !given.onUnreadable) throw new UnreadableRowsError(suspects);
  given.onUnreadable?.(suspects);
  return found;
}

const smallPage = 5;
const mostPlaces = 50_000;

/** Where a row stood in its player's list when that was last read. Settling a row moves none. */
const places = perSession(() => new Map<string, number>());

/** Reads one row afresh, from a queue that is narrowed to its player. `near` is the row's own time. */
export async function rereadRow<Row extends QueueRow>(
  queue: Queue<Row>,
  id: Id,
  near: Date | null,
): Promise<Row | undefined> {
  const search = new Search<Row>([id]);
  if (near) {
    const range = daysAround(near, queue.session.now());
    const [read, known] = [queue.reader(undefined, range), places(queue.session)];
    const keyOf = (each: Id) => `${queue.name} ${queue.player} ${+range.from} ${+range.to} ${each}`;
    const place = known.get(keyOf(id));
    // Otherwise a batch of one player's orders would read all of them for each.
    if (place !== undefined)
      search.take(
        (await unlessObjected(() => read({ index: Math.floor(place / smallPage) + 1, size: smallPage })))?.rows ?? [],
      );
    const noting: PageReader<Row> = async (request) => {
      const page = await read(request);
      if (known.size > mostPlaces) known.clear();
      if (page.total > smallPage)
        for (const [at, row] of page.rows.entries()) known.set(keyOf(row.id), (request.index - 1) * request.size + at);
      return page;
    };
    await search.through(noting, queue);
  }
  return search.found.get(id) ?? (await findRows(queue, [id])).get(id);
}
