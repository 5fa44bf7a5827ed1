// A batch is run again and again through every kind of fault until it ends, and is compared with the ledger after each
// run. FAULT_ITEMS and FAULT_SEEDS make the run longer.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { movePoints } from '../../src/sandbox/world/orders.ts';
import { Random } from '../../src/sandbox/world/world.ts';
import { faults, openDesk } from '../support/desk.js';
import { spawnProgram } from '../support/program.js';
import { payoutFile } from './support.js';

const itemCount = Number(process.env.FAULT_ITEMS ?? 120);
const seeds = Array.from({ length: Number(process.env.FAULT_SEEDS ?? 1) }, (_, index) => index + 1);

function tally(keys) {
  const counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Each kind of batch: its command, what it should pay, and what the server has really done. */
const batches = {
  payments(desk, items) {
    const file = payoutFile(desk, ...items.map(({ user, amount }) => `${user},${amount}`));
    const sql =
      "SELECT userId || ' ' || (changeBalance / 100) AS key FROM ledger WHERE upType = 4 AND memo != 'colleague'";
    return {
      line: `points send --file ${file} --key k`,
      wanted: items.map(({ user, amount }) => `${user} ${amount}`),
      keyOf: ({ userId, amount }) => `${userId} ${amount}`,
      happened: () => desk.db.all(sql).map(({ key }) => key),
      faultRate: 0.12,
    };
  },
  orders: (desk, items) =>
    settlements(
      desk,
      'orders approve --kind up',
      items.map(({ user, amount }) => desk.topUp(user, amount)),
      0.12,
    ),
  rebates: (desk, items) =>
    settlements(
      desk,
      'rebates confirm',
      items.map(({ user, amount }) => desk.rebate(user, amount)),
      0.7,
    ),
};

/** The sandbox would refuse a second settlement, so what counts here is each request that it ran. */
function settlements(desk, command, ids, faultRate) {
  const file = join(desk.folder, 'ids.txt');
  writeFileSync(file, ids.join('\n'));
  const ran = [];
  const onRun = (body) => ran.push(...[body].flat().map((item) => String(item.newId ?? item.id)));
  return {
    line: `${command} --file ${file}`,
    wanted: ids,
    keyOf: ({ id }) => id,
    happened: () => ran,
    onRun,
    faultRate,
  };
}

function injectFaults(desk, batch, random, kill) {
  const late = [];
  const seen = [];
  let restarting;
  const kinds = {
    droppedReply: faults.dropReply(),
    droppedRequest: faults.dropRequest(),
    commitThenError: faults.errorAfterCommit(),
    lateCommit: (run) => void late.push(run),
    killBefore: (run) => void (kill() && late.push(run)),
    killAfter: (run) => run() && void kill(),
    restart(run) {
      if (random.chance(0.5)) run();
      restarting ??= desk.sandbox.restart().finally(() => {
        restarting = undefined;
      });
    },
    colleague(run, request, world) {
      const { userId, balance } = JSON.parse(request.text);
      if (!userId) return run();
      movePoints(world, { userId, topUp: true, cents: balance * 100, remark: 'colleague' }, 'night');
      return faults.refuse('Internal Server Error')(run, request, world);
    },
  };
  const order = Object.keys(kinds);
  desk.sandbox.faults.add(
    /^POST/,
    (commit, request, world) => {
      const run = () => {
        batch.onRun?.(JSON.parse(request.text));
        return commit();
      };
      if (random.chance(0.1)) late.shift()?.();
      if (!random.chance(batch.faultRate)) return run();
      // In turn, so that a short run meets every kind too.
      const kind = order[seen.length % order.length];
      seen.push(kind);
      return kinds[kind](run, request, world);
    },
    Number.POSITIVE_INFINITY,
  );
  // A kill also falls on reads: while planning, rechecking, or looking after a doubt.
  desk.sandbox.faults.add(
    /^GET/,
    (run) => (random.chance(0.2 / itemCount) ? void kill() : run()),
    Number.POSITIVE_INFINITY,
  );
  return { seen, late, settled: () => restarting };
}

describe.each(seeds)(`${itemCount} items, seed %i`, (seed) => {
  test.each(Object.keys(batches))(
    '%s: nothing twice, nothing falsely done, nothing silently missing',
    { timeout: 1_800_000 },
    async (name) => {
      const desk = await openDesk();
      const random = new Random(seed);
      const batch = batches[name](
        desk,
        Array.from({ length: itemCount }, () => ({
          user: random.between(10001, 10030),
          amount: random.between(1, 12),
        })),
      );
      const wanted = tally(batch.wanted);
      let running;
      const injected = injectFaults(desk, batch, random, () => running.child.kill('SIGKILL'));

      let runs = 0;
      for (let code; code !== 0; runs++) {
        running = spawnProgram(`${batch.line} --yes --json --concurrency 8`, { env: desk.env });
        const result = await running.finished;
        await injected.settled();
        code = result.code;
        const happened = tally(batch.happened());
        const results = result.stdout ? JSON.parse(result.stdout).results : [];
        const reportedDone = tally(
          results.filter(({ outcome }) => outcome === 'done' || outcome === 'skipped').map(batch.keyOf),
        );
        expect([...happened].filter(([key, count]) => count > (wanted.get(key) ?? 0))).toEqual([]);
        expect([...reportedDone].filter(([key, count]) => count > (happened.get(key) ?? 0))).toEqual([]);
        if (result.stdout) expect(results).toHaveLength(itemCount);
        if (code === null || results.some(({ outcome }) => outcome === 'done')) continue;

        // No more can be done alone. The server finishes what it had, and a person looks up each doubt in the ledger.
        for (const commit of injected.late.splice(0)) commit();
        desk.world.clock.advance(125_000);
        for (const { id } of name === 'payments'
          ? (await desk.run('audit list --outcome unknown --all --json')).json
          : []) {
          const found = desk.db.number('SELECT count(*) FROM ledger WHERE memo = ?', `#${id}`);
          await desk.run(`audit resolve ${id} ${found ? '--sent' : '--not-sent'}`);
        }
      }

      expect(tally(batch.happened())).toEqual(wanted);
      expect(injected.seen.length).toBeGreaterThan(0);
      if (process.env.FAULT_ITEMS) console.log(`${name}, seed ${seed}: ${runs} runs, ${injected.seen.length} faults`);
    },
  );
});
