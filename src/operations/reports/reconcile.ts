// Do the orders, the rebates and the balance changes agree with the data report, and with each other?

import { manualPayType, type Order, orderKindOf } from '../../api/money/orders.ts';
import { changeType } from '../../api/players/users.ts';
import type { Id } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import { groupBy } from '../../domain/pool.ts';
import { dayOf, type Range } from '../../domain/time.ts';
import { pinRange } from '../../engine/export/pages.ts';
import type { Session } from '../../engine/session.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import { type Figures, figureColumns, loadFigures } from './data-report.ts';
import {
  agreement,
  type BookFinding,
  compared,
  hasDifference,
  notChecked,
  type Particulars,
  unlessRefused,
} from './findings.ts';
import { type BalanceLedger, changesLabel, readLedger } from './ledger.ts';
import { allSettledIn, isProcessed, type Settled, settledIn } from './settled.ts';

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
export const settledLabel = t('订单和回红', 'orders and rebates');

/** Money that moved, as an order, a rebate or a balance change tells it. */
interface MoneyMoved extends Particulars {
  /** The name of the data report's figure that it counts towards. */
  figure: string;
  userId: Id;
  amount: Money;
  about: Phrase;
}

/** Pairs each order and rebate with a balance change of the same kind, player and amount, and lists the rest. */
function unpaired(settled: readonly MoneyMoved[], changes: readonly MoneyMoved[]): BookFinding[] {
  const keyOf = ({ figure, userId, amount }: MoneyMoved) => `${figure} ${userId} ${amount.text}`;
  const left = groupBy(changes, keyOf);
  const take = (row: MoneyMoved, mustBeClose: boolean) => {
    const candidates = left.get(keyOf(row)) ?? [];
    const at = candidates.findIndex(({ time }) => !mustBeClose || Math.abs(Number(time) - Number(row.time)) <= 2000);
    return at >= 0 && candidates.splice(at, 1);
  };
  // Those at the same moment pair first, so that the row that is named is the one at fault.
  const lonely = settled.filter((row) => !take(row, true)).filter((row) => !take(row, false));
  const finding = (
    check: string,
    { about, userId, id, time }: MoneyMoved,
    what: Phrase,
    expected: Money,
    found: Money,
  ) => compared(check, joined([about, what]), expected, found, { userId, id, time });
  return [
    ...lonely.map((row) =>
      finding('noBalanceChange', row, t('没有对应的账变', 'has no balance change'), row.amount, Money.zero),
    ),
    ...[...left.values()]
      .flat()
      .map((row) => finding('noOrder', row, t('没有对应的单据', 'has no order or rebate'), Money.zero, row.amount)),
  ];
}

function figureOfOrder(order: Order): Figure {
  const byHand = order.payType === manualPayType[orderKindOf(order)];
  if (order.inOrOut) return byHand ? 'payHandselBalance' : 'payInBalance';
  return byHand ? 'payDeductBalance' : 'payOutBalance';
}

const movementsOf = ({ orders, rebates }: Settled): MoneyMoved[] => [
  ...orders.filter(isProcessed).map((order) => ({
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

function againstReport(report: Figures, figures: readonly Figure[], movements: MoneyMoved[], of: 'orders' | 'changes') {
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

const ledgerMovements = ({ changes }: BalanceLedger): MoneyMoved[] =>
  changes.flatMap(({ userId, upType, upTime: time, changeBalance }) => {
    const figure = figureOfChange[upType];
    const about = labelled(labelOf(figure ?? ''), t('账变', 'a balance change'));
    return figure ? [{ figure, about, userId, time, amount: changeBalance.abs() }] : [];
  });

/** Holds each of the three that could be read against the others. */
export function crossCheck(
  report: Figures | undefined,
  ledger: BalanceLedger | undefined,
  settled: Settled | undefined,
): BookFinding[] {
  const findings = [...(ledger?.findings ?? [])];
  const { payInBalance, payOutBalance, payDifferBalance } = report ?? {};
  if (payInBalance && payOutBalance && payDifferBalance) {
    const about = t('上下分差 = 上分 - 下分', 'Difference = top-ups - withdrawals');
    findings.unshift(compared('payDifferBalance', about, payDifferBalance, payInBalance.minus(payOutBalance.abs())));
  }
  const [changes, movements] = [ledger?.isWhole && ledgerMovements(ledger), settled && movementsOf(settled)];
  if (report && changes) findings.push(...againstReport(report, ledgerFigures, changes, 'changes'));
  if (report && movements) findings.push(...againstReport(report, settledFigures, movements, 'orders'));
  if (settled?.caveat) findings.push(notChecked('olderOrders', labelled(settledLabel, settled.caveat)));
  if (!changes || !movements) return findings;
  const rest = unpaired(
    movements,
    changes.filter(({ figure }) => figure !== 'sumIntroduce'),
  );
  const paired = t('每笔订单和回红都有账变', 'Each order and rebate has its balance change');
  return findings.concat(rest.length > 0 ? rest : [agreement('pairs', paired)]);
}

/** The report's figures that nothing is held against. */
export function otherFigures(...alsoChecked: string[]): BookFinding {
  const checked = ['payDifferBalance', ...ledgerFigures, ...alsoChecked];
  const names = figureColumns.filter(({ key }) => !checked.includes(key)).map(({ label }) => label);
  return notChecked(
    'otherFigures',
    labelled(joined(names, t('、', ', ')), t('不在核对之列', 'not part of this check')),
  );
}

export async function reconcile(session: Session, asked: Range): Promise<{ range: Range; findings: BookFinding[] }> {
  const range = await pinRange(session, asked);
  const report = await loadFigures(session, range);
  const unread: BookFinding[] = [];
  const ledger = await unlessRefused(unread, 'changes', changesLabel, readLedger(session, range));
  let settled = await unlessRefused(unread, 'orders', settledLabel, settledIn(session, range, 7, 1, 0));
  if (settled && hasDifference(crossCheck(report, ledger, settled))) {
    // An old order may have been settled in this range. Only a difference is worth the long read.
    const made = dayOf(settled.madeSince);
    const older = t(`${made} 之前提交的订单和回红`, `orders and rebates made before ${made}`);
    settled = (await unlessRefused(unread, 'olderOrders', older, allSettledIn(session, range))) ?? settled;
  }
  return { range, findings: [...unread, ...crossCheck(report, ledger, settled), otherFigures()] };
}
