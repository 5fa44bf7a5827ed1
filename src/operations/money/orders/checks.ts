// The guards on approving an order. Stakes and manual credits are shown, but are no check.
import { type Order, orderKindOf, orderState } from '../../../api/money/orders.ts';
import { changeType } from '../../../api/players/users.ts';
import { ExpectedError } from '../../../domain/errors.ts';
import { compareIds } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { comparable } from '../../../domain/names.ts';
import { daysAround } from '../../../domain/time.ts';
import { clear, defineGuard, hit } from '../../../engine/write/guard.ts';
import type { Change, Tag } from '../../../engine/write/plan.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import { isAccepted, isManual, type PlayerFacts } from '../../players/facts.ts';
import { credit, toBeReturned } from '../../players/protection/guards.ts';
import { isPending } from '../queue.ts';
import { type Approval, approval, factsIn } from '../traits.ts';

/** Points moved by hand are listed among the orders, but have no payee and need no approval. */
export function approvalTraits(order: Order, facts: PlayerFacts): Tag[] {
  if (isManual(order)) return [];
  const credits = order.inOrOut && isPending(order);
  return [approval({ order, facts }), ...(credits ? [credit({ userId: order.userId, instead: toBeReturned })] : [])];
}

const ordersThat =
  (test: (order: Order) => unknown) =>
  (change: Change): Approval | undefined => {
    const found = approval.of(change);
    return found && test(found.order) ? found : undefined;
  };

const twinMinutes = 10;

const isWithdrawal = ({ inOrOut }: Order) => !inOrOut;

export const byAge = (a: Order, b: Order): number => Number(a.payTime) - Number(b.payTime) || compareIds(a.id, b.id);

const sumOf = (orders: readonly Order[]) => Money.sum(orders.map((each) => each.balance));

const partlyRead = () => new ExpectedError(t('只读到部分历史订单', 'only part of the order history could be read'));

export const firstOrderFlag = ({ isFirst }: Order): Phrase | undefined =>
  isFirst === null ? t('新玩家', 'new player') : isFirst ? t('首单', 'first order') : undefined;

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

export const balance = defineGuard({
  code: 'balance',
  label: t('余额', 'balance'),
  passedBy: 'accept',
  stops: 'withdrawals',
  when: "The balance does not cover it and the player's earlier pending withdrawals.",
  appliesTo: ordersThat((order) => isWithdrawal(order) && isPending(order)),
  async needs(subject, scene) {
    const [{ order }, facts] = [subject, factsIn(subject, scene)];
    const [player, { rows }] = await Promise.all([facts.player(), facts.orders('down')]);
    const has = player?.balance;
    if (!has) throw new ExpectedError(t('读不到余额', 'the balance is not given'));
    const earlier = rows.filter((other) => isPending(other) && other.id !== order.id && byAge(other, order) < 0);
    const waiting = [...earlier.sort(byAge), order];
    return { has, due: sumOf(waiting).exceeds(has) ? await notYetDeducted(waiting, facts) : waiting };
  },
  check({ order }, { has, due }) {
    if (!due.includes(order)) return clear(t('已从余额扣除', 'already taken from the balance'));
    if (!sumOf(due).exceeds(has)) return clear(t('余额足够', 'balance covers it'));
    const [short, earlier] = [sumOf(due).minus(has).format(), due.length - 1];
    const note = earlier > 0 ? t(`（含更早的 ${earlier} 笔）`, ` with ${earlier} earlier`) : t('', '');
    return hit(t(`余额不足：少 ${short}${note.zh}`, `balance short by ${short}${note.en}`));
  },
});

/** A dash or a word, as players type into a field that must not be empty, is no account. */
const hasAccount = ({ payNo }: Order) =>
  /[\p{L}\p{N}]/u.test(payNo) && !/^(无|暂无|没有|none|null)$/.test(comparable(payNo));

export const noPayee = defineGuard({
  code: 'noPayee',
  label: t('收款账号', 'account'),
  passedBy: 'accept',
  stops: 'withdrawals',
  when: 'It has no account to pay to.',
  appliesTo: ordersThat((order) => isWithdrawal(order) && !hasAccount(order)),
  check: () => hit(t('没有收款账号', 'no account to pay to')),
});

export const unboundPayee = defineGuard({
  code: 'unboundPayee',
  label: t('绑定账户', 'bound account'),
  passedBy: 'accept',
  stops: 'withdrawals',
  when: 'Its account is not one that the player has bound.',
  appliesTo: ordersThat(isWithdrawal),
  onlyShows: ({ order }) => !hasAccount(order),
  needs: (subject, scene) => factsIn(subject, scene).accounts(),
  check({ order }, accounts) {
    if (hasAccount(order) && accounts.some(({ payNo }) => comparable(payNo) === comparable(order.payNo)))
      return clear(t('账号已绑定', 'account is bound'));
    return hit(
      accounts.length > 0
        ? t('账号与已绑定的不符', 'not an account that the player has bound')
        : t('玩家没有绑定账户', 'the player has bound no account'),
    );
  },
});

