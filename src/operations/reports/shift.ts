// A handover: who settled what, and what is left for the next shift.
import { kindOf, manualPayType, type Order, orderState } from '../../api/money/orders.ts';
import type { Rebate } from '../../api/money/rebates.ts';
import { explain, InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { groupBy } from '../../domain/pool.ts';
import { parseMoment } from '../../domain/ranges.ts';
import { addDays, dayOf, startOfDay } from '../../domain/time.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import type { Field } from '../../engine/declare/fields.ts';
import { option } from '../../engine/declare/options.ts';
import { currentHolds, journalOf, openUnknowns } from '../../engine/journal/entries.ts';
import type { Session } from '../../engine/session.ts';
import { en, joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import { unansweredChats } from '../chat/unanswered.ts';
import { allPendingOrders } from '../money/orders/queue.ts';
import { allPendingRebates } from '../money/rebates/queue.ts';
import { settledIn } from './settled.ts';
import { shiftNotes } from './shift-notes.ts';

const hour = 3_600_000;
const daysBack = 7;

function readSince(text: string, now: Date): Date {
  const hours = /^(\d{1,4})\s*(?:h|小时)$/i.exec(text)?.[1];
  if (hours) return new Date(Math.floor(+now / 1000) * 1000 - Number(hours) * hour);
  const moment = parseMoment(text, now, 'start');
  // At six in the morning, "22:00" is last night.
  return moment > now && /^\d\d?:/.test(text) ? new Date(+moment - 24 * hour) : moment;
}

export const shiftStart: Field<Date> = {
  label: t('本班开始时间', "The shift's start"),
  kind: 'text',
  initial: '8h',
  hint: '22:00, 12h, "2026-12-25 08:00"',
  parse(text, now) {
    const since = readSince(normalizeTyped(text), now);
    if (since > now) throw new InputError(t('不能晚于现在', 'It cannot be in the future'));
    if (since >= startOfDay(addDays(dayOf(now), -daysBack))) return since;
    throw new InputError(t(`只能查询 ${daysBack} 天以内`, `The limit is ${daysBack} days back`));
  },
};

export const workKinds = [
  option('up', 'up', t('上分', 'top-ups')),
  option('down', 'down', t('下分', 'withdrawals')),
  option('sent', 'sent', t('送分', 'sent')),
  option('deducted', 'deducted', t('扣分', 'deducted')),
  option('rebates', 'rebates', t('回红', 'rebates')),
  option('upCancelled', 'upCancelled', t('取消的上分', 'top-ups cancelled')),
  option('downCancelled', 'downCancelled', t('取消的下分', 'withdrawals cancelled')),
  option('rebatesCancelled', 'rebatesCancelled', t('取消的回红', 'rebates cancelled')),
];

type Kind = (typeof workKinds)[number]['value'];

interface Work {
  operator: string;
  kind: Kind;
  amount: Money;
}

function orderWork(order: Order): Work {
  const direction = kindOf(order);
  const done = order.payType === manualPayType[direction] ? (order.inOrOut ? 'sent' : 'deducted') : direction;
  const kind = order.state === orderState.processed ? done : (`${direction}Cancelled` as const);
  return { operator: order.verifyAdmin, kind, amount: order.balance.abs() };
}

const rebateWork = ({ upName: operator, actualRebate, expectedRebate }: Rebate): Work =>
  actualRebate?.sign
    ? { operator, kind: 'rebates', amount: actualRebate }
    : { operator, kind: 'rebatesCancelled', amount: expectedRebate };

const totalsOf = (work: readonly Work[]) =>
  workKinds.flatMap(({ value: kind }) => {
    const amounts = work.filter((item) => item.kind === kind).map(({ amount }) => amount);
    return amounts.length > 0 ? [{ kind, count: amounts.length, amount: Money.sum(amounts) }] : [];
  });

function queueOf(kind: Kind, rows: readonly (readonly [Money, Date | null])[]) {
  const oldest = rows.reduce((first: Date | null, [, time]) => (time && (!first || time < first) ? time : first), null);
  return { kind, count: rows.length, amount: Money.sum(rows.map(([amount]) => amount)), oldest };
}

/** Money is in the totals, and these change nothing that the next shift works with. */
const notAChange = /^(orders|rebates|points|chat|report)\.|^audit\.(resolve|repair)$/;

/** What was changed in settings and players, or may have been, the latest first. */
function changesSince(session: Session, since: Date) {
  return journalOf(session)
    .entriesOn(dayOf(since))
    .filter(({ time, action }) => new Date(time) >= since && !notAChange.test(action))
    .flatMap(({ id, time, operator, action, userId = null, label, edits = [], reason, result }) => {
      const outcome = result?.outcome ?? 'unknown';
      const wording = joined([label, ...edits, reason], '; ');
      const change = { id, time: new Date(time), operator, action, userId, outcome, detail: en(wording), wording };
      return outcome === 'done' || outcome === 'unknown' ? [change] : [];
    })
    .reverse();
}

export async function loadShift(session: Session, since: Date) {
  const until = session.now();
  const warnings: Phrase[] = [];
  // The money must still be handed over when the chat is down.
  const orNull = <T>(what: Phrase, read: Promise<T>) =>
    read.catch((error) => {
      warnings.push(labelled(what, explain(error)));
      return null;
    });
  const [settled, up, down, rebates, unanswered, notes] = await Promise.all([
    settledIn(session, { from: since, to: until }, 31, 5, 0),
    allPendingOrders(session, 'up', {}),
    allPendingOrders(session, 'down', {}),
    allPendingRebates(session, {}),
    orNull(t('未能读取客服会话', 'The chats could not be read'), unansweredChats(session, since)),
    orNull(
      t('未能读取留言', 'The notes could not be read'),
      Promise.resolve().then(() => shiftNotes(session, since)),
    ),
  ]);
  const work = [...settled.orders.map(orderWork), ...settled.rebates.map(rebateWork)];
  const waiting = (orders: Order[]) => orders.map(({ balance, payTime }) => [balance, payTime] as const);
  return {
    since,
    until,
    submittedSince: settled.madeSince,
    operators: [...groupBy(work, ({ operator }) => operator)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([operator, own]) => totalsOf(own).map((total) => ({ operator, ...total }))),
    totals: totalsOf(work),
    pending: [
      queueOf('up', waiting(up)),
      queueOf('down', waiting(down)),
      queueOf(
        'rebates',
        rebates.map(({ expectedRebate, rebateDate }) => [expectedRebate, rebateDate]),
      ),
    ],
    // A hold on an order that has been settled since holds nothing.
    holds: currentHolds(session).flatMap(({ kind, id, operator, note, time }) => {
      const order = { up, down }[kind].find((row) => row.id === id);
      return order
        ? [{ kind, id, userId: order.userId, amount: order.balance, operator, time: new Date(time), note }]
        : [];
    }),
    unknowns: openUnknowns(session).map(({ id, time, operator, action, target, userId, amount }) => ({
      id,
      time: new Date(time),
      operator,
      action,
      target: target ?? null,
      userId: userId ?? null,
      amount: amount ? Money.of(amount) : null,
    })),
    changes: changesSince(session, since),
    unanswered,
    notes,
    warnings,
  };
}

export type Shift = Awaited<ReturnType<typeof loadShift>>;
