import type { Long } from './database.ts';
import { Refusal, type World } from './world.ts';

export const entryTypes = {
  win: 1,
  topUp: 2,
  withdrawal: 3,
  sent: 4,
  deducted: 5,
  bet: 6,
  betCancelled: 7,
  rebate: 8,
  goodwill: 9,
  referral: 10,
} as const;

export interface Player {
  id: Long;
  name: string;
  balance: number;
  introduceId: Long;
  lastLogIP: string;
  lastLogIPAddress: string;
  state: number;
}

export function playerOf({ db }: World, id: Long): Player {
  const player = db.get<Player>('SELECT * FROM players WHERE id = ?', id);
  if (!player) throw new Refusal('用户不存在');
  return player;
}

export interface LedgerEntry {
  userId: Long;
  type: keyof typeof entryTypes;
  /** Signed cents. */
  change: number;
  time: number;
  /** The bet, order or rebate behind it. */
  bizId?: Long;
  detail?: string;
  memo?: string;
}

/** The only way in which a balance moves, so the ledger always adds up. Returns the new balance. */
export function post(
  world: World,
  { userId, type, change, time, bizId = 0, detail = '', memo = '' }: LedgerEntry,
): number {
  const before = playerOf(world, userId).balance;
  const after = before + change;
  if (after < 0) throw new Refusal('余额不足');
  world.db.update('players', userId, { balance: after });
  world.db.insert('ledger', {
    userId,
    upType: entryTypes[type],
    beforeBalance: before,
    changeBalance: change,
    lastBalance: after,
    playDetail: detail,
    memo,
    bizId,
    upTime: time,
  });
  return after;
}