/** What the accepted orders before this one had in a field, the latest first. */
function earlierValues(order: Order, rows: readonly Order[], field: 'payNo' | 'payName'): string[] {
  const earlier = rows.filter(
    (other) => other.id !== order.id && isAccepted(other) && other[field] && byAge(other, order) < 0,
  );
  return earlier.sort((a, b) => byAge(b, a)).map((other) => other[field]);
}

export const nameMismatch = defineGuard({
  code: 'nameMismatch',
  label: t('姓名', 'name'),
  passedBy: 'accept',
  stops: 'withdrawals',
  when: "Its name is on none of the player's earlier approved orders.",
  appliesTo: ordersThat((order) => isWithdrawal(order) || order.payName),
  onlyShows: ({ order }) => order.inOrOut,
  needs: (subject, scene) => factsIn(subject, scene).allOrders(),
  check({ order }, { rows, isAllGiven }) {
    const names = earlierValues(order, rows, 'payName');
    if (names.some((each) => comparable(each) === comparable(order.payName))) return clear(t('姓名一致', 'same name'));
    if (names[0]) return hit(t(`姓名不同；以前是 ${names[0]}`, `another name; earlier orders have ${names[0]}`));
    if (!isAllGiven) throw partlyRead();
    return clear(t('此前没有姓名可比', 'no earlier name'));
  },
});

export const newPayee = defineGuard({
  code: 'newPayee',
  label: t('以往账号', 'earlier accounts'),
  passedBy: 'default',
  stops: 'withdrawals',
  when: "The player's earlier withdrawals all went to other accounts.",
  appliesTo: ordersThat(isWithdrawal),
  needs: (subject, scene) => factsIn(subject, scene).orders('down'),
  check({ order }, { rows, isAllGiven }) {
    const accounts = earlierValues(order, rows, 'payNo');
    if (accounts.some((each) => comparable(each) === comparable(order.payNo)))
      return clear(t('账号用过', 'account used before'));
    if (accounts[0])
      return hit(t(`新账号；以前下分到 ${accounts[0]}`, `a new account; earlier withdrawals went to ${accounts[0]}`));
    if (!isAllGiven) throw partlyRead();
    return clear(t('此前没有下分', 'no earlier withdrawal'));
  },
});

export const newPlayer = defineGuard({
  code: 'newPlayer',
  label: t('首单', 'first order'),
  passedBy: 'default',
  stops: 'orders',
  when: 'The player is new, or it is their first order of its kind.',
  appliesTo: approval.of,
  check({ order }) {
    const flag = firstOrderFlag(order);
    return flag ? hit(flag) : clear(t('非首单', 'not a first order'));
  },
});

export const twin = defineGuard({
  code: 'twin',
  label: t('重复订单', 'repeats'),
  passedBy: 'default',
  stops: 'orders',
  when: 'The player has another order of the same amount within ten minutes.',
  appliesTo: approval.of,
  async needs(subject, scene) {
    const [{ order }, facts, now] = [subject, factsIn(subject, scene), scene.session.now()];
    const all = await facts.orders(orderKindOf(order));
    return all.isWhole ? all : facts.ordersIn(orderKindOf(order), daysAround(order.payTime ?? now, now));
  },
  check({ order }, { rows, isWhole }, { session }) {
    const placed = order.payTime ?? session.now();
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
  },
});

export const sharedAccount = defineGuard({
  code: 'sharedAccount',
  label: t('共用账户', 'shared account'),
  passedBy: 'default',
  stops: 'orders',
  when: 'Another player has bound the same payout account.',
  appliesTo: approval.of,
  async needs(subject, scene) {
    const [{ payNo, inOrOut }, facts] = [subject.order, factsIn(subject, scene)];
    // A top-up's own account number may be the house's.
    const numbers = [...(await facts.accounts()).map((account) => account.payNo), inOrOut ? '' : payNo].filter(Boolean);
    return (await Promise.all(numbers.map((number) => facts.othersOn(number)))).flat();
  },
  check(_subject, others) {
    const ids = [...new Set(others)].join(', ');
    return ids
      ? hit(t(`下分账户与玩家 ${ids} 相同`, `payout account shared with player ${ids}`))
      : clear(t('无共用账户', 'no shared account'));
  },
});

export const arrivalUnchecked = t('未核对款项是否到账', 'whether the money arrived was not checked');
