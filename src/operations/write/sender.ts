import { setTimeout as sleep } from 'node:timers/promises';
import { explain, RefusedError, SignedOutError, TransportError } from '../../domain/errors.ts';
import { groupBy, inPool } from '../../domain/pool.ts';
import { newReference } from '../../domain/reference.ts';
import { dayOf, isoTime } from '../../domain/time.ts';
import type { Intent, OutcomeLine } from '../../state/record/lines.ts';
import { t } from '../../text/phrase.ts';
import { lookUp } from '../audit/probes.ts';
import { isInFlight, journalOf, whoIs } from '../audit/record.ts';
import type { Session } from '../session.ts';
import { blockedBy, Claims } from './claims.ts';
import { type Front, isSingleInConsole, type Review } from './front.ts';
import { dailyBreach, type Limits, limitsFor, movesPoints } from './limits.ts';
import { type Change, describeEdit, held, refused, type Verdict } from './plan.ts';
import { type Reply, verdictOn } from './verdict.ts';

const defaultConcurrency = 4;
/** How long an item waits for another run that is sending the same thing. */
const turnWaitMs = 10_000;
/** So many doubts in a row mean that writes are not getting through. */
const longestRunOfDoubts = 5;

const endsBatch = (error: unknown) =>
  error instanceof SignedOutError || (error instanceof TransportError && !error.mayHaveRun);

/** Sends what a review let through. For each change: check, journal the intent, send once, journal the outcome. */
export class Sender {
  readonly verdicts = new Map<Change, Verdict>();
  stoppedBy: unknown;
  private halted = false;
  private doubtsInARow = 0;
  private readonly width: number;
  private readonly limits: Limits;
  private readonly common;

  constructor(
    private readonly session: Session,
    private readonly review: Review,
    private readonly front: Front,
    run: string,
  ) {
    const { plan, breach } = review;
    this.width = front.concurrency ?? defaultConcurrency;
    this.limits = breach ? {} : limitsFor(session, plan, front.limits);
    this.common = {
      run,
      ...whoIs(session),
      front: front.name,
      action: plan.action,
      movesPoints: movesPoints(plan) || undefined,
      key: front.key,
      overrode: breach?.limit,
      minor: plan.minor || plan.local,
    };
  }

  get interrupted(): boolean {
    return Boolean(this.front.signal?.aborted || this.session.closing);
  }

  async sendAll(): Promise<void> {
    const { plan, toSend } = this.review;
    const size = plan.bulk?.size ?? 1;
    // A lane goes one change, or one chunk, after another: each player has one.
    const lanes = plan.bulk || plan.inOrder ? [toSend] : groupBy(toSend, ({ userId }) => userId).values();
    let finished = 0;
    await inPool(lanes, this.width, async (lane) => {
      for (let start = 0; start < lane.length && !this.isStopped; start += size) {
        const chunk = lane.slice(start, start + size);
        await this.sendChunk(chunk).catch((error) => this.stop(error));
        finished += chunk.length;
        this.front.onProgress?.(finished, toSend.length);
      }
    });
  }

  private get isStopped(): boolean {
    return this.halted || this.interrupted;
  }

  private stop(cause?: unknown): void {
    this.halted = true;
    this.stoppedBy ??= cause;
  }

  private decide(change: Change, verdict: Verdict): void {
    this.verdicts.set(change, verdict);
    if (this.review.plan.inOrder && verdict.outcome !== 'done' && verdict.outcome !== 'skipped') this.stop();
  }

  private async sendChunk(chunk: readonly Change[]): Promise<void> {
    const claimed = await this.claim(chunk);
    const [first] = claimed;
    if (!first) return;
    const { plan } = this.review;
    const send = async () => (plan.bulk ? plan.bulk.send([...claimed.keys()]) : first[0].send(first[1].id));
    const reply: Reply = await send().then(
      (accepted) => ({ accepted }),
      (error) => ({ error }),
    );
    if ('error' in reply && endsBatch(reply.error)) this.stop(reply.error);
    await inPool(claimed, this.width, async ([change, intent]) =>
      this.decide(change, await this.judge(change, intent, reply)),
    );

    const answered = 'accepted' in reply ? !reply.accepted : reply.error instanceof RefusedError;
    const lines = [...claimed].map(([change, { id }]): OutcomeLine => {
      const { outcome, message } = this.verdicts.get(change) as Verdict;
      const kept = outcome === 'skipped' ? 'done' : outcome === 'held' || outcome === 'planned' ? 'notSent' : outcome;
      return {
        type: 'outcome',
        id,
        time: isoTime(this.session.now()),
        outcome: kept,
        message,
        answered: (kept === 'unknown' && answered) || undefined,
      };
    });
    this.doubtsInARow = lines.some(({ outcome }) => outcome === 'unknown') ? this.doubtsInARow + 1 : 0;
    if (this.doubtsInARow >= longestRunOfDoubts) this.stop('error' in reply ? reply.error : undefined);
    await journalOf(this.session).transact((append) => append(dayOf(new Date(first[1].time)), lines));
  }

