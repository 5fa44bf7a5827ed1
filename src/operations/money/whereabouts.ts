// "Where is my money?", answered once for the queues, the inbox, the player's page and the chat.
import { explain } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { openUnknowns } from '../../engine/record/entries.ts';
import { outcomeLabels } from '../../engine/write/plan.ts';
import { isOpenState } from '../../state/record/transfers.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import type { PlayerFacts } from '../players/facts.ts';
import { latestOrders } from '../players/orders.ts';
import { actionName } from '../team/action-names.ts';
import { waitingRequests } from '../team/requests/find.ts';
import { describeRequest } from '../team/requests/list.ts';
import { type HeldOrder, type Keeping, withHolds } from './orders/keeping.ts';
import type { Order } from './orders/queue.ts';
import { holdPart, type LinePart, orderPart } from './orders/review-text.ts';
import { isPending } from './queue.ts';
import { allPendingRebates } from './rebates/queue.ts';
import { type LoadedStatement, matchOn } from './statements/loaded.ts';
import { verdictPart } from './statements/rows.ts';

/** What the server's state does not say of an order: its request, transfer or hold, and the statement's result. */
export function progressPart(order: Order & Partial<Keeping>, statement: LoadedStatement | undefined): LinePart {
  const match = statement && matchOn(statement, order);
  return [...holdPart(order), ...(match ? verdictPart(match) : [])];
}

const orderWithProgress = (order: HeldOrder, statement: LoadedStatement | undefined, now: Date): LinePart => [
  ...orderPart(order, now),
  ...progressPart(order, statement),
];

/** The player has not got its money or its points yet. */
export const isUnderWay = (order: HeldOrder): boolean =>
  isPending(order) || (order.transfer !== null && isOpenState(order.transfer));

async function rebatePart({ session, id }: PlayerFacts): Promise<LinePart> {
  const label = t('回红待确认', 'Rebates to confirm');
  try {
    const rebates = await allPendingRebates(session, { user: id });
    const total = Money.sum(rebates.map(({ expectedRebate }) => expectedRebate)).format();
    const { length } = rebates;
    return length > 0 ? [{ text: joined([label, t(`${length} 笔`, `${length} for`), total]) }] : [];
  } catch (error) {
    return [{ text: joined(['?', labelled(label, explain(error))]), tone: 'warn' }];
  }
}

/** A player's orders, those under way first; and `others`, the money that waits and is no order. */
export async function whereaboutsOf(facts: PlayerFacts) {
  const { session, id } = facts;
  const [latest, rebates] = await Promise.all([latestOrders(facts), rebatePart(facts)]);
  const rows = withHolds(session, latest.rows).sort((a, b) => Number(isUnderWay(b)) - Number(isUnderWay(a)));
  const figure = (amount: string | undefined) => amount && Money.of(amount).format();
  const unknowns = openUnknowns(session)
    .filter(({ userId, amount }) => userId === id && amount)
    .map(({ action, target, amount }): LinePart => {
      const text = joined(['!', outcomeLabels.unknown, actionName(action), target, figure(amount)]);
      return [{ text, tone: 'bad' }];
    });
  const requests = waitingRequests(session)
    .filter((request) => request.userId === id && !rows.some((order) => order.request === request.id))
    .map((request): LinePart => {
      const text = joined([t('待批', 'Requested:'), describeRequest(request), figure(request.amount)]);
      return [{ text, tone: 'warn' }];
    });
  return { rows, isWhole: latest.isWhole, others: [...unknowns, ...requests, rebates].filter(({ length }) => length) };
}

/** All that is under way, and then the settled orders. */
export function whereaboutsParts(
  { rows, others }: { rows: readonly HeldOrder[]; others: readonly LinePart[] },
  statement: LoadedStatement | undefined,
  now: Date,
): LinePart[] {
  const parts = rows.map((order) => orderWithProgress(order, statement, now));
  return parts.toSpliced(rows.filter(isUnderWay).length, 0, ...others);
}
