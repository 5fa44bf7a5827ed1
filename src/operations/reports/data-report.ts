import type { OrderKind } from '../../api/money/orders.ts';
import {
  type Figures,
  listPlayerResults,
  listRetainedBalances,
  type PayTypeTotal,
  type PlayerResult,
  type RetainedBalance,
  readDataReport,
  readPayReport,
} from '../../api/reports/data-report.ts';
import { Money } from '../../domain/money.ts';
import { split } from '../../domain/paging.ts';
import { inPool } from '../../domain/pool.ts';
import { reportRules, splitByDay } from '../../domain/ranges.ts';
import { addDays, type Day, dayOf, type Range, wholeDays } from '../../domain/time.ts';
import { asFarAsRead, isUnreadable, readable, type Slot, type UnreadableRow } from '../../domain/unreadable.ts';
import { type CellContext, type Column, columnsOf, missing } from '../../engine/declare/columns.ts';
import { type Part, part } from '../../engine/declare/document.ts';
import { field, playerFilter } from '../../engine/declare/fields.ts';
import { computed, defineList } from '../../engine/declare/list.ts';
import { loadOptions } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { bar } from '../../text/chart.ts';
import { t } from '../../text/phrase.ts';
import { payTypes } from '../settings/names.ts';

export type { Figures };
export type DayFigures = Figures & { date: Day };
export type PayShare = PayTypeTotal & { percent: number | null };

export const reportRange = field.range(reportRules);

export const dayOrRange = field.range(reportRules, { alias: 'date' });

export async function loadFigures({ api }: Session, range: Range): Promise<Figures> {
  const figures = await readDataReport(api, range);
  const { payInBalance, payOutBalance, payDifferBalance } = figures;
  return {
    ...figures,
    payDifferBalance: payDifferBalance ?? (payInBalance && payOutBalance && payInBalance.minus(payOutBalance)),
  };
}

const daysAtOnce = 4;

/** The server has no report by day, so each day is one call. */
export async function loadDays(session: Session, range: Range): Promise<DayFigures[]> {
  const days: DayFigures[] = [];
  await inPool(splitByDay(range).entries(), daysAtOnce, async ([index, part]) => {
    days[index] = { date: part.day, ...(await loadFigures(session, part.range)) };
  });
  return days;
}

/** The largest first. With a row that cannot be read there is no whole, and so no share. */
async function loadPayShares({ api }: Session, kind: OrderKind, range: Range): Promise<Slot<PayShare>[]> {
  const { rows, unreadable } = split(await asFarAsRead(readPayReport(api, kind, range)));
  const whole = Number(Money.sum(rows.map(({ balance }) => balance.abs())).text) || 1;
  const shares = rows
    .map((row) => ({ ...row, percent: Math.round((Number(row.balance.abs().text) / whole) * 1000) / 10 }))
    .sort((a, b) => b.percent - a.percent);
  return unreadable ? [...unreadable, ...shares.map((row) => ({ ...row, percent: null }))] : shares;
}

const figure = columnsOf<Figures>();

export const figureColumns = [
  figure.money('payInBalance', t('上分', 'Top-ups'), { rank: 8 }),
  figure.money('payOutBalance', t('下分', 'Withdrawals'), { rank: 8 }),
  figure.money('payDifferBalance', t('上下分差', 'Difference'), { signed: true, rank: 7 }),
  figure.money('sumBalance', t('总流水', 'Turnover'), { rank: 6 }),
  figure.money('sumWinLost', t('平台总盈亏', 'House win/loss'), { signed: true, rank: 9 }),
  figure.money('payBalance', t('留存余额', 'Retained')),
  figure.money('payHandselBalance', t('送分', 'Sent'), { rank: 3 }),
  figure.money('payDeductBalance', t('扣分', 'Deducted'), { rank: 3 }),
  figure.money('sumReturn', t('回红', 'Rebates'), { rank: 4 }),
  figure.money('sumIntroduce', t('介绍红', 'Referrals'), { rank: 2 }),
  figure.number('sumNew', t('新增人数', 'New players'), { rank: 1 }),
  figure.number('sumActive', t('活跃人数', 'Active'), { rank: 1 }),
  figure.number('sumNumber', t('期数', 'Rounds'), { rank: 1 }),
];

interface FigureRow {
  name: string;
  value: Money | number | null;
}

const figureNamed = (name: string) => figureColumns.find(({ key }) => key === name) as Column<Figures>;

