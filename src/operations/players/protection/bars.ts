// What a player's protection does to a credit: checks that say it, and bars that no confirmation passes.
import type { Order } from '../../../api/money/orders.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import type { Session } from '../../../engine/session.ts';
import { type Answer, type Check, clear, hit, runCheck } from '../../../engine/write/checks.ts';
import { type Change, held } from '../../../engine/write/plan.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { PlayerFacts } from '../facts.ts';
import { capsOf, periodTerms, topUpsOf, usageWith } from './caps.ts';
import { describeExclusion, exclusionOf } from './exclusions.ts';

export const toBeReturned = t(
  '不能上分；款若已到，应退还',
  'no top-up is credited; money that did arrive is to be returned',
);

const noCredit = t('不能加分', 'nothing is credited');

export const exclusionCheck = (
  session: Session,
  userId: Id,
  consequence: Phrase = noCredit,
): Omit<Check, 'run'> & { run(): Answer } => ({
  code: 'excluded',
  label: t('自我排除', 'self-exclusion'),
  run() {
    const exclusion = exclusionOf(session, userId);
    return exclusion
      ? hit(joined([describeExclusion(exclusion), consequence], t('：', ': ')))
      : clear(t('未排除', 'not excluded'));
  },
});

function capAnswer(session: Session, order: Order, orders: readonly Order[], more?: Money): Answer {
  const caps = capsOf(session, order.userId);
  if (caps.length === 0) return clear(t('未设限额', 'no top-up limit'));
  const usage = usageWith(session, order, orders, caps, more);
  const over = usage.filter(({ total, amount }) => total.exceeds(amount));
  const figures = (over.length > 0 ? over : usage).map(({ period, total, amount }) =>
    joined([periodTerms[period].label, `${total.format()} / ${amount.format()}`]),
  );
  const verdict =
    over.length > 0
      ? t('连这笔将超过玩家的上分限额', "with this one the player's top-up limit is passed:")
      : t('连这笔仍在限额内', "within the player's limit:");
  return (over.length > 0 ? hit : clear)(joined([verdict, joined(figures, t('，', ', '))]));
}

async function readForCaps(facts: PlayerFacts): Promise<Order[] | undefined> {
  const caps = capsOf(facts.session, facts.id);
  return caps.length > 0 ? topUpsOf(facts, caps) : undefined;
}

export const capCheck = (order: Order, facts: PlayerFacts, more?: Money): Check => ({
  code: 'topUpLimit',
  label: t('上分限额', 'top-up limit'),
  run: async () => capAnswer(facts.session, order, (await readForCaps(facts)) ?? [], more),
});

/** The change, held if its player is excluded by the time that it would leave. */
export function unlessExcluded(session: Session, change: Change, userId: Id, consequence?: Phrase): Change {
  const check = exclusionCheck(session, userId, consequence);
  const found = () => {
    const answer = check.run();
    return answer.result === 'clear' ? undefined : { code: check.code, ...answer };
  };
  return {
    ...change,
    bar: async (along) => found() ?? change.bar?.(along),
    objection() {
      const result = found();
      return result ? held(result.text) : change.objection?.();
    },
  };
}

const cappedMeanwhile = t('玩家刚设了上分限额；请重来', 'The player has just set a top-up limit; try again');

/** The sum is read again just before the order is sent, and held against the journal under its lock. */
export function protectedTopUp(change: Change, order: Order, facts: PlayerFacts): Change {
  const { session, id } = facts;
  let orders: Order[] | undefined;
  const capped: Change = {
    ...change,
    async bar(along) {
      const more = capsOf(session, id).length > 0 ? Money.sum(along.map(({ amount }) => amount)) : undefined;
      const result = more && (await runCheck(capCheck(order, facts, more)));
      return result?.result === 'clear' ? undefined : result;
    },
    async recheck() {
      const read = async () => {
        orders = await readForCaps(new PlayerFacts(session, id));
        return clear('');
      };
      const [own, sum] = await Promise.all([change.recheck?.(), runCheck({ ...capCheck(order, facts), run: read })]);
      return own ?? (sum.result === 'clear' ? undefined : held(sum.text));
    },
    objection() {
      if (!orders && capsOf(session, id).length > 0) return held(cappedMeanwhile);
      const { result, text } = capAnswer(session, order, orders ?? []);
      return result === 'clear' ? change.objection?.() : held(text);
    },
  };
  return unlessExcluded(session, capped, id, toBeReturned);
}
