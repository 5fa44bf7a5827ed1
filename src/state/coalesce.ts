import { setTimeout as sleep } from 'node:timers/promises';

const firstGapMs = 80;
const longestGapMs = 1000;

/**
 * Runs `work` at once, and once more afterwards if it was asked for meanwhile. The gap between runs grows while the
 * requests keep coming, so a burst costs a handful of runs. `work` must not reject.
 */
export function coalesced(work: () => Promise<void>): () => void {
  let running = false;
  let wanted = false;
  const drain = async () => {
    running = true;
    for (let gap = firstGapMs; wanted; gap = Math.min(gap * 2, longestGapMs)) {
      wanted = false;
      await Promise.all([work(), sleep(gap)]);
    }
    running = false;
  };
  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
