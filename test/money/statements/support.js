import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { displayTime } from '../../../src/domain/time.ts';
import { movePoints, settleOrder } from '../../../src/sandbox/world/orders.ts';
import { openDesk } from '../../support/desk.js';

const columns = {
  time: '交易时间',
  name: '交易对方',
  direction: '收/支',
  amount: '金额',
  status: '交易状态',
  ref: '交易单号',
  memo: '备注',
};

/** A desk whose times are given in minutes from a moment some hours ago, and where no name is taken yet. */
export async function openStatementDesk(options, minutesAgo = 360) {
  const desk = await openDesk(options);
  for (const table of ['player_accounts', 'orders'])
    desk.db.execute(`UPDATE ${table} SET payName = '户' || char(19968 + userId % 100)`);
  const start = Math.floor(desk.world.now() / 60_000 - minutesAgo) * 60_000 + 5000;
  const at = (minutes) => start + Math.round(minutes * 60_000);
  const line = (minutes, amount, name, more) => ({
    time: displayTime(new Date(at(minutes))),
    direction: '收入',
    status: '交易成功',
    amount,
    name,
    ...more,
  });
  const file = (...lines) => {
    const path = join(desk.folder, `statement-${readdirSync(desk.folder).length}.csv`);
    const rows = [columns, ...lines].map((row) =>
      Object.keys(columns)
        .map((key) => row[key] ?? '')
        .join(),
    );
    writeFileSync(path, `${rows.join('\n')}\n`);
    return path;
  };
  const match = async (path, more = '') =>
    (await desk.run(`orders match --kind up --statement ${path} --json --lang en ${more}`.trim())).json;
  return Object.assign(desk, {
    at,
    line,
    file,
    match,
    order: (userId, minutes, amount, payName) => desk.topUp(userId, amount, { time: at(minutes), payName }),
    approveByHand: (id, minutes) =>
      settleOrder(desk.world, Number(id), { approve: true, admin: 'night', time: at(minutes) }),
    withdrawn: (userId, minutes, amount, payName) =>
      desk.approveByHand(desk.withdrawal(userId, amount, { time: at(minutes), payName }), minutes + 1),
    bind: (userId, payName) =>
      desk.db.execute(
        "REPLACE INTO player_accounts (userId, payType, payName, payNo) VALUES (?, 1, ?, 'a@example.com')",
        userId,
        payName,
      ),
    sendByHand: (userId, minutes, amount) =>
      movePoints(desk.world, { userId, topUp: true, cents: amount * 100, time: at(minutes) }, 'night'),
    results: async (path, more) => (await match(path, more)).map(({ result }) => result),
    approve: (path, more = '') =>
      desk.run(`orders approve --kind up --statement ${path} --yes --json --lang en ${more}`.trim()),
  });
}
