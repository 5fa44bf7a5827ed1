import type { Money } from '../../../domain/money.ts';

/** Items filed by amount and then under keys, in order of time. */
export class TimeIndex<Item extends { amount: Money; time: Date | number }> {
  private readonly byAmount = new Map<string, Map<string, Item[]>>();

  /** `amountOf` may file all amounts together. */
  constructor(
    items: readonly Item[],
    keysOf: (item: Item) => readonly string[],
    private readonly amountOf = (amount: Money) => amount.text,
  ) {
    for (const item of items.toSorted((a, b) => a.time.valueOf() - b.time.valueOf())) {
      const lists = this.byAmount.get(amountOf(item.amount)) ?? new Map<string, Item[]>();
      this.byAmount.set(amountOf(item.amount), lists);
      for (const key of keysOf(item)) if (!lists.get(key)?.push(item)) lists.set(key, [item]);
    }
  }

  /** An item comes once for each of the keys that it has. */
  between(amount: Money, keys: readonly string[], from: number, to: number): readonly Item[] {
    return this.slices(amount, keys, (list) => [indexFrom(list, from), indexFrom(list, to + 1)]);
  }

  /** Under each key, so many on either side of the time. */
  around(amount: Money, keys: readonly string[], time: number, count: number): readonly Item[] {
    return this.slices(amount, keys, (list) => {
      const place = indexFrom(list, time);
      return [place - count, place + count];
    });
  }

  private slices(
    amount: Money,
    keys: readonly string[],
    boundsIn: (list: Item[]) => [number, number],
  ): readonly Item[] {
    const lists = this.byAmount.get(this.amountOf(amount));
    const found: Item[] = [];
    for (const key of keys) {
      const list = lists?.get(key);
      if (!list) continue;
      const [start, end] = boundsIn(list);
      for (let at = Math.max(0, start); at < Math.min(end, list.length); at++) found.push(list[at] as Item);
    }
    return found;
  }
}

/** Of the first item that is not before the time. */
function indexFrom(list: readonly { time: Date | number }[], time: number): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((list[middle]?.time.valueOf() as number) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}
