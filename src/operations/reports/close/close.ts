// The close: a range's books, what was checked against what, and what could not be.

import { Money } from '../../../domain/money.ts';
import { formatRange } from '../../../domain/ranges.ts';
import { addDays, dayOf, displayTime, type Range } from '../../../domain/time.ts';
import { columnsOf } from '../../../engine/declare/columns.ts';
import { type Part, part } from '../../../engine/declare/document.ts';
import { loadOptions } from '../../../engine/declare/options.ts';
import { asData } from '../../../engine/export/formats.ts';
import { pinRange } from '../../../engine/export/pages.ts';
import { type Entry, journalOf, openUnknowns, recordOf } from '../../../engine/record/entries.ts';
import { whatHappened } from '../../../engine/record/trouble.ts';
import type { Session } from '../../../engine/session.ts';
import { mayCount } from '../../../state/record/entry.ts';
import { type Job, jobs } from '../../../state/record/tables.ts';
import { en, joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { isWithin } from '../../money/queue.ts';
import type { Statement } from '../../money/statements/line.ts';
import { openTransfers, openTransfersPart } from '../../money/transfers/list.ts';
import { isAccepted } from '../../players/facts.ts';
import { payTypes } from '../../settings/names.ts';
import { lastDone } from '../../team/record/job-times.ts';
import { figuresPart, loadFigures } from '../data-report.ts';
import { type BookFinding, discrepancy, notChecked, sortedFindings, unlessRefused } from '../findings.ts';
import { changesLabel, readLedger } from '../ledger.ts';
import { crossCheck, otherFigures, settledLabel } from '../reconcile.ts';
import { allSettledIn, type Settled } from '../settled.ts';
import { operatorColumns } from '../shift-sections.ts';
import { workTotals } from '../work.ts';
import { withAdvice } from './advice.ts';
import { checkBalances } from './balances.ts';
import { exceptionsIn, exceptionsPart, isApproval } from './exceptions.ts';
import { cancelledAfterListing, overdue } from './open-items.ts';
import { checkSettings } from './pictures.ts';
import { elsewherePart, settledParts } from './rows.ts';
import { aroundPolicy, checkExclusions, checkTopUpLimits } from './rules.ts';
import { checkPayments } from './witness.ts';

export const closeTitle = t('结账', 'Close');

function ownFaults(session: Session): BookFinding[] {
  const record = recordOf(session);
  const trouble = record.trouble(true);
  record.isTold = true;
  const faults = session.options.policy.faults.map((fault) =>
    notChecked('policy', labelled(t('管理规则有误', 'The policy is at fault'), fault)),
  );
  return trouble ? [discrepancy('journal', whatHappened(trouble, record.folder)), ...faults] : faults;
}

const noBank = notChecked(
  'bank',
  t('未与银行核对（没有给出 --statement）', 'The bank was not checked (no --statement)'),
);

/** What this close was not asked to check, or none can. These alone leave it complete. */
function standingGaps(entries: readonly Entry[]): BookFinding[] {
  const unchecked = entries.filter((entry) => isApproval(entry) && !entry.flags).length;
  const approved = t(
    `${unchecked} 笔订单通过时没有核对轻微的疑点（未加 --hold-flagged）`,
    `${unchecked} orders were approved without the checks that only show (no --hold-flagged)`,
  );
  return [...(unchecked > 0 ? [notChecked('approvedUnchecked', approved)] : []), otherFigures('payBalance')];
}

function conclusionOf(checked: readonly BookFinding[]) {
  const count = (wanted: BookFinding['status']) => checked.filter(({ status }) => status === wanted).length;
  const [differences, gaps] = [count('differs'), count('notChecked')];
  const unread = gaps > 0 && t(`${gaps} 项未能核对完整`, `${gaps} could not be checked`);
  const concluding = (verdict: 'differs' | 'incomplete' | 'agrees', ...words: (Phrase | false)[]) => ({
    verdict,
    words: joined(words, t('，', '; ')),
  });
  if (differences) return concluding('differs', t(`有 ${differences} 处差异`, `${differences} differences`), unread);
  if (unread) return concluding('incomplete', unread, t('其余没有差异', 'no difference in the rest'));
  return concluding('agrees', t('没有差异', 'No difference'));
}

function describeTotals(settled: Settled): Phrase {
  const done = settled.orders.filter(isAccepted);
  const [up, down] = [true, false].map((inOrOut) => {
    const own = done.filter((order) => order.inOrOut === inOrOut);
    return joined([t(`${own.length} 笔`, `${own.length} for`), Money.sum(own.map(({ balance }) => balance)).format()]);
  });
  return joined([joined([t('上分', 'Top-ups:'), up]), joined([t('下分', 'withdrawals:'), down])], t('，', '; '));
}

const jobLabels: Record<Job, Phrase> = {
  sweep: t('上次凭对账单上分', 'Last approval by statement'),
  backup: t('上次备份', 'Last backup'),
  close: t('上次结账', 'Last close'),
};

function describeJobTime(job: Job, time: Date | null | undefined): Phrase {
  const without = time === null ? t('从未', 'never') : t('未能读取', 'could not be read');
  return labelled(jobLabels[job], time ? displayTime(time) : without);
}

const line = columnsOf<{ text: string; wording: Phrase }>();

const summaryPart = (lines: readonly Phrase[]): Part =>
  part({
    name: 'summary',
    title: t('概要', 'Summary'),
    columns: [line.text('text', t('内容', 'About'), { cell: ({ wording }) => ({ text: wording }) })],
    rows: lines.map((wording) => ({ text: en(wording), wording })),
    sentence: ({ wording }) => wording,
    isBare: true,
  });

/** `statements`: one for each of the house's accounts. */
export async function loadClose(session: Session, asked: Range, statements: readonly Statement[] = []) {
  const [range] = await Promise.all([pinRange(session, asked), session.options.policy.load()]);
  const unread: BookFinding[] = [];
  const settling = unlessRefused(unread, 'orders', settledLabel, allSettledIn(session, range));
  const changes = unlessRefused(unread, 'changes', changesLabel, readLedger(session, range));
  const withBank = async (settled: Settled | undefined) =>
    settled && statements.length > 0
      ? (await import('./bank.ts')).checkBank(session, range, settled, statements)
      : undefined;
  const [report, ledger, settled, exclusions, pastLimits = [], cancelled = [], settings, bank, optionsOf] =
    await Promise.all([
      unlessRefused(unread, 'report', t('报表', 'the data report'), loadFigures(session, range)),
      changes,
      settling,
      unlessRefused(unread, 'exclusion', t('自我排除', 'self-exclusions'), checkExclusions(session, settling, changes)),
      unlessRefused(unread, 'limits', t('上分限额', 'top-up limits'), checkTopUpLimits(session, settling)),
      unlessRefused(unread, 'runs', t('转账', 'transfers'), cancelledAfterListing(session, settling)),
      checkSettings(session, asked),
      unlessRefused(unread, 'bank', t('与银行核对', 'the bank'), settling.then(withBank)),
      loadOptions(session, [payTypes]),
    ]);
  const { balances, findings: onBalances } = await checkBalances(session, range, report, ledger);
  // After the server: whatever it had by then, the journal has an intent for.
  const around = journalOf(session).entriesOn(addDays(dayOf(range.from), -1), addDays(dayOf(range.to), 1));
  const entries = around
    .filter((entry) => mayCount(entry) && isWithin(new Date(entry.time), asked))
    .map((entry) => ({ ...entry, userId: entry.userId ?? ledger?.overwritten.get(entry.id) }));
  const { findings: onPayments, elsewhere } = checkPayments(range, session.now(), around, settled, ledger);
  const policy = aroundPolicy(session, settled, ledger, around);
  const checked = [
    ...ownFaults(session),
    ...settings.findings,
    ...unread,
    ...policy.findings,
    ...(exclusions?.findings ?? []),
    ...pastLimits,
    ...cancelled,
    ...overdue(session),
    ...(bank?.findings ?? []),
    ...onPayments,
    ...crossCheck(report, ledger, settled),
    ...onBalances,
  ].map(withAdvice);
  const notes = [...(statements.length > 0 ? [] : [noBank]), ...settings.first];
  const standing = standingGaps(entries);
  const findings = sortedFindings([...checked, ...notes, ...standing]);
  const [differences, gaps, agreed] = sortedFindings([...checked, ...standing]).parts as [Part, Part, Part];

  const exceptions = exceptionsPart([
    ...exceptionsIn(entries, openUnknowns(session), settled?.orders ?? []),
    ...policy.exceptions,
    ...(exclusions?.toReturn ?? []),
  ]);
  const operators = part({
    name: 'operators',
    title: t('各操作员', 'By operator'),
    columns: operatorColumns,
    rows: settled ? workTotals(settled).operators : null,
  });
  const toSee = [exceptions, openTransfersPart(openTransfers(session)), elsewherePart(elsewhere)];
  const rows = [operators, ...settledParts(session, settled, around)];
  const jobTimes = jobs.map((job) => lastDone(session, job));
  const [lastSweep = null, lastBackup = null, lastClose = null] = jobTimes;
  const summary = summaryPart([
    ...(settled ? [describeTotals(settled)] : []),
    ...(bank?.lines ?? []),
    ...notes.map(({ about }) => about),
    ...jobs.map((job, at) => describeJobTime(job, jobTimes[at])),
  ]);

  const { verdict, words } = conclusionOf(checked);
  const complete = range === asked;
  const hasRows = ({ rows: own }: Part) => Boolean(own?.length);
  return {
    verdict,
    isEmpty: verdict === 'agrees' && ![...toSee, ...rows].some(hasRows),
    heading: [
      joined([closeTitle, formatRange(range), !complete && t('（尚未结束）', '(not over yet)'), `· ${session.name}`]),
      words,
    ],
    /** What the owner reads: a clean day is a few lines. */
    page: [...sortedFindings(checked).parts.slice(0, 2), summary, ...toSee].filter(hasRows),
    parts: [differences, gaps, summary, ...toSee, figuresPart(report), agreed, ...rows],
    cellContext: { now: session.now(), optionsOf, compact: false },
    data: {
      ...range,
      complete,
      verdict,
      totals: report ?? null,
      balances,
      bank: bank?.data ?? null,
      lastSweep,
      lastBackup,
      lastClose,
      ...findings.data,
      ...Object.fromEntries(
        [...toSee, ...rows].map(({ name, rows: own, columns }) => [name, own && asData(own, columns)]),
      ),
    },
  };
}
