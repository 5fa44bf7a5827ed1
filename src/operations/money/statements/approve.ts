// Approving top-ups with the lines that pay for them.

import { isDeepStrictEqual } from 'node:util';
import { listOrders, type Order } from '../../../api/money/orders.ts';
import { allRowsById } from '../../../domain/paging.ts';
import { type Entry, isInDoubt } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { withTrait } from '../../../engine/write/guard.ts';
import { blockedBy } from '../../../engine/write/history.ts';
import { type Change, held, type Plan, type Verdict } from '../../../engine/write/plan.ts';
import type { Receipt } from '../../../state/record/entry.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import { isCredited } from '../../players/facts.ts';
import { approveOrders } from '../orders/actions.ts';
import { notSentIfUnreadable } from '../settlement.ts';
import { type Books, creditsRange } from './ledger.ts';
import { type BankLine, receiptOf } from './line.ts';
import type { Match } from './match.ts';
import { lineOfReceipt, lineSpent, paidWith } from './spent.ts';

/** What is known of one order's money: its line, if it has one, and what speaks against it. */
export interface Evidence {
  receipt?: BankLine | undefined;
  doubts?: readonly Phrase[];
  /** It is not to be sent. */
  decided?: Verdict | undefined;
}

/** What was not taken into account when a line was matched. */
interface SinceMatch {
  isSpending(entry: Entry): boolean;
  isCredit(order: Order): boolean;
  windowMs: number;
}

/** The match was made a while ago: since then another run may have spent the line, or a colleague credited the player. */
export function paidBy(session: Session, change: Change, receipt: Receipt, since: SinceMatch): Change {
  const { userId: user = '' } = change;
  const line = lineOfReceipt(receipt);

  const creditedMeanwhile = async (): Promise<Verdict | undefined> => {
    const { amount, time } = line;
    const range = creditsRange(time, since.windowMs, session.now());
    const rows = await allRowsById((page) => listOrders(session.api, 'up', { user, amount, range }, page));
    const credit = rows.find(
      (row) => row.userId === user && amount.equals(row.balance) && isCredited(row) && since.isCredit(row),
    );
    if (!credit) return undefined;
    const why = t(
      `该玩家刚收到一笔同额上分（${credit.id}）；请重新比对`,
      `The player has just been credited the same amount (${credit.id}); match again`,
    );
    return { ...held(why), guard: lineSpent.code };
  };

  return {
    ...withTrait(change, paidWith({ receipt, isNews: since.isSpending })),
    receipt,
    async recheck() {
      const [own, rival] = await Promise.all([change.recheck?.(), creditedMeanwhile().catch(notSentIfUnreadable)]);
      return own ?? rival;
    },
  };
}

export async function planWithReceipts(
  session: Session,
  books: Books,
  evidence: ReadonlyMap<Order, Evidence>,
): Promise<Plan> {
  const { statement, known, windowMs } = books;
  const byId = new Map([...evidence].map(([{ id }, each]) => [id, each]));
  const receipts = new Map(
    [...byId].flatMap(([id, { receipt }]) => (receipt ? [[id, receiptOf(statement, receipt)]] : [])),
  );
  const since: SinceMatch = {
    windowMs,
    isSpending: ({ id, receipt, target = '' }) =>
      !known.entries.has(id) && !isDeepStrictEqual(receipt, receipts.get(target)),
    isCredit: ({ id }) => !known.credits.has(id) && !receipts.has(id),
  };
  const withEvidence = (change: Change): Change => {
    const { doubts = [], decided } = byId.get(change.id ?? '') ?? {};
    const [flags, receipt] = [[...(change.flags ?? []), ...doubts], receipts.get(change.id ?? '')];
    return receipt
      ? paidBy(session, { ...change, flags }, receipt, since)
      : { ...change, flags, decided: change.decided ?? decided };
  };
  const plan = await approveOrders.plan(session, [...evidence.keys()], undefined);
  return { ...plan, unchecked: undefined, changes: plan.changes.map(withEvidence) };
}

/** The sure matches among these. An earlier approval that is still in doubt is reported too, and not sent again. */
export async function planMatched(session: Session, books: Books, matches: readonly Match[]): Promise<Plan> {
  const evidence = new Map<Order, Evidence>();
  for (const { result, order, receipt } of matches) {
    const earlier = order && books.underWay.get(order.id);
    if (order && result === 'matched') evidence.set(order, { receipt });
    else if (earlier && isInDoubt(session, earlier))
      evidence.set(order, { decided: { outcome: 'unknown', message: blockedBy(earlier) } });
  }
  return planWithReceipts(session, books, evidence);
}
