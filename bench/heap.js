// 100,000 ticks and 10,000 pushes, with time running fast in the program and in the sandbox. A tick is one paint.
// Usage: node bench/heap.js [ticks]
import { setTimeout as sleep } from 'node:timers/promises';
import { report, startServer } from './support/bench.js';
import { openProbed } from './support/probing.js';

const speed = 500;
const ticks = Number(process.argv[2] ?? 100_000);

async function measure(name, line) {
  const server = await startServer();
  await server.ask('queue', 30);
  await server.ask('speedUp', speed);
  server.run(['profile', 'set', 'overdue-minutes', '0'].join(' '));
  const { screen, probe } = openProbed(server, `${line} --timeout 3600`, { PROBE_SPEED: speed, PROBE_GC: 1 });
  await screen.sees('上分 30');
  let pushed = 0;
  const runTo = async (goal) => {
    for (let done = 0; done < goal; done = (await probe()).ticks) {
      for (let step = 0; step < 50; step++) {
        const due = Math.min(Math.ceil((done / 10 + 100 - pushed) / (50 - step)), goal / 10 - pushed);
        await server.ask('push', due);
        pushed += Math.max(0, due);
        await sleep(40);
      }
    }
    await server.ask('push', goal / 10 - pushed);
    pushed = goal / 10;
    // The least of a few, since a reply may be in hand at any one moment.
    const samples = [await probe(), await probe(), await probe()];
    return Math.min(...samples.map(({ heapUsed }) => heapUsed)) / 1e6;
  };
  const [early, late] = [await runTo(ticks / 10), await runTo(ticks)];
  const growth = (late / early - 1) * 100;
  report(
    `heap, ${name}`,
    `${early.toFixed(1)} MB after a tenth, ${late.toFixed(1)} MB at the end, ${growth.toFixed(1)}%`,
    '≤ 10%',
    growth <= 10,
  );
  await screen.close();
  server.stop();
}

await Promise.all([measure('console', 'open Home'), measure('watch', 'watch')]);
