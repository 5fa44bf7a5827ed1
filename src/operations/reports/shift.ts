// A handover: who settled what, and what is left for the next shift.
import type { Order } from '../../api/money/orders.ts';
import { explain, InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { parseMoment, yearInDays } from '../../domain/ranges.ts';
import { addDays, dayOf, startOfDay } from '../../domain/time.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import type { Field } from '../../engine/declare/fields.ts';
import { currentHolds, journalOf, openUnknowns } from '../../engine/record/entries.ts';
import type { Session } from '../../engine/session.ts';
import { en, joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import { unansweredChats } from '../chat/unanswered.ts';
import { allPendingOrders } from '../money/orders/queue.ts';
import { allPendingRebates } from '../money/rebates/queue.ts';
import { openTransfers } from '../money/transfers/list.ts';
import { settledIn } from './settled.ts';
import { shiftNotes } from './shift-notes.ts';
import { type WorkKind, workTotals } from './work.ts';

const hour = 3_600_000;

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
    if (since >= startOfDay(addDays(dayOf(now), -yearInDays))) return since;
    throw new InputError(t(`只能查询 ${yearInDays} 天以内`, `The limit is ${yearInDays} days back`));
  },
};

function queueOf(kind: WorkKind, rows: readonly (readonly [Money, Date | null])[]) {
  const oldest = rows.reduce((first: Date | null, [, time]) => (time && (!first || time < first) ? time : first), null);
  return { kind, count: rows.length, amount: Money.sum(rows.map(([amount]) => amount)), oldest };
}

/** Money is in the totals, and these change nothing that the next shift works with. */
const notAChange = /^(orders|rebates|points|chat|report)\.|^audit\.(resolve|repair)$/;

/** What was changed in settings and players, or may have been, the latest first. */
function changesSince(session: Session, since: Date, end: Date | undefined) {
  return journalOf(session)
    .entriesOn(dayOf(since))
    .filter(({ time, action }) => new Date(time) >= since && !(end && new Date(time) > end) && !notAChange.test(action))
    .flatMap(({ id, time, operator, action, userId = null, label, edits = [], reason, result }) => {
      const outcome = result?.outcome ?? 'unknown';
      const wording = joined([label, ...edits, reason], '; ');
      const change = { id, time: new Date(time), operator, action, userId, outcome, detail: en(wording), wording };
      return outcome === 'done' || outcome === 'unknown' ? [change] : [];
    })
    .reverse();
}

/** Whatever the dates, what is still open is as it stands now. */
export async function loadShift(session: Session, since: Date, end?: Date) {
  const until = end && end < session.now() ? end : session.now();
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
    orNull(t('未能读取客服会话', 'The chats could not be read'), unansweredChats(session)),
    orNull(
      t('未能读取留言', 'The notes could not be read'),
      Promise.resolve().then(() => shiftNotes(session, since)),
    ),
  ]);
  const waiting = (orders: Order[]) => orders.map(({ balance, payTime }) => [balance, payTime] as const);
  return {
    since,
    until,
    submittedSince: settled.madeSince,
    ...workTotals(settled),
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
    runs: openTransfers(session),
    unknowns: openUnknowns(session).map(({ id, time, operator, action, target, userId, amount }) => ({
      id,
      time: new Date(time),
      operator,
      action,
      target: target ?? null,
      userId: userId ?? null,
      amount: amount ? Money.of(amount) : null,
    })),
    changes: changesSince(session, since, end),
    unanswered,
    notes,
    warnings,
  };
}

export type Handover = Awaited<ReturnType<typeof loadShift>>;
