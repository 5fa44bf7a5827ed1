// 1,000 approvals with the journal on, against a server that takes 20 ms over every call.
import { report, startServer } from './support/bench.js';

async function secondsAt(concurrency) {
  const server = await startServer();
  await server.ask('queue', 1000);
  await server.ask('delay', 20);
  const start = performance.now();
  const { summary } = JSON.parse(
    server.run(
      `orders approve --kind up --all-pending --accept noReceipt --max-amount 5000 --concurrency ${concurrency} --yes --json`,
    ),
  );
  if (summary.done !== 1000) throw new Error(`Only ${summary.done} were approved`);
  server.stop();
  return (performance.now() - start) / 1000;
}

const [alone, together] = [await secondsAt(1), await secondsAt(8)];
const gain = alone / together;
report(
  '1,000 approvals',
  `${alone.toFixed(1)} s one at a time, ${together.toFixed(1)} s at 8, ${gain.toFixed(1)}×`,
  '≥ 5×',
  gain >= 5,
);
