// Approving top-ups with the lines that pay for them.
import { isDeepStrictEqual } from 'node:util';
import { listOrders, type Order } from '../../../api/money/orders.ts';
import type { Id } from '../../../domain/ids.ts';
import { allRowsById } from '../../../domain/paging.ts';
import { UnreadableRowsError } from '../../../domain/unreadable.ts';
import { isInDoubt } from '../../../engine/journal/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { blockedBy } from '../../../engine/write/claims.ts';
import { type Change, held, type Plan, type Verdict } from '../../../engine/write/plan.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import { approveOrders } from '../orders/actions.ts';
import { unreadVerdict } from '../settlement.ts';
import { type Books, creditsRange, isCredited } from './ledger.ts';
import type { Match } from './match.ts';
import { type Receipt, recordOf } from './receipt.ts';
import { couldBeSpent, spentLately } from './spent.ts';

/** What is known of one order's money: its line, if it has one, and what speaks against it. */
export interface Evidence {
  receipt?: Receipt | undefined;
  doubts?: readonly Phrase[];
  /** It is not to be sent. */
  decided?: Verdict | undefined;
}

/** The match was made a while ago: since then another run may have spent the line, or a colleague credited the player. */
export async function planWithReceipts(
  session: Session,
  books: Books,
  evidence: ReadonlyMap<Order, Evidence>,
): Promise<Plan> {
  const { statement, known, windowMs } = books;
  const byId = new Map([...evidence].map(([{ id }, each]) => [id, each]));
  const records = new Map(
    [...byId].flatMap(([id, { receipt }]) => (receipt ? [[id, recordOf(statement, receipt)]] : [])),
  );
  const couldBe = couldBeSpent(statement);

  const spentMeanwhile = (receipt: Receipt): Verdict | undefined => {
    const taker = spentLately(session).find(
      (spent) =>
        !known.entries.has(spent.entry.id) &&
        couldBe(spent, receipt) &&
        !isDeepStrictEqual(spent.entry.receipt, records.get(spent.entry.target ?? '')),
    )?.entry.target;
    if (!taker) return undefined;
    return held(
      t(`这笔收款可能刚被用于订单 ${taker}；请重新比对`, `Its line may just have paid for order ${taker}; match again`),
    );
  };

  const creditedMeanwhile = async (user: Id, { amount, time }: Receipt): Promise<Verdict | undefined> => {
    const range = creditsRange(time, windowMs, session.now());
    const rows = await allRowsById((page) => listOrders(session.api, 'up', { user, amount, range }, page));
    const credit = rows.find(
      (row) =>
        row.userId === user &&
        amount.equals(row.balance) &&
        isCredited(row) &&
        !known.credits.has(row.id) &&
        !records.has(row.id),
    );
    if (!credit) return undefined;
    return held(
      t(
        `该玩家刚收到一笔同额上分（${credit.id}）；请重新比对`,
        `The player has just been credited the same amount (${credit.id}); match again`,
      ),
    );
  };

  const withEvidence = (change: Change): Change => {
    const { id = '', userId = '' } = change;
    const { receipt, doubts = [], decided } = byId.get(id) ?? {};
    const flags = [...(change.flags ?? []), ...doubts];
    if (!receipt) return { ...change, flags, decided: change.decided ?? decided };
    const recheck = async () => {
      const unread = (error: unknown) => {
        if (error instanceof UnreadableRowsError) return unreadVerdict(error.text);
        throw error;
      };
      const [own, rival] = await Promise.all([change.recheck?.(), creditedMeanwhile(userId, receipt).catch(unread)]);
      return own ?? rival;
    };
    const objection = () => change.objection?.() ?? spentMeanwhile(receipt);
    return { ...change, flags, receipt: records.get(id), recheck, objection };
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
