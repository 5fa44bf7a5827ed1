// Money that went one way and then the other: a receipt that was taken back, or a payout that came back.
import type { Order } from '../../../api/money/orders.ts';
import { isMasked } from '../../../domain/names.ts';
import { en, t } from '../../../text/phrase.ts';
import { type BankLine, endOf, type Flaw, gapBetween, lengthMs, type Statement } from './line.ts';
import { filedUnder, mayBeOne, type Party, partyIn, soughtUnder } from './party.ts';
import { TimeIndex } from './time-index.ts';
import { reversal } from './words.ts';

/** By its kind, its memo or its status. */
export const isReversal = ({ flaw }: BankLine): boolean =>
  flaw?.kind === 'reversal' || (flaw?.kind === 'unfinished' && reversal.test(en(flaw.why)));

/** A line that says so may undo one of this long ago. */
const longestReturnMs = 7 * lengthMs.day;

const soonAfterMs = 30 * lengthMs.minute;

const isNameless = ({ party }: BankLine) => party.names.length === 0;

/** What ties two lines beside their names: the account, or a number in their memos that is long enough for an id. */
const marksOf = ({ account, numbers }: BankLine) => [
  ...(account && !isMasked(account) ? [`@${account}`] : []),
  ...numbers.flatMap((number) => (number.length > 4 ? [`#${number}`] : [])),
];

/** Finds those of `others` that have a line's amount and may have its party. */
function oppositesAmong(others: readonly BankLine[]): (line: BankLine) => BankLine[] {
  const inYuan = others.filter(({ flaw }) => flaw?.kind !== 'currency');
  const keysOf = (line: BankLine) => [
    ...(isNameless(line) ? ['nameless'] : filedUnder(line.party)),
    ...marksOf(line),
    ...(line.ref && isReversal(line) ? [`=${line.ref}`] : []),
    'any',
  ];
  const [plain, worded] = [inYuan, inYuan.filter(isReversal)].map((lines) => new TimeIndex(lines, keysOf));
  return (line) => {
    if (inYuan.length === 0) return [];
    const [from, to] = [line.time.getTime(), endOf(line)];
    const near = (keys: readonly string[]) => [
      ...(plain?.between(line.amount, keys, from - 2 * lengthMs.day, to + lengthMs.day) ?? []).filter(
        (other) => gapBetween(line, other) <= lengthMs.day,
      ),
      ...(worded?.between(line.amount, keys, to + lengthMs.day + 1, to + longestReturnMs) ?? []),
    ];
    if (isNameless(line)) return near(['any']);
    const named = near(soughtUnder(line.party)).filter(({ party }) => mayBeOne(party, line.party));
    // Cash and fees name nobody either, so such a line undoes only one before it, and unless it says so, a recent one.
    const nameless = near(['nameless']).filter(
      (other) => endOf(other) >= from && (isReversal(other) || gapBetween(line, other) <= soonAfterMs),
    );
    return named.concat(nameless, near([...marksOf(line), `=${line.ref}`]));
  };
}

/** Marks the outgoing lines that may have come back, each with the later line that suggests it most. */
export function noteWhatCameBack({ incoming, outgoing, refunds }: Statement): void {
  if (outgoing.length === 0) return;
  const oppositesOf = oppositesAmong([...incoming, ...refunds]);
  for (const line of outgoing.filter(({ flaw }) => !flaw)) {
    const later = oppositesOf(line).filter((other) => endOf(other) >= line.time.getTime());
    const other = later.find(isReversal) ?? (isNameless(line) ? undefined : later[0]);
    const why = other && t(`可能已退回（第 ${other.line} 行）`, `it may have come back (line ${other.line})`);
    if (why) line.flaw = { kind: 'opposite', why, other };
  }
}

/** The payees by line. A withdrawal explains one: the first that pays its amount to its payee since it was placed. */
function explainedBy(withdrawals: readonly Order[], outgoing: readonly BankLine[]): Map<number, Party> {
  const explained = new Map<number, Party>();
  const lines = new TimeIndex(
    outgoing.filter((line) => !isReversal(line)),
    (line) => (isNameless(line) ? ['nameless'] : filedUnder(line.party)),
  );
  for (const { balance, payName, payTime, verifyTime } of withdrawals.toSorted(
    (a, b) => Number(a.payTime) - Number(b.payTime),
  )) {
    const [payee, placed] = [partyIn(payName), Number(payTime ?? verifyTime)];
    const until = Number(verifyTime ?? payTime) + lengthMs.day;
    const own = lines
      .between(balance, [...soughtUnder(payee), 'nameless'], placed - lengthMs.day, until)
      .find(
        (line) =>
          !explained.has(line.line) &&
          endOf(line) >= placed - lengthMs.minute &&
          (isNameless(line) || mayBeOne(line.party, payee)),
      );
    if (own) explained.set(own.line, payee);
  }
  return explained;
}

/**
 * The incoming lines that an outgoing one speaks against. Only a later one that an approved withdrawal explains is
 * harmless, so `withdrawals` is asked only for such a line, or to put a name to one that has none.
 */
export async function undoneReceipts(
  { incoming, outgoing, refunds, unread }: Statement,
  withdrawals: () => Promise<readonly Order[]>,
): Promise<Map<BankLine, Flaw>> {
  const perhaps = unread.flatMap(({ guesses, mayBeOutgoing }) => (mayBeOutgoing ? guesses : []));
  let explained = outgoing.some(isNameless) ? explainedBy(await withdrawals(), outgoing) : undefined;
  const named = outgoing.map((line) =>
    isNameless(line) ? { ...line, party: explained?.get(line.line) ?? line.party } : line,
  );
  const oppositesOf = oppositesAmong([...named, ...refunds, ...perhaps]);
  const undone = new Map<BankLine, Flaw>();
  for (const line of incoming) {
    const opposites = line.flaw ? [] : oppositesOf(line);
    if (opposites.length === 0) continue;
    const earlier = opposites.find(({ time }) => time.getTime() <= endOf(line));
    if (!earlier) explained ??= explainedBy(await withdrawals(), outgoing);
    const other = earlier ?? opposites.find((each) => !explained?.has(each.line));
    if (!other) continue;
    const why = earlier
      ? t(`可能是第 ${other.line} 行付出的款退了回来`, `it may be the payment of line ${other.line} coming back`)
      : t(`第 ${other.line} 行又把同额的款付了出去`, `line ${other.line} pays the same amount out again`);
    undone.set(line, { kind: 'opposite', why, other });
  }
  return undone;
}
