import { longestCallWaitMs } from '../../api/http/pace.ts';
import { stampAt } from '../../domain/clock.ts';
import {
  fateOf,
  GuardError,
  InputError,
  RenewedError,
  SignedOutError,
  ThrottledError,
  TransportError,
} from '../../domain/errors.ts';
import { groupBy, inPool } from '../../domain/pool.ts';
import { type Ending, type Intent, referenceOf } from '../../state/record/entry.ts';
import { joined, t } from '../../text/phrase.ts';
import { recordOf } from '../record/entries.ts';
import type { Session } from '../session.ts';
import { type Batch, type Claimed, Claimer, type Consent } from './claimer.ts';
import type { Front } from './front.ts';
import type { Change, Verdict } from './plan.ts';
import { addStanding, describeBlock, kindOf, trialOf } from './proof.ts';
import type { Review } from './review.ts';
import { type Decision, fateOfReply, type Reply, verdictOn } from './verdict.ts';

const defaultConcurrency = 4;
/** So many doubts in a row mean that writes are not getting through. */
const longestRunOfDoubts = 5;
/** Others reckon from an intent's time when its request can no longer be running, so it must leave soon after. */
export const longestDelayMs = 10_000;
/** The most that a rate limiter may hold up one batch in all. */
const longestHoldUpMinutes = 5;

/** What one chunk has been through. */
interface Tries {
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

/** Sends what a review let through. For each change: check, journal the intent, send once, journal the outcome. */
export class Sender implements Batch {
  readonly verdicts = new Map<Change, Verdict>();
  readonly width: number;
  /** The changes whose request left. */
  readonly sent = new Set<Change>();
  readonly claimer: Claimer;
  stoppedBy: unknown;
  private halted = false;
  private doubtsInARow = 0;
  private toldOfLimiter = false;
  private readonly session: Session;
  private readonly review: Review;
  private readonly front: Front;
  private readonly heldBeforeMs: number;

  constructor(consent: Consent, run: string) {
    const { session, front } = consent.review.matter;
    [this.session, this.review, this.front] = [session, consent.review, front];
    this.width = front.concurrency ?? defaultConcurrency;
    this.heldBeforeMs = session.api.options.transport.pace.heldMs;
    this.claimer = new Claimer(consent, this, run);
  }

  get interrupted(): boolean {
    return Boolean(this.front.signal?.aborted || this.session.closing);
  }

  get isStopped(): boolean {
    return this.halted || this.interrupted;
  }

  /** It never throws: whatever goes wrong stops the batch, and what was sent is still reported. */
  async sendAll(): Promise<void> {
    const { plan, toSend } = this.review;
    const size = plan.bulk?.size ?? 1;
    let finished = 0;
    const send = async (chunk: readonly Change[]) => {
      await this.sendChunk(chunk).catch((error) => this.stop(error));
      finished += chunk.length;
      this.front.onProgress?.(finished, toSend.length);
    };
    try {
      const oneOfEachKind = [...new Map(toSend.map((change) => [kindOf(change, plan), change])).values()];
      const isUnproved = (change: Change) => trialOf(this.session, change, plan);
      while (finished < toSend.length && !this.isStopped && oneOfEachKind.some(isUnproved))
        await send(toSend.slice(finished, finished + 1));

      const rest = toSend.slice(finished);
      // A lane goes one change, or one chunk, after another: each player has one.
      const lanes = plan.bulk || plan.inOrder ? [rest] : groupBy(rest, ({ userId }) => userId).values();
      await inPool(lanes, this.width, async (lane) => {
        for (let start = 0; start < lane.length && !this.isStopped; start += size)
          await send(lane.slice(start, start + size));
      });
    } catch (error) {
      this.stop(error);
    }
  }

  decide(change: Change, verdict: Verdict): void {
    this.verdicts.set(change, verdict);
    if (this.review.plan.inOrder && verdict.outcome !== 'done' && verdict.outcome !== 'skipped') this.stop();
  }

  private stop(cause?: unknown): void {
    this.halted = true;
    this.stoppedBy ??= cause;
  }

