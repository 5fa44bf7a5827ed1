// The items of a run: in which order they go, when the rest are given up, and what each came to.
import { longestCallWaitMs } from '../../api/http/pace.ts';
import {
  explain,
  fateOf,
  GuardError,
  InputError,
  RenewedError,
  SignedOutError,
  ThrottledError,
  TransportError,
} from '../../domain/errors.ts';
import { inPool } from '../../domain/pool.ts';
import { newReference } from '../../domain/reference.ts';
import { t } from '../../text/phrase.ts';
import type { Judgement, Run } from './judge.ts';
import { type Change, notSent, type Report, type Verdict } from './plan.ts';
import { kindOf, trialOf } from './proof.ts';
import type { Review } from './review.ts';

const defaultConcurrency = 4;
/** So many mean that writes are not getting through. */
const mostUnknownsInARow = 5;
/** The most that a rate limiter may hold up one batch in all. */
const longestHoldUpMinutes = 5;

/** What one chunk has been through. */
export interface Tries {
  renewed: boolean;
  waitedMs: number;
}

/** Only a request that was stopped ahead of the handler may go again. */
function nextTry(error: unknown, tries: Tries): Tries | undefined {
  if (error instanceof RenewedError) return tries.renewed ? undefined : { ...tries, renewed: true };
  if (!(error instanceof ThrottledError)) return undefined;
  const waitedMs = tries.waitedMs + error.waitMs;
  return waitedMs <= longestCallWaitMs ? { ...tries, waitedMs } : undefined;
}

const endsBatch = (error: unknown) =>
  error instanceof SignedOutError ||
  error instanceof GuardError ||
  error instanceof ThrottledError ||
  (error instanceof TransportError && fateOf(error) === 'unsent');

export class Batch {
  readonly run: Run;
  readonly runId = newReference();
  readonly width: number;
  readonly verdicts = new Map<Change, Verdict>();
  /** What the guards said at the claim. */
  readonly judgements = new Map<Change, Judgement>();
  /** The changes whose request left. */
  readonly sent = new Set<Change>();
  private hasBegun = false;
  private halted = false;
  private stoppedBy: unknown;
  private unknownsInARow = 0;
  private toldOfLimiter = false;
  private readonly heldBeforeMs: number;

  constructor(readonly review: Review) {
    this.run = review.run;
    this.width = this.run.front.concurrency ?? defaultConcurrency;
    this.heldBeforeMs = this.run.session.api.options.transport.pace.heldMs;
  }

  private get interrupted(): boolean {
    return this.hasBegun && Boolean(this.run.front.signal?.aborted || this.run.session.closing);
  }

  get isStopped(): boolean {
    return this.halted || this.interrupted;
  }

  get done(): Change[] {
    return this.review.toSend.filter((change) => this.verdicts.get(change)?.outcome === 'done');
  }

  /** It never throws: whatever goes wrong stops the batch, and what was sent is still reported. */
  async forEachChunk(work: (chunk: readonly Change[]) => Promise<void>): Promise<void> {
    const { session, plan, front } = this.run;
    const { toSend } = this.review;
    const size = plan.bulk?.size ?? 1;
    let finished = 0;
    const send = async (chunk: readonly Change[]) => {
      await work(chunk).catch((error) => this.stop(error));
      finished += chunk.length;
      front.onProgress?.(finished, toSend.length);
    };
    this.hasBegun = true;
    try {
      const oneOfEachKind = [...new Map(toSend.map((change) => [kindOf(change, plan), change])).values()];
      const isUnproved = (change: Change) => trialOf(session, change, plan);
      while (finished < toSend.length && !this.isStopped && oneOfEachKind.some(isUnproved))
        await send(toSend.slice(finished, finished + 1));

      const chunks: Change[][] = [];
      for (let start = finished; start < toSend.length; start += size) chunks.push(toSend.slice(start, start + size));
      const width = plan.bulk || plan.inOrder ? 1 : this.width;
      const playerOf = ([first]: Change[]) => first?.userId;
      await inPool(chunks, width, async (chunk) => this.isStopped || send(chunk), playerOf);
    } catch (error) {
      this.stop(error);
    }
  }

  async waitForLimiter(): Promise<void> {
    const { pace } = this.run.session.api.options.transport;
    const heldMs = pace.heldMs - this.heldBeforeMs;
    if (heldMs === 0) return;
    const minutes = longestHoldUpMinutes;
    if (heldMs > minutes * 60_000) {
      const text = t(
        `服务器限流，累计等待已超过 ${minutes} 分钟`,
        `The rate limit has held this up for over ${minutes} minutes`,
      );
      return this.stop(new ThrottledError(text, 0, true));
    }
    if (!this.toldOfLimiter) {
      this.run.front.onNotice?.(
        t(
          `服务器在限流，已放慢；最多累计等待 ${minutes} 分钟`,
          `The server limits the rate: slowing down, with up to ${minutes} minutes of waiting`,
        ),
      );
    }
    this.toldOfLimiter = true;
    await pace.isReady(() => this.isStopped);
  }

  settle(change: Change, verdict: Verdict): void {
    this.verdicts.set(change, verdict);
    if (this.run.plan.inOrder && verdict.outcome !== 'done' && verdict.outcome !== 'skipped') this.stop();
  }

  stop(cause?: unknown): void {
    this.halted = true;
    this.stoppedBy ??= cause;
  }

  /** Gives the chunk's next try if it has one. Otherwise an error that every other item would meet stops the batch. */
  onFailure(error: unknown, tries: Tries = { renewed: false, waitedMs: 0 }): Tries | undefined {
    const again = nextTry(error, tries);
    const failedHere = this.run.plan.local && (error instanceof TransportError || error instanceof InputError);
    if ((endsBatch(error) || failedHere) && !again) this.stop(error);
    return again;
  }

  countUnknown(isUnknown: boolean, error: unknown): void {
    this.unknownsInARow = isUnknown ? this.unknownsInARow + 1 : 0;
    if (this.unknownsInARow >= mostUnknownsInARow) this.stop(error);
  }

  report(): Report {
    const { review, stoppedBy, interrupted } = this;
    const { plan, front } = this.run;
    const why = stoppedBy ? explain(stoppedBy) : interrupted ? t('已中断', 'Interrupted') : t('未发送', 'Not sent');
    const rest: Verdict = front.dryRun ? { outcome: 'planned', message: plan.title } : notSent(why);
    const results = plan.changes.map((change) => {
      const { verdict, request } = review.of(change);
      const { flags, checks } = this.judgements.get(change) ?? review.of(change);
      const outcome = verdict ?? (front.dryRun ? request : this.verdicts.get(change)) ?? rest;
      return { ...outcome, change, flags, checks, sent: this.sent.has(change) };
    });
    return { dryRun: front.dryRun ?? false, results, stoppedBy, interrupted };
  }
}
