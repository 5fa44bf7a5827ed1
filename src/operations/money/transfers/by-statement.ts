// Settling a list by the bank's word: a transfer is paid when it has an outgoing line of its own.
import type { Id } from '../../../domain/ids.ts';
import type { Session } from '../../../engine/session.ts';
import { type Change, decidedChange, held, type Plan, type Verdict } from '../../../engine/write/plan.ts';
import { describeReceipt } from '../../../engine/write/wording.ts';
import { joined, labelled, t } from '../../../text/phrase.ts';
import { receiptOf, type Statement } from '../statements/line.ts';
import { mayPay, type Payout, pairOutgoing, payoutsAround } from '../statements/outgoing.ts';
import { asChange, listNamed, onList } from './standing.ts';
import { localStep, planPaid } from './steps.ts';

const noLine = held(t('对账单里没有这笔支出', 'The statement has no outgoing line for it'));

export async function planPaidByStatement(
  session: Session,
  name: string,
  ids: readonly Id[],
  statement: Statement,
): Promise<Plan> {
  const plan = planPaid(session, name, ids);
  const members = onList(session, listNamed(session, name).name);
  const now = await session.serverNow();
  const { from = now, to = now } = statement.span ?? {};
  const payouts = await payoutsAround(session, from, to);
  const { lineOf, twice, cameBack } = pairOutgoing(payouts, statement.outgoing);
  const byId = new Map(payouts.map((payout) => [payout.id, payout]));

  const alarmOn = (payout: Payout | undefined): Verdict | undefined => {
    if (!payout) return undefined;
    const [own, back, state] = [lineOf.get(payout), cameBack.get(payout), payout.transfer?.state];
    const again = twice.flatMap(([each, line]) => (each === payout ? [line] : []));
    if (own && again.length > 0)
      return held(
        labelled(t('收款人被付了两次', 'The payee was paid twice'), joined([own, ...again].map(describeReceipt), '; ')),
      );
    if (own && state !== 'listed' && state !== 'paid')
      return held(
        labelled(
          t('登记为没转成，钱却转出了', 'It is recorded as not paid, and the money did leave'),
          describeReceipt(own),
        ),
      );
    if (!back || (state !== 'listed' && state !== 'paid')) return undefined;
    const next = t('核实后用 transfers failed 登记', 'check it, then use transfers failed');
    return held(
      joined(
        [
          labelled(t('款被退回或没转成', 'The payout came back, or did not go'), describeReceipt(back)),
          back.flaw?.why,
          next,
        ],
        t('；', '; '),
      ),
    );
  };

  const settled = (change: Change): Change => {
    const payout = byId.get(change.id ?? '');
    if (change.decided || payout?.transfer?.state !== 'listed')
      return { ...change, decided: change.decided ?? alarmOn(payout) };
    const line = lineOf.get(payout);
    const rival =
      line &&
      payouts.find(
        (other) =>
          other.transfer?.state === 'listed' &&
          other.payNo !== payout.payNo &&
          !lineOf.has(other) &&
          mayPay(other, line),
      );
    const unsure =
      rival &&
      held(
        t(
          `第 ${line.line} 行也可能是订单 ${rival.id} 的`,
          `Line ${line.line} may as well be that of order ${rival.id}`,
        ),
      );
    const decided = alarmOn(payout) ?? (line ? unsure : noLine);
    if (decided || !line) return { ...change, decided };
    const step = localStep(
      session,
      { seen: payout.transfer, from: ['listed'], to: 'paid' },
      { paidBy: receiptOf(statement, line) },
    );
    return { ...step, label: joined([step.label, describeReceipt(line)], ' ← ') };
  };
  // What was settled before is named too, if the statement speaks against it.
  const others = ids.length > 0 ? [] : members.filter(({ state }) => state !== 'listed');
  const alarms = others.flatMap((transfer) => {
    const alarm = alarmOn(byId.get(transfer.id));
    return alarm ? [{ ...decidedChange(asChange(transfer), alarm), ...asChange(transfer) }] : [];
  });
  return {
    ...plan,
    unchecked: undefined,
    columns: statement.columns,
    changes: [...plan.changes.map(settled), ...alarms],
  };
}
