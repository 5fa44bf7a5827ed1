// Facts worth knowing before an order is approved. They inform, and never decide.

import { kindOf, listOrders, type Order, orderState } from '../../../api/money/orders.ts';
import { listUserAccounts, payAccountsOf, userState } from '../../../api/players/users.ts';
import type { Id } from '../../../domain/ids.ts';
import { allRows } from '../../../domain/paging.ts';
import { daysAround } from '../../../domain/time.ts';
import type { Session } from '../../../engine/session.ts';
import type { LookUp } from '../../../engine/write/plan.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import { findPlayer, noSuchPlayer } from '../../players/lookup.ts';

const twinMinutes = 10;

function firstOrder({ isFirst }: Order): Phrase | undefined {
  if (isFirst === null) return t('新玩家', 'new player');
  return isFirst ? t('首单', 'first order') : undefined;
}

async function twin(session: Session, order: Order): Promise<Phrase | undefined> {
  const placed = order.payTime ?? session.now();
  const query = { user: order.userId, amount: order.balance, range: daysAround(placed, session.now()) };
  const other = (await allRows((page) => listOrders(session.api, kindOf(order), query, page))).find(
    ({ id, userId, balance, state, payTime }) =>
      id !== order.id &&
      userId === order.userId &&
      balance.equals(order.balance) &&
      state !== orderState.cancelled &&
      Math.abs(+(payTime ?? placed) - +placed) <= twinMinutes * 60_000,
  );
  return (
    other &&
    t(
      `${twinMinutes} 分钟内有同额订单 ${other.id}`,
      `order ${other.id} has the same amount within ${twinMinutes} minutes`,
    )
  );
}

async function sharedAccount({ api }: Session, { userId, payNo, inOrOut }: Order): Promise<Phrase | undefined> {
  const bound = (await payAccountsOf(api, userId)).map((account) => account.payNo);
  const others = new Set<Id>();
  // A top-up's own account number may be the house's.
  for (const number of new Set([...bound, inOrOut ? '' : payNo].filter(Boolean))) {
    for (const account of await allRows((page) => listUserAccounts(api, { payNo: number }, page))) {
      if (account.payNo === number && account.userId !== userId) others.add(account.userId);
    }
  }
  const ids = [...others].join(', ');
  return ids ? t(`下分账户与玩家 ${ids} 相同`, `payout account shared with player ${ids}`) : undefined;
}

async function standing(session: Session, { userId }: Order): Promise<Phrase | undefined> {
  const player = await findPlayer(session, userId);
  if (!player) return noSuchPlayer;
  if (player.state === userState.muted) return t('玩家被禁言', 'the player is muted');
  if (player.state === userState.banned) return t('玩家被封号', 'the player is banned');
  return player.state === userState.normal ? undefined : t('玩家状态不明', "the player's state is not one we know");
}

/** The look-ups for the orders of one plan. What is about a player is asked once. */
export function secondLook(session: Session): (order: Order) => LookUp[] {
  const asked = new Map<string, Promise<Phrase | undefined>>();
  const once = (key: string, ask: () => Promise<Phrase | undefined>) => () => {
    if (!asked.has(key)) asked.set(key, ask());
    return asked.get(key);
  };
  return (order) => [
    { label: t('首单', 'first order'), run: () => firstOrder(order) },
    { label: t('重复订单', 'repeats'), run: () => twin(session, order) },
    {
      label: t('共用账户', 'shared account'),
      run: once(`account ${order.userId} ${order.payNo}`, () => sharedAccount(session, order)),
    },
    { label: t('玩家状态', 'player state'), run: once(`state ${order.userId}`, () => standing(session, order)) },
  ];
}
