// Looking on the server for what a journal entry set out to do: at once after a doubtful send, and in later runs.

import { listOrders, manualPayType, orderState } from '../../api/money/orders.ts';
import { listRebates } from '../../api/money/rebates.ts';
import { changeType, fromPlay, listBalanceChanges } from '../../api/players/users.ts';
import { clockSlackMs } from '../../domain/clock.ts';
import type { Id } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import { everyRow, type PageReader, type Reading, whole } from '../../domain/paging.ts';
import { referenceIn } from '../../domain/reference.ts';
import { dayOf, daysAround, type Range } from '../../domain/time.ts';
import type { Session } from '../../engine/session.ts';
import { type Finding, inDoubt, type Sighting, skipped, type Verdict, wentAstray } from '../../engine/write/plan.ts';
import { entryAmount, type Intent, type PaymentMethod, type Probe, referenceOf } from '../../state/record/entry.ts';
import { t } from '../../text/phrase.ts';
import { rereadRow } from './find-rows.ts';
import { describeSettled } from './orders/actions.ts';
import { orderQueue } from './orders/queue.ts';
import { isPending } from './queue.ts';
import { rebateQueue } from './rebates/queue.ts';
import { describeSettledRebate, isRebateAsIntended, payeeDifference, settledOtherwise } from './settlement.ts';
import { approvalAction } from './transfers/approval.ts';

/** A row on the server that may be a payment of ours. */
interface Trace {
  remark: string;
  /** Negative where points were taken. */
  amount: Money;
  time: Date | null;
  /** It is an order's or a rebate's, and no payment by hand. */
  isOther?: boolean;
}

const notByHand: number[] = [changeType.topUp, changeType.withdrawal, changeType.rebate, changeType.referral];

const negated = (amount: Money) => Money.zero.minus(amount.abs());

/** A row bears the server's time, and that may have been other than we took it to be. */
function rangesOf(times: readonly Date[], now: Date): Range[] {
  const days = new Map(times.map((time) => [dayOf(time), time]));
  return [...days.values()].map((time) => daysAround(time, new Date(Math.max(+now, ...times.map(Number)))));
}

/** From the balance changes, and from the list of the payment's own kind. Each reading is added to `readings`. */
function tracesOf(
  { api }: Session,
  method: PaymentMethod,
  user: Id | undefined,
  range: Range,
  readings: Reading<unknown>[],
) {
  const rowsOf = async <Row>(read: PageReader<Row>) => {
    const reading = await everyRow(read);
    readings.push(reading);
    return reading.rows;
  };
  const inChanges = async (): Promise<Trace[]> =>
    (await rowsOf((page) => listBalanceChanges(api, { user, range }, page)))
      .filter(({ upType, userId }) => userId === user && !fromPlay.includes(upType))
      .map(({ memo, changeBalance, upTime, upType }) => ({
        remark: memo,
        amount: changeBalance,
        time: upTime,
        isOther: notByHand.includes(upType),
      }));
  const inOwnList = async (): Promise<Trace[]> => {
    if (method === 'goodwill') {
      const rebates = await rowsOf((page) => listRebates(api, { user, range }, page));
      return rebates.map(({ memo, expectedRebate, upTime }) => ({
        remark: memo,
        amount: expectedRebate,
        time: upTime,
      }));
    }
    const orders = await rowsOf((page) =>
      listOrders(api, method, { user, range, payType: manualPayType[method] }, page),
    );
    return orders.map(({ remark, balance, payTime: time, inOrOut }) => ({
      remark,
      amount: inOrOut ? balance : negated(balance),
      time,
    }));
  };
  return [inChanges(), inOwnList()];
}

