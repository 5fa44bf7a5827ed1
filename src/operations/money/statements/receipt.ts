// Money that came in, as one line of a statement has it.
import type { Id } from '../../../domain/ids.ts';
import type { Money } from '../../../domain/money.ts';
import { comparable, isMasked } from '../../../domain/names.ts';
import { isoTime } from '../../../domain/time.ts';
import type { ColumnUse } from '../../../engine/write/plan.ts';
import type { ReceiptRecord } from '../../../state/record/entry.ts';

/** `full` is a name that can prove who paid. `names` are all that the text may stand for, masked or not. */
export interface Payer {
  full: string | undefined;
  names: readonly string[];
}

export interface Receipt {
  line: number;
  /** The start of the second, minute or day that the line names. */
  time: Date;
  precision: ReceiptRecord['precision'];
  amount: Money;
  name: string;
  memo: string;
  ref: string;
  payer: Payer;
  /** The whole numbers in its memos. */
  numbers: readonly Id[];
  /** Its status, where that is not "complete". */
  unfinished: string | undefined;
}

export interface Statement {
  /** The file's name, without its folder. */
  file: string;
  /** Which of the house's accounts it is of; empty if nobody said. */
  account: string;
  /** Oldest first. */
  receipts: Receipt[];
  /** From its first line to its last, outgoing ones too. Undefined if it has none. */
  span: { from: Date; to: Date } | undefined;
  columns: ColumnUse | undefined;
}

export const lengthMs = { second: 1000, minute: 60_000, day: 86_400_000 };

/** The last second that the line may mean. */
export const endOf = ({ time, precision }: Pick<Receipt, 'time' | 'precision'>): number =>
  +time + lengthMs[precision] - lengthMs.second;

const accountsAndBanks =
  /[\w.*+-]+@[\w.*-]+|(?:\d|(?<![\p{L}*])\*+(?=\d))[\d* -]{2,}\d\**|(?<=^|[\s(/|,])[^\s(/|,]+(?:银行|支行|分行|信用社)/gu;

/** A name may be joined to an account. Beside anything else, as in `nickname(name)`, no part of it is proof. */
export function payerIn(text: string): Payer {
  const names = text
    .slice(0, 200)
    .normalize('NFKC')
    .replace(accountsAndBanks, '/')
    .split(/[()[\]【】<>/|,;:]/)
    .map((part) => comparable(part).replace(/^-+|-+$/g, ''))
    .filter((part) => /[^*]/.test(part));
  const [only = '', ...others] = names;
  return { full: only && others.length === 0 && !isMasked(only) ? only : undefined, names };
}

/** Not a part of a date, a decimal or a masked account, nor a sum of money. */
const wholeNumber = /(?<![\d*¥$]|\d[.:/-]|尾号)\d+(?![\d*元块]|[.:/-]\d)/g;

export const numbersIn = (memo: string): Id[] => memo.normalize('NFKC').match(wholeNumber) ?? [];

export function recordOf({ account, file }: Statement, receipt: Receipt): ReceiptRecord {
  const { ref, time, precision, amount, name, memo, line } = receipt;
  return { account, ref, time: isoTime(time), precision, amount: amount.text, name, memo, file, line };
}
