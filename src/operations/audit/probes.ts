// Looking on the server for what a journal entry set out to do: at once after a doubtful send, and in later runs.
import { changeType, listBalanceChanges } from '../../api/members.ts';
import { listOrders, manualPayType } from '../../api/pay.ts';
import { listRebates } from '../../api/rebates.ts';
import { Money } from '../../domain/money.ts';
import { allRows } from '../../domain/paging.ts';
import { referenceIn } from '../../domain/reference.ts';
import { daysAround } from '../../domain/time.ts';
import type { Intent, Probe } from '../../state/record/lines.ts';
import { t } from '../../text/phrase.ts';
import { orderQueue } from '../orders/queue.ts';
import { isPending, type QueueRow, rereadRow } from '../queue.ts';
import { rebateQueue } from '../rebates/queue.ts';
import type { Session } from '../session.ts';
import { isOrderAsIntended, isRebateAsIntended, settledOtherwise } from '../settlement.ts';
import { type Finding, inDoubt } from '../write/plan.ts';

function settlementFinding<Row extends QueueRow>(row: Row | undefined, isAsIntended: (row: Row) => boolean): Finding {
  if (!row) return inDoubt(t('读回时找不到这一项', 'it was not found when read back'));
  if (isPending(row)) return 'absent';
  return isAsIntended(row) ? 'applied' : settledOtherwise;
}

interface PaymentRecord {
  remark: string;
  amount: Money;
  time: Date | null;
}

const fromPlay: number[] = [changeType.bet, changeType.win, changeType.betCancelled];
/** Records are stamped in whole seconds, and our idea of the server's clock may be a little off. */
const clockSlackMs = 5000;

async function lookForPayment(
  session: Session,
  intent: Intent,
  { method }: Probe & { kind: 'payment' },
): Promise<Finding> {
  const { api } = session;
  const user = intent.userId;
  const sentAt = new Date(intent.time);
  const range = daysAround(sentAt, session.now());
  const sources: (() => Promise<PaymentRecord[]>)[] = [
    async () =>
      (await allRows((page) => listBalanceChanges(api, { user, range }, page)))
        .filter(({ upType, userId }) => userId === user && !fromPlay.includes(upType))
        .map(({ memo, changeBalance, upTime }) => ({ remark: memo, amount: changeBalance, time: upTime })),
    async () =>
      method === 'goodwill'
        ? (await allRows((page) => listRebates(api, { user, range }, page))).map(
            ({ memo, expectedRebate, upTime }) => ({
              remark: memo,
              amount: expectedRebate,
              time: upTime,
            }),
          )
        : (await allRows((page) => listOrders(api, method, { user, range, payType: manualPayType[method] }, page))).map(
            ({ remark, balance, payTime }) => ({ remark, amount: balance, time: payTime }),
          ),
  ];

  const settled = await Promise.allSettled(sources.map((read) => read()));
  const records = settled.flatMap((source) => (source.status === 'fulfilled' ? source.value : []));
  if (records.some(({ remark }) => remark.includes(`#${intent.id}`))) return 'applied';
  for (const source of settled) if (source.status === 'rejected') throw source.reason;
  // One that carries another reference is certainly not ours. One with none may be ours with its remark lost.
  const mayBeOurs = ({ remark, amount, time }: PaymentRecord) =>
    amount.abs().text === intent.amount && !referenceIn(remark) && (!time || +time >= +sentAt - clockSlackMs);
  return records.some(mayBeOurs)
    ? inDoubt(
        t(
          '出现了同一玩家、同一金额的记录，但没有我们的编号',
          'a record of this player and amount has appeared, without our reference',
        ),
      )
    : 'absent';
}

export async function lookUp(session: Session, intent: Intent, probe: Probe): Promise<Finding> {
  if (probe.kind === 'payment') return lookForPayment(session, intent, probe);
  const { target = '', userId: user } = intent;
  const near = probe.near ? new Date(probe.near) : null;
  const amount = Money.of(intent.amount ?? 0);
  if (probe.kind === 'order') {
    const order = await rereadRow(orderQueue(session, probe.direction, { user }), target, near);
    return settlementFinding(order, (row) => isOrderAsIntended(row, probe.state, amount));
  }
  const rebate = await rereadRow(rebateQueue(session, { user }), target, near);
  return settlementFinding(rebate, (row) => isRebateAsIntended(row, probe.confirm, amount));
}