async function lookForPayment(
  session: Session,
  intent: Intent,
  method: PaymentMethod,
  answeredAt: Date,
): Promise<Finding> {
  const user = intent.userId;
  const sentAt = [new Date(intent.time), new Date(intent.hostTime ?? intent.time)];
  const readings: Reading<unknown>[] = [];
  const ranges = rangesOf([...sentAt, answeredAt], session.now());
  const settled = await Promise.allSettled(ranges.flatMap((range) => tracesOf(session, method, user, range, readings)));
  const traces = settled.flatMap((source) => (source.status === 'fulfilled' ? source.value : []));
  const size = entryAmount(intent);
  const asked = method === 'down' ? negated(size) : size;
  const marked = traces.filter(({ remark }) => remark.includes(`#${referenceOf(intent)}`));
  if (marked.some(({ amount }) => amount.equals(asked))) return 'ours';
  const inPlace = ({ amount }: Trace) => {
    const [wanted, booked] = [asked, amount].map((each) => each.format({ signed: true }));
    return wentAstray(
      t(
        `要求玩家 ${user} ${wanted}，实际记了 ${booked}`,
        `asked ${wanted} for player ${user}, and it booked ${booked}`,
      ),
    );
  };
  if (marked[0]) return inPlace(marked[0]);
  for (const source of settled) if (source.status === 'rejected') throw source.reason;
  // Ours may be a row that could not be read, or never came.
  for (const reading of readings) whole(reading);
  // One that carries another reference is certainly not ours. One with none may be ours with its remark lost.
  const mayBeOurs = ({ remark, amount, time }: Trace) =>
    amount.abs().text === intent.amount &&
    !referenceIn(remark) &&
    (!time || +time >= Math.min(...sentAt.map(Number)) - clockSlackMs);
  const alike = traces.filter(mayBeOurs);
  if (alike.length === 0) return 'absent';
  const byHand = alike.filter(({ isOther }) => !isOther);
  const isAsAsked = byHand.some(({ amount }) => amount.equals(asked));
  if (byHand[0] && !isAsAsked && intent.trial) return inPlace(byHand[0]);
  const unmarked = t(
    '出现了同一玩家、同一金额的记录，但没有我们的编号',
    'a record of this player and amount has appeared, without our reference',
  );
  return { ...inDoubt(unmarked), seen: isAsAsked ? 'asAsked' : undefined };
}

const notFoundAgain = inDoubt(t('读回时找不到这一项', 'it was not found when read back'));

/** A row that is as we meant it is our doing only if the server says that our operator settled it. */
function byWhom({ operator, alsoKnownAs = [] }: Intent, settler: string): Finding {
  const name = settler.trim();
  if ([operator, ...alsoKnownAs].some((ours) => ours.toLowerCase() === name.toLowerCase())) return 'applied';
  const message = name
    ? t(`已由 ${name} 处理，不是本次操作`, `Already done by ${name}, not by this request`)
    : t('已处理；服务器没有记录处理人', 'Already done; the server does not say by whom');
  return { ...skipped(message), seen: 'asAsked' };
}

/** Money will leave on the strength of it, so only our own remark proves it: a sign-in may be shared. */
function forTransfer({ id }: Intent, remark: string, bySettler: Finding): Finding {
  const reference = referenceIn(remark);
  if (reference)
    return reference === id
      ? 'ours'
      : { ...skipped(t('已由别的操作通过', 'Another run has approved it')), seen: 'asAsked' };
  const unsure = t(
    '订单已通过，但备注里没有我们的编号，可能是手动付的',
    'it is approved without our remark, and may have been paid by hand',
  );
  return bySettler === 'applied' ? { ...inDoubt(unsure), seen: 'asAsked' } : bySettler;
}

/** In our operator's name, or in nobody's, it is what the request did in place of what was asked. */
const notAsMeant = (intent: Intent, settler: string, verdict: Verdict): Sighting => ({
  ...verdict,
  seen: !settler.trim() || byWhom(intent, settler) === 'applied' ? 'otherwise' : undefined,
});

export async function lookUp(session: Session, intent: Intent, probe: Probe, answeredAt: Date): Promise<Finding> {
  if (probe.kind === 'payment') return lookForPayment(session, intent, probe.method, answeredAt);
  const { target = '', userId: user, payee } = intent;
  const near = probe.near ? new Date(probe.near) : null;
  const amount = entryAmount(intent);
  if (probe.kind === 'rebate') {
    const rebate = await rereadRow(rebateQueue(session, { user }), target, near);
    if (!rebate || isPending(rebate)) return rebate ? 'absent' : notFoundAgain;
    return isRebateAsIntended(rebate, probe.confirm, amount)
      ? byWhom(intent, rebate.upName)
      : notAsMeant(intent, rebate.upName, settledOtherwise(describeSettledRebate(rebate)));
  }
  const order = await rereadRow(orderQueue(session, probe.direction, { user }), target, near);
  if (!order || isPending(order)) return order ? 'absent' : notFoundAgain;
  if (order.state !== probe.state)
    return notAsMeant(intent, order.verifyAdmin, settledOtherwise(describeSettled(order)));
  const finding = byWhom(intent, order.verifyAdmin);
  if (intent.action === approvalAction) return forTransfer(intent, order.remark, finding);
  const isAsShown = amount.equals(order.balance) && !(payee && payeeDifference(payee, order));
  if (isAsShown || order.state === orderState.cancelled) return finding;
  if (finding !== 'applied') return settledOtherwise(describeSettled(order));
  const now = `${order.balance.format()} ${order.payName} ${order.payNo}`;
  return inDoubt(t(`订单已通过，但在发送途中被改为 ${now}`, `it was approved, but had just been changed to ${now}`));
}
