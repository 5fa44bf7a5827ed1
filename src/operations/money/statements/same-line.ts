// Knowing a line again in another export, which may have lost its reference, its memo or its seconds.
import { mayBeSame } from '../../../domain/names.ts';
import { groupBy } from '../../../domain/pool.ts';
import { dayOf, wallTime } from '../../../domain/time.ts';
import { Groups } from './groups.ts';
import type { Receipt } from './receipt.ts';

export type Seen = Pick<Receipt, 'time' | 'amount' | 'name' | 'memo' | 'ref' | 'payer'>;

/** A row number names no payment, and neither does a long number that a spreadsheet has rounded. */
const soundRef = ({ ref }: Seen): string => (/^\d{1,5}$|^\d[\d.]*e\+?\d+$|^\d{15}0+$/i.test(ref) ? '' : ref);

/** As much of the time as is surely there: zeros may stand for what was lost. */
const stampOf = ({ time }: Seen): string => wallTime(time).replace(/(T00:00)?:00$/, '');

const lookOf = (line: Seen): string => [stampOf(line), line.name, line.memo].join('\n');

function payersAgree({ payer: a }: Seen, { payer: b }: Seen): boolean {
  if (a.names.length === 0 || b.names.length === 0) return true;
  return a.names.some((name) => b.names.some((other) => mayBeSame(name, other)));
}

export const hasSameRef = (a: Seen, b: Seen): boolean =>
  a.ref === b.ref && soundRef(a) !== '' && a.amount.equals(b.amount);

export const hasSameSecond = (a: Seen, b: Seen): boolean => +a.time === +b.time && stampOf(a) === wallTime(a.time);

/** Only two references of one pattern prove two payments: another export may number them in another way. */
export function couldBeSame(a: Seen, b: Seen): boolean {
  if (!a.amount.equals(b.amount)) return false;
  if (hasSameRef(a, b)) return true;
  if (soundRef(a) && soundRef(a).length === soundRef(b).length) return false;
  if (Math.abs(+a.time - +b.time) >= 86_400_000 || !payersAgree(a, b)) return false;
  return stampOf(a).startsWith(stampOf(b)) || stampOf(b).startsWith(stampOf(a));
}

/** The lines that may share a moment with this one. */
function momentIndex(lines: readonly Receipt[]): (seen: Seen) => Receipt[] {
  const key = ({ amount }: Seen, stamp: string) => `${amount.text} ${stamp}`;
  const minuteOf = (line: Seen) => stampOf(line).slice(0, 16);
  const [byMinute, byDay] = [minuteOf, ({ time }: Seen) => dayOf(time)].map((part) =>
    groupBy(lines, (line) => key(line, part(line))),
  );
  return (seen) => {
    const [minute, day] = [minuteOf(seen), dayOf(seen.time)];
    if (minute === day) return byDay?.get(key(seen, day)) ?? [];
    return [minute, day].flatMap((stamp) => byMinute?.get(key(seen, stamp)) ?? []);
  };
}

export interface Recognised<Known> {
  /** The lines that are the known ones. */
  same: Map<Receipt, Known>;
  /** Some of these are known ones, and nothing tells which. */
  unsure: Map<Receipt, Known>;
}

/** Each known line takes one of `lines` that it could be, occurrence for occurrence. */
export function recognise<Known extends Seen>(
  known: readonly Known[],
  lines: readonly Receipt[],
  couldBe: (known: Known, line: Receipt) => boolean = couldBeSame,
): Recognised<Known> {
  const found: Recognised<Known> = { same: new Map(), unsure: new Map() };
  const amounts = new Set(known.map(({ amount }) => amount.text));
  const inQuestion = lines.filter(({ amount }) => amounts.has(amount.text));
  const byRef = groupBy(inQuestion, soundRef);
  const unplaced = known.filter((each) => {
    const named = (soundRef(each) ? (byRef.get(each.ref) ?? []) : []).filter((line) => hasSameRef(each, line));
    for (const line of named) found.same.set(line, each);
    // Some references start again each day.
    return !named.some(({ time }) => dayOf(time) === dayOf(each.time));
  });
  if (unplaced.length === 0) return found;

  const near = momentIndex(inQuestion.filter((line) => !found.same.has(line)));
  const groups = new Groups<Known, Receipt>();
  for (const each of unplaced) for (const line of near(each)) if (couldBe(each, line)) groups.link(each, line);
  for (const { left: earlier, right: suspects } of groups.all()) {
    suspects.sort((a, b) => +a.time - +b.time || a.line - b.line);
    const byLook = groupBy(suspects, lookOf);
    const twins = earlier.map((each) => byLook.get(lookOf(each))?.shift());
    const kinds = new Set(suspects.map((line) => [stampOf(line).slice(0, 16), line.name, line.memo].join('\n')));
    const taken = twins.every((twin) => twin !== undefined)
      ? twins
      : (kinds.size === 1 || suspects.length <= earlier.length) && suspects.slice(0, earlier.length);
    for (const [at, line] of (taken || suspects).entries())
      found[taken ? 'same' : 'unsure'].set(line, (earlier[at] ?? earlier[0]) as Known);
  }
  return found;
}

/**
 * Exports that were joined into one file repeat lines. A reference or the running balance shows it; failing those, a
 * line counts once if it could be one from above the last header.
 */
export function withoutRepeats(
  receipts: readonly Receipt[],
  restarts: readonly number[],
  balances: ReadonlyMap<Receipt, string>,
): Receipt[] {
  const identities = new Set<string>();
  const distinct = receipts.filter((receipt) => {
    const [ref, balance] = [soundRef(receipt), balances.get(receipt)];
    if (receipt.unfinished !== undefined || !(ref || balance)) return true;
    const identity = `${receipt.amount.text} ${ref ? `${dayOf(receipt.time)} ${ref}` : `${lookOf(receipt)} ${balance}`}`;
    return !identities.has(identity) && identities.add(identity);
  });
  if (restarts.length === 0) return distinct;

  let part = 0;
  const parts = groupBy(distinct, ({ line }) => {
    while (line > (restarts[part] ?? line)) part++;
    return part;
  });
  const keptByDay = new Map<string, Receipt[]>();
  const bucketOf = ({ amount, time, unfinished }: Receipt) => `${amount.text} ${dayOf(time)} ${unfinished}`;
  for (const lines of parts.values()) {
    for (const [bucket, alike] of groupBy(lines, bucketOf)) {
      const kept = keptByDay.get(bucket) ?? [];
      const { same, unsure } = recognise(kept, alike);
      keptByDay.set(bucket, kept.concat(alike.filter((line) => !same.has(line) && !unsure.has(line))));
    }
  }
  return [...keptByDay.values()].flat().sort((a, b) => a.line - b.line);
}
