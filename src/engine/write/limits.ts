import { Money } from '../../domain/money.ts';
import { type Text, t } from '../../text/phrase.ts';
import { journalOf } from '../journal/entries.ts';
import type { Session } from '../session.ts';
import type { Change, Plan } from './plan.ts';

/** Each is inclusive. */
export interface Limits {
  /** A larger item is held. */
  maxAmount?: Money | undefined;
  maxTotal?: Money | undefined;
  maxCount?: number | undefined;
  /** For one Beijing day, over everything in the server's journal. */
  maxDaily?: Money | undefined;
}

/** A guard that a change would pass. */
export interface Breach {
  limit: 'max-amount' | 'max-total' | 'max-count' | 'max-daily-total' | 'repeat';
  text: Text;
}

export const movesPoints = (plan: Plan): boolean => !plan.uncounted && plan.changes.some(({ amount }) => amount);

const lower = (a: Money | undefined, b: Money | undefined) => (a && b ? (a.exceeds(b) ? b : a) : (a ?? b));

/** The profile's limits hold for whatever moves points. */
export const limitsFor = (session: Session, plan: Plan, given: Limits = {}): Limits =>
  movesPoints(plan) ? limitsInForce(session, given) : { ...given, maxDaily: undefined };

/** Those that the front gives can only tighten the profile's. */
export function limitsInForce({ settings }: Session, given: Limits = {}): Limits {
  const counts = [given.maxCount, settings['max-count']].filter((count) => count !== undefined);
  return {
    maxAmount: lower(given.maxAmount, settings['max-amount']),
    maxTotal: lower(given.maxTotal, settings['max-total']),
    maxDaily: lower(given.maxDaily, settings['max-daily-total']),
    maxCount: counts.length > 0 ? Math.min(...counts) : undefined,
  };
}

const sizeOf = (changes: readonly Change[]) => Money.sum(changes.map(({ amount }) => amount?.abs()));

const breach = (limit: Breach['limit'], figure: Text, allowed: string): Breach => ({
  limit,
  text: t(`${figure.zh}，超过 ${limit} ${allowed}`, `${figure.en}, above ${limit} ${allowed}`),
});

export function itemBreach({ maxAmount }: Limits, change: Change): Breach | undefined {
  const size = sizeOf([change]);
  if (!maxAmount || !size.exceeds(maxAmount)) return undefined;
  return breach('max-amount', t(`金额 ${size.format()}`, `The amount is ${size.format()}`), maxAmount.format());
}

export function dailyBreach(session: Session, { maxDaily }: Limits, changes: readonly Change[]): Breach | undefined {
  if (!maxDaily || changes.length === 0) return undefined;
  const total = journalOf(session).movedToday(session.now()).plus(sizeOf(changes));
  if (!total.exceeds(maxDaily)) return undefined;
  return breach(
    'max-daily-total',
    t(`今日累计将达 ${total.format()}`, `Today's total would be ${total.format()}`),
    maxDaily.format(),
  );
}

export function batchBreaches(session: Session, limits: Limits, changes: readonly Change[]): Breach[] {
  const { maxCount, maxTotal } = limits;
  const [count, total] = [changes.length, sizeOf(changes)];
  return [
    maxCount !== undefined &&
      count > maxCount &&
      breach('max-count', t(`共 ${count} 项`, `There are ${count} items`), String(maxCount)),
    maxTotal !== undefined &&
      total.exceeds(maxTotal) &&
      breach('max-total', t(`合计 ${total.format()}`, `The total is ${total.format()}`), maxTotal.format()),
    dailyBreach(session, limits, changes),
  ].filter((found) => typeof found === 'object');
}
