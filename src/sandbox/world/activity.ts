// What the invented players do. History and the live demo both come from these.
import { betKinds, placeBet } from './bets.ts';
import type { Long } from './database.ts';
import type { Player } from './ledger.ts';
import { placeOrder } from './orders.ts';
import { lotteries } from './rounds.ts';
import type { World } from './world.ts';

/** `free` leaves out what the player has asked to withdraw. */
export type ActivePlayer = Player & { free: number };

export function somePlayer({ db, random }: World, time: number): ActivePlayer | undefined {
  const count = db.number('SELECT count(*) FROM players WHERE state != 3 AND registerTime <= ?', time);
  return db.get<ActivePlayer>(
    `SELECT *, balance - (SELECT total(balance) FROM orders WHERE userId = players.id AND state = 0 AND inOrOut = 0) AS free
     FROM players WHERE id = (SELECT id FROM players WHERE state != 3 AND registerTime <= ? LIMIT 1 OFFSET ?)`,
    time,
    // Squared, so that a few players are much busier than the rest.
    Math.floor(random.next() ** 2 * count),
  );
}

const kinds = ['大', '小', '单', '双', '大', '小', ...Object.keys(betKinds)];

export function betSomething(world: World, player: ActivePlayer, time: number): void {
  const { random } = world;
  const stake = random.pick([10, 20, 20, 50, 50, 100, 100, 200, 500]) * 100;
  const playId = Number(BigInt(player.id) % 4n) + 1;
  if (stake > player.free) return;
  placeBet(world, { player, lottery: random.pick(lotteries), playId, kind: random.pick(kinds), stake, time });
}

export function orderSomething(world: World, player: ActivePlayer, time: number, wantsTopUp: boolean): Long {
  const topUp = wantsTopUp || player.free < 200_00;
  const cents = topUp
    ? world.random.pick([100, 200, 300, 500, 500, 1000, 1000, 2000, 5000]) * 100
    : Math.max(1, Math.floor((player.free * world.random.pick([0.3, 0.5, 0.8])) / 100_00)) * 100_00;
  return placeOrder(world, { userId: player.id, topUp, cents, time });
}

const fullQueue = 40;

/** One second of life. */
export function liveSecond(world: World): void {
  const time = world.now();
  const player = somePlayer(world, time);
  if (!player) return;
  if (world.random.chance(0.3)) betSomething(world, player, time);
  else if (world.random.chance(0.07) && world.db.number('SELECT count(*) FROM orders WHERE state = 0') < fullQueue) {
    orderSomething(world, player, time, world.random.chance(0.65));
  }
}
