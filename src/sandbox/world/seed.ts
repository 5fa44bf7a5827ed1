import { betSomething, orderSomething, somePlayer } from './activity.ts';
import { settleBets } from './bets.ts';
import type { Long } from './database.ts';
import { movePoints, placeOrder, settleOrder } from './orders.ts';
import { closeDays, grantGoodwill, settleRebate } from './rebates.ts';
import { lotteries } from './rounds.ts';
import { day, minute, startOfDay, type World } from './world.ts';

const withdrewBefore = `
  SELECT id, balance FROM players WHERE state = 1 AND balance >= 30000
    AND id IN (SELECT userId FROM player_accounts)
    AND id IN (SELECT userId FROM orders WHERE state = 1 AND inOrOut = 0 AND payType < 98)
    AND id NOT IN (SELECT userId FROM orders WHERE state = 0)
    AND id BETWEEN 10004 AND 10030
  ORDER BY id LIMIT 4`;

/** A pending order for each thing that an operator should stop at. The newcomer's, on a shared account, is there already. */
function placeSuspectOrders(world: World, now: number): void {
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

export interface SeedOptions {
  /** Days of history. */
  days: number;
  /** Leave some orders and yesterday's rebates waiting. */
  pending: boolean;
}

const nicknames = `清风 好运来 小鱼儿 阿宝 晚风🌙 Lucky7 南山 一路发 橘子汽水 老猫 𠮷祥 星河 大米 云淡风轻 K哥 柠檬🍋
  北巷 青柠 追光者 木子 半夏 咖啡不加糖 山海 小满`.split(/\s+/);
const surnames = [...'赵钱孙李周吴郑王冯陈褚卫'];
const givenNames = [...'甲乙丙丁戊己庚辛'];
const places = ['广东深圳', '浙江杭州', '四川成都', '湖北武汉', '福建厦门', '江苏南京', '湖南长沙', '辽宁大连'];

const playerCount = 48;
const firstPlayerId = 10001;
/** One id beyond 2^53, so that a client that rounds it is caught. */
export const longPlayerId = 9007199254740993n;

function addPlayer(world: World, index: number, registerTime: number): Long {
  const { db, random } = world;
  const id = index === playerCount - 1 ? longPlayerId : firstPlayerId + index;
  const place = random.pick(places);
  // The addresses are from the blocks kept for documentation, and the phone numbers from no real block.
  db.insert('players', {
    id,
    name: `${nicknames[index % nicknames.length]}${index < nicknames.length ? '' : index}`,
    phoneNo: `1000000${1000 + index}`,
    phoneNoAddress: place,
    qqNo: String(900_100 + index),
    introduceId: index > 5 && index % 3 === 0 ? firstPlayerId + (index % 5) : 0,
    registerTime,
    registerIP: `192.0.2.${10 + (index % 40)}`,
    registerIPAddress: place,
    lastLogTime: world.now() - random.between(1, 600) * minute,
    lastLogIP: `198.51.100.${10 + (index % 44)}`,
    lastLogIPAddress: place,
    state: { 30: 2, 31: 3 }[index] ?? 1,
  });
  if (index % 11 === 10) return id;
  // The last players share account numbers with the first, as some real ones do.
  const holder = index % 45;
  const payType = [1, 2, 4, 1, 5][holder % 5] ?? 1;
  // The two lists come round together after 24, and a namesake would keep a statement from matching.
  db.insert('player_accounts', {
    userId: id,
    payType,
    payName: `${surnames[index % surnames.length]}${givenNames[(index + Math.floor(index / 24)) % givenNames.length]}`,
    payNo: payType === 4 ? `000000123456789${1000 + holder}` : `demo${holder}@example.com`,
  });
  return id;
}

function settleRebatesBefore(world: World, date: number, time: number): void {
  const sql = 'SELECT id, expectedRebate AS cents FROM rebates WHERE state = 0 AND rebateDate < ?';
  for (const { id, cents } of world.db.all<{ id: Long; cents: number }>(sql, date)) {
    const confirm = world.random.chance(0.95);
    settleRebate(world, id, { confirm, cents, admin: 'admin', memo: confirm ? '' : '对刷流水', time });
  }
}

function playHistory(world: World, from: number, to: number): void {
  const { random } = world;
  for (let time = from; time < to; time += random.between(60, 720) * 1000) {
    settleBets(world, time);
    closeDays(world, time);
    settleRebatesBefore(world, startOfDay(to) - day, time);
    const player = somePlayer(world, time);
    if (!player) continue;
    const admin = random.pick(['admin', 'night']);
    if (player.free < 100_00 || random.chance(0.08)) {
      const id = orderSomething(world, player, time, player.free < 3000_00);
      const approve = random.chance(0.93);
      settleOrder(world, id, { approve, admin, remark: approve ? '' : '信息不符', time: time + 40_000 });
    } else if (random.chance(0.01)) {
      const topUp = random.chance(0.7);
      movePoints(
        world,
        { userId: player.id, topUp, cents: 88_00, remark: topUp ? '活动奖励' : '误送扣回', time },
        admin,
      );
    } else if (random.chance(0.004)) grantGoodwill(world, player.id, 18_80, '生日快乐', admin, time);
    else betSomething(world, player, time);
  }
}

/** The last minutes are as busy as the live demo, so that every card opens with bettors in its last round. */
function playLastRounds(world: World, now: number): void {
  for (let time = now - 11 * minute; time < now; time += 5000) {
    settleBets(world, time);
    const player = somePlayer(world, time);
    // The long id would widen a column on the first page of every list.
    if (player && BigInt(player.id) !== longPlayerId) betSomething(world, player, time);
  }
}

function leavePending(world: World, now: number): void {
  // Older than the browsing limit: a client that loses it has a bug.
  placeOrder(world, { userId: firstPlayerId + 8, topUp: true, cents: 300_00, time: now - 12 * day });
  for (let left = 10; left > 0; left--) {
    const player = somePlayer(world, now);
    if (player) orderSomething(world, player, now - left * 97_000, left % 5 > 1);
  }
  placeOrder(world, { userId: firstPlayerId + playerCount - 2, topUp: true, cents: 200_50, time: now - 30_000 });
  placeSuspectOrders(world, now);
}

export function seedCore(world: World, { days, pending }: SeedOptions): void {
  const { db, random } = world;
  const now = world.now();
  const start = Math.min(startOfDay(now) - days * day, now - 30 * minute);
  db.insert('admins', { id: 1, name: '超级管理员', loginName: 'admin', loginPwd: 'sandbox123' });
  db.insert('admins', { id: 2, name: '夜班', loginName: 'night', loginPwd: 'sandbox123' });
  for (const name of ['1.7', '2.0', '2.8', '3.0']) db.insert('plays', { name });
  for (const { id } of lotteries) db.insert('lottery_switches', { id });
  world.remember('openDay', startOfDay(start));

  for (let index = 0; index < playerCount; index++) {
    const isNewcomer = index === playerCount - 2;
    const joinsLater = index >= 36 && index < playerCount - 1;
    const joinsAt = isNewcomer ? now - 9 * minute : joinsLater ? random.between(start, now - 30 * minute) : start;
    const userId = addPlayer(world, index, joinsAt);
    if (joinsLater) continue;
    const id = placeOrder(world, { userId, topUp: true, cents: 2000_00, time: start });
    settleOrder(world, id, { approve: true, admin: 'admin', time: start });
  }
  if (days > 0) {
    playHistory(world, start + minute, now - 18 * minute);
    playLastRounds(world, now);
  }
  settleBets(world, now);
  closeDays(world, now);
  if (pending) leavePending(world, now);
  else settleRebatesBefore(world, now, now);
}
