/** Runs `work` on every item, `width` at a time. After a failure it starts no more, waits for the rest, and throws. */
export async function inPool<T>(items: Iterable<T>, width: number, work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = [...items].reverse();
  const worker = async () => {
    try {
      while (queue.length > 0) await work(queue.pop() as T);
    } finally {
      queue.length = 0;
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
