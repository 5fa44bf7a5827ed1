import type { Long } from './database.ts';
import { playerOf, post } from './ledger.ts';
import { Refusal, type World } from './world.ts';

export interface NewOrder {
  userId: Long;
  topUp: boolean;
  cents: number;
  time?: number;
  id?: Long;
  payType?: number;
  payName?: string;
  payNo?: string;
  remark?: string;
}

interface Account {
  payType: number;
  payName: string;
  payNo: string;
}

export function pendingCount({ db }: World): number {
  return db.number('SELECT count(*) FROM orders WHERE state = 0') || -1;
}

function announce(world: World): void {
  if (world.events.listenerCount('push') > 0) world.push('manage', 'setUpDwonCount', pendingCount(world));
}

export function placeOrder(world: World, { userId, topUp, cents, time = world.now(), ...given }: NewOrder): Long {
  const { db } = world;
  const player = playerOf(world, userId);
  const account = db.get<Account>('SELECT payType, payName, payNo FROM player_accounts WHERE userId = ?', userId);
  const earlier = db.all<{ inOrOut: number }>(
    'SELECT DISTINCT inOrOut FROM orders WHERE userId = ? AND state = 1',
    userId,
  );
  const id = db.insert('orders', {
    userId,
    inOrOut: topUp,
    balance: cents,
    lastBalance: player.balance,
    payIP: player.lastLogIP,
    payIPAddress: player.lastLogIPAddress,
    payTime: time,
    isFirst: earlier.length === 0 ? null : !earlier.some(({ inOrOut }) => Boolean(inOrOut) === topUp),
    payType: 1,
    ...account,
    ...given,
  });
  announce(world);
  return id;
}

interface Decision {
  approve: boolean;
  admin: string;
  remark?: string;
  time?: number;
}

interface StoredOrder {
  userId: Long;
  inOrOut: number;
  payType: number;
  balance: number;
  remark: string;
}

/** False if the order is not pending. Points move when an order is approved, not when it is placed. */
export function settleOrder(world: World, id: Long, { approve, admin, remark, time = world.now() }: Decision): boolean {
  const order = world.db.get<StoredOrder>('SELECT * FROM orders WHERE id = ? AND state = 0', id);
  if (!order) return false;
  const memo = remark || order.remark;
  if (approve) {
    const byHand = order.payType >= 98;
    const type = order.inOrOut ? (byHand ? 'sent' : 'topUp') : byHand ? 'deducted' : 'withdrawal';
    const change = order.inOrOut ? order.balance : -order.balance;
    world.db.update('orders', id, {
      lastBalance: post(world, { userId: order.userId, type, change, time, bizId: id, memo }),
    });
  }
  world.db.update('orders', id, { state: approve ? 1 : 2, remark: memo, verifyAdmin: admin, verifyTime: time });
  announce(world);
  return true;
}

export function movePoints(world: World, order: NewOrder, admin: string): void {
  if (order.cents <= 0) throw new Refusal('金额必须大于0');
  const id = placeOrder(world, { ...order, payType: order.topUp ? 98 : 99, payName: '', payNo: '' });
  settleOrder(world, id, { approve: true, admin, time: order.time });
}
