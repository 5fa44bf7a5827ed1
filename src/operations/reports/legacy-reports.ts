import {
  listBetsOf,
  listReportedBets,
  listReportedChanges,
  type ReportedBet,
  type ReportedChange,
} from '../../api/reports/legacy-reports.ts';
import { InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { type Preset, presets } from '../../domain/ranges.ts';
import { addDays, wholeDays } from '../../domain/time.ts';
import { choiceCell, columnsOf, moneyCell } from '../../engine/declare/columns.ts';
import { field, optional } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { joined, t } from '../../text/phrase.ts';
import { groupGames } from '../settings/names.ts';

export type { ReportedChange };

const todayToTomorrow: Preset = {
  name: 'current',
  label: t('今日至明日', 'today to tomorrow'),
  range: (today) => wholeDays(today, addDays(today, 1)),
};

const range = field.range({
  daysAhead: 1,
  presets: [todayToTomorrow, ...Object.values(presets)],
  fallback: todayToTomorrow,
});
const keyword = field.text(t('关键字', 'Keyword'), { flag: 'search', maxLength: 100 });

const labels = {
  number: t('序号', 'No.'),
  account: t('系统账号', 'Account'),
  name: t('名称', 'Name'),
  handle: t('@账号', '@account'),
};

const tags = [
  option(0, 'unsettled', t('未结算', 'not settled'), 'warn'),
  option(2, 'cancelled', t('已取消', 'cancelled'), 'info'),
];
const tagOf = ({ OIsSetTlement }: ReportedBet) => tags.find(({ value }) => value === OIsSetTlement);

const bet = columnsOf<ReportedBet>();
const inDetail = { only: 'detail' } as const;

const betColumns = [
  bet.number('num', labels.number, { rank: 9 }),
  bet.time('OBetTime', t('投注时间', 'Placed at'), { rank: 6 }),
  bet.derived(
    'round',
    t('游戏/期号', 'Game/period'),
    ({ OLotteryId, OExpect }, { optionsOf }) => ({
      text: joined([OLotteryId && choiceCell(OLotteryId, groupGames, optionsOf).text, OExpect], '/'),
    }),
    { rank: 3 },
  ),
  bet.choice('OLotteryId', t('游戏', 'Game'), groupGames, inDetail),
  bet.id('OExpect', t('期号', 'Period'), inDetail),
  bet.id('MCode', labels.account, { rank: 8 }),
  bet.text('MName', labels.name, {
    rank: 2,
    cell: ({ MName, MTelCode }) => ({
      text: joined([MName, MTelCode && `@${MTelCode.replace(/^@/, '')}`], '/'),
    }),
  }),
  bet.text('MTelCode', labels.handle, inDetail),
  bet.derived(
    'content',
    t('内容@赔率', 'Bet@odds'),
    ({ OBetSubType, OOdds }) => ({ text: OOdds === null ? OBetSubType : `${OBetSubType}@${OOdds}` }),
    { rank: 7 },
  ),
  bet.text('OBetSubType', t('内容', 'Bet'), inDetail),
  bet.number('OOdds', t('赔率', 'Odds'), inDetail),
  bet.id('OKj', t('开奖', 'Draw'), { rank: 3 }),
  bet.money('OBalance', t('投注金额', 'Stake'), { rank: 9 }),
  bet.money('OAmount', t('有效金额', 'Valid stake'), { rank: 5 }),
  bet.money('OResult', t('玩家输赢', 'Player won'), {
    rank: 9,
    cell(row) {
      // The totals row has no time, and no state of its own.
      const tag = row.OBetTime && tagOf(row);
      if (!tag) return moneyCell(row.OResult, true);
      return {
        text: joined([tag.label, row.OResult?.sign ? row.OResult.format({ signed: true }) : '']),
        tone: tag.tone,
      };
    },
  }),
  bet.choice('OIsSetTlement', t('结算', 'Settlement'), tags, {
    ...inDetail,
    cell: (row) => ({ text: tagOf(row)?.label ?? '', tone: tagOf(row)?.tone }),
  }),
  bet.id('OId', t('注单号', 'Order'), inDetail),
  bet.id('OLimitId', t('账单号', 'Bill'), inDetail),
];

export const betReportList = defineList({
  title: t('投注报表', 'Bet report'),
  filters: { lottery: optional(field.named(t('游戏', 'Game'), groupGames)), range, keyword },
  columns: betColumns,
  fetch: ({ api }, filter, page) => listReportedBets(api, filter, page),
  whose: ({ MCode }) => MCode,
});

export const betDetailList = defineList({
  title: t('投注明细', 'Bet detail'),
  filters: { bill: optional(field.id(t('账单号', 'Bill'))), order: optional(field.id(t('注单号', 'Order'))) },
  columns: betColumns,
  async fetch({ api }, { bill, order }, page) {
    const id = bill ?? order;
    if (!id || (bill && order)) {
      throw new InputError(t('账单号（bill）和注单号（order）要填且只填一个', 'Give either a bill or an order'));
    }
    return listBetsOf(api, bill ? 'bill' : 'order', id, page);
  },
  whose: ({ MCode }) => MCode,
});

const reportTypes = [
  option(1, 'change', t('余额变更', 'balance change')),
  option(2, 'up', t('上分', 'top-up')),
  option(3, 'down', t('下分', 'withdrawal')),
  option(4, 'bet', t('投注', 'bet')),
  option(5, 'payout', t('派奖', 'payout')),
  option(6, 'rebate', t('返水', 'rebate')),
  option(7, 'bet-cancelled', t('撤单', 'bet cancelled')),
  option(8, 'corrected', t('结果修正', 'result corrected')),
];

/** The bet behind a change. Other business ids are of pay orders or rebates, and would find a stranger's bet. */
export const betBehind = ({ DBizId, DExplain }: ReportedChange): Id | undefined =>
  /^[1-9]\d*$/.test(DBizId) && /投注|下注|派[奖彩]|中奖|撤[单投]|修正/.test(DExplain) ? DBizId : undefined;

const change = columnsOf<ReportedChange>();

export const balanceReportList = defineList({
  title: t('账变报表', 'Ledger'),
  filters: { types: field.multi<number>(t('类型', 'Types'), reportTypes, { flag: 'type' }), range, keyword },
  columns: [
    change.number('num', labels.number, { rank: 3 }),
    change.time('DDate', t('日期', 'Date'), { rank: 6 }),
    change.text('DExplain', t('说明', 'Explanation'), { rank: 8 }),
    change.id('DBizId', t('业务单号', 'Business ID'), { rank: 2 }),
    change.id('MCode', labels.account, { rank: 9 }),
    change.text('MName', labels.name, { rank: 3 }),
    change.text('MTelCode', labels.handle, { rank: 1 }),
    change.money('DBefore', t('变动前', 'Before'), { rank: 4 }),
    change.money('DBalance', t('金额', 'Amount'), { signed: true, rank: 9 }),
    change.money('DAfter', t('变动后', 'After'), { rank: 5 }),
    change.text('DRemark', t('备注', 'Remark'), { rank: 2 }),
  ],
  fetch: ({ api }, filter, page) => listReportedChanges(api, filter, page),
  whose: ({ MCode }) => MCode,
});
