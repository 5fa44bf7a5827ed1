// What order queues and rebate queues share: nothing pending ages out, each row's state is checked, and a reading
// that may be short says so.
import { RefusedError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { type Page, type PageReader, type PageRequest, pageOf, readById, sizeOf } from '../../domain/paging.ts';
import { lastDays, pastWeek, type Range } from '../../domain/time.ts';
import { describeUnreadable, type UnreadableRow } from '../../domain/unreadable.ts';
import type { Session } from '../../engine/session.ts';
import { joinedIfAny, labelled, type Phrase, t } from '../../text/phrase.ts';

export interface QueueRow {
  id: Id;
  userId: Id;
  state: number;
}

export type OnUnreadable = (rows: UnreadableRow[]) => unknown;

export interface Queue<Row extends QueueRow> {
  session: Session;
  name: 'up' | 'down' | 'rebates';
  /** `state` undefined reads every state. */
  reader(state: 0 | undefined, range: Range): PageReader<Row>;
  /** Whose rows it is narrowed to, and the same queue narrowed to another's. */
  player: Id | undefined;
  ofPlayer(user: Id): Queue<Row>;
  /** Pending rows that can be had without a date range. */
  undated?(): Promise<Pick<Page<Row>, 'rows' | 'unreadable'>>;
  /** Takes the rows that cannot be read and may be wanted. Without it, they count as a shortfall. */
  onUnreadable?: OnUnreadable | undefined;
}

export const isPending = ({ state }: QueueRow): boolean => state === 0;

const mayBePending = ({ state }: UnreadableRow): boolean => !state;

/** A row without a date may be in any range. */
export const isWithin = (time: Date | null, range: Range | undefined): boolean =>
  !time || !range || (time >= range.from && +time < +range.to + 1000);

export const pastYear = (now: Date): Range => lastDays(366, now);

const queueLabels = { up: t('上分', 'Top-ups'), down: t('下分', 'Withdrawals'), rebates: t('回红', 'Rebates') };

export const onlyAWeek = t(
  '服务器不接受一年的范围，只查了最近 7 天；更早的可能未列出',
  'the server will not go back a year, so only 7 days were read; older ones may be missing',
);

export function noteShortfall({ session: { shortQueues }, name }: Queue<QueueRow>, cause: Phrase | undefined): void {
  const notes = new Map(shortQueues.get());
  const note = cause ? labelled(queueLabels[name], cause) : undefined;
  if (note?.en === notes.get(name)?.en) return;
  if (note) notes.set(name, note);
  else notes.delete(name);
  shortQueues.set(notes);
}

/** Only the backend's own no can be about the range; a proxy's or a limiter's cannot. */
export const mayBeAboutRange = (error: unknown) =>
  error instanceof RefusedError && error.fate !== 'open' && [400, 500].includes(error.status ?? 500);

/** Undefined if the server objects to the range. It must do so twice, as a passing fault looks the same. */
export async function unlessObjected<T>(read: () => Promise<T>): Promise<T | undefined> {
  const attempt = () =>
    read().catch((error) => {
      if (!mayBeAboutRange(error)) throw error;
      return undefined;
    });
  return (await attempt()) ?? attempt();
}

function reportGaps(queue: Queue<QueueRow>, unreadable: UnreadableRow[], cause: Phrase | false): void {
  const pending = unreadable.filter(mayBePending);
  queue.onUnreadable?.(pending);
  const causes = [cause, pending.length > 0 && !queue.onUnreadable && describeUnreadable(pending)];
  noteShortfall(queue, joinedIfAny(causes, '; '));
}

async function pendingIn<Row extends QueueRow>(queue: Queue<Row>, range: Range): Promise<Row[]> {
  const { rows, unreadable, missing } = await readById(queue.reader(0, range));
  reportGaps(
    queue,
    unreadable,
    missing > 0 && t(`服务器少给了 ${missing} 条`, `the server gave ${missing} fewer than it counts`),
  );
  return rows.filter(isPending);
}

async function recentPending<Row extends QueueRow>(queue: Queue<Row>): Promise<Row[]> {
  const [recent, undated] = await Promise.all([
    readById(queue.reader(0, pastWeek(queue.session.now()))),
    queue.undated?.(),
  ]);
  const bad = new Set(recent.unreadable.map(({ id }) => id));
  reportGaps(queue, [...recent.unreadable, ...(undated?.unreadable ?? []).filter(({ id }) => !bad.has(id))], onlyAWeek);
  const rows = [...recent.rows, ...(undated?.rows ?? []).filter(({ id }) => !bad.has(id))];
  return [...new Map(rows.map((row) => [row.id, row])).values()].filter(isPending);
}

/** A page of rows that were gathered on this side. The unreadable ones come first, where they are seen. */
export async function gatheredPage<Row>(
  gather: (onUnreadable: OnUnreadable) => Promise<Row[]>,
  page: PageRequest,
): Promise<Page<Row>> {
  let unreadable: UnreadableRow[] = [];
  const rows = await gather((found) => {
    unreadable = found;
  });
  return pageOf<Row>([...unreadable, ...rows], page);
}

/** Every pending row: a year back, or what can still be had if the server objects to that. */
export function allPending<Row extends QueueRow>(queue: Queue<Row>, range?: Range): Promise<Row[]> {
  if (range) return pendingIn(queue, range);
  const { session } = queue;
  return session.onServerDay(
    async () => (await unlessObjected(() => pendingIn(queue, pastYear(session.now())))) ?? recentPending(queue),
  );
}

export function pendingPage<Row extends QueueRow>(
  queue: Queue<Row>,
  page: PageRequest,
  range?: Range,
): Promise<Page<Row>> {
  const { session } = queue;
  const read = async (days: Range) => {
    const found = await queue.reader(0, days)(page);
    // A server that ignores `state=0` sends settled rows too, and its total counts them.
    const isSound =
      found.rows.every(isPending) && (found.unreadable ?? []).every(mayBePending) && sizeOf(found) <= found.total;
    if (!isSound) return gatheredPage((onUnreadable) => pendingIn({ ...queue, onUnreadable }, days), page);
    noteShortfall(queue, undefined);
    return found;
  };
  if (range) return read(range);
  return session.onServerDay(
    async () =>
      (await unlessObjected(() => read(pastYear(session.now())))) ??
      gatheredPage((onUnreadable) => recentPending({ ...queue, onUnreadable }), page),
  );
}
