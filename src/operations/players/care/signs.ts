// Signs that a player may be coming to harm. They prompt a conversation; they prove nothing.
import { type Order, orderState } from '../../../api/money/orders.ts';
import { Money } from '../../../domain/money.ts';
import { groupBy } from '../../../domain/pool.ts';
import { briefTime, clockTime, dayMs, dayOf, type Range } from '../../../domain/time.ts';
import type { Settings } from '../../../state/settings.ts';
import { type Text, t } from '../../../text/phrase.ts';
import { isWithin } from '../../money/queue.ts';
import { isAccepted, isManual } from '../facts.ts';

export const thresholdsOf = (settings: Settings) => ({
  sessionTopUps: settings['care-session-top-ups'] ?? 3,
  sessionGapMinutes: settings['care-session-gap'] ?? 60,
  nightHours: settings['care-night-hours'] ?? 4,
  timesUsual: settings['care-times-usual'] ?? 5,
  replayedPercent: settings['care-replayed-percent'] ?? 50,
});

export type Thresholds = ReturnType<typeof thresholdsOf>;

export interface Stake {
  time: number;
  amount: Money;
}

export interface PlayHistory {
  /** Of both kinds. Top-ups from before the range say what is usual. */
  orders: readonly Order[];
  stakes: readonly Stake[];
}

/** The worst case of each sign. */
export interface SignFigures {
  sessionTopUps: number;
  sessionAmount: Money;
  nightHours: number;
  nightStaked: Money;
  largeTopUp: Money;
  usualTopUp: Money;
  cancelledWithdrawal: Money;
  stakedAfter: Money;
}

export interface Sign {
  code: 'repeatedTopUps' | 'nightPlay' | 'largeTopUp' | 'cancelledWithdrawal';
  text: Text;
  figures: Partial<SignFigures>;
}

type Finder = (activity: PlayHistory, range: Range, thresholds: Thresholds) => Sign | undefined;

export const usualDays = 90;
const fewestForUsual = 3;
const nightEndsAt = '06';

const timeOf = ({ payTime }: Order) => Number(payTime);
const when = (time: number) => briefTime(new Date(time), new Date(0));
const sumOf = (stakes: readonly Stake[]) => Money.sum(stakes.map(({ amount }) => amount));
const worst = <Case>(cases: readonly Case[], size: (each: Case) => number) =>
  cases.toSorted((a, b) => size(b) - size(a))[0];

const topUpsIn = (orders: readonly Order[], range: Range) =>
  orders.filter(
    (order) =>
      order.inOrOut &&
      order.payTime &&
      order.state !== orderState.cancelled &&
      !isManual(order) &&
      isWithin(order.payTime, range),
  );

/** A session is bets and top-ups with no long pause between them. */
const repeatedTopUps: Finder = ({ orders, stakes }, range, { sessionTopUps, sessionGapMinutes }) => {
  const topUps = topUpsIn(orders, range).map((order) => ({
    time: timeOf(order),
    amount: order.balance,
    isTopUp: true,
  }));
  const events = [...topUps, ...stakes].sort((a, b) => a.time - b.time);
  const sessions: Stake[][] = [];
  for (const [at, event] of events.entries()) {
    if (!(event.time - Number(events[at - 1]?.time) <= sessionGapMinutes * 60_000)) sessions.push([]);
    if ('isTopUp' in event) sessions.at(-1)?.push(event);
  }
  const most = worst(sessions, ({ length }) => length) ?? [];
  if (most.length < sessionTopUps) return undefined;
  const [count, total, from] = [most.length, sumOf(most), when(most[0]?.time ?? 0)];
  return {
    code: 'repeatedTopUps',
    text: t(
      `一场之中上分 ${count} 次，共 ${total.format()}（${from} 起）`,
      `${count} top-ups in one session, ${total.format()} in all (from ${from})`,
    ),
    figures: { sessionTopUps: count, sessionAmount: total },
  };
};

