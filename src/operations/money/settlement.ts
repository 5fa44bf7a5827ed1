// Orders and rebates are both settled once, by id. These are the rules that they share.

import type { Rebate } from '../../api/money/rebates.ts';
import { Money } from '../../domain/money.ts';
import { dayOf, pastWeek } from '../../domain/time.ts';
import { UnreadableRowsError } from '../../domain/unreadable.ts';
import { field } from '../../engine/declare/fields.ts';
import { defineForm } from '../../engine/declare/form.ts';
import { option, type RemoteOptions } from '../../engine/declare/options.ts';
import { journalOf } from '../../engine/record/entries.ts';
import { notSent, type Plan, refused, skipped, type Verdict } from '../../engine/write/plan.ts';
import type { Payee } from '../../state/record/entry.ts';
import { joined, joinedIfAny, labelled, type Phrase, type Text, t } from '../../text/phrase.ts';
import { allPending, isPending, type Queue, type QueueRow } from './queue.ts';

const mostOffered = 5;

/** The reasons given for this action in the last seven days, the latest first. */
export const recentReasons =
  (action: string): RemoteOptions =>
  async (session) => {
    const entries = journalOf(session).entriesOn(dayOf(pastWeek(session.now()).from));
    const given = entries.filter((entry) => entry.action === action && entry.result?.outcome === 'done');
    const reasons = new Set(given.reverse().flatMap(({ reason }) => reason || []));
    return [...reasons].slice(0, mostOffered).map((reason) => option(reason, reason, reason));
  };

export const cancelForm = (action: string, title = t('确定取消吗', 'Cancel this?')) =>
  defineForm({
    title,
    fields: {
      reason: {
        ...field.text(t('原因', 'Reason'), {
          required: t('未输入取消原因', 'No reason was given'),
          hint: t('请输入取消原因...', 'Type the reason...'),
          maxLength: 200,
        }),
        recent: recentReasons(action),
      },
    },
  });

export const alreadySettled = (row: QueueRow) =>
  isPending(row) ? undefined : t('这一项已处理', 'This one is already settled');

export const notFound = refused(t('找不到这一项', 'Not found'));

/** For a recheck: a row that cannot be read stops its own change, and any other failure is thrown on. */
export function notSentIfUnreadable(error: unknown): Verdict {
  if (error instanceof UnreadableRowsError) return notSent(error.text);
  throw error;
}

export const settledBy = (operator: string, how: Phrase, why: string): Text =>
  joined([joined([how, operator && t(`（处理人 ${operator}）`, ` by ${operator}`)], ''), why], t('：', ': '));

export const settledOtherwise = (how: Phrase): Verdict =>
  refused(joined([t('已被处理，结果与本次操作不同', 'Already settled another way'), how], t('。', '. ')));

export const describeSettledRebate = ({ upName, actualRebate, memo }: Rebate): Text =>
  settledBy(
    upName,
    actualRebate?.sign ? joined([t('已确认', 'Confirmed'), actualRebate.format()]) : t('已取消', 'Cancelled'),
    memo,
  );

/** A few are simply all rechecked; of more, only those that one reading of the queues no longer has. */
export const leftQueues =
  (queues: readonly Queue<QueueRow>[]): NonNullable<Plan['leftQueue']> =>
  async (changes) => {
    if (changes.length <= 3) return changes;
    const pending = new Set((await Promise.all(queues.map((queue) => allPending(queue)))).flat().map(({ id }) => id));
    return changes.filter(({ id = '' }) => !pending.has(id));
  };

/** Any state but 0 is settled; only the amount tells a confirmed rebate from a cancelled one. */
export const isRebateAsIntended = ({ actualRebate }: Rebate, confirm: boolean, amount: Money): boolean =>
  (confirm ? amount : Money.zero).equals(actualRebate ?? Money.zero);

export interface RowToSettle<Row> {
  /** The row as the operator saw it. */
  row: Row;
  reread(): Promise<Row | undefined>;
  /** A settled row has the state and amount that we meant it to have. */
  isAsIntended(row: Row): boolean;
  /** Who settled it, how and why. */
  describe(row: Row): Phrase;
  /** How a pending row differs from the one that was seen. */
  difference(row: Row): Phrase | undefined;
}

/** Nothing, if the two are the same. */
export const differenceIn = (label: Phrase, seen: string, now: string): Text | undefined =>
  seen === now ? undefined : joined([label, `${seen || '—'} → ${now || '—'}`]);

export const termLabels = {
  user: t('玩家', 'player'),
  amount: t('金额', 'amount'),
  direction: t('方向', 'direction'),
  time: t('时间', 'time'),
  payType: t('方式', 'method'),
  payName: t('姓名', 'name'),
  payNo: t('账号', 'account'),
};

export const payeeTerms = ['payType', 'payName', 'payNo'] as const;

export const allDifferences = (found: readonly (Phrase | undefined)[]) => joinedIfAny(found, t('，', ', '));

export const payeeDifference = (seen: Payee, now: Payee): Text | undefined =>
  allDifferences(payeeTerms.map((term) => differenceIn(termLabels[term], seen[term] ?? '', now[term] ?? '')));

export const hasChanged = (difference: Phrase): Verdict =>
  refused(labelled(t('与所见的不符', 'It is not what was seen'), difference));

export function settlementChecks<Row extends QueueRow>(settlement: RowToSettle<Row>) {
  const whyNotToSend = (row: Row | undefined): Verdict | undefined => {
    if (!row) return notFound;
    if (!isPending(row)) {
      const how = settlement.describe(row);
      return settlement.isAsIntended(row)
        ? skipped(joined([t('此前已处理', 'Already done'), how], t('。', '. ')))
        : settledOtherwise(how);
    }
    const difference = settlement.difference(row);
    return difference ? hasChanged(difference) : undefined;
  };
  return {
    decided: whyNotToSend(settlement.row),
    recheck: () => settlement.reread().then(whyNotToSend, notSentIfUnreadable),
  };
}
