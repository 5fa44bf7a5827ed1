import { type BalanceChange, changeType, listBalanceChanges } from '../../api/players/users.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, playerFilter } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { verb } from '../../engine/declare/verb.ts';
import { t } from '../../text/phrase.ts';

export const changeTypes = [
  option(0, 'all', t('全部', 'all')),
  option(changeType.win, 'win', t('中奖', 'win')),
  option(changeType.topUp, 'up', t('上分', 'top-up')),
  option(changeType.withdrawal, 'down', t('下分', 'withdrawal')),
  option(changeType.sent, 'sent', t('送分', 'sent')),
  option(changeType.deducted, 'deducted', t('扣分', 'deducted')),
  option(changeType.bet, 'bet', t('投注', 'bet')),
  option(changeType.betCancelled, 'bet-cancelled', t('撤投', 'bet cancelled')),
  option(changeType.rebate, 'rebate', t('回红', 'rebate')),
  option(changeType.goodwill, 'goodwill', t('心意红', 'goodwill')),
  option(changeType.referral, 'referral', t('介绍红', 'referral')),
];

const column = columnsOf<BalanceChange>();

export const balanceChangeList = defineList({
  title: t('账变明细', 'Balances'),
  verb: verb(
    'list',
    t('列出玩家的账变', "List the changes to players' balances"),
    '--type rebate --range yesterday',
    '--labels --output changes.csv',
  ),
  filters: {
    type: field.choice<number>(t('类型', 'Type'), changeTypes),
    user: playerFilter(),
    range: field.range(),
  },
  columns: [
    column.id('userId', t('玩家ID', 'Player'), { rank: 9 }),
    column.text('name', t('昵称', 'Nickname'), { rank: 3 }),
    column.choice('upType', t('类型', 'Type'), changeTypes, { rank: 8 }),
    column.money('beforeBalance', t('变动前', 'Before'), { rank: 4 }),
    column.text('playDetail', t('投注内容', 'Bet'), { rank: 2 }),
    column.money('changeBalance', t('变动金额', 'Change'), { signed: true, rank: 9 }),
    column.money('lastBalance', t('变动后', 'After'), { rank: 7 }),
    column.time('upTime', t('时间', 'Time'), { rank: 6 }),
    column.text('memo', t('备注', 'Memo'), { rank: 1 }),
  ],
  fetch: ({ api }, filter, page) => listBalanceChanges(api, { ...filter, type: filter.type || undefined }, page),
  player: ({ userId }) => userId,
});
