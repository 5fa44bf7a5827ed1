import { Refusal } from '../world/world.ts';

export function demand(holds: unknown, message: string): asserts holds {
  if (!holds) throw new Refusal(message);
}

export const demandOrder = (min: number, max: number) => demand(min <= max, '最大值不能小于最小值');
