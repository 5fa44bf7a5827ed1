import { setTimeout as sleep } from 'node:timers/promises';
import { orderKindOf } from '../../api/money/orders.ts';
import { firstPage } from '../../domain/paging.ts';
import { openUnknowns, recordOf } from '../../engine/record/entries.ts';
import { importIfEarlier } from '../../engine/record/place.ts';
import { recoverUnknowns } from '../../engine/record/recover.ts';
import { perSession, type Session } from '../../engine/session.ts';
import { type PendingCounts, PendingWatch } from '../../state/pending.ts';
import { waitingRequests } from '../team/requests/find.ts';
import { type Order, type OrderKind, orderQueue } from './orders/queue.ts';
import { pendingPage } from './queue.ts';
import { rebateQueue } from './rebates/queue.ts';

/** The count, and the rows at both ends. It asks what the tables ask, so they share the answers. */
async function queueEnds(session: Session, kind: OrderKind): Promise<{ total: number; ends: Order[] }> {
  const queue = orderQueue(session, kind);
  const { rows, total } = await pendingPage(queue, firstPage);
  const index = Math.ceil(total / (rows.length || 1));
  const last = index > 1 && rows.length > 0 ? (await pendingPage(queue, { index, size: rows.length })).rows : [];
  return { total, ends: [...rows, ...last].filter(({ payTime }) => payTime) };
}

const recovery = perSession((): { endedAt: number; running?: Promise<void> | undefined } => ({
  endedAt: Number.NEGATIVE_INFINITY,
}));

/** Counts that are on show do not wait longer than this for doubts to be looked up. */
const longestLookMs = 1000;

/** What can be settled by looking is settled first, though not at every push. */
async function countUnknowns(session: Session, waitMs: number | undefined): Promise<number | undefined> {
  const record = recordOf(session);
  await importIfEarlier(session.options, record.folder);
  if (record.trouble()) return undefined;
  record.remember();
  const last = recovery(session);
  if (
    !last.running &&
    openUnknowns(session).length > 0 &&
    performance.now() - last.endedAt >= session.timing.offlinePollMs
  ) {
    last.running = recoverUnknowns(session).finally(() =>
      Object.assign(last, { endedAt: performance.now(), running: undefined }),
    );
    await Promise.race([last.running, ...(waitMs ? [sleep(waitMs, undefined, { ref: false })] : [])]);
  }
  return openUnknowns(session).length;
}

const asksForSecond = ({ options }: Session) => options.policy.value('second-approval-above') !== undefined;

async function countRequests(session: Session): Promise<{ requests?: number }> {
  const { length } = waitingRequests(session);
  return length > 0 || asksForSecond(session) ? { requests: length } : {};
}

export async function readPendingCounts(session: Session, lookWaitMs?: number): Promise<PendingCounts> {
  let error: unknown;
  const orNothing = <T>(read: Promise<T>) =>
    read.catch((failure) => {
      error = failure;
      return undefined;
    });
  const [up, down, rebates, unknown] = await Promise.all([
    orNothing(queueEnds(session, 'up')),
    orNothing(queueEnds(session, 'down')),
    orNothing(pendingPage(rebateQueue(session), firstPage)),
    orNothing(countUnknowns(session, lookWaitMs)),
  ]);
  const requests = (await orNothing(countRequests(session))) ?? (asksForSecond(session) && { requests: null });
  const ends = (up && down ? [...up.ends, ...down.ends] : []).sort((a, b) => Number(a.payTime) - Number(b.payTime));
  const [oldest] = ends;
  return {
    up: up?.total ?? null,
    down: down?.total ?? null,
    rebates: rebates?.total ?? null,
    unknown: unknown ?? null,
    ...requests,
    oldestAt: oldest?.payTime ?? null,
    newestAt: ends.at(-1)?.payTime ?? null,
    oldest: oldest && { kind: orderKindOf(oldest), id: oldest.id },
    error,
  };
}

export const pendingWatch = perSession(
  (session) =>
    new PendingWatch({
      hub: session.manageHub,
      changed: session.changed,
      doubtEverything: session.doubtEverything,
      isSending: () => session.sendingOne,
      read: () => readPendingCounts(session, longestLookMs),
      recordMark: () => recordOf(session).changeMark(),
      recordPollMs: session.timing.drawPollMs,
      offlinePollMs: session.timing.offlinePollMs,
      onlinePollMs: session.timing.refreshMs,
    }),
);
