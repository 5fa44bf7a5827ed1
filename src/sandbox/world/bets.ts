import type { Long } from './database.ts';
import { type Player, post } from './ledger.ts';
import { closesBeforeDraw, drawTime, findLottery, type Lottery, lastDrawn, resultText, sumOf } from './rounds.ts';
import type { World } from './world.ts';

/** Odds are in hundredths. */
export const betKinds: Record<string, { odds: number; wins(sum: number): boolean }> = {
  大: { odds: 195, wins: (sum) => sum >= 14 },
  小: { odds: 195, wins: (sum) => sum < 14 },
  单: { odds: 195, wins: (sum) => sum % 2 === 1 },
  双: { odds: 195, wins: (sum) => sum % 2 === 0 },
  大单: { odds: 400, wins: (sum) => sum >= 14 && sum % 2 === 1 },
  小双: { odds: 400, wins: (sum) => sum < 14 && sum % 2 === 0 },
  大双: { odds: 350, wins: (sum) => sum >= 14 && sum % 2 === 0 },
  小单: { odds: 350, wins: (sum) => sum < 14 && sum % 2 === 1 },
  极大: { odds: 1500, wins: (sum) => sum >= 22 },
  极小: { odds: 1500, wins: (sum) => sum <= 5 },
  '13点': { odds: 1200, wins: (sum) => sum === 13 },
};

export interface NewBet {
  player: Player;
  lottery: Lottery;
  playId: number;
  kind: string;
  stake: number;
  time: number;
}

/** Does nothing while the round is closed or betting is banned. Emits `bet`. */
export function placeBet(world: World, bet: NewBet): void {
  const { player, lottery, playId, kind, stake, time } = bet;
  const qiShu = lastDrawn(lottery, time) + 1;
  const banned = world.db.number('SELECT banState FROM lottery_switches WHERE id = ?', lottery.id);
  if (banned || time >= drawTime(lottery, qiShu) - closesBeforeDraw) return;
  const playDetail = `${kind}${stake / 100}`;
  const bizId = world.db.insert('bets', {
    userId: player.id,
    lotteryId: lottery.id,
    playId,
    qiShu,
    kind,
    playDetail,
    stake,
    odds: betKinds[kind]?.odds ?? 0,
    ipAddress: player.lastLogIPAddress,
    orderTime: time,
  });
  post(world, { userId: player.id, type: 'bet', change: -stake, time, bizId, detail: playDetail });
  world.events.emit('bet', { ...bet, qiShu, playDetail });
}

interface OpenBet {
  id: Long;
  userId: Long;
  lotteryId: number;
  qiShu: number;
  kind: string;
  playDetail: string;
  stake: number;
  odds: number;
}

export function settleBets(world: World, time: number): void {
  for (const bet of world.db.all<OpenBet>('SELECT * FROM bets WHERE isJieSuan = 0')) {
    const lottery = findLottery(bet.lotteryId);
    if (!lottery || bet.qiShu > lastDrawn(lottery, time)) continue;
    const award = betKinds[bet.kind]?.wins(sumOf(lottery, bet.qiShu)) ? Math.floor((bet.stake * bet.odds) / 100) : 0;
    world.db.update('bets', bet.id, { isJieSuan: 1, award, results: resultText(lottery, bet.qiShu), settleTime: time });
    if (award)
      post(world, { userId: bet.userId, type: 'win', change: award, time, bizId: bet.id, detail: bet.playDetail });
  }
}
