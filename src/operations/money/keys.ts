// Under one key, a payment is its operation, player, amount, and which occurrence of those it is.
import { elapsedSince } from '../../domain/clock.ts';
import { onceFor } from '../../domain/once.ts';
import { groupBy } from '../../domain/pool.ts';
import { isDerived } from '../../domain/reference.ts';
import { dayMs, displayTime, isoTime } from '../../domain/time.ts';
import { type Entry, journalOf, recordOf } from '../../engine/record/entries.ts';
import { defineGuard, defineRunGuard, hit, type Scene, stopWith } from '../../engine/write/guard.ts';
import { blockedBy } from '../../engine/write/history.ts';
import { derivedReferenceOf, digestOfSet, keyedReference } from '../../engine/write/keys.ts';
import { type Change, type Plan, refused, skipped, type Verdict } from '../../engine/write/plan.ts';
import { entryAmount, isOpen, mayCount, type PaymentMethod, referenceOf } from '../../state/record/entry.ts';
import { batches, recentSince, retryWindowMs } from '../../state/record/journal.ts';
import { type ApprovalRequest, requestsAmong } from '../../state/record/requests.ts';
import { t } from '../../text/phrase.ts';
import { whyNotOpen } from '../team/requests/find.ts';
import {
  asEntry,
  entriesForPayment,
  learnAll,
  notAsked,
  paymentsShown,
  type ServerPayment,
  strangersAmong,
} from './witness.ts';

const when = (time: string) => displayTime(new Date(time));

function editedSince(earlier: Entry): Verdict {
  const [amount, at] = [entryAmount(earlier).format(), when(earlier.time)];
  return refused(
    earlier.asks
      ? t(
          `此 key 下给该玩家 ${amount} 的申请 ${earlier.id} 还在等批准，但这一笔不在本次名单里（改过金额？）；请先驳回它`,
          `Under this key request ${earlier.id} for ${amount} is waiting, and that row is no longer here (an edited amount?); reject it first`,
        )
      : t(
          `此 key 下已于 ${at} 给该玩家付过 ${amount}，但这一笔不在本次名单里（改过金额？）`,
          `Under this key the player was paid ${amount} at ${at}, and that row is no longer here (an edited amount?)`,
        ),
  );
}

const isRequest = (entry: Entry): entry is ApprovalRequest => entry.asks !== undefined;

function verdictAfter(earlier: Entry): Verdict {
  if (isRequest(earlier)) return whyNotOpen(earlier);
  const paid = skipped(t(`已于 ${when(earlier.time)} 付过`, `Already paid at ${when(earlier.time)}`));
  const verdict: Verdict = isOpen(earlier) ? { outcome: 'unknown', message: blockedBy(earlier) } : paid;
  return { ...verdict, request: earlier.answers?.request };
}

const rowsOf = onceFor(({ changes }: Plan) => groupBy(changes, ({ userId }) => userId));

const referenceFor = (change: Change, { plan, front }: Scene) => derivedReferenceOf(change, plan, front.key);

/** What the key has paid this player, and then what it has asked for, each payment once. */
function pastOfKey(rows: readonly Change[], onServer: readonly ServerPayment[], scene: Scene): Entry[] {
  const { session, plan, front } = scene;
  const [journal, userId = ''] = [journalOf(session), rows[0]?.userId];
  const underKey = () => journal.where('key = ? AND player = ?', front.key ?? '', userId);
  // Before the payments: a request may be turning into one just now.
  const requests = requestsAmong(journal, underKey(), session.now()).filter(({ asks }) => asks.action === plan.action);
  const paid = [
    ...underKey(),
    // A repair learns of a payment without knowing its key.
    ...rows.flatMap((row) => entriesForPayment(journal, { userId, reference: referenceFor(row, scene) })),
    ...onServer.map((payment) => asEntry(payment)),
  ].filter((entry) => entry.action === plan.action && mayCount(entry));
  const asked = ['waiting', 'rejected'].flatMap((state) => requests.filter((request) => request.state === state));
  const identityOf = (entry: Entry) => entry.asks?.reference ?? referenceOf(entry);
  const answered = new Set(paid.map(({ answers }) => answers?.request));
  const past = [...paid, ...asked.filter(({ id }) => !answered.has(id))];
  return [...groupBy(past, identityOf).values()].map(([first]) => first as Entry);
}

/** Each earlier payment takes the row that has its reference, or else the next row of its amount. */
function verdictsForPlayer(rows: readonly Change[], past: readonly Entry[], scene: Scene): Map<Change, Verdict> {
  const free = new Map(rows.map((row) => [referenceFor(row, scene), row]));
  const verdicts = new Map<Change, Verdict>();
  const take = (reference: string | undefined, earlier: Entry) => {
    const row = free.get(reference);
    if (row) verdicts.set(row, verdictAfter(earlier));
    return free.delete(reference);
  };
  const others = past.filter((earlier) => !take(earlier.asks?.reference ?? referenceOf(earlier), earlier));
  for (const earlier of others) {
    const [next] = [...free].find(([, row]) => row.amount?.text === earlier.amount) ?? [];
    const isRejected = isRequest(earlier) && earlier.state === 'rejected';
    if (!take(next, earlier) && !isRejected) return new Map(rows.map((row) => [row, editedSince(earlier)]));
  }
  return verdicts;
}

function verdictUnderKey(change: Change, onServer: readonly ServerPayment[], scene: Scene): Verdict | undefined {
  const rows = rowsOf(scene.plan).get(change.userId) ?? [];
  return verdictsForPlayer(rows, pastOfKey(rows, onServer, scene), scene).get(change);
}