  /** Ahead of the checks and the intent, which must both be fresh when the request leaves. */
  private async waitForLimiter(): Promise<void> {
    const { pace } = this.session.api.options.transport;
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
      this.front.onNotice?.(
        t(
          `服务器在限流，已放慢；最多累计等待 ${minutes} 分钟`,
          `The server limits the rate: slowing down, with up to ${minutes} minutes of waiting`,
        ),
      );
    }
    this.toldOfLimiter = true;
    await pace.isReady(() => this.isStopped);
  }

  private async claimAfresh(chunk: readonly Change[]): Promise<Claimed> {
    for (;;) {
      const claimed = await this.claimer.claim(chunk);
      const [{ hostTime = '' } = {}] = claimed.values();
      if (!(Date.now() - Date.parse(hostTime) > longestDelayMs)) return claimed;
      await this.claimer.withdraw(
        claimed,
        t('发送前停顿过久，重新核对', 'It stood still before leaving, and was checked again'),
      );
    }
  }

  private async sendChunk(chunk: readonly Change[], tries: Tries = { renewed: false, waitedMs: 0 }): Promise<void> {
    await this.waitForLimiter();
    if (this.isStopped) return;
    const claimed = await this.claimAfresh(chunk);
    const [first] = claimed;
    if (!first) return;
    const { plan } = this.review;
    const record = recordOf(this.session);
    // Now, as this process may not live to the end of the batch.
    record.remember({ onlyIfDue: true });
    const send = async () => (plan.bulk ? plan.bulk.send([...claimed.keys()]) : first[0].send(referenceOf(first[1])));
    const reply: Reply = await send().then(
      (accepted) => ({ accepted }),
      (error) => ({ error }),
    );
    if (!plan.local && fateOfReply(reply) !== 'unsent') for (const change of claimed.keys()) this.sent.add(change);
    const error = 'error' in reply ? reply.error : undefined;
    const mayTryAgain = nextTry(error, tries);
    const failedHere = plan.local && (error instanceof TransportError || error instanceof InputError);
    if ((endsBatch(error) || failedHere) && !mayTryAgain) this.stop(error);

    const stamp = stampAt(this.session.now());
    const answered = ['declined', 'ended'].includes(fateOfReply(reply));
    const endings = new Map<string, Ending>();
    let standing: Parameters<typeof addStanding>[1] | undefined;
    await inPool(claimed, this.width, async ([change, intent]) => {
      const { shows, seen, moved, ...verdict } = await this.judge(change, intent, reply);
      const { trial } = intent;
      if (trial && shows === 'works') standing = { ...trial, unsigned: seen === 'asAsked' || undefined };
      if (trial && shows === 'fails') {
        standing = { ...trial, blocked: verdict.message };
        verdict.message = joined([verdict.message, describeBlock(trial.kind)], t('。', '. '));
        this.stop(new GuardError(describeBlock(trial.kind)));
      }
      if (!mayTryAgain || verdict.outcome !== 'notSent') this.decide(change, verdict);
      const outcome = verdict.outcome === 'held' || verdict.outcome === 'planned' ? 'notSent' : verdict.outcome;
      const { message } = verdict;
      endings.set(intent.id, {
        ...stamp,
        outcome,
        message,
        moved,
        answered: (outcome === 'unknown' && answered) || undefined,
      });
    });
    this.doubtsInARow = [...endings.values()].some(({ outcome }) => outcome === 'unknown') ? this.doubtsInARow + 1 : 0;
    if (this.doubtsInARow >= longestRunOfDoubts) this.stop(error);
    await record.transact(() => {
      for (const [id, ending] of endings) record.journal.end(id, ending);
      if (standing) addStanding(this.session, standing);
    });
    if (mayTryAgain) await this.sendChunk(chunk, mayTryAgain);
  }

  private judge(change: Change, intent: Intent, reply: Reply): Promise<Decision> {
    const { probe } = change;
    const look = probe
      ? () => this.session.options.lookUp(this.session, intent, probe, this.session.now())
      : change.look;
    const watched = () =>
      look?.call(change).catch((error) => {
        if (error instanceof TransportError || error instanceof SignedOutError) this.stop(error);
        throw error;
      });
    return verdictOn(this.review.plan, change, reply, watched, intent.trial !== undefined);
  }
}
