// What is worth knowing before an order is approved. Stakes and manual credits are shown, but are no check.
import { kindOf, type Order, orderState } from '../../../api/money/orders.ts';
import { changeType, userState } from '../../../api/players/users.ts';
import { ExpectedError } from '../../../domain/errors.ts';
import { compareIds } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { comparable } from '../../../domain/names.ts';
import { daysAround } from '../../../domain/time.ts';
import { type Answer, type Check, clear, hit } from '../../../engine/write/checks.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import { isAccepted, isManual, type PlayerFacts } from '../../players/facts.ts';
import { noSuchPlayer } from '../../players/lookup.ts';
import { capCheck, exclusionCheck, toBeReturned } from '../../players/protection/bars.ts';
import { exclusionOf } from '../../players/protection/exclusions.ts';
import { isPending } from '../queue.ts';

type Test = (order: Order, facts: PlayerFacts) => Answer | Promise<Answer>;

const twinMinutes = 10;

const isWithdrawal = ({ inOrOut }: Order) => !inOrOut;

export const byAge = (a: Order, b: Order): number => Number(a.payTime) - Number(b.payTime) || compareIds(a.id, b.id);

const partlyRead = () => new ExpectedError(t('只读到部分历史订单', 'only part of the order history could be read'));

export const firstOrderFlag = ({ isFirst }: Order): Phrase | undefined =>
  isFirst === null ? t('新玩家', 'new player') : isFirst ? t('首单', 'first order') : undefined;

const newPlayer: Test = (order) => {
  const flag = firstOrderFlag(order);
  return flag ? hit(flag) : clear(t('非首单', 'not a first order'));
};

const twin: Test = async (order, facts) => {
  const now = facts.session.now();
  const placed = order.payTime ?? now;
  const all = await facts.orders(kindOf(order));
  const { rows, isWhole } = all.isWhole ? all : await facts.ordersIn(kindOf(order), daysAround(placed, now));
  const other = rows.find(
    ({ id, balance, state, payTime }) =>
      id !== order.id &&
      balance.equals(order.balance) &&
      state !== orderState.cancelled &&
      Math.abs(+(payTime ?? placed) - +placed) <= twinMinutes * 60_000,
  );
  if (!other && !isWhole) throw partlyRead();
  if (!other) return clear(t('无重复订单', 'no repeat'));
  return hit(
    t(
      `${twinMinutes} 分钟内有同额订单 ${other.id}`,
      `order ${other.id} has the same amount within ${twinMinutes} minutes`,
    ),
  );
};

const sharedAccount: Test = async ({ payNo, inOrOut }, facts) => {
  // A top-up's own account number may be the house's.
  const numbers = [...(await facts.accounts()).map((account) => account.payNo), inOrOut ? '' : payNo].filter(Boolean);
  const ids = [...new Set((await Promise.all(numbers.map((number) => facts.othersOn(number)))).flat())].join(', ');
  return ids
    ? hit(t(`下分账户与玩家 ${ids} 相同`, `payout account shared with player ${ids}`))
    : clear(t('无共用账户', 'no shared account'));
};

const standing: Test = async (order, facts) => {
  const player = await facts.player();
  if (!player) return hit(noSuchPlayer);
  if (player.state === userState.normal) return clear(t('状态正常', 'in good standing'));
  const exclusion = player.state === userState.banned && isWithdrawal(order) && exclusionOf(facts.session, facts.id);
  if (exclusion && !exclusion.wasBanned)
    return clear(t('封号出于自我排除，下分照付', 'banned at their own request; withdrawals are paid'));
  if (player.state === userState.muted) return hit(t('玩家被禁言', 'the player is muted'));
  return hit(
    player.state === userState.banned
      ? t('玩家被封号', 'the player is banned')
      : t('玩家状态不明', "the player's state is not one we know"),
  );
};

/** On some servers the points leave when a withdrawal is placed. Then a balance change of that moment shows it. */
async function notYetDeducted(waiting: readonly Order[], facts: PlayerFacts): Promise<Order[]> {
  const now = facts.session.now();
  const from = daysAround(waiting[0]?.payTime ?? now, now).from;
  const [{ rows: deductions }, { rows: orders }] = await Promise.all([
    facts.changes({ ...daysAround(now, now), from }, changeType.withdrawal),
    facts.orders('down'),
  ]);
  const spare = deductions.filter(({ upType }) => upType === changeType.withdrawal);
  const take = ({ balance }: Order, times: (Date | null)[]) => {
    const isClose = (time: Date | null, other: Date | null) => time && other && Math.abs(+time - +other) <= 60_000;
    const at = spare.findIndex(
      ({ changeBalance, upTime }) => balance.equals(changeBalance.abs()) && times.some((time) => isClose(time, upTime)),
    );
    return at >= 0 && spare.splice(at, 1).length > 0;
  };
  for (const order of orders) if (!isPending(order)) take(order, [order.verifyTime, order.payTime]);
  return waiting.filter((order) => !take(order, [order.payTime]));
}

