// A line pays once, ever. The journal says which have.
import { Money } from '../../../domain/money.ts';
import { comparable } from '../../../domain/names.ts';
import { addDays, dayOf } from '../../../domain/time.ts';
import { refuseIfDamaged } from '../../../engine/journal/damage.ts';
import { type Entry, journalOf } from '../../../engine/journal/entries.ts';
import type { Session } from '../../../engine/session.ts';
import type { DayLog } from '../../../state/journal/day-log.ts';
import type { ReceiptRecord } from '../../../state/journal/lines.ts';
import { payerIn, type Statement } from './receipt.ts';
import { couldBeSame, hasSameRef, hasSameSecond, type Seen } from './same-line.ts';

export type SpentLine = Seen & { account: string; entry: Entry };

const known = new WeakMap<Entry, SpentLine>();

export const seenIn = (record: ReceiptRecord): Omit<SpentLine, 'entry'> => ({
  ...record,
  time: new Date(record.time),
  amount: Money.of(record.amount),
  payer: payerIn(record.name),
});

function spentLineOf(entry: Entry): SpentLine {
  const line = known.get(entry) ?? { ...seenIn(entry.receipt as ReceiptRecord), entry };
  known.set(entry, line);
  return line;
}

function spentOn(days: readonly DayLog[]): SpentLine[] {
  refuseIfDamaged(days);
  return days.flatMap(({ withReceipt }) => [...withReceipt].map(spentLineOf));
}

/** Whatever is being spent just now is among these. */
export const spentLately = (session: Session): SpentLine[] => spentOn(journalOf(session).liveDays());

/** No line pays more than a day before its date, so the journal's earlier days cannot have spent one of these. */
export function spentSince(session: Session, first: Date): SpentLine[] {
  const journal = journalOf(session);
  const days = new Set([
    ...journal.days().filter((day) => day >= addDays(dayOf(first), -2)),
    ...journal.liveDays().map(({ day }) => day),
  ]);
  return [...days].flatMap((day) => spentOn([journal.day(day)]));
}

/** Two named accounts keep their lines apart, unless the lines are so alike that a name was surely mistyped. */
export const couldBeSpent =
  ({ account }: Pick<Statement, 'account'>) =>
  (spent: SpentLine, line: Seen): boolean =>
    couldBeSame(spent, line) &&
    (!account ||
      !spent.account ||
      comparable(account) === comparable(spent.account) ||
      hasSameRef(spent, line) ||
      hasSameSecond(spent, line));
