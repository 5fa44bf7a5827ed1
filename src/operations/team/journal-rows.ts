import { InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { option } from '../../engine/declare/options.ts';
import { describeWho, type Entry, isInDoubt, journalOf } from '../../engine/record/entries.ts';
import type { Session } from '../../engine/session.ts';
import { outcomeLabels } from '../../engine/write/plan.ts';
import { describePaidBy } from '../../engine/write/wording.ts';
import { referenceOf } from '../../state/record/entry.ts';
import { en, joined, type Phrase, t } from '../../text/phrase.ts';

export function journalRow(session: Session, entry: Entry) {
  const { id, operator, osUser, front, action, result } = entry;
  return {
    id,
    time: new Date(entry.time),
    operator,
    osUser,
    front,
    action,
    target: entry.target ?? null,
    userId: entry.userId ?? null,
    amount: entry.amount ? Money.of(entry.amount) : null,
    reason: entry.reason ?? '',
    outcome: result?.outcome ?? (isInDoubt(session, entry) ? 'unknown' : 'sending'),
    // Data reads the same in both languages; the cells show the operator's.
    message: en(result?.message ?? ''),
    detail: en(detailOf(entry)),
    key: entry.key ?? null,
    reference: entry.probe?.kind === 'payment' ? referenceOf(entry) : null,
    overrode: entry.overrode ?? null,
    resolvedBy: result?.by ?? null,
    line: entry.receipt?.line ?? null,
    ref: entry.receipt?.ref ?? null,
    run: entry.transferList ?? null,
    request: entry.answers?.request ?? (entry.asks ? id : null),
    askedBy: entry.answers?.askedBy.operator ?? null,
    answeredBy: entry.answers?.answeredBy.operator ?? null,
    entry,
  };
}

function bothOperators({ request, askedBy, answeredBy }: NonNullable<Entry['answers']>): Phrase {
  const [asker, answerer] = [askedBy, answeredBy].map(describeWho);
  return t(
    `申请 ${request}：${asker} 申请，${answerer} 答复`,
    `request ${request}: asked by ${asker}, answered by ${answerer}`,
  );
}

export const detailOf = ({ label, payee, receipt, transferList, answers, edits = [] }: Entry): Phrase =>
  joined(
    [
      label,
      payee?.payName,
      payee?.payNo,
      receipt && describePaidBy(receipt),
      transferList && t(`名单 ${transferList}`, `list ${transferList}`),
      answers && bothOperators(answers),
      ...edits,
    ],
    '; ',
  );

export type JournalRow = ReturnType<typeof journalRow>;

export function findEntry(session: Session, typed: string): JournalRow {
  const entry = journalOf(session).find(typed);
  if (entry) return journalRow(session, entry);
  throw new InputError(t(`操作日志里没有 ${typed}`, `The journal has no entry ${typed}`));
}

export const outcomeOptions = [
  option('done', 'done', outcomeLabels.done, 'good'),
  option('skipped', 'skipped', outcomeLabels.skipped, 'muted'),
  option('refused', 'refused', outcomeLabels.refused, 'warn'),
  option('notSent', 'notSent', outcomeLabels.notSent, 'muted'),
  option('unknown', 'unknown', outcomeLabels.unknown, 'bad'),
  option('sending', 'sending', t('发送中', 'sending'), 'accent'),
];

export const outcomeName = (outcome: string): Phrase =>
  outcomeOptions.find(({ value }) => value === outcome)?.label ?? outcome;
