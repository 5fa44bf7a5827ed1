// Under one key, a payment is its operation, player, amount, and which occurrence of those it is.
import { elapsedSince } from '../../domain/clock.ts';
import { Money } from '../../domain/money.ts';
import { onceFor } from '../../domain/once.ts';
import { groupBy } from '../../domain/pool.ts';
import { displayTime } from '../../domain/time.ts';
import { type Entry, journalOf } from '../../engine/journal/entries.ts';
import { blockedBy } from '../../engine/write/claims.ts';
import { defineGuard, defineRunGuard, type Scene, stopWith } from '../../engine/write/guard.ts';
import { digestOfSet } from '../../engine/write/keys.ts';
import { type Change, type Plan, refused, skipped, type Verdict } from '../../engine/write/plan.ts';
import { isOpen, mayCount } from '../../state/journal/entry.ts';
import { retryWindowMs } from '../../state/journal/journal.ts';
import { type Request, requestsIn } from '../../state/journal/requests.ts';
import { t } from '../../text/phrase.ts';
import { verdictOnRequest } from '../team/requests/standing.ts';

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

const byPlayer = <Item extends { userId?: string | undefined }>(items: readonly Item[]) =>
  groupBy(items, ({ userId }) => userId);

const rowsOf = onceFor(({ changes }: Plan) => byPlayer(changes));

/** Gives what the key's past says of a change. A player's rows are weighed together, once. */
const pastOfKey = onceFor(({ session, plan, front: { key = '' }, record }: Scene) => {
  // One reading for both: a request may be turning into a payment just now.
  const days = journalOf(session).daysOfKey(key);
  const asked = byPlayer(
    requestsIn(days, session.now()).filter((each) => each.key === key && each.asks.action === plan.action),
  );
  const isPaid = (entry: Entry) => entry.key === key && entry.action === plan.action && mayCount(entry);
  const verdicts = onceFor((rows: Change[]) => {
    const { userId } = rows[0] ?? {};
    return new Map(verdictsForPlayer(rows, record.entriesFor(userId, days).filter(isPaid), asked.get(userId) ?? []));
  });
  return (change: Change) => verdicts(rowsOf(plan).get(change.userId) ?? []).get(change);
});

export const keySpent = defineGuard({
  code: 'key',
  passedBy: 'nobody',
  stops: 'payments with `--key`',
  when: 'It was paid or asked for under this [key](money.md#keys), or its amount was edited since.',
  appliesTo: (change, { front }) => front.key !== undefined && change,
  check(change, _facts, scene) {
    const verdict = pastOfKey(scene)(change);
    return verdict && stopWith(verdict);
  },
});

/** A new key on an old file is most often a script that makes its key from the time. */
export const sameBatch = defineRunGuard({
  code: 'repeat',
  passedBy: 'accept',
  stops: 'payments with `--key`',
  when: 'The same set was paid under another key in the last 24 hours.',
  wayOut: t(' 或 --repeat', ' or --repeat'),
  checkAll(_leaving, { session, plan, front: { key }, record }) {
    if (key === undefined) return undefined;
    const same = record.days
      .flatMap(({ batches }) => batches)
      .filter((batch) => batch.digest === digestOfSet(plan) && elapsedSince(batch, session.now()) < retryWindowMs);
    if (same.some((batch) => batch.key === key)) return undefined;
    const earlier = same.find((batch) => journalOf(session).underKey(batch.key).some(mayCount));
    return (
      earlier &&
      t(
        `同样的一批已于 ${when(earlier.time)} 用 key ${earlier.key} 付过。要补完那一批请沿用该 key`,
        `The same payments were made at ${when(earlier.time)} under the key ${earlier.key}. Use that key to finish them`,
      )
    );
  },
});
