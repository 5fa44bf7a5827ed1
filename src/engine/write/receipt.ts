import { Money } from '../../domain/money.ts';
import { onceFor } from '../../domain/once.ts';
import { shortTime } from '../../domain/time.ts';
import type { ReceiptRecord } from '../../state/record/entry.ts';
import { joined, type Text, t } from '../../text/phrase.ts';

type Shown = Pick<ReceiptRecord, 'line' | 'precision' | 'name' | 'memo'> & {
  time: Date | string;
  amount: Money | string;
};

/** The lines of a statement share their few amounts. */
const formatted = onceFor((amount: Money) => amount.format());

const shownLength = { day: 5, minute: 11, second: 14 };

/** A statement's line, in the same words wherever it is shown as evidence. */
export const describeReceipt = ({ line, time, precision, amount, name, memo }: Shown): Text =>
  joined([
    t(`第 ${line} 行`, `line ${line}`),
    shortTime(new Date(time)).slice(0, shownLength[precision]),
    formatted(amount instanceof Money ? amount : Money.of(amount)),
    name || t('（无姓名）', '(no name)'),
    memo && t(`“${memo}”`, `"${memo}"`),
  ]);

export const describePaidBy = (receipt: Shown): Text => joined([t('对账单', 'statement'), describeReceipt(receipt)]);
