import { RefusedError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import { groupBy } from '../../domain/pool.ts';
import { UnreadableRowsError } from '../../domain/unreadable.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';

/** One line of a reconciliation. */
export interface Finding {
  /** A name for scripts, such as `payInBalance.orders`. */
  check: string;
  status: 'agrees' | 'differs' | 'notChecked';
  about: Phrase;
  expected?: Money;
  found?: Money;
  difference?: Money;
  userId?: Id | undefined;
  id?: Id;
  time?: Date | null;
  /** The journal's entry, or the reference that should name one. */
  entry?: string | undefined;
  /** What to do about it. */
  todo?: Phrase;
}

export const differs = (findings: readonly Finding[]): boolean => findings.some(({ status }) => status === 'differs');

export const notChecked = (check: string, about: Phrase): Finding => ({ check, status: 'notChecked', about });

type Place = Pick<Finding, 'userId' | 'id' | 'time' | 'entry'>;

export function compared(check: string, about: Phrase, expected: Money, found: Money, place: Place = {}): Finding {
  const status = expected.equals(found) ? 'agrees' : 'differs';
  return { check, status, about, expected, found, difference: found.minus(expected), ...place };
}

/** Money that moved, as an order, a rebate or a balance change tells it. */
export interface Movement extends Place {
  /** The name of the data report's figure that it counts towards. */
  figure: string;
  userId: Id;
  amount: Money;
  about: Phrase;
}

/** Pairs each order and rebate with a balance change of the same kind, player and amount, and lists the rest. */
export function unpaired(settled: readonly Movement[], changes: readonly Movement[]): Finding[] {
  const keyOf = ({ figure, userId, amount }: Movement) => `${figure} ${userId} ${amount.text}`;
  const left = groupBy(changes, keyOf);
  const take = (row: Movement, mustBeClose: boolean) => {
    const candidates = left.get(keyOf(row)) ?? [];
    const at = candidates.findIndex(({ time }) => !mustBeClose || Math.abs(Number(time) - Number(row.time)) <= 2000);
    return at >= 0 && candidates.splice(at, 1);
  };
  // Those at the same moment pair first, so that the row that is named is the one at fault.
  const lonely = settled.filter((row) => !take(row, true)).filter((row) => !take(row, false));
  const finding = (check: string, { about, userId, id, time }: Movement, what: Phrase, expected: Money, found: Money) =>
    compared(check, joined([about, what]), expected, found, { userId, id, time });
  return [
    ...lonely.map((row) =>
      finding('noBalanceChange', row, t('没有对应的账变', 'has no balance change'), row.amount, Money.zero),
    ),
    ...[...left.values()]
      .flat()
      .map((row) => finding('noOrder', row, t('没有对应的单据', 'has no order or rebate'), Money.zero, row.amount)),
  ];
}

/** A source that the server refuses, or gives in a form that cannot be read, is noted, and the rest goes on. */
export function unlessRefused<T>(
  findings: Finding[],
  check: string,
  source: Phrase,
  read: Promise<T>,
): Promise<T | undefined> {
  return read.catch((error) => {
    if (!(error instanceof RefusedError || error instanceof UnreadableRowsError)) throw error;
    findings.push(notChecked(check, labelled(source, error.text)));
    return undefined;
  });
}
