// Knowing a line again in another export, where its reference, name, memo and seconds may all be different.
import { type BankLine, byTime, endOf, gapBetween, lengthMs } from './line.ts';
import { TimeIndex } from './time-index.ts';

export type ComparableLine = Pick<BankLine, 'time' | 'precision' | 'amount' | 'name' | 'ref' | 'party' | 'numbers'>;

/** A row number names no payment, and neither does a long number that a spreadsheet has rounded. */
const soundRef = ({ ref }: ComparableLine): string => (/^\d{1,5}$|^\d[\d.]*e\+?\d+$|^\d{15}0+$/i.test(ref) ? '' : ref);

export const couldBeSame = (a: ComparableLine, b: ComparableLine): boolean =>
  a.amount.equals(b.amount) && gapBetween(a, b) <= lengthMs.minute;

const nameOf = ({ party }: ComparableLine) => party.full ?? '';
const idsOf = ({ numbers }: ComparableLine) => numbers.join();
const lookOf = (line: ComparableLine) => `${line.party.names}\n${idsOf(line)}`;
const allOf = (...parts: string[]) => (parts.every(Boolean) ? parts.join('\n') : '');

/** What makes one line a better candidate than another, the strongest first. Empty where a line has no such thing. */
const likenesses: { keyOf(line: ComparableLine): string; withinMs?: number }[] = [
  { keyOf: (line) => `${lookOf(line)}\n${soundRef(line)}\n${line.time.getTime()}` },
  { keyOf: (line) => allOf(nameOf(line), soundRef(line)) },
  { keyOf: (line) => allOf(nameOf(line), idsOf(line)) },
  { keyOf: nameOf },
  { keyOf: idsOf },
  { keyOf: soundRef },
  // A booking time may be hours after the payment.
  { keyOf: (line) => allOf(nameOf(line), soundRef(line)), withinMs: lengthMs.day },
  { keyOf: () => 'any' },
];

export interface Recognised<Known> {
  /** The lines that are the known ones. */
  same: Map<BankLine, Known>;
  /** Some of these are known ones, and nothing tells which. */
  unsure: Map<BankLine, Known>;
}

/** Each known line takes its best candidate among `lines`, occurrence for occurrence. */
export function recognise<Known extends ComparableLine>(
  known: readonly Known[],
  lines: readonly BankLine[],
): Recognised<Known> {
  const found: Recognised<Known> = { same: new Map(), unsure: new Map() };
  let unplaced = known.toSorted(byTime);
  const amounts = new Set(known.map(({ amount }) => amount.text));
  const inQuestion = lines.filter(({ amount }) => amounts.has(amount.text));
  const longest = inQuestion.reduce((most, { precision }) => Math.max(most, lengthMs[precision]), 0);
  for (const { keyOf, withinMs = lengthMs.minute } of likenesses) {
    const keys = new Set(unplaced.map(keyOf));
    keys.delete('');
    if (keys.size === 0) continue;
    const index = new TimeIndex(
      inQuestion.filter((line) => !found.same.has(line)),
      (line) => [keyOf(line)].filter((key) => keys.has(key)),
    );
    unplaced = unplaced.filter((each) => {
      const candidates = index
        .between(each.amount, [keyOf(each)], each.time.getTime() - withinMs - longest, endOf(each) + withinMs)
        .filter((line) => !found.same.has(line) && gapBetween(each, line) <= withinMs);
      const [first] = candidates;
      if (!first) return true;
      // Among one payer's lines it does not matter which is taken.
      if (candidates.every((line) => lookOf(line) === lookOf(first))) return !found.same.set(first, each);
      if (keyOf(each) === 'any') for (const line of candidates) found.unsure.set(line, each);
      return true;
    });
  }
  return found;
}

/**
 * Exports that were joined into one file repeat lines, each under a header of its own. Under one header two lines are
 * two, and so they are if their references are of one pattern and differ.
 */
export function withoutRepeats(sections: readonly BankLine[][]): BankLine[] {
  if (sections.length === 1) return sections[0] as BankLine[];
  const sectionsOf = new Map(sections.flatMap((lines, at) => lines.map((line) => [line, new Set([at])] as const)));
  const keyOf = ({ party, flaw }: BankLine) => [`${party.names} ${flaw?.kind}`];
  const index = new TimeIndex([...sectionsOf.keys()], keyOf);
  const kept = new Set<BankLine>();
  for (const [at, lines] of sections.entries()) {
    for (const line of lines.toSorted(byTime)) {
      const isOther = (other: BankLine) =>
        soundRef(line) !== soundRef(other) && soundRef(line).length === soundRef(other).length;
      const original = index
        .between(line.amount, keyOf(line), line.time.getTime() - lengthMs.day, endOf(line) + lengthMs.minute)
        .find(
          (other) => kept.has(other) && !sectionsOf.get(other)?.has(at) && couldBeSame(line, other) && !isOther(other),
        );
      if (original) sectionsOf.get(original)?.add(at);
      else kept.add(line);
    }
  }
  return [...kept];
}
