// Replies about a player's orders. They are for players, so they are in Chinese whatever the console's language.
import { orderKindOf, orderState } from '../../api/money/orders.ts';
import { listQuestions } from '../../api/settings/support.ts';
import type { Id } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import { readableOf } from '../../domain/unreadable.ts';
import { recordOf } from '../../engine/record/entries.ts';
import { perSession, type Session } from '../../engine/session.ts';
import type { Plan, Report } from '../../engine/write/plan.ts';
import { findTransfer, isOpenState } from '../../state/record/transfers.ts';
import { Store } from '../../state/store.ts';
import { zh } from '../../text/phrase.ts';
import type { Order, OrderKind } from '../money/orders/queue.ts';
import { kindLabels } from '../money/orders/review-text.ts';
import { isPending } from '../money/queue.ts';
import { isManual, PlayerFacts } from '../players/facts.ts';
import { askedAboutFirst, latestOrders } from '../players/orders.ts';

const inTransfer = '您的{订单}（{金额}）已通过，正在转账，请稍候。';
const wordings = {
  pending: '您的{订单}（{金额}）已收到，正在核对，请稍候。',
  processed: '您的{订单}（{金额}）已通过。',
  cancelled: '您的{订单}（{金额}）已取消，原因：{原因}。',
  owed: inTransfer,
  listed: inTransfer,
  paid: '您的{订单}（{金额}）已转出，请查收。',
  failed: '您的{订单}（{金额}）转账未成功，原因：{原因}。我们会尽快处理。',
  returned: '您的{订单}（{金额}）转账未成功，已退回您的余额。',
};

interface Subject {
  kind: OrderKind;
  id: Id;
  amount: Money;
  state: keyof typeof wordings;
  reason: string;
}

const blanks = /\{(?:(订单|order)|(金额|amount)|原因|reason)\}/g;
const reasonBlank = /\{(原因|reason)\}/;

const filled = (wording: string, { kind, id, amount, reason }: Subject) =>
  wording.replace(blanks, (_blank, isOrder, isAmount) =>
    isOrder ? `${zh(kindLabels[kind])}订单 ${id}` : isAmount ? amount.format() : reason.replace(/[。.]$/, ''),
  );

const newsOf = (subject: Subject) =>
  filled(wordings[subject.state].replace(subject.reason ? '' : '，原因：{原因}', ''), subject);

function subjectOf(session: Session, order: Order): Subject {
  const about = { kind: orderKindOf(order), id: order.id, amount: order.balance };
  if (order.state === orderState.cancelled) return { ...about, state: 'cancelled', reason: order.remark };
  if (isPending(order)) return { ...about, state: 'pending', reason: '' };
  const transfer = about.kind === 'down' ? findTransfer(recordOf(session), order.id) : undefined;
  return { ...about, state: transfer?.state ?? 'processed', reason: zh(transfer?.reason ?? '') };
}

const isUnfinished = ({ state }: Subject) =>
  state === 'pending' || (state !== 'processed' && state !== 'cancelled' && isOpenState(state));

const mostOrders = 3;

/** The orders that a player is likeliest to ask about: those that are still open, then the latest. */
export async function ordersToTell(session: Session, userId: Id): Promise<Subject[]> {
  const rows = (await latestOrders(new PlayerFacts(session, userId))).rows.filter((order) => !isManual(order));
  const subjects = [...rows.filter(isPending), ...askedAboutFirst(rows.slice(0, 200), session.now())].map((order) =>
    subjectOf(session, order),
  );
  const open = subjects.filter(isUnfinished);
  return [...new Set([...open, ...subjects])].slice(0, Math.max(mostOrders, open.length));
}

/**
 * How each order stands, then the Q&A entries. One with blanks comes once for each order that can fill them, even if
 * it is off: players see those that are on, blanks and all.
 */
export async function savedReplies({ api }: Session, orders: readonly Subject[]) {
  const entries = (await readableOf(listQuestions(api))).flatMap(({ state, question, reply }) => {
    if (reply.search(blanks) < 0) return state && reply.trim() ? [{ question, reply }] : [];
    const fitting = orders.filter(({ reason }) => reason || !reasonBlank.test(reply));
    return fitting.map((order) => ({ question, reply: filled(reply, order) }));
  });
  return [...orders.map((order) => ({ question: '', reply: newsOf(order) })), ...entries];
}

export interface Offer {
  userId: Id;
  text: string;
}

/** What the last cancel or failed transfer gives to tell. None is sent until the operator has seen it. */
export const offers = perSession(() => new Store<readonly Offer[]>([]));

const toldAs: Record<string, Subject['state']> = {
  'orders.cancel': 'cancelled',
  'orders.risk': 'cancelled',
  'transfers.failed': 'failed',
};

/** Tells whether there is anything to offer. */
export function offerDrafts(session: Session, { action }: Plan, { results }: Report): boolean {
  const state = toldAs[action];
  const drafts = results.flatMap(({ outcome, change: { id, userId, amount, probe, reason = '' } }) => {
    if (!state || outcome !== 'done' || !id || !userId || !amount) return [];
    const kind = probe?.kind === 'order' ? probe.direction : 'down';
    // Why risk control stepped in is not for the player.
    return { userId, text: newsOf({ kind, id, amount, state, reason: action === 'orders.risk' ? '' : reason }) };
  });
  if (drafts.length > 0) offers(session).set(drafts);
  return drafts.length > 0;
}
