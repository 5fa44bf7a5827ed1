// Reading every page of a list that is still growing.
import { setTimeout as sleep } from 'node:timers/promises';
import { ExpectedError } from '../../domain/errors.ts';
import { allPages, bulkPageSize, type Page, sizeOf, warningsOn } from '../../domain/paging.ts';
import type { Range } from '../../domain/time.ts';
import type { UnreadableRow } from '../../domain/unreadable.ts';
import { joinedIfAny, type Phrase, type Text, t } from '../../text/phrase.ts';
import { fieldEntries } from '../declare/form.ts';
import type { List } from '../declare/list.ts';
import type { Session } from '../session.ts';

/** Ends a range at the present. Ranges end on a whole second, so this waits until that second is over. */
export async function pinRange(session: Session, range: Range): Promise<Range> {
  const now = await session.serverNow();
  if (range.from > now || +range.to + 1000 <= +now) return range;
  const to = new Date(Math.floor(+now / 1000) * 1000);
  await sleep(+to + 1000 - +now);
  return { from: range.from, to };
}

async function pinFilter<Filter>(session: Session, list: List<unknown, Filter>, filter: Filter): Promise<Filter> {
  const name = fieldEntries(list.filters).find(([, { kind }]) => kind === 'range')?.[0] as keyof Filter | undefined;
  const range = name && (filter[name] as Range | undefined);
  if (!name || !range) return filter;
  const pinned = await pinRange(session, range);
  return pinned === range ? filter : { ...filter, [name]: pinned };
}

/** How a reading stands. */
export class Tally {
  rows = 0;
  /** The latest that the server gave. */
  total: number | undefined;
  firstTotal: number | undefined;
  moved = false;

  readonly unreadable: UnreadableRow[] = [];
  caveat: Text | undefined;

  count({ rows, total, unreadable = [], caveat }: Page<unknown>): void {
    this.rows += rows.length;
    this.unreadable.push(...unreadable);
    this.caveat ??= caveat;
    this.total = total;
    this.firstTotal ??= total;
    this.moved ||= total !== this.firstTotal;
  }

  get progress(): Phrase {
    const { rows, total } = this;
    return total === undefined ? t('读取中…', 'Reading…') : t(`${rows} / ${total} 条`, `${rows} / ${total} rows`);
  }

  /** Why the rows that were read may not be the whole list. */
  get warning(): Phrase | undefined {
    const warnings = [...warningsOn(this), this.shortfall];
    return joinedIfAny(warnings, t('；', '; '));
  }

  get shortfall(): Phrase | undefined {
    const { total = 0, firstTotal } = this;
    const rows = this.rows + this.unreadable.length;
    if (this.moved) {
      return t(
        `读取期间总数有变动（${firstTotal} → ${total}），可能有重复或遗漏`,
        `The total moved during the reading (${firstTotal} → ${total}); rows may be repeated or missing`,
      );
    }
    if (rows >= total) return undefined;
    return t(`服务器说有 ${total} 条，但只给了 ${rows} 条`, `The server counts ${total} rows but gave only ${rows}`);
  }
}

/** New rows push old ones onto the next page. Only recent ids are kept, so that memory stays level. */
const idsRemembered = 10_000;

/** Every page of a list, with the end of its range pinned so that rows arriving meanwhile shift nothing. */
export async function* everyPage<Row, Filter>(
  session: Session,
  list: List<Row, Filter>,
  filter: Filter,
  tally: Tally,
  size = bulkPageSize,
): AsyncGenerator<Page<Row>> {
  const first = await session.onServerDay(() => list.fetch(session, filter, { index: 1, size }));
  const isWhole = sizeOf(first) === first.total;
  const pinned = isWhole ? filter : await pinFilter(session, list as List<unknown, Filter>, filter);
  const pages = allPages<Row>(
    async (page) => (page.index === 1 && pinned === filter ? first : list.fetch(session, pinned, page)),
    size,
  );
  let recentIds: string[] = [];
  for await (const page of pages) {
    const { id } = list;
    const hasMoved = tally.moved || page.total !== (tally.firstTotal ?? page.total);
    const seen = id && hasMoved && new Set(recentIds);
    const rows = seen ? page.rows.filter((row) => !seen.has(id(row))) : page.rows;
    if (id) recentIds = recentIds.concat(rows.map((row) => id(row))).slice(-idsRemembered);
    tally.count({ ...page, rows });
    yield { ...page, rows };
  }
}

export class Cancelled extends ExpectedError {
  constructor() {
    super(t('导出已取消，没有写入文件', 'The export was cancelled; no file was written'));
  }
}

/** Passes the items on until `signal` fires, without waiting for a slow one. */
export async function* untilCancelled<T>(
  items: AsyncIterable<T> | Iterable<T>,
  signal: AbortSignal,
): AsyncGenerator<T> {
  const iterator = (async function* () {
    yield* items;
  })();
  let cancel = () => {};
  signal.addEventListener('abort', () => cancel(), { once: true });
  while (!signal.aborted) {
    const next = await new Promise<IteratorResult<T>>((resolve, reject) => {
      cancel = () => reject(new Cancelled());
      iterator.next().then(resolve, reject);
    });
    if (next.done) return;
    yield next.value;
  }
  throw new Cancelled();
}
