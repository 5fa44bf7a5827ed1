import type { Long } from './database.ts';
import { playerOf, post } from './ledger.ts';
import { day, Refusal, startOfDay, type World } from './world.ts';

export interface NewRebate {
  userId: Long;
  cents: number;
  playId?: number;
  turnover?: number;
  loss?: number;
  date?: number;
}

export function addRebate(world: World, { userId, cents, playId = 1, turnover = 0, loss = 0, date }: NewRebate): Long {
  return world.db.insert('rebates', {
    userId: playerOf(world, userId).id,
    playId,
    waterBalance: turnover,
    loseBalance: loss,
    expectedRebate: cents,
    rebateDate: date ?? startOfDay(world.now()),
  });
}

interface Decision {
  confirm: boolean;
  cents: number;
  admin: string;
  memo?: string;
  time?: number;
  type?: 'rebate' | 'goodwill';
}

/** False if the rebate is not pending. */
export function settleRebate(world: World, id: Long, decision: Decision): boolean {
  const { confirm, cents, admin, memo = '', time = world.now(), type = 'rebate' } = decision;
  const rebate = world.db.get<{ userId: Long }>('SELECT userId FROM rebates WHERE id = ? AND state = 0', id);
  if (!rebate) return false;
  if (cents < 0) throw new Refusal('金额不能小于0');
  if (confirm) post(world, { userId: rebate.userId, type, change: cents, time, bizId: id, memo });
  return world.db.update('rebates', id, {
    state: confirm ? 1 : 2,
    actualRebate: confirm ? cents : 0,
    upTime: time,
    upName: admin,
    memo,
  });
}

export function grantGoodwill(
  world: World,
  userId: Long,
  cents: number,
  memo: string,
  admin: string,
  time = world.now(),
): void {
  if (cents <= 0) throw new Refusal('金额必须大于0');
  const id = addRebate(world, { userId, cents, playId: 0, date: startOfDay(time) });
  settleRebate(world, id, { confirm: true, cents, admin, memo, time, type: 'goodwill' });
}

const leastTurnover = 300_00;

interface Turnover {
  userId: Long;
  introduceId: Long;
  playId: number;
  turnover: number;
  loss: number;
}

/** Once a Beijing day has ended, its turnover earns rebates, and pays the introducers. */
export function closeDays(world: World, time: number): void {
  for (let open = Number(world.recall('openDay')); open + day <= time; open += day) {
    const rows = world.db.all<Turnover>(
      `SELECT userId, introduceId, playId, sum(stake) AS turnover, max(0, sum(stake - award)) AS loss
       FROM bets JOIN players ON players.id = userId
       WHERE orderTime >= ? AND orderTime < ? GROUP BY userId, playId HAVING turnover >= ?`,
      open,
      open + day,
      leastTurnover,
    );
    for (const { userId, introduceId, playId, turnover, loss } of rows) {
      addRebate(world, {
        userId,
        playId,
        turnover,
        loss,
        cents: Math.round(turnover * 0.008 + loss * 0.05),
        date: open,
      });
      const change = Math.round(turnover * 0.002);
      if (introduceId) post(world, { userId: introduceId, type: 'referral', change, time, memo: `下线 ${userId}` });
    }
    world.remember('openDay', open + day);
  }
}
