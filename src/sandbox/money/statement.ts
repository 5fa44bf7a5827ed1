// The house's account as its provider would export it. An order's id decides its trap, so two exports agree.
import { stringify } from 'csv-stringify/sync';
import { type Area, RawReply } from '../server/area.ts';
import { wallTime } from '../server/rows.ts';
import type { Long } from '../world/database.ts';
import { day, minute, startOfDay, type World } from '../world/world.ts';

interface StoredOrder {
  id: Long;
  userId: Long;
  inOrOut: number;
  balance: number;
  payName: string;
  payNo: string;
  payTime: number;
  verifyTime: number;
}

interface Line {
  time: number;
  name: string;
  cents: number;
  ref: string;
  account?: string;
  memo?: string;
  direction?: string;
  status?: string;
}

/** A top-up that was sent twice by a double click has one payment. A withdrawal that was refunded has none. */
const paidOrders = `
  SELECT * FROM orders AS own WHERE payType < 98 AND payTime >= ? AND (state = 1 OR (state = 0 AND inOrOut = 1))
    AND NOT EXISTS (SELECT 1 FROM orders WHERE userId = own.userId AND balance = own.balance AND inOrOut = 1
      AND iif(own.inOrOut, id < own.id AND payTime > own.payTime - ${minute}, payType = 98 AND remark LIKE '% ' || own.id || ' %'))`;

const masked = (name: string) => `*${name.slice(1)}`;

function lineFor({
  id,
  userId,
  inOrOut,
  balance: cents,
  payName,
  payNo,
  payTime,
  verifyTime,
}: StoredOrder): Line | undefined {
  const ref = `S${String(id).padStart(9, '0')}`;
  if (!inOrOut) return { time: verifyTime, name: payName, account: payNo, cents, ref, direction: '支出' };
  const line = { time: payTime - (Number(id) % 20) * 1000, name: payName, cents, ref };
  const memo = `${userId}`;
  if (!payName) return { ...line, name: '*某', memo };
  const traps: Record<number, Line | undefined> = {
    0: undefined,
    2: { ...line, name: masked(payName), memo },
    4: { ...line, name: masked(payName) },
    6: { ...line, status: '交易关闭' },
  };
  const kind = Number(id) % 9;
  return kind in traps ? traps[kind] : line;
}

const stamp = (time: number) => wallTime(time).replace('T', ' ');

/** Yesterday and today. */
export function statementOf(world: World): string {
  const from = startOfDay(world.now()) - day;
  const stray = { time: from + 12 * 60 * minute, name: '沈癸', cents: 66_00, ref: `X${from / 1000}`, memo: '还你的' };
  const lines = [
    stray,
    ...world.db.all<StoredOrder>(paidOrders, from).flatMap((order) => lineFor(order) ?? []),
  ] as Line[];
  const rows = lines
    .sort((a, b) => b.time - a.time)
    .map(({ time, name, account = '', cents, ref, memo = '', direction = '收入', status = '交易成功' }) => {
      return [stamp(time), name, account, direction, (cents / 100).toFixed(2), status, ref, memo];
    });
  return stringify(
    [
      ['沙盒对账单（数据均为虚构）'],
      [`起始时间：${stamp(from)}  终止时间：${stamp(world.now())}`],
      ['交易时间', '交易对方', '对方账号', '收/支', '金额(元)', '交易状态', '交易单号', '备注'],
      ...rows,
      [`共 ${rows.length} 笔`],
    ],
    { bom: true },
  );
}

/** No real backend has this. */
export const statement: Area = {
  openRoutes: {
    'GET /sandbox/statement': ({ world }) =>
      new RawReply(200, statementOf(world), { 'content-type': 'text/csv; charset=utf-8' }),
  },
};
