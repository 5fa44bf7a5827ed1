import type { Day } from '../../domain/time.ts';
import type { Intent, OutcomeLine } from './lines.ts';

/** An intent, and the last word on it. */
export interface Entry extends Intent {
  day: Day;
  result?: OutcomeLine;
  /** Whoever started it may have been told "unknown", or nothing at all. */
  wasInDoubt?: boolean;
}

export const isOpen = ({ result, minor }: Entry): boolean => !minor && (!result || result.outcome === 'unknown');

/** It was done, or may have been. A request that found its work done may yet have been what did it. */
export const mayCount = ({ result }: Entry): boolean =>
  !result || ['unknown', 'done', 'skipped'].includes(result.outcome);

/** What two changes must share to get in each other's way: the order or rebate, or the like payment. */
export function subjectOf({
  probe,
  target,
  userId,
  amount,
}: Pick<Intent, 'probe' | 'target' | 'userId' | 'amount'>): string | undefined {
  if (probe?.kind === 'payment') return `payment ${probe.method} ${userId} ${amount}`;
  return probe && `${probe.kind === 'order' ? probe.direction : 'rebate'} ${target}`;
}

/** Whose manual credits this adds to, if it is one. A member whose player is not known counts alone. */
export function creditedIn(
  intent: Pick<Intent, 'action' | 'probe' | 'target' | 'userId' | 'amount'>,
): string | undefined {
  const { action, probe, target, userId, amount = '-' } = intent;
  if (probe?.kind === 'payment') return probe.method === 'down' ? undefined : userId;
  return action === 'members.balance' && !amount.startsWith('-') ? (userId ?? `member ${target}`) : undefined;
}

/** Under this name the journal notes the days of an order's requests, as it does those of a key. */
export const requestTopic = (target: string): string => `\0request on ${target}`;
