import { execFileSync } from 'node:child_process';
import { median, report, startServer } from './support/bench.js';

// Reading a certificate bundle can double the time of `node -e 0`, and so flatter every ratio.
delete process.env.NODE_EXTRA_CA_CERTS;

const server = await startServer();
await server.ask('queue', 50);

async function timed(work) {
  const start = performance.now();
  return ((await work()) ?? performance.now()) - start;
}

async function firstFrame() {
  const screen = server.openPty('open Home');
  const at = await screen.sees('退出登录');
  await screen.close();
  return at;
}

const subjects = [
  ['node -e 0', undefined, () => void execFileSync(process.execPath, ['-e', '0'])],
  ['--help', 2, () => void server.run('--help')],
  ['orders list --json', 6.5, () => void server.run('orders list --kind up --json')],
  ['first console frame', 10, firstFrame],
];
const samples = subjects.map(() => []);
for (let round = 0; round < 21; round++) {
  for (const [index, [, , work]] of subjects.entries()) samples[index].push(await timed(work));
}
for (const [index, [name, target]] of subjects.entries()) {
  const ratio = median(samples[index]) / median(samples[0]);
  report(
    name,
    `${median(samples[index]).toFixed(0)} ms, ${ratio.toFixed(2)}×`,
    target && `≤ ${target}×`,
    target && ratio <= target,
  );
}
server.stop();