/** The figures one under another. */
export function figuresPart(figures: Figures | undefined): Part {
  const { text } = columnsOf<FigureRow>();
  const value: Column<FigureRow> = {
    key: 'value',
    label: t('数值', 'Value'),
    kind: 'money',
    cell: ({ name }, context) => figureNamed(name).cell(figures as Figures, context),
  };
  return part<FigureRow>({
    name: 'totals',
    title: t('合计', 'Totals'),
    columns: [text('name', t('项目', 'Figure'), { cell: ({ name }) => ({ text: figureNamed(name).label }) }), value],
    rows: figures ? figureColumns.map(({ key }) => ({ name: key, value: figures[key as keyof Figures] })) : null,
  });
}

export const dataReportTitle = t('盈亏报表', 'Data report');

export const dayList = defineList({
  title: t('每日平台盈亏', 'Figures by day'),
  filters: { range: reportRange },
  columns: [{ ...columnsOf<DayFigures>().id('date', t('日期', 'Date'), { rank: 9 }), isDay: true }, ...figureColumns],
  fetch: computed((session, { range }: { range: Range }) => loadDays(session, range)),
  id: ({ date }: DayFigures) => date,
});

const share = columnsOf<PayShare>();

const payShareList = (kind: OrderKind) =>
  defineList({
    title: kind === 'up' ? t('上分类型', 'Top-up types') : t('下分类型', 'Withdrawal types'),
    filters: { range: reportRange },
    columns: [
      share.choice('payType', t('类型', 'Type'), payTypes, { rank: 9 }),
      share.money('balance', t('金额', 'Amount'), { rank: 9 }),
      share.number('percent', t('占比', 'Share'), {
        cell: ({ percent }) => (percent === null ? missing : { text: `${percent.toFixed(1)}%` }),
      }),
      share.derived('bar', '', ({ percent }) => ({ text: bar((percent ?? 0) / 100, 24), tone: 'accent' }), { rank: 1 }),
    ],
    fetch: computed((session, { range }: { range: Range }) => loadPayShares(session, kind, range)),
  });

export const payShareLists = { up: payShareList('up'), down: payShareList('down') };

const player = columnsOf<{ userId: string; name: string }>();
const playerColumns = [
  player.id('userId', t('玩家ID', 'Player'), { rank: 9 }),
  player.text('name', t('昵称', 'Nickname'), { rank: 3 }),
];
const result = columnsOf<PlayerResult>();

export const playerResultList = defineList({
  title: t('平台对各玩家的盈亏', 'House win/loss by player'),
  filters: { range: reportRange, user: playerFilter() },
  columns: [
    ...playerColumns,
    result.money('sumBalance', t('流水', 'Turnover')),
    result.number('sumNumber', t('期数', 'Rounds'), { rank: 2 }),
    result.money('sumWinLost', t('平台盈亏', 'House win/loss'), { signed: true, rank: 9 }),
  ],
  fetch: ({ api }, { range, user }, page) => listPlayerResults(api, range, user, page),
  id: ({ userId }) => userId,
  player: ({ userId }) => userId,
});

export const retainedList = defineList({
  title: t('留存余额', 'Retained balances'),
  note: t(
    '是所选最后一天结束时的余额；今日则是现在的。',
    'As they stood at the end of the last day chosen; for today, now.',
  ),
  filters: { range: dayOrRange, user: playerFilter() },
  columns: [...playerColumns, columnsOf<RetainedBalance>().money('balance', t('余额', 'Balance'), { rank: 9 })],
  fetch: ({ api }, { range, user }, page) => listRetainedBalances(api, dayOf(range.to), user, page),
  id: ({ userId }) => userId,
  player: ({ userId }) => userId,
});

/** A range's figures, and its split by pay type. */
export interface Overview {
  range: Range;
  figures: Figures;
  up: PayShare[];
  down: PayShare[];
  unreadable: UnreadableRow[];
  cellContext: CellContext;
}

export async function loadOverview(session: Session, range: Range): Promise<Overview> {
  const [figures, up, down, optionsOf] = await Promise.all([
    loadFigures(session, range),
    loadPayShares(session, 'up', range),
    loadPayShares(session, 'down', range),
    loadOptions(session, [payTypes]),
  ]);
  return {
    range,
    figures,
    up: readable(up),
    down: readable(down),
    unreadable: [...up, ...down].filter(isUnreadable),
    cellContext: { now: session.now(), optionsOf, compact: false },
  };
}

/** One bar says nothing, so a single day is charted with the week that leads up to it. */
export function chartedRange(range: Range, now: Date): Range {
  const day = dayOf(range.to);
  if (dayOf(range.from) !== day) return range;
  const [weekStart, earliest] = [addDays(day, -6), addDays(dayOf(now), -reportRules.daysBack)];
  return wholeDays([weekStart, earliest].sort()[1] ?? day, day);
}
