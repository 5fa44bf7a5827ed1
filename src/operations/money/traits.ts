// What a movement of money is, for the guards.

import type { Order } from '../../api/money/orders.ts';
import type { Money } from '../../domain/money.ts';
import { defineTrait, type Scene } from '../../engine/write/guard.ts';
import type { PaymentMethod } from '../../state/record/entry.ts';
import type { PlayerFacts } from '../players/facts.ts';

export interface Approval {
  order: Order;
  facts: PlayerFacts;
}

export const approval = defineTrait<Approval>();

/** Points that an operator moves with no order behind them. `balance` is a member's, raised. */
export const movedByHand = defineTrait<{ method: PaymentMethod | 'balance'; amount: Money; facts: PlayerFacts }>();

export const isBonus = ({ method }: { method: string }): boolean => method === 'up' || method === 'goodwill';

/** The player's facts, fresh enough for this stage. */
export function factsIn({ facts }: { facts: PlayerFacts }, { history, stage }: Scene): PlayerFacts {
  facts.keepIf(history.markOf(facts.id), stage === 'claim');
  return facts;
}
