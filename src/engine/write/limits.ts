import { Money } from '../../domain/money.ts';
import { onceFor } from '../../domain/once.ts';
import type { Settings } from '../../state/settings.ts';
import { type Text, t } from '../../text/phrase.ts';
import { journalOf } from '../record/entries.ts';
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

export const movesPoints = onceFor((plan: Plan) => !plan.uncounted && plan.changes.some(({ amount }) => amount));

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

/** The strictest of the policy's, the profile's and those that the front gives. */
export const limitsInForce = (session: Session, given: Limits = {}): Limits =>
  tightened(tightened(given, session.settings), ofPolicy(session));

const sizeOf = (changes: readonly Change[]) => Money.sum(changes.map(({ amount }) => amount?.abs()));

const above = (limit: (typeof limitNames)[number], figure: Text, allowed: string): Text =>
  t(`${figure.zh}，超过 ${limit} ${allowed}`, `${figure.en}, above ${limit} ${allowed}`);

/** Each says how these changes would pass one limit, if they would. */
type Breach = (limits: Limits, changes: readonly Change[], session: Session) => Text | undefined;

export const amountBreach: Breach = ({ maxAmount }, changes) => {
  const size = maxAmount && sizeOf(changes);
  if (!maxAmount || !size?.exceeds(maxAmount)) return undefined;
  return above('max-amount', t(`金额 ${size.format()}`, `The amount is ${size.format()}`), maxAmount.format());
};

export const countBreach: Breach = ({ maxCount }, { length }) =>
  maxCount !== undefined && length > maxCount
    ? above('max-count', t(`共 ${length} 项`, `There are ${length} items`), String(maxCount))
    : undefined;

export const totalBreach: Breach = ({ maxTotal }, changes) => {
  const total = maxTotal && sizeOf(changes);
  if (!maxTotal || !total?.exceeds(maxTotal)) return undefined;
  return above('max-total', t(`合计 ${total.format()}`, `The total is ${total.format()}`), maxTotal.format());
};

export const dailyBreach: Breach = ({ maxDaily }, changes, session) => {
  if (!maxDaily || changes.length === 0) return undefined;
  const total = journalOf(session).movedToday(session.now()).plus(sizeOf(changes));
  if (!total.exceeds(maxDaily)) return undefined;
  const figure = t(`今日累计将达 ${total.format()}`, `Today's total would be ${total.format()}`);
  return above('max-daily-total', figure, maxDaily.format());
};
