// The close: a range's books, what was checked against what, and what could not be.
import { formatRange } from '../../../domain/ranges.ts';
import { addDays, dayOf, type Range } from '../../../domain/time.ts';
import { type Part, part } from '../../../engine/declare/document.ts';
import { loadOptions } from '../../../engine/declare/options.ts';
import { asData } from '../../../engine/export/formats.ts';
import { pinRange } from '../../../engine/export/pages.ts';
import { type Entry, journalOf, openUnknowns, recordOf } from '../../../engine/record/entries.ts';
import { whatHappened } from '../../../engine/record/trouble.ts';
import type { Session } from '../../../engine/session.ts';
import { mayCount } from '../../../state/record/entry.ts';
import { joined, t } from '../../../text/phrase.ts';
import { isWithin } from '../../money/queue.ts';
import { openRunsPart, openTransfers } from '../../money/runs/record.ts';
import { payTypes } from '../../settings/names.ts';
import { figuresPart, loadFigures } from '../data-report.ts';
import { sortedFindings } from '../finding-parts.ts';
import { differs, type Finding, notChecked, unlessRefused } from '../findings.ts';
import { changesLabel, readLedger } from '../ledger.ts';
import { crossCheck, otherFigures, settledLabel } from '../reconcile.ts';
import { allSettledIn } from '../settled.ts';
import { operatorColumns } from '../shift-sections.ts';
import { workTotals } from '../work.ts';
import { checkBalances } from './balances.ts';
import { exceptionsIn, exceptionsPart, isApproval } from './exceptions.ts';
import { elsewherePart, settledParts } from './rows.ts';
import { aroundPolicy, checkExclusions } from './rules.ts';
import { witness } from './witness.ts';

export const closeTitle = t('结账', 'Close');

function recordTrouble(session: Session): Finding[] {
  const record = recordOf(session);
  const trouble = record.trouble(true);
  return trouble ? [{ check: 'journal', status: 'differs', about: whatHappened(trouble, record.folder) }] : [];
}

/** What no close can check. These alone leave it complete. */
function standingGaps(entries: readonly Entry[]): Finding[] {
  const unchecked = entries.filter((entry) => isApproval(entry) && !entry.flags).length;
  const approved = t(
    `${unchecked} 笔订单通过时没有核对轻微的疑点（未加 --hold-flagged）`,
    `${unchecked} orders were approved without the checks that only show (no --hold-flagged)`,
  );
  return [
    ...(unchecked > 0 ? [notChecked('approvedUnchecked', approved)] : []),
    notChecked(
      'editsElsewhere',
      t(
        '在网页后台改的账号、赔率和限额不在操作日志里；用 settings diff --strict 可查',
        'Accounts, odds and limits changed in the web client are not in the journal; settings diff --strict finds them',
      ),
    ),
    otherFigures('payBalance'),
  ];
}

export async function loadClose(session: Session, asked: Range) {
  const range = await pinRange(session, asked);
  const unread: Finding[] = [];
  const settling = unlessRefused(unread, 'orders', settledLabel, allSettledIn(session, range));
  const [report, ledger, settled, runs, exclusions, optionsOf] = await Promise.all([
    unlessRefused(unread, 'report', t('报表', 'the data report'), loadFigures(session, range)),
    unlessRefused(unread, 'changes', changesLabel, readLedger(session, range)),
    settling,
    unlessRefused(unread, 'runs', t('转账批次', 'transfer runs'), openTransfers(session)),
    unlessRefused(unread, 'exclusion', t('自我排除', 'self-exclusions'), checkExclusions(session, settling)),
    loadOptions(session, [payTypes]),
  ]);
  const { balances, findings: onBalances } = await checkBalances(session, range, report, ledger);
  // After the server: whatever it had by then, the journal has an intent for.
  const around = journalOf(session).entriesOn(addDays(dayOf(range.from), -1), addDays(dayOf(range.to), 1));
  const entries = around
    .filter((entry) => mayCount(entry) && isWithin(new Date(entry.time), asked))
    .map((entry) => ({ ...entry, userId: entry.userId ?? ledger?.overwritten.get(entry.id) }));
  const { findings: onPayments, elsewhere } = witness(range, session.now(), around, settled, ledger);
  const checked = [
    ...unread,
    ...recordTrouble(session),
    ...onPayments,
    ...crossCheck(report, ledger, settled),
    ...onBalances,
    ...(exclusions?.findings ?? []),
  ];
  const findings = sortedFindings([...checked, ...standingGaps(entries)]);
  const [differences, gaps, agreed] = findings.parts as [Part, Part, Part];

  const exceptions = exceptionsPart([
    ...exceptionsIn(entries, openUnknowns(session), settled?.orders ?? []),
    ...aroundPolicy(session, settled, around),
    ...(exclusions?.toReturn ?? []),
  ]);
  const operators = part({
    name: 'operators',
    title: t('各操作员', 'By operator'),
    columns: operatorColumns,
    rows: settled ? workTotals(settled).operators : null,
  });
  const [toSee, rows] = [
    [exceptions, openRunsPart(runs ?? null), elsewherePart(elsewhere)],
    [operators, ...settledParts(settled, around)],
  ];

  const isWhole = checked.every(({ status }) => status !== 'notChecked');
  const verdict: 'differs' | 'agrees' | 'incomplete' = differs(checked) ? 'differs' : isWhole ? 'agrees' : 'incomplete';
  const count = ({ title, rows: own }: Part) => joined([title, String(own?.length ?? '?')]);
  const verdicts = {
    differs: t(`有 ${differences.rows?.length} 处差异`, `${differences.rows?.length} differences`),
    incomplete: t('未能核对完整；已核对的没有差异', 'Not all could be checked; no difference in what was'),
    agrees: t('没有差异', 'No difference'),
  };
  const complete = range === asked;
  return {
    verdict,
    isEmpty: verdict === 'agrees' && [...toSee, ...rows].every((each) => each.rows?.length === 0),
    heading: [
      joined([closeTitle, formatRange(range), !complete && t('（尚未结束）', '(not over yet)'), `· ${session.name}`]),
      joined([verdicts[verdict], joined(toSee.map(count), t('，', ', '))], t('。', '. ')),
    ],
    parts: [differences, ...toSee, gaps, figuresPart(report), agreed, ...rows],
    cellContext: { now: session.now(), optionsOf, compact: false },
    data: {
      ...range,
      complete,
      verdict,
      totals: report ?? null,
      balances,
      ...findings.data,
      ...Object.fromEntries(
        [...toSee, ...rows].map(({ name, rows: own, columns }) => [name, own && asData(own, columns)]),
      ),
    },
  };
}
