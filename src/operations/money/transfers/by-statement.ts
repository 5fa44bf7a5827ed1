// Settling a list by the bank's word: a transfer is paid when it has an outgoing line of its own.
import type { Id } from '../../../domain/ids.ts';
import type { Session } from '../../../engine/session.ts';
import { type Change, decidedChange, held, type Plan, type Verdict } from '../../../engine/write/plan.ts';
import { describeReceipt } from '../../../engine/write/wording.ts';
import { joined, labelled, t } from '../../../text/phrase.ts';
import { type BankLine, receiptOf, type Statement } from '../statements/line.ts';
import { mayPay, type Payout, type PayoutPairing, pairOutgoing, payoutsAround } from '../statements/outgoing.ts';
import { aboutTransfer, onNamedList } from './standing.ts';
import { localStep, planPaid } from './steps.ts';

const noLine = held(t('对账单里没有这笔支出', 'The statement has no outgoing line for it'));

/** What the statement says against the state that the record has. */
function alarmOn(payout: Payout, { lineOf, twice, cameBack }: PayoutPairing): Verdict | undefined {
  const [own, back] = [lineOf.get(payout), cameBack.get(payout)];
  const mayHaveLeft = payout.transfer?.state === 'listed' || payout.transfer?.state === 'paid';
  const again = twice.flatMap(([each, line]) => (each === payout ? [line] : []));
  if (own && again.length > 0) {
    const lines = joined([own, ...again].map(describeReceipt), '; ');
    return held(labelled(t('收款人被付了两次', 'The payee was paid twice'), lines));
  }
  if (own && !mayHaveLeft) {
    const didLeave = t('登记为没转成，钱却转出了', 'It is recorded as not paid, and the money did leave');
    return held(labelled(didLeave, describeReceipt(own)));
  }
  if (!back || !mayHaveLeft) return undefined;
  const undone = labelled(t('款被退回或没转成', 'The payout came back, or did not go'), describeReceipt(back));
  const next = t('核实后用 transfers failed 登记', 'check it, then use transfers failed');
  return held(joined([undone, back.flaw?.why, next], t('；', '; ')));
}

/** A listed transfer to another account, with no line of its own, may have been paid by this one. */
function rivalFor(
  line: BankLine,
  { payNo }: Payout,
  payouts: readonly Payout[],
  { lineOf }: PayoutPairing,
): Verdict | undefined {
  const rival = payouts.find(
    (other) => other.transfer?.state === 'listed' && other.payNo !== payNo && !lineOf.has(other) && mayPay(other, line),
  );
  if (!rival) return undefined;
  return held(
    t(`第 ${line.line} 行也可能是订单 ${rival.id} 的`, `Line ${line.line} may as well be that of order ${rival.id}`),
  );
}

export async function planPaidByStatement(
  session: Session,
  name: string,
  ids: readonly Id[],
  statement: Statement,
): Promise<Plan> {
  const plan = planPaid(session, name, ids);
  const members = onNamedList(session, name);
  const now = await session.serverNow();
  const { from = now, to = now } = statement.span ?? {};
  const payouts = await payoutsAround(session, from, to);
  const pairing = pairOutgoing(payouts, statement.outgoing);
  const byId = new Map(payouts.map((payout) => [payout.id, payout]));

  const settled = (change: Change): Change => {
    const payout = byId.get(change.id ?? '');
    const objection = change.decided ?? (payout && alarmOn(payout, pairing));
    if (objection || payout?.transfer?.state !== 'listed') return { ...change, decided: objection };
    const line = pairing.lineOf.get(payout);
    const decided = line ? rivalFor(line, payout, payouts, pairing) : noLine;
    if (decided || !line) return { ...change, decided };
    const paidBy = receiptOf(statement, line);
    const step = localStep(session, { seen: payout.transfer, from: ['listed'], to: 'paid' }, { paidBy });
    return { ...step, label: joined([step.label, describeReceipt(line)], ' ← ') };
  };
  // What was settled before is named too, if the statement speaks against it.
  const others = ids.length > 0 ? [] : members.filter(({ state }) => state !== 'listed');
  const alarms = others.flatMap((transfer) => {
    const payout = byId.get(transfer.id);
    const alarm = payout && alarmOn(payout, pairing);
    return alarm ? decidedChange(aboutTransfer(transfer), alarm) : [];
  });
  return {
    ...plan,
    unchecked: undefined,
    columns: statement.columns,
    changes: [...plan.changes.map(settled), ...alarms],
  };
}
