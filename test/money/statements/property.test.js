// Made-up days of top-ups, held against what really came in. STATEMENT_DAYS=600 is the long run.
import { basename } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { journalOf } from '../../../src/engine/record/entries.ts';
import { settleOrder } from '../../../src/sandbox/world/orders.ts';
import { openStatementDesk } from './support.js';

const days = Number(process.env.STATEMENT_DAYS ?? 30);
const lastMinute = 240;
const names = ['周戊', '周戊', '吴戊', '吴己', '吴己', '郑庚', '郑小庚', '王辛', '冯壬', '陈癸', '褚甲', '卫乙'];
const weighted = (weights) =>
  fc.oneof(...Object.entries(weights).map(([value, weight]) => ({ arbitrary: fc.constant(value), weight })));
const upTo = (max) => fc.noBias(fc.nat(max));

const topUp = fc.record({
  player: upTo(names.length - 1),
  amount: fc.constantFrom(100, 200, 500, 1000),
  second: upTo(lastMinute * 60),
  /** From the order to its money. */
  delay: upTo(600).map((seconds) => seconds - 180),
  kind: weighted({ honest: 12, unpaid: 3, repeated: 2, byHand: 2, points: 1 }),
  look: weighted({ name: 5, nameAndId: 2, maskAndId: 2, mask: 1 }),
});

const anExport = fc.record({
  /** When it is read; it holds some part of what had come by then. */
  readAt: upTo(lastMinute),
  span: fc.tuple(upTo(100), upTo(100)),
  loses: fc.subarray(['ref', 'memo', 'seconds']),
  newestFirst: fc.boolean(),
});

const aDay = fc.record({
  topUps: fc.array(topUp, { minLength: 1, maxLength: 30, size: 'max' }),
  exports: fc.array(anExport, { maxLength: 4, size: 'max' }),
});

const idOf = (player) => String(10001 + player);

function eventsOf(topUps) {
  return topUps.flatMap(({ player, amount, second, delay, kind, look }, index) => {
    const order = { player, amount, minute: second / 60, kind };
    const name = /mask/.test(look) ? `*${names[player].at(-1)}` : names[player];
    const payment = {
      player,
      amount,
      name,
      minute: (second + delay) / 60,
      memo: /Id/.test(look) ? idOf(player) : '',
      ref: `R${1000 + index}`,
    };
    if (kind === 'unpaid') return [order];
    const again = kind === 'repeated' ? [{ ...order, kind: 'unpaid', minute: order.minute + 12 }] : [];
    return [{ ...order, payment }, ...again];
  });
}

/** Whether every credit can be given a payment of its own. */
function eachHasItsOwn(credits, payments, bears) {
  const holders = new Map();
  const place = (credit, tried) =>
    payments.some((payment) => {
      if (!bears(credit, payment) || tried.has(payment)) return false;
      tried.add(payment);
      return (!holders.has(payment) || place(holders.get(payment), tried)) && holders.set(payment, credit);
    });
  return credits.every((credit) => place(credit, new Set()));
}

async function playDay({ topUps, exports }, tally) {
  const desk = await openStatementDesk();
  const session = desk.session();
  const orders = eventsOf(topUps).sort((a, b) => a.minute - b.minute);
  const payments = orders.flatMap(({ payment }) => payment ?? []).sort((a, b) => a.minute - b.minute);
  const files = new Map();
  const approvals = () =>
    journalOf(session)
      .where('receipt IS NOT NULL')
      .map(({ target, receipt }) => ({
        ...orders.find(({ id }) => id === target),
        paidBy: files.get(receipt.file)[receipt.line - 2],
      }));

  const whole = { readAt: lastMinute + 20, span: [0, 100], loses: [] };
  for (const { readAt, span, loses, newestFirst } of [...exports.toSorted((a, b) => a.readAt - b.readAt), whole]) {
    for (const order of orders.filter(({ id, minute }) => !id && minute <= readAt)) {
      const { player, minute, amount, kind, payment } = order;
      order.id = desk.order(Number(idOf(player)), minute, amount, names[player]);
      // A person does not credit money that the screen shows as used.
      order.byHand = ['byHand', 'points'].includes(kind) && !approvals().some(({ paidBy }) => paidBy === payment);
      if (order.byHand && kind === 'byHand') desk.approveByHand(order.id, minute + 8);
      else if (order.byHand) {
        settleOrder(desk.world, Number(order.id), { approve: false, admin: 'night' });
        desk.sendByHand(Number(idOf(player)), minute + 8, amount);
      }
    }
    const come = payments.filter(({ minute }) => minute <= readAt);
    const listed = come.slice(
      ...span.toSorted((a, b) => a - b).map((share) => Math.round((come.length * share) / 100)),
    );
    if (newestFirst) listed.reverse();
    const lines = listed.map(({ minute, amount, name, memo, ref }) => {
      const line = desk.line(minute, amount, name, {
        memo: loses.includes('memo') ? '' : memo,
        ref: loses.includes('ref') ? '' : ref,
      });
      return loses.includes('seconds') ? { ...line, time: line.time.slice(0, -3) } : line;
    });
    const path = desk.file(...lines);
    files.set(basename(path), listed);
    expect((await desk.approve(path)).code).toBe(0);
  }

  const approved = approvals();
  const byHand = orders.filter((order) => order.byHand);
  const bears = ({ player, amount, minute }, payment) =>
    payment.amount === amount &&
    Math.abs(payment.minute - minute) <= 31 &&
    (payment.name === names[player] || payment.memo === idOf(player));
  expect(desk.posts(/pay-verify/)).toHaveLength(approved.length);
  expect(approved.filter((order) => !bears(order, order.paidBy))).toEqual([]);
  const left = payments.filter((payment) => !byHand.some((order) => order.payment === payment));
  expect(eachHasItsOwn(approved, left, bears)).toBe(true);

  const honest = orders.filter(({ kind }) => kind === 'honest');
  const isApproved = ({ id }) => approved.some((order) => order.id === id);
  tally.honest += honest.length;
  tally.matched += honest.filter(isApproved).length;
  tally.approved += approved.length;
  tally.onAnothersMoney += approved.filter(({ player, paidBy }) => paidBy.player !== player).length;
  await session.close();
  await desk.sandbox.stop();
}

test('no order is approved without a receipt of its own, whatever the exports', {
  timeout: 30_000 + days * 3000,
}, async () => {
  const tally = { honest: 0, matched: 0, approved: 0, onAnothersMoney: 0 };
  await fc.assert(
    fc.asyncProperty(aDay, (day) => playDay(day, tally)),
    { seed: Number(process.env.STATEMENT_SEED ?? 1), numRuns: days },
  );
  if (process.env.STATEMENT_DAYS) console.log(tally);
  expect(tally.matched / tally.honest).toBeGreaterThan(0.6);
});
