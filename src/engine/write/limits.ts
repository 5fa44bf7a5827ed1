import { Money } from '../../domain/money.ts';
import type { Settings } from '../../state/settings.ts';
import { joined, type Text, t } from '../../text/phrase.ts';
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

/** The policy's and the profile's limits hold for whatever moves points. */
export const limitsFor = (session: Session, plan: Plan, given: Limits = {}): Limits =>
  movesPoints(plan) ? limitsInForce(session, given) : { ...given, maxDaily: undefined };

type Named = Pick<Settings, 'max-amount' | 'max-total' | 'max-count' | 'max-daily-total'>;

function tightened(given: Limits, by: Named): Limits {
  const counts = [given.maxCount, by['max-count']].filter((count) => count !== undefined);
  return {
    maxAmount: lower(given.maxAmount, by['max-amount']),
    maxTotal: lower(given.maxTotal, by['max-total']),
    maxDaily: lower(given.maxDaily, by['max-daily-total']),
    maxCount: counts.length > 0 ? Math.min(...counts) : undefined,
  };
}

export const limitNames = ['max-amount', 'max-total', 'max-count', 'max-daily-total'] as const;

const ofPolicy = ({ options }: Session): Named =>
  Object.fromEntries(limitNames.map((name) => [name, options.policy.value(name)]));

/** Nobody passes these. */
export const policyLimits = (session: Session, plan: Plan): Limits =>
  movesPoints(plan) ? tightened({}, ofPolicy(session)) : {};

export const byPolicy = ({ text }: Breach): Text =>
  joined([text, t('（管理规则，不能越过）', " (the owner's policy, which nobody can pass)")], '');

/** The strictest of the policy's, the profile's and those that the front gives. */
export const limitsInForce = (session: Session, given: Limits = {}): Limits =>
  tightened(tightened(given, session.settings), ofPolicy(session));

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
