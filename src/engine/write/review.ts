// The guards before the confirmation: they sort a plan into what would be sent and what is left.
import { coalesced } from '../../state/store.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { ItemGuard } from './guard.ts';
import { Judge, type Judgement, type Objection, type Readings, type Run, unjudged } from './judge.ts';
import { type Change, notSent, type Result } from './plan.ts';

export const beyondTake = notSent(t('不在 --take 之内', 'Beyond --take'));

const oldestFirst = (a: Change, b: Change) => Number(a.since ?? 0) - Number(b.since ?? 0);

/** What is put to the operator. It never changes. */
export class Review {
  readonly plan;
  /** Only these can be sent. */
  readonly toSend: readonly Change[];
  /** Those of them that do not become requests for a second operator. */
  readonly leaving: readonly Change[];
  /** What will not be sent, and why. */
  readonly left: readonly Result[];
  /** What stands against the one item. A plain yes passes none of it, so the console asks for a figure typed out. */
  readonly toPass: readonly Objection[];
  /** The codes of the run guards that `--accept` has passed. */
  readonly passed: readonly string[];
  private readonly totals;

  /** Throws if nothing may be sent. */
  constructor(
    readonly run: Run,
    judge: Pick<Judge, 'requireTotals'>,
    readonly readings: Readings,
    private readonly judgements: ReadonlyMap<Change, Judgement>,
  ) {
    this.plan = run.plan;
    const { changes } = run.plan;
    this.toSend = changes.filter((change) => !this.of(change).verdict);
    this.leaving = this.toSend.filter((change) => !this.of(change).request);
    this.left = changes.flatMap((change) => {
      const { verdict } = this.of(change);
      return verdict ? [{ change, ...verdict }] : [];
    });
    this.totals = judge.requireTotals(this.leaving);
    this.toPass = [...this.toSend.flatMap((change) => this.of(change).toPass), ...this.totals.toPass];
    this.passed = this.totals.passed;
  }

  of(change: Change): Judgement {
    return this.judgements.get(change) ?? unjudged(change);
  }

  /** What a person reads under a change. */
  flagsOf(change: Change): Phrase[] {
    const { request, flags } = this.of(change);
    const asking =
      request && joined([request.message, t('现在只提交申请', 'only a request is made now')], t('：', ': '));
    return [...(asking ? [asking] : []), ...flags];
  }

  /** With these struck off, so that a yes to it cannot send them. */
  without(results: readonly Result[]): Review {
    const judgements = new Map(this.judgements);
    for (const { change, ...verdict } of results) judgements.set(change, { ...this.of(change), verdict });
    return new Review(this.run, { requireTotals: () => this.totals }, this.readings, judgements);
  }

  /**
   * Reads what is still unread, and gives a newer review as it comes. A newer one may leave more out, and never takes
   * more in. Returns the way to stop.
   */
  follow(onNewer: (review: Review) => void): () => void {
    let latest: Review = this;
    let isOver = false;
    const renew = coalesced(async () => {
      try {
        if (isOver) return;
        latest = latest.again();
        onNewer(latest);
      } catch {
        // The claim meets the same cause, and tells it.
      }
    });
    void new Judge(this.run, 'review', this.readings).readAll(this.toSend, () => !isOver, renew);
    return () => {
      isOver = true;
    };
  }

  private again(): Review {
    const judge = new Judge(this.run, 'review', this.readings);
    const judgements = new Map(this.judgements);
    judgeInTurn(judge, this.toSend, judgements);
    return new Review(this.run, judge, this.readings, judgements);
  }
}

/** Each that leaves counts against the next. Gives how many were not stopped. */
function judgeInTurn(judge: Judge, changes: readonly Change[], judgements: Map<Change, Judgement>): number {
  return changes.filter((change) => {
    const judgement = judge.onItem(change, judgements.get(change)?.request);
    judgements.set(change, judgement);
    if (!judgement.verdict && !judgement.request) judge.letThrough(change);
    return !judgement.verdict;
  }).length;
}

/** `beside` is work that can share the round trip of the guards' reads. */
export async function reviewPlan(run: Run, beside: (changes: Change[]) => Promise<void>): Promise<Review> {
  const { plan, front } = run;
  const readings: Readings = new Map();
  const judge = new Judge(run, 'review', readings);
  const judgements = new Map<Change, Judgement>();
  for (const change of plan.changes) {
    const judgement = change.decided
      ? { ...unjudged(change), verdict: change.decided }
      : judge.onItemWithoutServer(change);
    if (judgement.verdict) judgements.set(change, judgement);
  }

  const waiting = plan.changes.filter((change) => !judgements.has(change));
  if (front.take !== undefined) waiting.sort(oldestFirst);
  // The console's dialog opens at once, and follows the rest.
  const isAwaited = ({ passedBy }: ItemGuard) => front.name === 'command' || passedBy === 'nobody';
  // Only what would be sent is read: with --take, as many more as have just been held.
  for (let room = front.take ?? waiting.length; room > 0 && waiting.length > 0; ) {
    const next = waiting.splice(0, room);
    await Promise.all([judge.readAll(next, isAwaited), judge.hasAskedServer && beside(next)]);
    room -= judgeInTurn(judge, next, judgements);
  }
  for (const change of waiting) judgements.set(change, { ...unjudged(change), verdict: beyondTake });
  return new Review(run, judge, readings, judgements);
}
