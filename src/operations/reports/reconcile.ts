// Do the orders, the rebates and the balance changes agree with the data report, and with each other?

import { kindOf, manualPayType, type Order, orderState } from '../../api/money/orders.ts';
import { changeType, listBalanceChanges } from '../../api/players/users.ts';
import { explain, RefusedError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { allPages } from '../../domain/paging.ts';
import { formatRange } from '../../domain/ranges.ts';
import { addDays, dayOf, type Range, startOfDay } from '../../domain/time.ts';
import { pinRange, Tally } from '../../engine/export/pages.ts';
import type { Session } from '../../engine/session.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import { type Figures, figureColumns, loadFigures } from './data-report.ts';
import { compared, type Finding, type Movement, notChecked, unpaired } from './findings.ts';
import { type Settled, settledIn } from './settled.ts';

const settledFigures = ['payInBalance', 'payOutBalance', 'payHandselBalance', 'payDeductBalance', 'sumReturn'] as const;
const ledgerFigures = [...settledFigures, 'sumIntroduce'] as const;
type Figure = (typeof ledgerFigures)[number];

const figureOfChange: Record<number, Figure> = {
  [changeType.topUp]: 'payInBalance',
  [changeType.withdrawal]: 'payOutBalance',
  [changeType.sent]: 'payHandselBalance',
  [changeType.deducted]: 'payDeductBalance',
  [changeType.rebate]: 'sumReturn',
  [changeType.goodwill]: 'sumReturn',
  [changeType.referral]: 'sumIntroduce',
};

const labelOf = (figure: string): Phrase => figureColumns.find(({ key }) => key === figure)?.label ?? figure;
const changesLabel = t('账变', 'balance changes');

function figureOfOrder(order: Order): Figure {
  const byHand = order.payType === manualPayType[kindOf(order)];
  if (order.inOrOut) return byHand ? 'payHandselBalance' : 'payInBalance';
  return byHand ? 'payDeductBalance' : 'payOutBalance';
}

const movementsOf = ({ orders, rebates }: Settled): Movement[] => [
  ...orders
    .filter(({ state }) => state === orderState.processed)
    .map((order) => ({
      figure: figureOfOrder(order),
      about: t(`订单 ${order.id}`, `Order ${order.id}`),
      id: order.id,
      userId: order.userId,
      amount: order.balance.abs(),
      time: order.verifyTime,
    })),
  ...rebates.flatMap(({ id, userId, actualRebate: amount, upTime: time }) =>
    amount?.sign ? [{ figure: 'sumReturn', about: t(`回红 ${id}`, `Rebate ${id}`), id, userId, amount, time }] : [],
  ),
];

function againstReport(report: Figures, figures: readonly Figure[], movements: Movement[], of: 'orders' | 'changes') {
  return figures.map((figure) => {
    const source =
      of === 'changes' ? changesLabel : figure === 'sumReturn' ? t('回红单', 'rebates') : t('订单', 'orders');
    const about = labelled(labelOf(figure), joined([t('报表对', 'report against'), source], t('', ' ')));
    const stated = report[figure];
    if (!stated) return notChecked(`${figure}.${of}`, joined([about, t('（报表没有此数）', '(the report lacks it)')]));
    const sum = Money.sum(movements.filter((row) => row.figure === figure).map(({ amount }) => amount));
    return compared(`${figure}.${of}`, about, stated.abs(), sum);
  });
}

/** Checks each row's arithmetic as it passes, and keeps only the rows that the report counts. */
async function readLedger({ api }: Session, range: Range) {
  const tally = new Tally();
  const movements: Movement[] = [];
  const findings: Finding[] = [];
  const rule = t('变动前 + 变动 = 变动后', 'before + change = after');
  let blank = 0;
  for await (const page of allPages((part) => listBalanceChanges(api, { range }, part))) {
    tally.count(page);
    for (const { userId, upType, upTime: time, beforeBalance, changeBalance, lastBalance } of page.rows) {
      const figure = figureOfChange[upType];
      if (figure && changeBalance.sign) {
        const about = labelled(labelOf(figure), t('账变', 'a balance change'));
        movements.push({ figure, about, userId, time, amount: changeBalance.abs() });
      }
      const after = beforeBalance?.plus(changeBalance);
      if (!after || !lastBalance) blank++;
      else if (!after.equals(lastBalance))
        findings.push(compared('rowSum', rule, after, lastBalance, { userId, time }));
    }
  }
  const onRows = (count: number) => joined([rule, t(`（${count} 条）`, `(${count} rows)`)], t('', ' '));
  if (findings.length === 0) findings.push({ check: 'rowSum', status: 'agrees', about: onRows(tally.rows - blank) });
  if (blank) findings.push(notChecked('rowSum', labelled(onRows(blank), t('缺少余额', 'a balance is missing'))));
  if (tally.warning) findings.push(notChecked('changes', labelled(changesLabel, tally.warning)));
  return { movements, findings, isWhole: !tally.warning };
}

const ledgerDaysBack = 7;
const differs = (findings: readonly Finding[]) => findings.some(({ status }) => status === 'differs');

export interface Reconciliation {
  range: Range;
  findings: Finding[];
}

export async function reconcile(session: Session, asked: Range): Promise<Reconciliation> {
  const range = await pinRange(session, asked);
  const report = await loadFigures(session, range);
  const findings: Finding[] = [];
  const unlessRefused = <T>(check: string, source: Phrase, read: Promise<T>) =>
    read.catch((error) => {
      if (!(error instanceof RefusedError)) throw error;
      findings.push(notChecked(check, labelled(source, explain(error))));
      return undefined;
    });

  const { payInBalance, payOutBalance, payDifferBalance } = report;
  if (payInBalance && payOutBalance && payDifferBalance) {
    const about = t('上下分差 = 上分 - 下分', 'Difference = top-ups - withdrawals');
    findings.push(compared('payDifferBalance', about, payDifferBalance, payInBalance.minus(payOutBalance.abs())));
  }

  const reach = startOfDay(addDays(dayOf(session.now()), -ledgerDaysBack));
  const recent = range.from < reach ? { from: reach, to: range.to } : range;
  if (recent !== range) {
    const missed = formatRange({ from: range.from, to: new Date(Math.min(+range.to, +reach - 1000)) });
    const why = t(`${missed}，超出 ${ledgerDaysBack} 天`, `${missed} is more than ${ledgerDaysBack} days back`);
    findings.push(notChecked('changes', labelled(changesLabel, why)));
  }
  const ledger =
    recent.from > recent.to ? undefined : await unlessRefused('changes', changesLabel, readLedger(session, recent));
  if (ledger) findings.push(...ledger.findings);
  if (ledger?.isWhole) {
    const figures = recent === range ? report : await loadFigures(session, recent);
    for (const finding of againstReport(figures, ledgerFigures, ledger.movements, 'changes')) {
      findings.push({ ...finding, about: joined([finding.about, recent !== range && `(${formatRange(recent)})`]) });
    }
  }

  const checkSettled = (settled: Settled) => {
    const movements = movementsOf(settled);
    const totals = againstReport(report, settledFigures, movements, 'orders');
    if (!ledger?.isWhole) return totals;
    const rest = unpaired(
      movements.filter(({ time }) => !time || time >= recent.from),
      ledger.movements.filter(({ figure }) => figure !== 'sumIntroduce'),
    );
    const paired = t('每笔订单和回红都有账变', 'Each order and rebate has its balance change');
    return [...totals, ...(rest.length > 0 ? rest : [{ check: 'pairs', status: 'agrees', about: paired } as const])];
  };
  const ordersLabel = t('订单和回红', 'orders and rebates');
  let settled = await unlessRefused('orders', ordersLabel, settledIn(session, range, 7, 1, 0));
  if (settled && differs(checkSettled(settled))) {
    // An old order may have been settled in this range. Only a difference is worth the long read.
    const made = dayOf(settled.madeSince);
    const older = t(`${made} 之前提交的订单和回红`, `orders and rebates made before ${made}`);
    settled = (await unlessRefused('olderOrders', older, settledIn(session, range, 366))) ?? settled;
  }
  if (settled) findings.push(...checkSettled(settled));

  const others = figureColumns.filter(
    ({ key }) => key !== 'payDifferBalance' && !ledgerFigures.includes(key as Figure),
  );
  const names = joined(
    others.map(({ label }) => label),
    t('、', ', '),
  );
  findings.push(notChecked('otherFigures', labelled(names, t('不在核对之列', 'not part of this check'))));
  const order = ['differs', 'notChecked', 'agrees'];
  return { range, findings: findings.sort((a, b) => order.indexOf(a.status) - order.indexOf(b.status)) };
}
