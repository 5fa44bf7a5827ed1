// Under one key, a payment is its operation, player, amount, and which occurrence of those it is.
import { elapsedSince, stampAt } from '../../domain/clock.ts';
import { GuardError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { groupBy } from '../../domain/pool.ts';
import { dayOf, displayTime } from '../../domain/time.ts';
import { isOpen, mayCount } from '../../state/journal/entry.ts';
import { digestOf } from '../../state/journal/folder.ts';
import { retryWindowMs } from '../../state/journal/journal.ts';
import { type Request, requestsIn } from '../../state/journal/requests.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { refuseIfDamaged } from '../journal/damage.ts';
import { type Entry, journalOf } from '../journal/entries.ts';
import type { Session } from '../session.ts';
import { blockedBy } from './claims.ts';
import { type Change, type Plan, refused, skipped, type Verdict } from './plan.ts';
import { verdictOnRequest } from './second-approval.ts';

const when = (time: string) => displayTime(new Date(time));

const editedWhileWaiting = ({ id, amount = '0' }: Request): Verdict =>
  refused(
    t(
      `此 key 下给该玩家 ${Money.of(amount).format()} 的申请 ${id} 还在等批准，但这一笔不在本次名单里（改过金额？）；请先驳回它`,
      `Under this key request ${id} for ${Money.of(amount).format()} is waiting, and that row is no longer here (an edited amount?); reject it first`,
    ),
  );

function verdictsForPlayer(
  rows: readonly Change[],
  earlier: readonly Entry[],
  requests: readonly Request[],
): [Change, Verdict][] {
  const unmatched = groupBy(rows, ({ amount }) => amount?.text);
  const verdicts: [Change, Verdict][] = [];
  for (const entry of earlier.toSorted((a, b) => Number(isOpen(a)) - Number(isOpen(b)))) {
    const row = unmatched.get(entry.amount)?.shift();
    if (!row) {
      const amount = Money.of(entry.amount ?? 0).format();
      const edited = refused(
        t(
          `此 key 下已于 ${when(entry.time)} 给该玩家付过 ${amount}，但这一笔不在本次名单里（改过金额？）`,
          `Under this key the player was paid ${amount} at ${when(entry.time)}, and that row is no longer here (an edited amount?)`,
        ),
      );
      return rows.map((change) => [change, edited]);
    }
    const paid = skipped(t(`已于 ${when(entry.time)} 付过`, `Already paid at ${when(entry.time)}`));
    const verdict: Verdict = isOpen(entry) ? { outcome: 'unknown', message: blockedBy(entry) } : paid;
    verdicts.push([row, { ...verdict, request: entry.answers?.request }]);
  }
  for (const request of ['waiting', 'rejected'].flatMap((state) => requests.filter((each) => each.state === state))) {
    const row = unmatched.get(request.amount)?.shift();
    if (row) verdicts.push([row, verdictOnRequest(request)]);
    else if (request.state === 'waiting') return rows.map((change) => [change, editedWhileWaiting(request)]);
  }
  return verdicts;
}

/** A key protects only as long as all of its past can be read. */
export function checkKey(session: Session, key: string): void {
  const days = journalOf(session).daysOfKey(key);
  refuseIfDamaged(days);
  const lost = days.find(({ closedKeys }) => closedKeys.has(digestOf(key)));
  if (!lost) return;
  throw new GuardError(
    t(
      `key ${key} 在 ${lost.day} 的记录已丢失，不能再用。请到服务器核对，把未付的行换一个新 key 再付`,
      `The record of the key ${key} on ${lost.day} was lost, so it is closed. Check the server, and pay what is left under a new key`,
    ),
  );
}

export function keyVerdicts(session: Session, { action, changes }: Plan, key: string): Map<Change, Verdict> {
  // One reading for both: a request may be turning into a payment just now.
  const days = journalOf(session).daysOfKey(key);
  const paid = days.flatMap(({ entries }) =>
    [...entries.values()].filter((entry) => entry.key === key && entry.action === action && mayCount(entry)),
  );
  const asked = requestsIn(days, session.now()).filter((each) => each.key === key && each.asks.action === action);
  const byPlayer = <Item extends { userId?: string | undefined }>(items: readonly Item[]) =>
    groupBy(items, ({ userId }) => userId);
  const [earlier, requests] = [byPlayer(paid), byPlayer(asked)];
  return new Map(
    [...byPlayer(changes)].flatMap(([user, rows]) =>
      verdictsForPlayer(rows, earlier.get(user) ?? [], requests.get(user) ?? []),
    ),
  );
}

export function firstUse(session: Session, key: string): Phrase | undefined {
  const [first] = journalOf(session).underKey(key);
  return (
    first && t(`key ${key} 首次使用于 ${when(first.time)}`, `The key ${key} was first used at ${when(first.time)}`)
  );
}

const digestOfSet = ({ action, changes }: Plan): string =>
  digestOf([action, ...changes.map(({ userId, amount }) => `${userId} ${amount?.text}`).sort()].join());

/** A new key on an old file is most often a script that makes its key from the time. */
export function refuseRepeat(session: Session, plan: Plan, key: string): void {
  const journal = journalOf(session);
  const digest = digestOfSet(plan);
  const same = journal
    .liveDays()
    .flatMap(({ batches }) => batches)
    .filter((batch) => batch.digest === digest && elapsedSince(batch, session.now()) < retryWindowMs);
  if (same.some((batch) => batch.key === key)) return;
  const earlier = same.find((batch) => journal.underKey(batch.key).some(mayCount));
  if (!earlier) return;
  throw new GuardError(
    t(
      `同样的一批已于 ${when(earlier.time)} 用 key ${earlier.key} 付过。要补完那一批请沿用该 key；确实要再付一次请加 --repeat`,
      `The same payments were made at ${when(earlier.time)} under the key ${earlier.key}. Use that key to finish them, or --repeat to pay again`,
    ),
  );
}

export const recordBatch = (session: Session, plan: Plan, key: string): Promise<void> =>
  journalOf(session).transact((append) =>
    append(dayOf(session.now()), [{ type: 'batch', ...stampAt(session.now()), key, digest: digestOfSet(plan) }]),
  );
