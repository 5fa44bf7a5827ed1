// 1,000 approvals with the journal on, against a server that takes 20 ms over every call.
import { report, startServer } from './support/bench.js';

const [count, delayMs] = [1000, 20];
/** Each order is read again, and then approved. */
const roundTrips = 2 * count;

async function secondsAt(concurrency) {
  const server = await startServer();
  await server.ask('queue', count);
  await server.ask('delay', delayMs);
  const start = performance.now();
  const { summary } = JSON.parse(
    server.run(
      `orders approve --kind up --all-pending --accept noReceipt --max-amount 5000 --concurrency ${concurrency} --yes --json`,
    ),
  );
  if (summary.done !== count) throw new Error(`Only ${summary.done} were approved`);
  server.stop();
  return (performance.now() - start) / 1000;
}

for (const concurrency of [1, 4, 8]) {
  const [seconds, floor] = [await secondsAt(concurrency), (roundTrips * delayMs) / 1000 / concurrency];
  const figure = `${seconds.toFixed(1)} s, ${(seconds / floor).toFixed(2)}× the ${floor} s of its round trips`;
  report(`1,000 approvals, ${concurrency} at a time`, figure, '≤ 1.3×', seconds <= 1.3 * floor);
}
