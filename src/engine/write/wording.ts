// Plans and reports in words, the same in both fronts.

import { Money } from '../../domain/money.ts';
import { onceFor } from '../../domain/once.ts';
import { shortTime } from '../../domain/time.ts';
import type { Receipt } from '../../state/record/entry.ts';
import { joined, labelled, type Phrase, type Text, t } from '../../text/phrase.ts';
import {
  type Change,
  type ColumnUse,
  type Edit,
  type Outcome,
  outcomeLabels,
  type Report,
  type Result,
  summarize,
  totalOf,
} from './plan.ts';

export const describeChange = ({ label, userId, nickname, amount, payee }: Change): Text =>
  joined(
    [
      label,
      userId && joined([t('玩家', 'player'), userId, nickname]),
      amount?.format(),
      ...(payee ? payeeWords(payee) : []),
    ],
    '  ',
  );

/** The review and the confirmation name a payee in the same words. */
export const payeeWords = ({ method, payName, payNo }: Omit<NonNullable<Change['payee']>, 'payType'>): Phrase[] => [
  method,
  payName || t('（无姓名）', '(no name)'),
  payNo || t('（无账号）', '(no account)'),
];

export function describeColumns({ read, ignored }: ColumnUse): Text {
  const used = read.map(({ header, as }) => (header.toLowerCase() === as ? header : `${header} → ${as}`)).join(', ');
  return joined(
    [
      labelled(t('读取的列', 'Columns read'), used),
      ignored.length > 0 && labelled(t('忽略的列', 'ignored'), ignored.join(', ')),
    ],
    t('；', '; '),
  );
}

export const describeEdit = ({ label, from, to }: Edit): Text =>
  joined([label, ': ', from || '—', ' → ', to || '—'], '');

export function describeTotal(changes: readonly Change[]): Text {
  const count = t(`共 ${changes.length} 项`, `${changes.length} in all`);
  const total = totalOf(changes).format();
  const adjusted = changes.filter(({ adjustedFrom }) => adjustedFrom);
  const by = totalOf(adjusted)
    .minus(Money.sum(adjusted.map(({ adjustedFrom }) => adjustedFrom)))
    .format({ signed: true });
  return joined(
    [
      count,
      changes.some(({ amount }) => amount) && t(`合计 ${total}`, `total ${total}`),
      adjusted.length > 0 && t(`改过 ${adjusted.length} 项 ${by}`, `${adjusted.length} edited by ${by}`),
    ],
    t('，', ', '),
  );
}

/** What needs reading most comes first, so that it is never below the fold: edits, then flags. */
export function inReadingOrder(changes: readonly Change[], flagsOf: (change: Change) => readonly Phrase[]): Change[] {
  const tests = [({ adjustedFrom }: Change) => adjustedFrom, (change: Change) => flagsOf(change).length, () => true];
  const ranks = new Map(changes.map((change) => [change, tests.findIndex((test) => test(change))]));
  return changes.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
}

export const describeResult = ({ change, outcome, message }: Result): Text =>
  joined([outcomeLabels[outcome], describeChange(change), message], '  ');

/** An item that did not go through: whether it was sent, which it was, and why. */
export function describeFailure({ change, outcome, message, sent }: Result): Text {
  const leaving = sent ? t('已发送', 'sent') : outcome !== 'notSent' && outcomeLabels.notSent;
  const state = joined([outcomeLabels[outcome], leaving && joined([t('（', ' ('), leaving, t('）', ')')], '')], '');
  return joined([state, describeChange(change), message], '  ');
}

export function describeReport(report: Report): Text {
  const summary = summarize(report);
  const outcomes = Object.entries(outcomeLabels) as [Outcome, Text][];
  const total = summary.amount.format();
  return joined(
    [
      ...outcomes.map(([outcome, label]) => summary[outcome] > 0 && joined([label, String(summary[outcome])])),
      report.results.length === 0 && t('没有需要处理的项', 'Nothing to do'),
      summary.amount.sign !== 0 && t(`合计 ${total}`, `total ${total}`),
    ],
    t('，', ', '),
  );
}

type Shown = Pick<Receipt, 'line' | 'precision' | 'name' | 'memo'> & {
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
