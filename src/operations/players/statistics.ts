import {
  type BetReport,
  readBetReport,
  readUserReport,
  type StatisticsQuery,
  type UserReport,
} from '../../api/players/statistics.ts';
import { Money } from '../../domain/money.ts';
import { type Day, dayOf, displayTime, type Range } from '../../domain/time.ts';
import { choiceCell, missing, moneyCell } from '../../engine/declare/columns.ts';
import { field, optional } from '../../engine/declare/fields.ts';
import { fixedOptionsOnly } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { lotteries, plays } from '../settings/names.ts';
import { accountTypes, payAccounts } from './lookup.ts';

export const statisticsFilters = {
  lottery: optional(field.named(t('游戏', 'Game'), lotteries, { hint: t('所有游戏', 'all games') })),
  play: optional(field.named(t('玩法', 'Play'), plays, { hint: t('所有玩法', 'all plays') })),
  range: field.range(),
};

/** One view of a player: the report as data, and the same as people read it. */
interface ViewContent {
  data: unknown;
  /** Titles first. */
  table: Span[][];
  /** Label and value. */
  facts: [Phrase, Span][];
}

export interface StatisticsView {
  name: 'totals' | 'bets' | 'accounts';
  title: Phrase;
  /** The filters that apply to it. */
  filters: readonly (keyof typeof statisticsFilters)[];
  empty?: Phrase;
  read(session: Session, query: StatisticsQuery, range: Range): Promise<ViewContent>;
}

type Figure = keyof UserReport;

/** Label, total, daily average and share of the stake. */
const lines: [Phrase, Figure, Figure, Figure?][] = [
  [t('上分', 'Top-ups'), 'payInBalance', 'avgPayIn'],
  [t('下分', 'Withdrawals'), 'payOutBalance', 'avgPayOut'],
  [t('上下分差', 'Difference'), 'payDifferBalance', 'avgPayDiffer'],
  [t('玩家盈亏', "Player's win/loss"), 'sumWinLost', 'avgWinLost'],
  [t('期数', 'Rounds'), 'sumNumber', 'avgNumber'],
  [t('流水', 'Stake'), 'sumBalance', 'avgBalance', 'scale'],
  [t('超无视', 'Stake, 13/14 rule'), 'beyondIgnore', 'avgBeyondIgnore'],
  [t('单', 'Odd'), 'sumOddBalance', 'avgOddBalance', 'oddScale'],
  [t('双', 'Even'), 'sumDoubleBalance', 'avgDoubleBalance', 'doubleScale'],
  [t('组合', 'Combination'), 'sumCombinationBalance', 'avgCombinationBalance', 'combinationScale'],
  [t('数字', 'Number'), 'sumNumberBalance', 'avgNumberBalance', 'numberScale'],
  [t('极值', 'Extremes'), 'sumPeakBalance', 'avgPeakBalance', 'peakScale'],
  [t('对顺豹', 'Pair/run/triple'), 'sumDuiShunBaoBalance', 'avgDuiShunBaoBalance', 'duiShunBaoScale'],
  [t('杀组合', 'Combinations lost'), 'killCombination', 'avgKillCombination'],
  [t('猜数字中', 'Exact-number wins'), 'guessingNumberWin', 'avgGuessingNumberWin'],
];

function cellOf(report: Partial<UserReport>, figure: Figure): Span {
  const value = report[figure];
  if (value instanceof Money) return moneyCell(value, /WinLost|Differ/.test(figure));
  if (value instanceof Date) return { text: displayTime(value) };
  if (value == null || value === '') return missing;
  return { text: /scale$/i.test(figure) ? `${value}%` : String(value) };
}

const titled = (...titles: Phrase[]): Span[] => titles.map((text) => ({ text, tone: 'muted' }));
const shareLabel = t('比例', 'Share');

const totalsOf = (report: UserReport): ViewContent => ({
  data: report,
  table: [
    titled(t('项目', 'Item'), t('总计', 'Total'), t('日均', 'Per day'), shareLabel),
    ...lines.map(([text, ...figures]) => [{ text }, ...figures.map((figure) => cellOf(report, figure as Figure))]),
  ],
  facts: [
    [t('首次游戏', 'First played'), cellOf(report, 'sTime')],
    [t('平均间隔天数', 'Days between visits'), cellOf(report, 'avgIntervalDays')],
    [t('注册地', 'Registered in'), cellOf(report, 'registerIPAddress')],
    [t('最后登录地', 'Last seen in'), cellOf(report, 'lastLogIPAddress')],
  ],
});

const betsOf = (report: BetReport): ViewContent => ({
  data: report,
  table: [],
  facts: [
    [t('余额', 'Balance'), moneyCell(report.balance)],
    ...lines.flatMap(([label, total, , share]): ViewContent['facts'] => {
      if (!(total in report)) return share ? [[label, cellOf(report, share)]] : [];
      const sum: [Phrase, Span] = [label, cellOf(report, total)];
      return share ? [sum, [shareLabel, cellOf(report, share)]] : [sum];
    }),
  ],
});

async function accountsOf(session: Session, { user }: StatisticsQuery): Promise<ViewContent> {
  const accounts = await payAccounts(session, user);
  const rows = accounts.map(({ payName, payType, payNo }) => [
    { text: payName },
    choiceCell(payType ?? '—', accountTypes, fixedOptionsOnly),
    { text: payNo },
  ]);
  const titles = titled(t('姓名', 'Name'), t('类型', 'Type'), t('账号', 'Account'));
  return { data: accounts, table: rows.length > 0 ? [titles, ...rows] : [], facts: [] };
}

export const statisticsViews: readonly [StatisticsView, StatisticsView, StatisticsView] = [
  {
    name: 'totals',
    title: t('总数据', 'Totals'),
    filters: ['lottery', 'play'],
    read: ({ api }, query) => readUserReport(api, query).then(totalsOf),
  },
  {
    name: 'bets',
    title: t('投注统计', 'Bets'),
    filters: ['lottery', 'play', 'range'],
    read: ({ api }, query, range) => readBetReport(api, query, range).then(betsOf),
  },
  {
    name: 'accounts',
    title: t('下分账户', 'Accounts'),
    filters: [],
    empty: t('未绑定', 'No account is bound'),
    read: accountsOf,
  },
];

/** A rebate is judged by the bets of its own day, so the statistics of its row are fixed to that day. */
export function fixedDayOf(row: unknown): Day | undefined {
  const { rebateDate } = row as { rebateDate?: unknown };
  return rebateDate instanceof Date ? dayOf(rebateDate) : undefined;
}
