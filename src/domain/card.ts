/** When a round closes and draws, in server milliseconds. Null where that is past or not known. */
export interface Round {
  closesAt: number | null;
  drawsAt: number | null;
}

/** The card states: 1 betting is open, -1 closed and counting to the draw, 0 waiting for the result. */
export type Phase = { state: 1 | -1; remaining: number } | { state: 0; remaining: null };

/** `openState` is the milliseconds left to bet when the card was read, or null for "wait". */
export function roundOf(openState: number | null, nextDraw: Date | null, readAt: number): Round {
  if (openState === null) return { closesAt: null, drawsAt: null };
  return { closesAt: openState > 0 ? readAt + openState : null, drawsAt: nextDraw?.getTime() ?? null };
}

export function phaseAt({ closesAt, drawsAt }: Round, now: number): Phase {
  if (closesAt !== null && now < closesAt) return { state: 1, remaining: closesAt - now };
  if (drawsAt !== null && now < drawsAt) return { state: -1, remaining: drawsAt - now };
  return { state: 0, remaining: null };
}

/** A card that waits for its result is polled quickly, except that of lottery 1. */
export const needsQuickPoll = (lotteryId: string, phase: Phase): boolean => phase.state === 0 && lotteryId !== '1';

/** Three bare balls, `7,2,9`, gain their sum. Any other result is only spaced out. */
export function formatResult(result: string): string {
  if (!/^\d\s*,\s*\d\s*,\s*\d$/.test(result)) return result.replace(/\s*([+=])\s*/g, ' $1 ');
  const balls = result.split(',').map(Number);
  return `${balls.join(' + ')} = ${balls.reduce((sum, ball) => sum + ball)}`;
}
