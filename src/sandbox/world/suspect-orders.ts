import type { Long } from './database.ts';
import { placeOrder } from './orders.ts';
import { minute, type World } from './world.ts';

const withdrewBefore = `
  SELECT id, balance FROM players WHERE state = 1 AND balance >= 30000
    AND id IN (SELECT userId FROM player_accounts)
    AND id IN (SELECT userId FROM orders WHERE state = 1 AND inOrOut = 0 AND payType < 98)
    AND id NOT IN (SELECT userId FROM orders WHERE state = 0)
    AND id BETWEEN 10004 AND 10030
  ORDER BY id LIMIT 4`;

/** A pending order for each thing that an operator should stop at. The newcomer's, on a shared account, is there already. */
export function placeSuspectOrders(world: World, now: number): void {
  const [short, moved, renamed, hasty] = world.db.all<{ id: Long; balance: number }>(withdrewBefore);
  const muted = world.db.get<{ id: Long }>('SELECT id FROM players WHERE state = 2');
  const orders = [
    short && { userId: short.id, topUp: false, cents: (Math.floor(short.balance / 100_00) + 12) * 100_00 },
    moved && { userId: moved.id, topUp: false, cents: 200_00, payNo: 'changed@example.com' },
    renamed && { userId: renamed.id, topUp: false, cents: 100_00, payName: '蒋壬' },
    hasty && { userId: hasty.id, topUp: true, cents: 600_00 },
    hasty && { userId: hasty.id, topUp: true, cents: 600_00 },
    hasty && muted && { userId: muted.id, topUp: true, cents: 150_00 },
  ];
  for (const [at, order] of orders.entries())
    if (order) placeOrder(world, { ...order, time: now - minute / 2 + (at + 1) * 4000 });
}
