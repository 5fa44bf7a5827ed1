import { settleOrder } from '../../src/sandbox/world/orders.ts';

/** Each result as its outcome, and the guard that stopped it. */
export const stops = ({ json }) => json.results.map(({ outcome, guard }) => [outcome, guard].filter(Boolean).join(' '));

export const ban = (desk, userId) => desk.db.execute('UPDATE players SET state = 3 WHERE id = ?', userId);

const ago = (minutes) => ({ time: Date.now() - minutes * 60_000 });

/** Oldest first: one withdrawal for each serious guard, and a sound one. */
export function suspectWithdrawals(desk) {
  ban(desk, 10009);
  return {
    balance: desk.withdrawal(10004, 2500, ago(9)),
    noPayee: desk.withdrawal(10005, 10, { payNo: '', ...ago(8) }),
    unboundPayee: desk.withdrawal(10006, 10, { payNo: 'thief@example.com', ...ago(7) }),
    nameMismatch: desk.withdrawal(10007, 10, { payName: '蒋壬', ...ago(6) }),
    standing: desk.withdrawal(10009, 10, ago(5)),
    sound: desk.withdrawal(10008, 10, ago(4)),
  };
}

export function approvedTopUp(desk, userId, amount, minutesAgo, more) {
  const { time } = ago(minutesAgo);
  settleOrder(desk.world, Number(desk.topUp(userId, amount, { time, ...more })), {
    approve: true,
    admin: 'night',
    time,
  });
}

/** Three top-ups in one sitting. */
export function showHarm(desk, userId) {
  for (const minutes of [30, 20, 10]) approvedTopUp(desk, userId, 10, minutes);
}
