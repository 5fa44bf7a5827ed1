import { compareIds } from '../../../domain/ids.ts';
import { presets } from '../../../domain/ranges.ts';
import { columnsOf, moneyCell } from '../../../engine/declare/columns.ts';
import { field, optional, playerFilter } from '../../../engine/declare/fields.ts';
import { defineList } from '../../../engine/declare/list.ts';
import { option } from '../../../engine/declare/options.ts';
import { t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { plays } from '../../settings/names.ts';
import { grantGoodwill } from '../payments.ts';
import { isPending } from '../queue.ts';
import { alreadySettled } from '../settlement.ts';
import { amountToPay, cancelRebates, confirmRebates, reviseAmount } from './actions.ts';
import { type Rebate, rebatePage } from './queue.ts';

function stateCell(rebate: Rebate): Span {
  if (isPending(rebate)) return { text: t('待处理', 'pending') };
  return rebate.actualRebate?.sign
    ? { text: t('已确认', 'confirmed') }
    : { text: t('已取消', 'cancelled'), tone: 'info' };
}

function actualCell(rebate: Rebate): Span {
  if (!isPending(rebate)) return moneyCell(rebate.actualRebate);
  const amount = amountToPay(rebate).format();
  return rebate.revisedAmount ? { text: `*${amount}`, tone: 'warn' } : { text: `(${amount})`, tone: 'muted' };
}

const byDay = (a: Rebate, b: Rebate) => Number(a.rebateDate) - Number(b.rebateDate) || compareIds(a.id, b.id);

const column = columnsOf<Rebate>();

export const rebateList = defineList({
  title: t('回红管理', 'Rebates'),
  filters: {
    state: field.choice(t('状态', 'State'), [
      option('pending', 'pending', t('待处理', 'pending')),
      option('settled', 'settled', t('已处理', 'settled')),
      option('confirmed', 'confirmed', t('已确认', 'confirmed')),
      option('cancelled', 'cancelled', t('已取消', 'cancelled')),
      option('all', 'all', t('全部', 'all')),
    ]),
    play: optional(field.named(t('玩法', 'Play'), plays)),
    user: playerFilter(),
    range: optional(field.range({}, { hint: t('待处理不限，其余最近7天', 'any if pending, else 7 days') })),
  },
  usualRange: ({ state }) => (state === 'pending' ? undefined : presets.week),
  columns: [
    column.id('id', t('回红号', 'Rebate'), { rank: 8 }),
    column.id('userId', t('玩家ID', 'Player'), { rank: 9 }),
    column.money('waterBalance', t('有效流水', 'Turnover')),
    column.money('loseBalance', t('玩家亏损', 'Player lost'), { rank: 4 }),
    column.money('expectedRebate', t('预计回红', 'Expected'), { rank: 7 }),
    column.money('actualRebate', t('实际回红', 'Actual'), {
      rank: 9,
      cell: actualCell,
      sortBy: (rebate) => (isPending(rebate) ? amountToPay(rebate) : rebate.actualRebate),
    }),
    column.day('rebateDate', t('订单日期', 'Date'), { rank: 8 }),
    column.choice('state', t('状态', 'State'), [], { rank: 7, cell: stateCell }),
    column.time('upTime', t('确认时间', 'Settled at'), { rank: 1 }),
    column.text('upName', t('处理人', 'By'), { rank: 3 }),
    column.text('memo', t('备注', 'Memo'), { rank: 2 }),
  ],
  fetch: rebatePage,
  ageOrder: ({ state }) => (state === 'pending' ? byDay : undefined),
  id: ({ id }) => id,
  player: ({ userId }) => userId,
  unmarkable: alreadySettled,
  actions: [confirmRebates, cancelRebates, grantGoodwill],
  revision: reviseAmount,
  live: true,
  queue: 'rebates',
});
