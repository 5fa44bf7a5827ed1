import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Checker } from './checks.ts';
import type { Breach, Limits } from './limits.ts';
import type { Change, Plan, Result } from './plan.ts';

/** What is put to the operator. */
export interface Review {
  plan: Plan;
  /** Frozen: only these can be sent. */
  toSend: readonly Change[];
  /** Those of them that become requests for a second operator instead, and why. */
  toAsk: ReadonlyMap<Change, Phrase>;
  /** The requests that had been answered by then. */
  answered: ReadonlySet<string>;
  /** What will not be sent, and why. */
  left: readonly Result[];
  /** The guards that the one item would pass. Saying yes passes these alone, so the console asks for the amount typed out. */
  breaches: readonly Breach[];
  /** The earlier payments that `breaches` warns of. */
  repeats: readonly string[];
  /** A front that shows the review to a person runs it on `toSend`. */
  checker: Checker;
}

/** What the write path needs from the front that calls it. */
export interface Front {
  name: 'console' | 'command';
  confirm(review: Review): Promise<boolean>;
  dryRun?: boolean | undefined;
  limits?: Limits;
  /** Send only the oldest so many. */
  take?: number | undefined;
  holdFlagged?: boolean | undefined;
  /** Payments already made under this key are not made again. */
  key?: string | undefined;
  /** A second payment is meant, where the same was made in the last day under another key or after being in doubt. */
  repeat?: boolean | undefined;
  concurrency?: number | undefined;
  /** Stops the sending; what is in flight is waited for. */
  signal?: AbortSignal;
  onProgress?(finished: number, total: number): void;
  onNotice?(message: Phrase): void;
}

/** A person is looking at this one item. */
export const isSingleInConsole = (plan: Plan, front: Front): boolean =>
  front.name === 'console' && plan.changes.length === 1;

export function askingLines(toAsk: Review['toAsk'], change: Change): Phrase[] {
  const why = toAsk.get(change);
  return why ? [joined([why, t('现在只提交申请', 'only a request is made now')], t('：', ': '))] : [];
}
