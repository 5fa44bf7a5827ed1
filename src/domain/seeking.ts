// Finding rows by id in a list that has no call for it.
import { compareIds, type Id } from './ids.ts';
import { allPages, bulkPageSize, type Page, type PageReader, sizeOf } from './paging.ts';
import { inPool } from './pool.ts';

/** So many pages are all read; in a longer list that is in the order of its ids, only those where an id belongs. */
const mostScanned = 12;
const pagesAtOnce = 10;
/** A list in order of time has a few rows out of place. */
const leastInOrder = 0.95;

type Row = { id: Id };

/** 1 if the ids rise, -1 if they fall, and 0 if they keep no order. */
function directionOf({ rows }: Page<Row>): number {
  const rising = rows.filter((row, at) => at > 0 && compareIds(row.id, (rows[at - 1] as Row).id) > 0).length;
  const share = rising / (rows.length - 1);
  return share >= leastInOrder ? 1 : share <= 1 - leastInOrder ? -1 : 0;
}

const middleId = ({ rows }: Page<Row>) => rows[rows.length >> 1]?.id ?? '0';

/** Hands each page that it reads to `see`, until `missing` is empty. Going by the order of ids may pass over a row that is far out of place. */
export async function seek<Each extends Row>(
  read: PageReader<Each>,
  missing: () => readonly Id[],
  see: (page: Page<Each>) => void,
): Promise<void> {
  const first = await read({ index: 1, size: bulkPageSize });
  const size = sizeOf(first);
  see(first);
  if (missing().length === 0 || size === first.total || size === 0) return;
  if (size > first.total) {
    // The total is no total.
    for await (const page of allPages(read)) see(page);
    return;
  }
  const [count, direction] = [Math.ceil(first.total / size), directionOf(first)];
  const pages = new Map([[1, Promise.resolve({ direction, middle: middleId(first) })]]);
  const pageAt = (index: number) => {
    const fresh = async () => {
      const page = await read({ index, size });
      see(page);
      return { direction: directionOf(page), middle: middleId(page) };
    };
    const page = pages.get(index) ?? fresh();
    pages.set(index, page);
    return page;
  };

  const bisect = async (id: Id): Promise<boolean> => {
    let [low, high] = [1, count];
    while (high - low > 1 && missing().includes(id)) {
      const at = (low + high) >> 1;
      const [page, before] = await Promise.all([pageAt(at), pageAt(low)]);
      if (page.direction !== direction || compareIds(page.middle, before.middle) * direction <= 0) return false;
      [low, high] = compareIds(page.middle, id) * direction <= 0 ? [at, high] : [low, at];
    }
    if (missing().includes(id)) await Promise.all([low, high].map(pageAt));
    return true;
  };
  const isWorthIt = count > mostScanned && missing().length * Math.log2(count) < count;
  if (direction && isWorthIt && (await Promise.all(missing().map(bisect))).every(Boolean)) return;
  const indexes = Array.from({ length: count }, (_, at) => at + 1);
  await inPool(indexes, pagesAtOnce, async (index) => missing().length > 0 && pageAt(index));
}
