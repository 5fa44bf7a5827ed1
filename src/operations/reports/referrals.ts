// The server has no referral report, so this one is put together from the players and their balance changes.

import { type BalanceChange, changeType, listBalanceChanges, listUsers, type User } from '../../api/players/users.ts';
import { compareIds, type Id } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import { allRows, allRowsById } from '../../domain/paging.ts';
import { groupBy } from '../../domain/pool.ts';
import type { Range } from '../../domain/time.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, optional } from '../../engine/declare/fields.ts';
import { computed, defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { t } from '../../text/phrase.ts';

export interface Referral {
  introduceId: Id;
  /** Null on the row of the payments that name no downline. */
  userId: Id | null;
  lotteryId: null;
  playId: null;
  registerTime: Date | null;
  expectedRebate: null;
  actualRebate: Money | null;
  state: 'paid' | null;
  upTime: Date | null;
}

interface ReferralFilter {
  user: Id | undefined;
  downline: Id | undefined;
  range: Range;
}

function referral(introduceId: Id, downline: User | undefined, payments: readonly BalanceChange[]): Referral {
  const latest = payments.reduce((time, { upTime }) => Math.max(time, upTime?.getTime() ?? 0), 0);
  const paid = payments.length > 0;
  return {
    introduceId,
    userId: downline?.id ?? null,
    lotteryId: null,
    playId: null,
    registerTime: downline?.registerTime ?? null,
    expectedRebate: null,
    actualRebate: paid ? Money.sum(payments.map(({ changeBalance }) => changeBalance)) : null,
    state: paid ? 'paid' : null,
    upTime: latest ? new Date(latest) : null,
  };
}

async function loadReferrals({ api }: Session, { user, downline, range }: ReferralFilter): Promise<Referral[]> {
  const [players, changes] = await Promise.all([
    allRowsById((page) => listUsers(api, undefined, page)),
    allRows((page) => listBalanceChanges(api, { type: changeType.referral, user, range }, page)),
  ]);
  const introducerOf = new Map(players.map(({ id, introduceId }) => [id, introduceId]));
  const downlineIn = ({ memo, userId }: BalanceChange) =>
    memo.match(/\d+/g)?.find((id) => introducerOf.get(id) === userId);
  const referrals = changes.filter(({ upType }) => upType === changeType.referral);
  const named = groupBy(referrals, downlineIn);
  const unnamed = groupBy(named.get(undefined) ?? [], ({ userId }) => userId);
  return [
    ...players.flatMap((player) =>
      player.introduceId && Number(player.introduceId) > 0
        ? [referral(player.introduceId, player, named.get(player.id) ?? [])]
        : [],
    ),
    ...[...unnamed].map(([introducer, payments]) => referral(introducer, undefined, payments)),
  ]
    .filter((row) => (!user || row.introduceId === user) && (!downline || row.userId === downline))
    .sort((a, b) => compareIds(a.introduceId, b.introduceId));
}

const column = columnsOf<Referral>();

export const referralList = defineList({
  title: t('推广管理', 'Referrals'),
  note: t(
    '由玩家的介绍人和所选日期的介绍红账变算出。游戏、玩法、建议回红没有数据来源，显示“—”。',
    'Built from each player\'s introducer and the referral payments on these dates. Game, play and suggested rebate have no source and show "—".',
  ),
  filters: {
    user: optional(field.id(t('介绍人ID', 'Introducer ID'), { flag: 'introducer' })),
    downline: optional(field.id(t('下线ID', 'Downline ID'))),
    range: field.range(),
  },
  columns: [
    column.id('introduceId', t('介绍人', 'Introducer'), { rank: 9 }),
    column.id('userId', t('下线', 'Downline'), { rank: 9 }),
    column.id('lotteryId', t('游戏', 'Game'), { rank: 1 }),
    column.id('playId', t('玩法', 'Play'), { rank: 1 }),
    column.time('registerTime', t('注册时间', 'Registered')),
    column.money('expectedRebate', t('建议回红', 'Suggested'), { rank: 2 }),
    column.money('actualRebate', t('已返金额', 'Returned'), { rank: 8 }),
    column.choice('state', t('状态', 'State'), [option('paid', 'paid', t('已返', 'paid'), 'good')], { rank: 6 }),
    column.time('upTime', t('确认时间', 'Last paid'), { rank: 4 }),
  ],
  fetch: computed(loadReferrals),
  id: ({ introduceId, userId }) => `${introduceId} ${userId}`,
  player: ({ introduceId, userId }) => userId ?? introduceId,
});