export const keySpent = defineGuard({
  code: 'key',
  passedBy: 'nobody',
  stops: 'payments with `--key`',
  when: 'It was already paid or requested under this [key](money.md#keys), perhaps with another amount.',
  appliesTo: (change, { front }) => front.key !== undefined && change,
  check(change, _facts, scene) {
    const verdict = verdictUnderKey(change, [], scene);
    return verdict && stopWith(verdict);
  },
});

/** So many more like rows than this plan has may have been paid under its key. */
const spareRows = 10;

const methodOf = ({ probe }: Change): PaymentMethod => (probe?.kind === 'payment' ? probe.method : 'up');

/** The player's payments on the server, and among them the `own` of this key, request or refund. */
async function shownFor(change: Change, scene: Scene) {
  const [{ userId = '' }, { key }, method] = [change, scene.front, methodOf(change)];
  const shown = await paymentsShown(scene, method, userId);
  if ('unread' in shown) return shown;
  const nths = Array.from({ length: (rowsOf(scene.plan).get(userId)?.length ?? 0) + spareRows }, (_, at) => at + 1);
  const own = shown.all.filter(({ amount, reference = '' }) =>
    key === undefined
      ? reference === referenceFor(change, scene)
      : isDerived(reference) && nths.some((nth) => keyedReference(key, method, userId, amount.text, nth) === reference),
  );
  await learnAll(scene, own, key ?? change.answers?.key);
  return { ...shown, own };
}

const withReference = (change: Change, scene: Scene) => referenceFor(change, scene) !== undefined && change;

export const paidOnServer = defineGuard({
  code: 'key',
  passedBy: 'nobody',
  stops: 'payments with `--key`, requested payments, refunds',
  when: 'The server [shows](money.md#on-another-host) that it was paid, although the record does not.',
  appliesTo: withReference,
  needs: shownFor,
  check(change, shown, scene) {
    if ('unread' in shown) return notAsked(shown.unread);
    const [paid] = shown.own;
    const isAnswered =
      paid && entriesForPayment(journalOf(scene.session), paid).some((entry) => entry.answers && mayCount(entry));
    const verdict =
      scene.front.key === undefined
        ? paid && !isAnswered && verdictAfter(asEntry(paid))
        : verdictUnderKey(change, shown.own, scene);
    return verdict ? stopWith(verdict) : undefined;
  },
});

const likeWindowMs = 3 * dayMs;
/** A payment is booked this close to its entry, whatever the two clocks say. */
const bookingSlackMs = 3 * 60_000;

/** Those that bear no derived reference, and that no entry of ours explains. */
function strangers(change: Change, all: readonly ServerPayment[], { session, history }: Scene): ServerPayment[] {
  const isOurs = (entry: Entry) => entry.front !== 'server' && mayCount(entry);
  const shown = new Set(all.map(({ reference }) => reference));
  const unshown = history.entriesAbout(change).filter((entry) => isOurs(entry) && !shown.has(referenceOf(entry)));
  const takeEntry = ({ time }: ServerPayment) => {
    const at = unshown.findIndex(
      (entry) =>
        +time >= Date.parse(entry.time) - bookingSlackMs &&
        +time <= Date.parse(entry.result?.time ?? isoTime(time)) + bookingSlackMs,
    );
    return at >= 0 && unshown.splice(at, 1).length > 0;
  };
  return strangersAmong(all, change.amount, +session.now() - likeWindowMs).filter((payment) =>
    payment.reference ? !entriesForPayment(journalOf(session), payment).some(isOurs) : !takeEntry(payment),
  );
}

export const likeOnServer = defineGuard({
  code: 'repeat',
  passedBy: 'accept',
  stops: 'payments with `--key`, requested payments, refunds',
  when: 'The server shows the same payment in the last three days, and the record does not.',
  wayOut: t(' 或 --repeat，再付一次', ' or --repeat to pay a second time'),
  stopsRequest: true,
  appliesTo: withReference,
  needs: shownFor,
  check(change, shown, scene) {
    const like = 'all' in shown ? strangers(change, shown.all, scene) : [];
    const at = like.map(({ time }) => displayTime(time)).join(', ');
    const text = t(
      `服务器上 ${at} 已有同样的一笔，记录里没有：可能来自网页后台或丢失的记录`,
      `The server shows the same payment at ${at}, which the record does not know: it may be from the web client or a lost record`,
    );
    return at ? { ...hit(text), instance: at } : undefined;
  },
});

/** A new key on an old file is most often a script that makes its key from the time. */
export const sameBatch = defineRunGuard({
  code: 'repeat',
  passedBy: 'accept',
  stops: 'payments with `--key`',
  when: 'The same payments were made under another key in the last 24 hours.',
  wayOut: t(' 或 --repeat', ' or --repeat'),
  checkAll(_leaving, { session, plan, front: { key } }) {
    if (key === undefined) return undefined;
    const same = batches
      .where(recordOf(session), 'digest = ? AND latest >= ?', digestOfSet(plan), recentSince(session.now()))
      .filter((batch) => elapsedSince(batch, session.now()) < retryWindowMs);
    if (same.some((batch) => batch.key === key)) return undefined;
    const earlier = same.find((batch) => journalOf(session).where('key = ?', batch.key).some(mayCount));
    return (
      earlier &&
      t(
        `同样的一批已于 ${when(earlier.time)} 用 key ${earlier.key} 付过。要补完那一批请沿用该 key`,
        `The same payments were made at ${when(earlier.time)} under the key ${earlier.key}. Use that key to finish them`,
      )
    );
  },
});
