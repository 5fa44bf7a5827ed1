// A line pays once, ever. The journal says which have.
import { Money } from '../../../domain/money.ts';
import { type Entry, journalOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { defineGuard, defineTrait, hit } from '../../../engine/write/guard.ts';
import { mayCount, type Receipt } from '../../../state/record/entry.ts';
import { recentSince, retryWindowMs } from '../../../state/record/journal.ts';
import { t } from '../../../text/phrase.ts';
import { numbersIn, partyIn } from './party.ts';
import { type ComparableLine, couldBeSame } from './same-line.ts';

export type SpentLine = ComparableLine & { entry: Entry };

export const lineOfReceipt = (receipt: Receipt): Omit<SpentLine, 'entry'> => ({
  ...receipt,
  time: new Date(receipt.time),
  amount: Money.of(receipt.amount),
  party: partyIn(receipt.name),
  numbers: numbersIn(receipt.memo),
});

const linesOf = (entries: readonly Entry[]): SpentLine[] =>
  entries.filter(mayCount).map((entry) => ({ ...lineOfReceipt(entry.receipt as Receipt), entry }));

/** Whatever line of this amount is being spent just now is among these. */
export const spentLately = (session: Session, amount: string): SpentLine[] =>
  linesOf(journalOf(session).where('receipt = ? AND latest >= ?', amount, recentSince(session.now())));

/** No line pays more than a day before its date, so no earlier entry can have spent one of these. */
export function spentSince(session: Session, first: Date): SpentLine[] {
  const since = Math.min(+first - 2 * retryWindowMs, recentSince(session.now()));
  const spenders = 'SELECT seq FROM entries WHERE receipt IS NOT NULL AND latest >= ?';
  const inDoubt = 'SELECT seq FROM doubts CROSS JOIN entries ON id = entry WHERE receipt IS NOT NULL';
  return linesOf(journalOf(session).where(`seq IN (${spenders} UNION ${inDoubt})`, since));
}

/** A top-up's line. `isNews` tells the entries that were not taken into account when it was matched. */
export const paidWith = defineTrait<{ receipt: Receipt; isNews(entry: Entry): boolean }>();

export const lineSpent = defineGuard({
  code: 'lineSpent',
  passedBy: 'nobody',
  stops: 'top-ups from a statement',
  when: 'Its line of the statement may have been used for another credit meanwhile.',
  appliesTo: paidWith.of,
  check({ receipt, isNews }, _facts, { session }) {
    const line = lineOfReceipt(receipt);
    const isTaker = (spent: SpentLine) => isNews(spent.entry) && couldBeSame(spent, line);
    const [exact] = journalOf(session).spendersLike({ receipt });
    const taker = (exact ?? spentLately(session, receipt.amount).find(isTaker)?.entry)?.target;
    return taker
      ? hit(
          t(
            `这笔收款可能刚被用于订单 ${taker}；请重新比对`,
            `Its line may just have paid for order ${taker}; match again`,
          ),
        )
      : undefined;
  },
});