  private judge(change: Change, intent: Intent, reply: Reply): Promise<Verdict> {
    const { probe } = change;
    const look = probe ? () => lookUp(this.session, intent, probe) : change.look;
    const watched = () =>
      look?.call(change).catch((error) => {
        if (error instanceof TransportError || error instanceof SignedOutError) this.stop(error);
        throw error;
      });
    return verdictOn(this.review.plan, reply, watched);
  }

  /** Rechecks each change and journals its intent. The intent is also the lock on it: no other run sends past one. */
  private async claim(chunk: readonly Change[]): Promise<Map<Change, Intent>> {
    const deadline = performance.now() + turnWaitMs;
    for (;;) {
      const before = this.historyOf(this.claims(), chunk);
      await inPool(this.undecided(chunk), this.width, (change) => this.recheck(change));
      if (this.isStopped) return new Map();
      const claimed = await this.tryClaim(chunk, before, performance.now() > deadline);
      if (claimed) return claimed;
      await sleep(100);
    }
  }

  private async recheck(change: Change): Promise<void> {
    const verdict = await change.recheck?.().catch((error) => {
      if (error instanceof RefusedError) return refused(explain(error));
      throw error;
    });
    if (verdict) this.decide(change, verdict);
  }

  /** Undefined when another run has touched the chunk since it was rechecked, or is sending part of it now. */
  private async tryClaim(
    chunk: readonly Change[],
    before: string,
    outOfTime: boolean,
  ): Promise<Map<Change, Intent> | undefined> {
    const { session } = this;
    const journal = journalOf(session);
    const intents = new Map<Change, Intent>();
    const time = session.now();
    const attempt = journal.transact((append) => {
      const claims = this.claims();
      const inFlight = (change: Change) => claims.entriesAbout(change).some((entry) => isInFlight(session, entry));
      const contested = this.historyOf(claims, chunk) !== before || this.undecided(chunk).some(inFlight);
      if (contested && !outOfTime) return undefined;
      for (const change of this.undecided(chunk)) {
        const open = claims.openAbout(change);
        const overDaily = dailyBreach(session, this.limits, [...intents.keys(), change]);
        const reason = contested
          ? t('另一个进程正在发送它', 'Another run is sending it')
          : ((open && blockedBy(open)) ?? overDaily?.text);
        const verdict = reason ? held(reason) : claims.holdVerdict(change);
        if (verdict) this.decide(change, verdict);
        else intents.set(change, this.intentOf(change, time));
      }
      if (intents.size > 0) append(dayOf(time), [...intents.values()]);
      return intents;
    });
    return attempt.catch(async (error) => {
      // An intent that did reach the file would otherwise stay in doubt, although nothing was sent.
      const lines = [...intents.values()].map(
        ({ id }): OutcomeLine => ({
          type: 'outcome',
          id,
          time: isoTime(time),
          outcome: 'notSent',
          message: explain(error),
        }),
      );
      if (lines.length > 0) await journal.transact((append) => append(dayOf(time), lines)).catch(() => {});
      throw error;
    });
  }

  private claims(): Claims {
    return new Claims(this.session, isSingleInConsole(this.review.plan, this.front));
  }

  private undecided(chunk: readonly Change[]): Change[] {
    return chunk.filter((change) => !this.verdicts.has(change));
  }

  private historyOf(claims: Claims, chunk: readonly Change[]): string {
    return chunk
      .flatMap((change) => claims.entriesAbout(change).map(({ id, result }) => `${id} ${result?.outcome}`))
      .join();
  }

  private intentOf({ id, userId, amount, reason, label, edits, probe }: Change, time: Date): Intent {
    const details = {
      target: id,
      userId,
      amount: amount?.text,
      reason,
      label,
      edits: edits?.length ? edits.map(describeEdit) : undefined,
      probe,
    };
    return { type: 'intent', id: newReference(), time: isoTime(time), ...this.common, ...details };
  }
}
