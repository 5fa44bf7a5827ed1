/**
 * Runs `work` on every item, `width` at a time. Items with one key go in turn, and hold up no others. After a failure
 * it starts no more, waits for the rest, and throws.
 */
export async function inPool<T>(
  items: Iterable<T>,
  width: number,
  work: (item: T) => Promise<unknown>,
  keyOf: (item: T) => unknown = () => Symbol(),
): Promise<void> {
  const queue = [...items].map((item) => ({ item, key: keyOf(item) })).reverse();
  const busy = new Set<unknown>();
  const takeNext = () => {
    const index = queue.findLastIndex(({ key }) => !busy.has(key));
    return index < 0 ? undefined : queue.splice(index, 1)[0];
  };
  const worker = async () => {
    try {
      for (let next = takeNext(); next; next = takeNext()) {
        busy.add(next.key);
        await work(next.item);
        busy.delete(next.key);
      }
    } catch (error) {
      queue.length = 0;
      throw error;
    }
  };
  for (const result of await Promise.allSettled(Array.from({ length: width }, worker))) {
    if (result.status === 'rejected') throw result.reason;
  }
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
