import { setTimeout as sleep } from 'node:timers/promises';

/** One value that others can watch. */
export class Store<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: T) {}

  readonly get = (): T => this.value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  set(value: T): void {
    if (Object.is(value, this.value)) return;
    this.value = value;
    for (const listener of [...this.listeners]) listener();
  }
}

/** A signal with no value: "look again". */
export class Cue extends Store<number> {
  constructor() {
    super(0);
  }

  readonly fire = (): void => this.set(this.get() + 1);
}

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
