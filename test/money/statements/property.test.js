// Made-up days of top-ups, held against what really came in. STATEMENT_DAYS=600 is the long run.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { settleOrder } from '../../../src/sandbox/world/orders.ts';
import { crowdedDay, exported, idOf, ordinaryDay, plainExport, storyOf } from './days.js';
import { openStatementDesk } from './support.js';

const days = Number(process.env.STATEMENT_DAYS ?? 30);

async function playDay({ setting, topUps, exports }, tally) {
  const { names, minutes } = setting;
  const desk = await openStatementDesk({}, minutes + 120);
  for (const [player, name] of names.entries()) {
    desk.db.insert('players', { id: Number(idOf(player)), name, registerTime: 0, balance: 100_000_00 });
    desk.bind(Number(idOf(player)), name);
  }
  const stories = topUps.map((topUp, index) => storyOf(topUp, index, setting));
  const orders = stories.flatMap((story) => story.orders.map((order) => ({ ...order, story })));
  orders.sort((a, b) => a.minute - b.minute);
  for (const { player, minute, amount } of stories.flatMap(({ withdrawal }) => withdrawal ?? []))
    desk.withdrawn(Number(idOf(player)), minute, amount, names[player]);

  /** How many more payments of its amount the player has made than they have been credited. */
  const owed = ({ player, amount }, among = stories) => {
    const isLike = (each) => each.player === player && each.amount === amount;
    const paid = among.flatMap(({ lines }) => lines).filter((line) => line.pays && isLike(line));
    return paid.length - orders.filter((order) => (order.byHand || order.paidBy) && isLike(order)).length;
  };

  const whole = { ...plainExport, readAt: minutes + 60 };
  for (const { readAt, span, account, ...layout } of [...exports.toSorted((a, b) => a.readAt - b.readAt), whole]) {
    for (const order of orders.filter(({ id, minute }) => !id && minute <= readAt)) {
      const { player, minute, amount, kind } = order;
      order.id = desk.order(Number(idOf(player)), minute, amount, names[player]);
      // A person does not credit money that the screen shows as used.
      order.byHand =
        ['byHand', 'points'].includes(kind) &&
        owed(order, [...new Set(orders.flatMap(({ id, story }) => (id ? story : [])))]) > 0;
      if (order.byHand && kind === 'byHand') desk.approveByHand(order.id, minute + 8);
      else if (order.byHand) {
        settleOrder(desk.world, Number(order.id), { approve: false, admin: 'night' });
        desk.sendByHand(Number(idOf(player)), minute + 8, amount);
      }
    }
    // An export that parts a receipt from its reversal shows nobody the truth, so it has all of a story or none.
    const come = stories
      .filter(({ lines }) => lines.length > 0 && lines.every(({ minute }) => minute <= readAt))
      .sort((a, b) => a.lines[0].minute - b.lines[0].minute);
    const listed = come.slice(
      ...span.toSorted((a, b) => a - b).map((share) => Math.round((come.length * share) / 100)),
    );
    const { text, byLine } = exported(
      listed.flatMap(({ lines }) => lines),
      layout,
      desk.at,
    );
    const run = await desk.run(
      `orders approve --kind up --statement - --yes --json ${account && `--account ${account}`}`.trim(),
      { stdin: text },
    );
    expect(run.code, run.stderr).toBe(0);
    for (const { id, line } of run.json.results.filter(({ outcome }) => outcome === 'done'))
      orders.find((order) => order.id === id).paidBy = byLine[line];
  }

  const approved = orders.filter(({ paidBy }) => paidBy);
  const isOwn = ({ player, amount, minute, paidBy }) =>
    paidBy.pays && paidBy.player === player && paidBy.amount === amount && Math.abs(paidBy.minute - minute) <= 32;
  expect(desk.posts(/pay-verify/)).toHaveLength(approved.length);
  expect(approved.filter((order) => !isOwn(order) || owed(order) < 0)).toEqual([]);

  const honest = orders.filter(({ kind }) => kind === 'honest');
  tally.honest += honest.length;
  tally.matched += honest.filter(({ paidBy }) => paidBy).length;
  tally.approved += approved.length;
  await desk.sandbox.stop();
}

test.each([
  ['crowded', crowdedDay, days, 0.5],
  ['ordinary', ordinaryDay, Math.ceil(days / 30), 0.95],
])(
  'on %s days no order is approved without a receipt of its own, whatever the exports',
  { timeout: 60_000 + days * 3000 },
  async (name, aDay, numRuns, leastShare) => {
    const tally = { honest: 0, matched: 0, approved: 0 };
    await fc.assert(
      fc.asyncProperty(aDay, (day) => playDay(day, tally)),
      { seed: Number(process.env.STATEMENT_SEED ?? 1), numRuns, endOnFailure: name === 'ordinary' },
    );
    if (process.env.STATEMENT_DAYS) console.log(name, numRuns, tally);
    expect(tally.matched / tally.honest).toBeGreaterThan(leastShare);
  },
);
