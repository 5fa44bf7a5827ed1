// A line pays once, ever. The journal says which have.
import { Money } from '../../../domain/money.ts';
import { onceFor } from '../../../domain/once.ts';
import { addDays, dayOf } from '../../../domain/time.ts';
import { refuseIfDamaged } from '../../../engine/journal/damage.ts';
import { type Entry, journalOf } from '../../../engine/journal/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { defineGuard, defineTrait, hit, type Scene } from '../../../engine/write/guard.ts';
import type { DayLog } from '../../../state/journal/day-log.ts';
import type { ReceiptRecord } from '../../../state/journal/lines.ts';
import { t } from '../../../text/phrase.ts';
import { numbersIn, partyIn } from './party.ts';
import { couldBeSame, type Seen } from './same-line.ts';

export type SpentLine = Seen & { entry: Entry };

export const seenIn = (record: ReceiptRecord): Omit<SpentLine, 'entry'> => ({
  ...record,
  time: new Date(record.time),
  amount: Money.of(record.amount),
  party: partyIn(record.name),
  numbers: numbersIn(record.memo),
});

const spentLineOf = onceFor((entry: Entry): SpentLine => ({ ...seenIn(entry.receipt as ReceiptRecord), entry }));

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

/** A top-up's line. `isNews` tells the entries that were not taken into account when it was matched. */
export const paidWith = defineTrait<{ record: ReceiptRecord; isNews(entry: Entry): boolean }>();

const spentNow = onceFor(({ record }: Scene) => spentOn(record.days));

export const lineSpent = defineGuard({
  code: 'lineSpent',
  passedBy: 'nobody',
  stops: 'top-ups from a statement',
  when: 'Since it was matched, its line may have paid for another credit.',
  appliesTo: paidWith.of,
  check({ record, isNews }, _facts, scene) {
    const line = seenIn(record);
    const taker = spentNow(scene).find((spent) => isNews(spent.entry) && couldBeSame(spent, line))?.entry.target;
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
