// The guards that any movement of money meets in our own record: doubts, holds and repeats.
import { elapsedSince } from '../../domain/clock.ts';
import { onceFor } from '../../domain/once.ts';
import { shortTime } from '../../domain/time.ts';
import { describeWho, type Entry, type Hold, isInDoubt, whoIs } from '../../engine/record/entries.ts';
import { isSingleInConsole } from '../../engine/write/front.ts';
import { defineGuard, defineRunGuard, hit, type Scene, stopWith } from '../../engine/write/guard.ts';
import { blockedBy, describeHold } from '../../engine/write/history.ts';
import { knownBy } from '../../engine/write/keys.ts';
import { type Change, held } from '../../engine/write/plan.ts';
import { retryWindowMs } from '../../state/record/journal.ts';
import { joined, t } from '../../text/phrase.ts';

/** By doubt: the change that reports it. */
const reporters = onceFor((_scene: Scene) => new Map<Entry, Change>());

export const doubt = defineGuard({
  code: 'doubt',
  passedBy: 'nobody',
  stops: 'orders, rebates, payments',
  when: 'An earlier try has an [unknown outcome](money.md#unknown-outcomes), or another run is sending it.',
  appliesTo: (change) => change.probe && change,
  check(change, _facts, scene) {
    const open = scene.history.openAbout(change);
    if (!open) return undefined;
    const isDoubt = isInDoubt(scene.session, open);
    if (scene.stage === 'claim')
      return hit(isDoubt ? blockedBy(open) : t('另一个进程正在发送它', 'Another run is sending it'));
    // The claim waits for one that is in flight.
    if (!isDoubt) return undefined;
    // One doubt is counted once; further like payments only wait behind it. A key reports its own.
    const { key } = scene.front;
    if (!reporters(scene).has(open) && (key === undefined || open.key !== key)) reporters(scene).set(open, change);
    return stopWith({ outcome: reporters(scene).get(open) === change ? 'unknown' : 'held', message: blockedBy(open) });
  },
});

/** Whoever asks for a second operator may have kept the order from others first. A later hold is a change of mind. */
function isFromBeforeRequest(hold: Hold, { answers, userId, id }: Change, { history }: Scene): boolean {
  if (!answers || describeWho(answers) !== describeWho(hold) || Date.parse(hold.time) > Date.parse(answers.time))
    return false;
  // Stamps are in whole seconds, so the journal's order has the last word.
  const entries = history.entriesFor(userId);
  const since = entries.slice(entries.findIndex((entry) => entry.id === answers.id));
  return !since.some(({ action, target }) => action === 'orders.hold' && target === id);
}

export const onHold = defineGuard({
  code: 'hold',
  passedBy: 'nobody',
  stops: 'orders',
  when: 'It is on hold. Its holder can still settle it alone in the console.',
  appliesTo: (change) => change.probe?.kind === 'order' && change,
  check(change, _facts, scene) {
    const { session, plan, front, history } = scene;
    const isOwn = (hold: Hold) => isSingleInConsole(plan, front) && describeWho(whoIs(session)) === describeWho(hold);
    const hold = history.holdsOn(change).find((each) => !isOwn(each) && !isFromBeforeRequest(each, change, scene));
    if (!hold) return undefined;
    const release =
      front.name === 'console'
        ? t('请先解除搁置', 'release it first')
        : t('orders release 可解除', 'orders release lifts it');
    return stopWith(held(joined([describeHold(hold), release], t('；', '; '))));
  },
});

const slipOfFingerMs = 10 * 60_000;

function describeEarlier({ id, time, wasInDoubt, operator }: Entry) {
  const when = shortTime(new Date(time));
  return wasInDoubt
    ? t(
        `${when} 同样的一笔（${id}）当时结果不明，后来查明已经完成`,
        `The same payment at ${when} (${id}) had an unknown outcome, and did go through`,
      )
    : t(`${when} ${operator} 刚做过同样的一笔（${id}）`, `${operator} made the same payment at ${when} (${id})`);
}

export const repeat = defineGuard({
  code: 'repeat',
  passedBy: 'accept',
  stops: 'points and goodwill',
  when: 'It has no key, and the same payment was made in the last ten minutes. Or it may be a [retry](money.md#unknown-outcomes).',
  wayOut: t(' 或 --repeat，再付一次', ' or --repeat to pay a second time'),
  stopsRequest: true,
  appliesTo: (change) => change.probe?.kind === 'payment' && change,
  check(change, _facts, { session, front, history }) {
    const key = front.key ?? change.answers?.key ?? knownBy.of(change);
    // A key knows its own. The caller of one that was in doubt never heard that it was made.
    const windowFor = (entry: Entry) => {
      if (key !== undefined && [entry.key, entry.reference].includes(key)) return 0;
      return entry.wasInDoubt ? retryWindowMs : key === undefined ? slipOfFingerMs : 0;
    };
    const isRecent = (entry: Entry) =>
      entry.result?.outcome === 'done' && Math.max(0, elapsedSince(entry.result, session.now())) < windowFor(entry);
    const earlier = history.entriesAbout(change).filter(isRecent);
    const last = earlier.at(-1);
    return last && { ...hit(describeEarlier(last)), instance: earlier.map(({ id }) => id).join() };
  },
});

export const noReceipt = defineRunGuard({
  code: 'noReceipt',
  passedBy: 'accept',
  stops: 'approving all top-ups',
  when: '`--all-pending` is given in place of a [statement](statements.md).',
  checkAll: (_changes, { plan, front }) =>
    front.sweep === 'up' &&
    plan.action === 'orders.approve' &&
    t(
      '未发送任何内容：不知道这些上分的款到了没有。请用 --statement 给出对账单，或指名订单号',
      'Nothing was sent: nothing says that the money for these top-ups came. Give --statement, or name the orders',
    ),
});

export const warning = defineGuard({
  code: 'warning',
  passedBy: 'default',
  stops: 'any change',
  when: 'It has any other warning, such as for two equal rows in one file.',
  appliesTo: ({ flags }) => flags && flags.length > 0 && flags,
  check: (flags) => hit(joined(flags, '; ')),
});