const balance: Test = async (order, facts) => {
  const [player, { rows }] = await Promise.all([facts.player(), facts.orders('down')]);
  const has = player?.balance;
  if (!has) throw new ExpectedError(t('读不到余额', 'the balance is not given'));
  const waiting = [
    ...rows.filter((other) => isPending(other) && other.id !== order.id && byAge(other, order) < 0).sort(byAge),
    order,
  ];
  const sumOf = (orders: readonly Order[]) => Money.sum(orders.map((each) => each.balance));
  const due = sumOf(waiting).exceeds(has) ? await notYetDeducted(waiting, facts) : waiting;
  if (!due.includes(order)) return clear(t('已从余额扣除', 'already taken from the balance'));
  if (!sumOf(due).exceeds(has)) return clear(t('余额足够', 'balance covers it'));
  const [short, earlier] = [sumOf(due).minus(has).format(), due.length - 1];
  const note = earlier > 0 ? t(`（含更早的 ${earlier} 笔）`, ` with ${earlier} earlier`) : t('', '');
  return hit(t(`余额不足：少 ${short}${note.zh}`, `balance short by ${short}${note.en}`));
};

const unboundPayee: Test = async ({ payNo }, facts) => {
  const bound = (await facts.accounts()).map((account) => comparable(account.payNo));
  if (payNo && bound.includes(comparable(payNo))) return clear(t('账号已绑定', 'account is bound'));
  return hit(
    bound.length > 0
      ? t('账号与已绑定的不符', 'not an account that the player has bound')
      : t('玩家没有绑定账户', 'the player has bound no account'),
  );
};

/** What the accepted orders before this one had in a field, the latest first. */
function earlierValues(order: Order, rows: readonly Order[], field: 'payNo' | 'payName'): string[] {
  const earlier = rows.filter(
    (other) => other.id !== order.id && isAccepted(other) && other[field] && byAge(other, order) < 0,
  );
  return earlier.sort((a, b) => byAge(b, a)).map((other) => other[field]);
}

const newPayee: Test = async (order, facts) => {
  const { rows, isWhole } = await facts.orders('down');
  const accounts = earlierValues(order, rows, 'payNo');
  if (accounts.some((each) => comparable(each) === comparable(order.payNo)))
    return clear(t('账号用过', 'account used before'));
  if (accounts[0])
    return hit(t(`新账号；以前下分到 ${accounts[0]}`, `a new account; earlier withdrawals went to ${accounts[0]}`));
  if (!isWhole) throw partlyRead();
  return clear(t('此前没有下分', 'no earlier withdrawal'));
};

const nameMismatch: Test = async (order, facts) => {
  const { rows, isWhole } = await facts.allOrders();
  const names = earlierValues(order, rows, 'payName');
  if (names.some((each) => comparable(each) === comparable(order.payName))) return clear(t('姓名一致', 'same name'));
  if (names[0]) return hit(t(`姓名不同；以前是 ${names[0]}`, `another name; earlier orders have ${names[0]}`));
  if (!isWhole) throw partlyRead();
  return clear(t('此前没有姓名可比', 'no earlier name'));
};

/** By code, the gravest first: its label, its test, and the orders that it is for. */
const checks: Record<string, [Phrase, Test, ((order: Order) => unknown)?]> = {
  balance: [t('余额', 'balance'), balance, (order) => isWithdrawal(order) && isPending(order)],
  unboundPayee: [t('绑定账户', 'bound account'), unboundPayee, isWithdrawal],
  newPayee: [t('以往账号', 'earlier accounts'), newPayee, isWithdrawal],
  nameMismatch: [t('姓名', 'name'), nameMismatch, (order) => isWithdrawal(order) || order.payName],
  newPlayer: [t('首单', 'first order'), newPlayer],
  twin: [t('重复订单', 'repeats'), twin],
  sharedAccount: [t('共用账户', 'shared account'), sharedAccount],
  standing: [t('玩家状态', 'player state'), standing],
};

/** Points moved by hand are listed among the orders, but have no payee and need no approval. */
export function checksOn(order: Order, facts: PlayerFacts): Check[] {
  if (isManual(order)) return [];
  const protecting =
    order.inOrOut && isPending(order)
      ? [exclusionCheck(facts.session, facts.id, toBeReturned), capCheck(order, facts)]
      : [];
  const others = Object.entries(checks).flatMap(([code, [label, test, applies = () => true]]) =>
    applies(order) ? [{ code, label, run: () => test(order, facts) }] : [],
  );
  return [...others, ...protecting];
}

export const arrivalUnchecked = t('未核对款项是否到账', 'whether the money arrived was not checked');
