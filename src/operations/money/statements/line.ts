// A statement as it was read: the money that came in, the money that went out, and what could not be read.
import type { Id } from '../../../domain/ids.ts';
import type { Money } from '../../../domain/money.ts';
import { dayMs, isoTime } from '../../../domain/time.ts';
import type { ColumnUse } from '../../../engine/write/plan.ts';
import type { Receipt } from '../../../state/record/entry.ts';
import type { Phrase } from '../../../text/phrase.ts';
import type { Party } from './party.ts';

/** What in the file speaks against taking a line for a plain payment. */
export interface Flaw {
  /**
   * With the first three no yuan changed hands for good. `reversal` is worded as a refund or a return, `opposite` has
   * a like line going the other way, and `unclear` cannot be read for certain.
   */
  kind: 'unfinished' | 'currency' | 'refunded' | 'reversal' | 'opposite' | 'unclear';
  why: Phrase;
  /** The line that goes the other way. */
  other?: BankLine;
}

export interface LineTime {
  /** The start of the second, minute or day that the line names. */
  time: Date;
  precision: Receipt['precision'];
}

export interface BankLine extends LineTime {
  line: number;
  /** Above zero, whichever way it went. */
  amount: Money;
  /** The payer's or the payee's, as the file has it. */
  name: string;
  /** Their account number, which may be masked; empty if the file has none. */
  account: string;
  memo: string;
  ref: string;
  party: Party;
  /** The whole numbers in its memos. */
  numbers: readonly Id[];
  flaw: Flaw | undefined;
}

/** A line that could not be split into its columns or understood, with what it might say. */
export interface UnreadLine {
  line: number;
  why: Phrase;
  /** Without a time, it may bear on an order of any. */
  isDated: boolean;
  /** One for each figure in it. */
  guesses: BankLine[];
  mayBeOutgoing: boolean;
}

export interface Statement {
  /** The file's name, without its folder. */
  file: string;
  /** Which of the house's accounts it is of; empty if nobody said. */
  account: string;
  /** Oldest first. */
  incoming: BankLine[];
  /** Oldest first. One without a flaw left the account, and the file does not show it coming back. */
  outgoing: BankLine[];
  /** Refunds that the file counts as neither, so that they may undo a line of either side. */
  refunds: BankLine[];
  unread: UnreadLine[];
  /** How many lines move no money in or out, and how many repeat one from under an earlier header. */
  passedOver: { neutral: number; repeated: number };
  /** From its first line to its last. Undefined if it has none. */
  span: { from: Date; to: Date } | undefined;
  columns: ColumnUse | undefined;
}

export const lengthMs = { second: 1000, minute: 60_000, day: dayMs };

/** The last second that the line may mean. */
export const endOf = ({ time, precision }: LineTime): number => time.getTime() + lengthMs[precision] - lengthMs.second;

export const byTime = (a: LineTime, b: LineTime): number => a.time.getTime() - b.time.getTime();

/** The least time that can lie between the two. */
export const gapBetween = (a: LineTime, b: LineTime): number =>
  Math.max(0, a.time.getTime() - endOf(b), b.time.getTime() - endOf(a));

/** With any other flaw, a person may still say that the money is good. */
export const isVoid = ({ flaw }: BankLine): boolean =>
  flaw?.kind === 'unfinished' || flaw?.kind === 'currency' || flaw?.kind === 'refunded';

export function receiptOf({ account, file }: Statement, receipt: BankLine): Receipt {
  const { ref, time, precision, amount, name, memo, line } = receipt;
  return { account, ref, time: isoTime(time), precision, amount: amount.text, name, memo, file, line };
}
