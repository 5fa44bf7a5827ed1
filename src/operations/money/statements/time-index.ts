/** Items filed under keys, in order of time. */
export class TimeIndex<Item> {
  private readonly lists = new Map<string, Item[]>();

  constructor(
    items: readonly Item[],
    keysOf: (item: Item) => readonly string[],
    private readonly timeOf: (item: Item) => number,
  ) {
    for (const item of items.toSorted((a, b) => timeOf(a) - timeOf(b)))
      for (const key of keysOf(item)) if (!this.lists.get(key)?.push(item)) this.lists.set(key, [item]);
  }

  /** An item comes once for each of the keys that it has. */
  between(keys: readonly string[], from: number, to: number): Item[] {
    return this.slices(keys, (list) => list.slice(this.placeOf(list, from), this.placeOf(list, to + 1)));
  }

  /** Under each key, so many on either side of the time. */
  around(keys: readonly string[], time: number, count: number): Item[] {
    return this.slices(keys, (list) => {
      const place = this.placeOf(list, time);
      return list.slice(Math.max(0, place - count), place + count);
    });
  }

  private slices(keys: readonly string[], cut: (list: Item[]) => Item[]): Item[] {
    return keys.flatMap((key) => {
      const list = this.lists.get(key);
      return list ? cut(list) : [];
    });
  }

  /** Of the first item that is not before the time. */
  private placeOf(list: readonly Item[], time: number): number {
    let [low, high] = [0, list.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.timeOf(list[middle] as Item) < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
