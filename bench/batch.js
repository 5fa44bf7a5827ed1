// A batch of approvals with the journal on, beside a bare client that makes the same calls and nothing else.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { report, startServer } from './support/bench.js';

function approveAll(server, count, concurrency) {
  const { summary } = JSON.parse(
    server.run(
      `orders approve --kind up --all-pending --accept noReceipt --max-amount 5000 --concurrency ${concurrency} --yes --json`,
    ),
  );
  if (summary.done !== count) throw new Error(`Only ${summary.done} were approved`);
}

/** Lists the orders, and then reads and approves each. */
async function callBare(server, count, concurrency) {
  const { tokens } = JSON.parse(readFileSync(join(server.env.LOTDESK_CONFIG_DIR, 'config.json'))).profiles.default;
  const headers = { authorization: `Bearer ${tokens.access}`, 'content-type': 'application/json' };
  async function call(path, body) {
    const reply = await fetch(server.url + path, {
      headers,
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
    });
    const { data } = await reply.json();
    if (!data) throw new Error(`${path} failed`);
    return data;
  }
  const rowsIn = (page) => Object.values(page).find(Array.isArray);
  const orders = [];
  for (let page = 1; orders.length < count; page++)
    orders.push(...rowsIn(await call(`/api/pay/list/true/${page}/500?state=0`)));
  const work = async () => {
    for (let order = orders.pop(); order; order = orders.pop()) {
      await call(`/api/pay/list/true/1/5?userid=${order.userId}`);
      await call('/api/pay/pay-verify', { newId: order.id, isConfirm: true });
    }
  };
  await Promise.all(Array.from({ length: concurrency }, work));
}

async function secondsOf(job, count, delayMs, concurrency) {
  const server = await startServer();
  await server.ask('queue', count);
  await server.ask('delay', delayMs);
  const start = performance.now();
  await job(server, count, concurrency);
  server.stop();
  return (performance.now() - start) / 1000;
}

for (const [count, delayMs, concurrency] of [
  [1000, 20, 1],
  [1000, 20, 4],
  [1000, 20, 8],
  [500, 150, 4],
  [500, 150, 8],
]) {
  const seconds = await secondsOf(approveAll, count, delayMs, concurrency);
  const floor = await secondsOf(callBare, count, delayMs, concurrency);
  const figure = `${seconds.toFixed(1)} s, ${(seconds / floor).toFixed(2)}× the ${floor.toFixed(1)} s of its round trips`;
  report(
    `${count} approvals, ${delayMs} ms a call, ${concurrency} at a time`,
    figure,
    '≤ 1.3×',
    seconds <= 1.3 * floor,
  );
}
