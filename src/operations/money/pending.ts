import { openUnknowns } from '../../engine/journal/entries.ts';
import { recoverUnknowns } from '../../engine/journal/recover.ts';
import { perSession, type Session } from '../../engine/session.ts';
import { type PendingCounts, PendingWatch } from '../../state/pending.ts';
import { liveRequests, waitingRequests } from '../team/requests/find.ts';
import { type OrderKind, orderQueue } from './orders/queue.ts';
import { pendingPage } from './queue.ts';
import { rebateQueue } from './rebates/queue.ts';

/** The count, and the times of the rows at both ends: the server may sort either way. */
async function queueEnds(session: Session, kind: OrderKind): Promise<{ total: number; times: number[] }> {
  const queue = orderQueue(session, kind);
  const { rows, total } = await pendingPage(queue, { index: 1, size: 10 });
  const last = total > rows.length ? (await pendingPage(queue, { index: total, size: 1 })).rows : [];
  return { total, times: [...rows, ...last].flatMap(({ payTime }) => (payTime ? [payTime.getTime()] : [])) };
}

const lastRecovery = perSession(() => ({ at: Number.NEGATIVE_INFINITY }));

/** What can be settled by looking is settled first, though not at every push. */
async function countUnknowns(session: Session): Promise<number> {
  const last = lastRecovery(session);
  if (openUnknowns(session).length > 0 && performance.now() - last.at >= session.timing.offlinePollMs) {
    last.at = performance.now();
    await recoverUnknowns(session);
  }
  return openUnknowns(session).length;
}

const asksForSecond = ({ options }: Session) => options.policy.value('second-approval-above') !== undefined;

async function countRequests(session: Session): Promise<{ requests?: number }> {
  const { length } = waitingRequests(session);
  return length > 0 || asksForSecond(session) ? { requests: length } : {};
}

function requestMark(session: Session): string {
  try {
    return asksForSecond(session)
      ? liveRequests(session)
          .map(({ id, state }) => id + state)
          .join()
      : '';
  } catch {
    return '?';
  }
}

export async function readPendingCounts(session: Session): Promise<PendingCounts> {
  let error: unknown;
  const orNothing = <T>(read: Promise<T>) =>
    read.catch((failure) => {
      error = failure;
      return undefined;
    });
  const [up, down, rebates, unknown] = await Promise.all([
    orNothing(queueEnds(session, 'up')),
    orNothing(queueEnds(session, 'down')),
    orNothing(pendingPage(rebateQueue(session), { index: 1, size: 10 })),
    orNothing(countUnknowns(session)),
  ]);
  const requests = (await orNothing(countRequests(session))) ?? (asksForSecond(session) && { requests: null });
  const times = up && down ? [...up.times, ...down.times] : [];
  return {
    up: up?.total ?? null,
    down: down?.total ?? null,
    rebates: rebates?.total ?? null,
    unknown: unknown ?? null,
    ...requests,
    oldestAt: times.length > 0 ? new Date(Math.min(...times)) : null,
    newestAt: times.length > 0 ? new Date(Math.max(...times)) : null,
    error,
  };
}

export const pendingWatch = perSession(
  (session) =>
    new PendingWatch({
      hub: session.manageHub,
      changed: session.changed,
      read: () => readPendingCounts(session),
      recordMark: () => requestMark(session),
      recordPollMs: session.timing.drawPollMs,
      offlinePollMs: session.timing.offlinePollMs,
      onlinePollMs: session.timing.refreshMs,
    }),
);
