// Slowing down for a rate limiter.
import type { IncomingHttpHeaders } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { ThrottledError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';

/** The most that one call, or one item of a batch, waits for a limiter in all. */
export const longestCallWaitMs = 60_000;

const shortestWaitMs = 200;
const gapMs = { least: 25, most: 2000 };
const forgottenAfterMs = 60_000;

/** Only a 429 that says how long to wait is known to come from a limiter in front of the handler. */
export function throttlingIn(status: number, headers: IncomingHttpHeaders): ThrottledError | undefined {
  const asked = headers['retry-after'];
  if (status !== 429 || typeof asked !== 'string') return undefined;
  const sent = Date.parse(String(headers.date)) || Date.now();
  const untilDate = asked.endsWith('GMT') ? Date.parse(asked) - sent : Number.NaN;
  const waitMs = Math.max(shortestWaitMs, /^\d+(\.\d+)?$/.test(asked) ? Number(asked) * 1000 : untilDate);
  if (Number.isNaN(waitMs)) return undefined;
  const seconds = Math.ceil(waitMs / 1000);
  const text = t(
    `服务器在限流（HTTP 429），要求 ${seconds} 秒后再试`,
    `The server limits the rate (HTTP 429), and asks for a wait of ${seconds} s`,
  );
  return new ThrottledError(text, waitMs);
}

/**
 * When the next request to one server may leave. After a 429 every request waits, and they then leave spaced apart:
 * a limiter that allows no bursts would otherwise turn away every write that follows its own check.
 */
export class Pace {
  /** For how long the limiter has held everything up so far. */
  heldMs = 0;
  private heldUntil = Number.NEGATIVE_INFINITY;
  private lastLeft = Number.NEGATIVE_INFINITY;
  private gap = 0;
  private closed = false;

  hold(waitMs: number): void {
    const now = performance.now();
    // Requests that were in flight together are turned away together, and count once.
    if (now >= this.heldUntil) this.gap = Math.min(Math.max(this.gap * 2, gapMs.least), gapMs.most);
    this.heldMs += Math.max(0, now + waitMs - Math.max(now, this.heldUntil));
    this.heldUntil = Math.max(this.heldUntil, now + waitMs);
  }

  /** Waits until a request may leave; false if `givesUp` said so first. */
  async isReady(givesUp = () => false, onReady = () => {}): Promise<boolean> {
    for (;;) {
      if (givesUp()) return false;
      const left = Math.max(this.heldUntil, this.lastLeft + this.gap) - performance.now();
      if (left <= 0 || this.closed) break;
      await sleep(Math.min(Math.ceil(left), 500));
    }
    onReady();
    return true;
  }

  /** The same, for a request that then leaves at once. */
  takeTurn(givesUp?: () => boolean): Promise<boolean> {
    return this.isReady(givesUp, () => {
      this.lastLeft = performance.now();
      const isOver = this.gap < gapMs.least / 2 || this.lastLeft - this.heldUntil > forgottenAfterMs;
      this.gap = isOver ? 0 : this.gap * 0.98;
    });
  }

  close(): void {
    this.closed = true;
  }
}
