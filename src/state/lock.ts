// Locks that the kernel ties to an open file: one ends when its holder dies, and never while it is only suspended.
import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Native from 'fs-native-extensions';

let loaded: typeof Native | undefined;

/** Loaded on first use: most reads never take a lock. */
export function nativeLocks(): typeof Native {
  loaded ??= createRequire(import.meta.url)('fs-native-extensions') as typeof Native;
  return loaded;
}

export type Release = () => void;

export function tryLock(path: string): Release | undefined {
  const file = openSync(path, 'a+', 0o600);
  if (nativeLocks().tryLock(file)) return () => closeSync(file);
  closeSync(file);
  return undefined;
}

/** Repeats `attempt` until it gives something, or gives up with undefined. */
export async function within<T>(waitMs: number, attempt: () => T | undefined): Promise<T | undefined> {
  const deadline = performance.now() + waitMs;
  for (;;) {
    const result = attempt();
    if (result !== undefined || performance.now() >= deadline) return result;
    await sleep(20);
  }
}

/** For work that takes a moment and never waits on anything. */
export function underLock<T>(path: string, work: () => T): T {
  const file = openSync(path, 'a+', 0o600);
  try {
    nativeLocks().waitForLockSync(file);
    return work();
  } finally {
    closeSync(file);
  }
}
