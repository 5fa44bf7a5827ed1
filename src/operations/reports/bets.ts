import { type Bet, listBets } from '../../api/reports/bets.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, optional, playerFilter } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { verb } from '../../engine/declare/verb.ts';
import { t } from '../../text/phrase.ts';
import { lotteries, plays } from '../settings/names.ts';

const settled = option(1, 'settled', t('已结算', 'settled'), 'good');
const unsettled = option(0, 'pending', t('待结算', 'pending'), 'warn');

const column = columnsOf<Bet>();

export const betList = defineList({
  title: t('投注查询', 'Bets'),
  verb: verb('list', t('列出玩家的投注', "List the players' bets"), '--user 10001 --range today', '--output bets.xlsx'),
  filters: {
    lottery: optional(field.named(t('游戏', 'Game'), lotteries)),
    play: optional(field.named(t('玩法', 'Play'), plays)),
    user: playerFilter(),
    period: optional(field.id(t('期号', 'Period'))),
    range: field.range(),
  },
  columns: [
    column.id('userId', t('玩家ID', 'Player'), { rank: 9 }),
    column.text('name', t('昵称', 'Nickname'), { rank: 3 }),
    column.choice('lotteryId', t('游戏', 'Game'), lotteries, { rank: 8 }),
    column.choice('playId', t('玩法', 'Play'), plays, { rank: 2 }),
    column.id('qiShu', t('期号', 'Period'), { rank: 5 }),
    // It holds the stake, so it is never cut.
    column.id('playDetail', t('投注内容', 'Bet'), { rank: 8 }),
    column.id('results', t('开奖结果', 'Result'), { rank: 8 }),
    column.money('award', t('奖金', 'Award'), { rank: 8 }),
    column.text('ipAddress', t('地区', 'Location'), { rank: 1 }),
    column.time('orderTime', t('投注时间', 'Placed at'), { rank: 6 }),
    column.choice('isJieSuan', t('状态', 'State'), [settled, unsettled], {
      rank: 7,
      cell({ isJieSuan }) {
        const { label, tone } = isJieSuan === settled.value ? settled : unsettled;
        return { text: label, tone };
      },
    }),
  ],
  fetch: ({ api }, filter, page) => listBets(api, filter, page),
  player: ({ userId }) => userId,
});