const nightPlay: Finder = ({ stakes }, _range, { nightHours }) => {
  const hourOf = ({ time }: Stake) => clockTime(new Date(time)).slice(0, 2);
  const nights = [
    ...groupBy(
      stakes.filter((stake) => hourOf(stake) < nightEndsAt),
      ({ time }) => dayOf(new Date(time)),
    ),
  ]
    .map(([day, own]) => ({ day: day.slice(5), own, hours: new Set(own.map(hourOf)).size }))
    .filter(({ hours }) => hours >= nightHours);
  const longest = worst(nights, ({ hours }) => hours);
  if (!longest) return undefined;
  const { day, own, hours } = longest;
  const staked = sumOf(own);
  return {
    code: 'nightPlay',
    text: t(
      `通宵 ${nights.length} 晚；${day} 凌晨 6 个钟头里有 ${hours} 个在投注，共 ${staked.format()}`,
      `${nights.length} nights of play; on ${day}, bets in ${hours} of the 6 hours after midnight, ${staked.format()} in all`,
    ),
    figures: { nightHours: hours, nightStaked: staked },
  };
};

/** Enough for a median, and few enough that a busy player's cost grows only in proportion. */
const mostForUsual = 50;

const largeTopUp: Finder = ({ orders }, range, { timesUsual }) => {
  const accepted = orders.filter((order) => order.inOrOut && isAccepted(order)).sort((a, b) => timeOf(a) - timeOf(b));
  let before = 0;
  const cases = topUpsIn(orders, range)
    .sort((a, b) => timeOf(a) - timeOf(b))
    .flatMap((order) => {
      while (before < accepted.length && timeOf(accepted[before] as Order) < timeOf(order)) before++;
      const earlier = accepted
        .slice(Math.max(0, before - mostForUsual), before)
        .filter((each) => timeOf(order) - timeOf(each) <= usualDays * dayMs)
        .map(({ balance }) => balance)
        .sort((a, b) => Number(a.text) - Number(b.text));
      const usual = earlier.length >= fewestForUsual ? earlier[earlier.length >> 1] : undefined;
      return usual?.sign ? [{ order, usual, times: Number(order.balance.text) / Number(usual.text) }] : [];
    });
  const largest = worst(cases, ({ times }) => times);
  if (!largest || largest.times < timesUsual) return undefined;
  const { order, usual } = largest;
  const [amount, times, time] = [order.balance.format(), Math.floor(largest.times), when(timeOf(order))];
  return {
    code: 'largeTopUp',
    text: t(
      `上分 ${amount}，是平时 ${usual.format()} 的 ${times} 倍（${time}）`,
      `a top-up of ${amount}, ${times} times the usual ${usual.format()} (${time})`,
    ),
    figures: { largeTopUp: order.balance, usualTopUp: usual },
  };
};

const cancelledWithdrawal: Finder = ({ orders, stakes }, range, { replayedPercent }) => {
  const cases = orders
    .filter(
      ({ inOrOut, state, verifyTime, payTime }) =>
        !inOrOut && state === orderState.cancelled && isWithin(verifyTime ?? payTime, range),
    )
    .map(({ balance, verifyTime, payTime }) => {
      const at = Number(verifyTime ?? payTime);
      return { balance, at, staked: sumOf(stakes.filter(({ time }) => time >= at && time - at <= dayMs)) };
    })
    .filter(
      ({ balance, staked }) => staked.sign && Number(staked.text) * 100 >= Number(balance.text) * replayedPercent,
    );
  const largest = worst(cases, ({ balance }) => Number(balance.text));
  if (!largest) return undefined;
  const { balance, staked, at } = largest;
  return {
    code: 'cancelledWithdrawal',
    text: t(
      `下分 ${balance.format()} 取消后一天内投注 ${staked.format()}（${when(at)}）`,
      `a withdrawal of ${balance.format()} was cancelled, and ${staked.format()} staked within a day (${when(at)})`,
    ),
    figures: { cancelledWithdrawal: balance, stakedAfter: staked },
  };
};

/** The best-supported first. */
export const signsIn = (activity: PlayHistory, range: Range, thresholds: Thresholds): Sign[] =>
  [repeatedTopUps, nightPlay, largeTopUp, cancelledWithdrawal].flatMap(
    (find) => find(activity, range, thresholds) ?? [],
  );
