// Looking on the server for what a journal entry set out to do: at once after a doubtful send, and in later runs.

import { listOrders, manualPayType, orderState } from '../../api/money/orders.ts';
import { listRebates } from '../../api/money/rebates.ts';
import { fromPlay, listBalanceChanges } from '../../api/players/users.ts';
import { clockSlackMs } from '../../domain/clock.ts';
import { Money } from '../../domain/money.ts';
import { everyRow, type PageReader, type Reading, whole } from '../../domain/paging.ts';
import { referenceIn } from '../../domain/reference.ts';
import { dayOf, daysAround, type Range } from '../../domain/time.ts';
import type { Session } from '../../engine/session.ts';
import { type Finding, inDoubt, skipped } from '../../engine/write/plan.ts';
import { type Intent, type Probe, referenceOf } from '../../state/record/entry.ts';
import { t } from '../../text/phrase.ts';
import { rereadRow } from './find-rows.ts';
import { describeSettled } from './orders/actions.ts';
import { orderQueue } from './orders/queue.ts';
import { isPending } from './queue.ts';
import { rebateQueue } from './rebates/queue.ts';
import { describeSettledRebate, isRebateAsIntended, payeeDifference, settledOtherwise } from './settlement.ts';

interface PaymentRecord {
  remark: string;
  amount: Money;
  time: Date | null;
}

/** A record bears the server's time, and that may have been other than we took it to be. */
function rangesOf(times: readonly Date[], now: Date): Range[] {
  const days = new Map(times.map((time) => [dayOf(time), time]));
  return [...days.values()].map((time) => daysAround(time, new Date(Math.max(+now, ...times.map(Number)))));
}

async function lookForPayment(
  session: Session,
  intent: Intent,
  { method }: Probe & { kind: 'payment' },
  answeredAt: Date,
): Promise<Finding> {
  const { api } = session;
  const user = intent.userId;
  const sentAt = [new Date(intent.time), new Date(intent.hostTime ?? intent.time)];
  const readings: Reading<unknown>[] = [];
  const readable = async <Row>(read: PageReader<Row>) => {
    const reading = await everyRow(read);
    readings.push(reading);
    return reading.rows;
  };
  const sources: ((range: Range) => Promise<PaymentRecord[]>)[] = [
    async (range) =>
      (await readable((page) => listBalanceChanges(api, { user, range }, page)))
        .filter(({ upType, userId }) => userId === user && !fromPlay.includes(upType))
        .map(({ memo, changeBalance, upTime }) => ({ remark: memo, amount: changeBalance, time: upTime })),
    async (range) =>
      method === 'goodwill'
        ? (await readable((page) => listRebates(api, { user, range }, page))).map(
            ({ memo, expectedRebate, upTime }) => ({
              remark: memo,
              amount: expectedRebate,
              time: upTime,
            }),
          )
        : (
            await readable((page) => listOrders(api, method, { user, range, payType: manualPayType[method] }, page))
          ).map(({ remark, balance, payTime }) => ({ remark, amount: balance, time: payTime })),
  ];

  const ranges = rangesOf([...sentAt, answeredAt], session.now());
  const settled = await Promise.allSettled(ranges.flatMap((range) => sources.map((read) => read(range))));
  const records = settled.flatMap((source) => (source.status === 'fulfilled' ? source.value : []));
  if (records.some(({ remark }) => remark.includes(`#${referenceOf(intent)}`))) return 'ours';
  for (const source of settled) if (source.status === 'rejected') throw source.reason;
  // Ours may be a row that could not be read, or never came.
  for (const reading of readings) whole(reading);
  // One that carries another reference is certainly not ours. One with none may be ours with its remark lost.
  const mayBeOurs = ({ remark, amount, time }: PaymentRecord) =>
    amount.abs().text === intent.amount &&
    !referenceIn(remark) &&
    (!time || +time >= Math.min(...sentAt.map(Number)) - clockSlackMs);
  return records.some(mayBeOurs)
    ? inDoubt(
        t(
          '出现了同一玩家、同一金额的记录，但没有我们的编号',
          'a record of this player and amount has appeared, without our reference',
        ),
      )
    : 'absent';
}

const notFoundAgain = inDoubt(t('读回时找不到这一项', 'it was not found when read back'));

/** A row that is as we meant it is our doing only if the server says that our operator settled it. */
function byWhom({ operator, alsoKnownAs = [] }: Intent, settler: string): Finding {
  const name = settler.trim();
  if ([operator, ...alsoKnownAs].some((ours) => ours.toLowerCase() === name.toLowerCase())) return 'applied';
  return skipped(
    name
      ? t(`已由 ${name} 处理，不是本次操作`, `Already done by ${name}, not by this request`)
      : t('已处理；服务器没有记录处理人', 'Already done; the server does not say by whom'),
  );
}

export async function lookUp(session: Session, intent: Intent, probe: Probe, answeredAt: Date): Promise<Finding> {
  if (probe.kind === 'payment') return lookForPayment(session, intent, probe, answeredAt);
  const { target = '', userId: user, payee } = intent;
  const near = probe.near ? new Date(probe.near) : null;
  const amount = Money.of(intent.amount ?? 0);
  if (probe.kind === 'rebate') {
    const rebate = await rereadRow(rebateQueue(session, { user }), target, near);
    if (!rebate || isPending(rebate)) return rebate ? 'absent' : notFoundAgain;
    return isRebateAsIntended(rebate, probe.confirm, amount)
      ? byWhom(intent, rebate.upName)
      : settledOtherwise(describeSettledRebate(rebate));
  }
  const order = await rereadRow(orderQueue(session, probe.direction, { user }), target, near);
  if (!order || isPending(order)) return order ? 'absent' : notFoundAgain;
  if (order.state !== probe.state) return settledOtherwise(describeSettled(order));
  const finding = byWhom(intent, order.verifyAdmin);
  const isAsShown = amount.equals(order.balance) && !(payee && payeeDifference(payee, order));
  if (isAsShown || order.state === orderState.cancelled) return finding;
  if (finding !== 'applied') return settledOtherwise(describeSettled(order));
  const now = `${order.balance.format()} ${order.payName} ${order.payNo}`;
  return inDoubt(t(`订单已通过，但在发送途中被改为 ${now}`, `it was approved, but had just been changed to ${now}`));
}
