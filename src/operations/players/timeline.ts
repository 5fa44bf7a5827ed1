// A player's money over time, from the balance changes and the orders that have not made one.

import { type Order, orderKindOf, orderState } from '../../api/money/orders.ts';
import { type BalanceChange, changeType, fromPlay } from '../../api/players/users.ts';
import { InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import { dayOf, pastWeek, type Range, startOfDay } from '../../domain/time.ts';
import { choiceCell, columnsOf } from '../../engine/declare/columns.ts';
import { field } from '../../engine/declare/fields.ts';
import { computed, defineList } from '../../engine/declare/list.ts';
import { fixedOptionsOnly } from '../../engine/declare/options.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { isWithin } from '../money/queue.ts';
import { changeTypes } from '../reports/balances.ts';
import { isAccepted, PlayerFacts } from './facts.ts';
import { findUser } from './lookup.ts';

export interface MoneyEvent {
  time: Date | null;
  /** A balance change's type, `play` for a run of bets, or `order` for one that moved nothing. */
  kind: string;
  label: Phrase;
  /** For the player: what a run of bets won or lost. */
  change: Money | null;
  /** An order's amount, or a run's stakes. */
  amount: Money | null;
  /** How many bets. */
  count: number | null;
  lastBalance: Money | null;
  memo: string;
}

const stakesIn = (changes: readonly BalanceChange[]): Money => {
  const sumOf = (type: number) =>
    Money.sum(changes.flatMap(({ upType, changeBalance }) => (upType === type ? [changeBalance.abs()] : [])));
  return sumOf(changeType.bet).minus(sumOf(changeType.betCancelled));
};

function momentOf(stretch: readonly BalanceChange[]): MoneyEvent {
  const [{ upType, upTime: time, lastBalance, memo }] = stretch as [BalanceChange];
  const change = Money.sum(stretch.map(({ changeBalance }) => changeBalance));
  if (!fromPlay.includes(upType)) {
    const kind = changeTypes.find(({ value }) => value === upType)?.name ?? String(upType);
    const label = choiceCell(upType, changeTypes, fixedOptionsOnly).text;
    return { time, kind, label, change, amount: null, count: null, lastBalance, memo };
  }
  const count = stretch.filter((each) => each.upType === changeType.bet).length;
  const label = count > 0 ? t(`投注 ${count} 笔，玩家盈亏`, `${count} bets, player's result`) : t('派奖', 'winnings');
  return { time, kind: 'play', label, change, amount: stakesIn(stretch), count, lastBalance, memo: '' };
}

function orderMoment(order: Order): MoneyEvent {
  const asked = orderKindOf(order) === 'up' ? t('上分申请', 'top-up asked') : t('下分申请', 'withdrawal asked');
  const label = joined([asked, order.state === orderState.cancelled && t('已取消', '(cancelled)')]);
  const { payTime: time, balance: amount, remark: memo } = order;
  return { time, kind: 'order', label, change: null, amount, count: null, lastBalance: null, memo };
}

/** Newest first, with each run of bets and wins folded into one line. */
export async function timelineOf(
  facts: PlayerFacts,
  range: Range,
  shows = (_order: Order) => true,
): Promise<{ moments: MoneyEvent[]; isWhole: boolean }> {
  const [changes, orders] = await Promise.all([facts.changes(range), facts.allOrders()]);
  const unsettled = orders.rows.filter(
    (order) => order.state !== orderState.processed && isWithin(order.payTime, range) && shows(order),
  );
  const timeOf = (event: Order | BalanceChange) => Number('upType' in event ? event.upTime : event.payTime);
  const stretches: (Order | BalanceChange[])[] = [];
  for (const event of [...unsettled, ...changes.rows].sort((a, b) => timeOf(b) - timeOf(a))) {
    const last = stretches.at(-1);
    if (!('upType' in event)) stretches.push(event);
    else if (Array.isArray(last) && [event.upType, last[0]?.upType ?? 0].every((type) => fromPlay.includes(type)))
      last.push(event);
    else stretches.push([event]);
  }
  return {
    moments: stretches.map((stretch) => (Array.isArray(stretch) ? momentOf(stretch) : orderMoment(stretch))),
    isWhole: changes.isWhole,
  };
}

export interface SinceTopUp {
  time: Date;
  amount: Money;
  /** Null if the balance changes since could not all be read. */
  staked: Money | null;
}

/** Null if the player has not topped up in the last year. Manual points are no top-up. */
export async function sinceLastTopUp(facts: PlayerFacts): Promise<SinceTopUp | null> {
  const creditedAt = ({ verifyTime, payTime }: Order) => verifyTime ?? payTime;
  const [last] = (await facts.orders('up')).rows
    .filter(isAccepted)
    .sort((a, b) => Number(creditedAt(b)) - Number(creditedAt(a)));
  const time = last && creditedAt(last);
  if (!time) return null;
  const recent = pastWeek(facts.session.now());
  const range = time >= recent.from ? recent : { ...recent, from: startOfDay(dayOf(time)) };
  const changes = await facts.changes(range).catch(() => undefined);
  const since = changes?.rows.filter(({ upTime }) => !upTime || upTime >= time) ?? [];
  // The rows come in order of time, so one from before the top-up shows that none after it is missing.
  const isComplete =
    changes && (changes.isWhole || (since.length < changes.rows.length && since[0] === changes.rows[0]));
  return { time, amount: last.balance, staked: isComplete ? stakesIn(since) : null };
}

const weekSums: [Phrase, readonly number[]][] = [
  [t('上分', 'in'), [changeType.topUp]],
  [t('下分', 'out'), [changeType.withdrawal]],
  [t('送扣', 'by hand'), [changeType.sent, changeType.deducted]],
  [t('玩家盈亏', 'result'), fromPlay],
  [t('回红', 'rebates'), [changeType.rebate, changeType.goodwill]],
];

/** The last seven days' totals. A week that was not read whole has none. */
export async function weekPart(facts: PlayerFacts): Promise<Span[]> {
  const title: Span = { text: t('7 天', '7 days'), tone: 'strong' };
  const changes = await facts.changes(pastWeek(facts.session.now())).catch(() => undefined);
  if (!changes?.isWhole) return [title, { text: t('? 未读全', '? not all could be read'), tone: 'muted' }];
  const sums = weekSums.flatMap(([label, types]): Span[] => {
    const sum = Money.sum(changes.rows.flatMap((each) => (types.includes(each.upType) ? each.changeBalance : [])));
    const signed = types.length > 1 && !types.includes(changeType.rebate);
    return sum.sign ? [{ text: joined([label, signed ? sum.format({ signed }) : sum.abs().format()]) }] : [];
  });
  return [title, { text: joined([t('投注', 'staked'), stakesIn(changes.rows).format()]) }, ...sums];
}

const column = columnsOf<MoneyEvent>();

const columns = [
  column.time('time', t('时间', 'Time'), { rank: 9 }),
  column.text('kind', t('事项', 'What'), { rank: 9, cell: ({ label }) => ({ text: label }) }),
  column.number('count', t('笔数', 'Bets'), { only: 'detail' }),
  column.money('amount', t('金额或投注', 'Amount or stakes')),
  column.money('change', t('玩家余额变动', "Player's change"), { signed: true, rank: 9 }),
  column.money('lastBalance', t('变动后', 'After')),
  column.text('memo', t('备注', 'Memo'), { rank: 2 }),
];

export const timelineList = (user: Id) =>
  defineList({
    title: t('资金往来', 'Money timeline'),
    filters: { range: field.range() },
    columns,
    fetch: computed(async (session, { range }: { range: Range }) => {
      const [{ moments, isWhole }] = await Promise.all([
        timelineOf(new PlayerFacts(session, user), range),
        findUser(session, user),
      ]);
      if (isWhole) return moments;
      throw new InputError(
        t('这段时间的账变超过 2,000 条；请缩短范围', 'There are over 2,000 balance changes in this range; shorten it'),
      );
    }),
  });
