// The home screen with nobody touching it, and then under pushes.
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, report, startServer } from './support/bench.js';
import { openProbed } from './support/probing.js';

const server = await startServer(undefined, '--log');
await server.ask('queue', 300);
const { screen, probe } = openProbed(server, 'open Home');
await screen.sees('已连接');
await sleep(10_000);

const cpuMs = ({ cpu }) => (cpu.user + cpu.system) / 1000;
const share = (from, to) => (100 * (cpuMs(to) - cpuMs(from))) / (to.at - from.at);

// V8 is still compiling, and clearing away what the start left.
const started = await probe();
await sleep(60_000);
const [before, bytesBefore] = [await probe(), screen.bytes()];
report('CPU in the first minute', `${share(started, before).toFixed(2)}% of a core`);
await sleep(120_000);
const after = await probe();
const seconds = (after.at - before.at) / 1000;
const bytesPerSecond = (screen.bytes() - bytesBefore) / seconds;
const cpu = share(before, after);
const frames = after.frames - before.frames;
report('idle bytes a second', Math.round(bytesPerSecond), '≤ 400', bytesPerSecond <= 400);
report('idle CPU', `${cpu.toFixed(2)}% of a core`, '< 1%', cpu < 1);
report('idle renders', `${frames} in ${seconds.toFixed(1)} s`, 'no more than ticks', frames <= Math.ceil(seconds));

screen.type(':UpDownScore/1\r');
await screen.sees('▌上分订单');
await sleep(5000);
const resting = [await server.ask('requests'), screen.bytes()];
await sleep(60_000);
const [requests, restingBytes] = [(await server.ask('requests')).slice(resting[0].length), screen.bytes() - resting[1]];
const forPane = requests.filter((request) => /userid=|user-|balance/i.test(request)).length;
report(
  'a minute with the cursor at rest',
  `${requests.length} requests, ${forPane} for the pane`,
  'none for it',
  !forPane,
);
report('bytes a second meanwhile', Math.round(restingBytes / 60), '≤ 400', restingBytes / 60 <= 400);

const delays = [];
for (let amount = 50_000; amount < 50_060; amount++) {
  await sleep(500);
  const painted = screen.sees(`共 ${amount - 50_000 + 301} 条`);
  const pushedAt = await server.ask('order', amount);
  delays.push(performance.timeOrigin + (await painted) - pushedAt);
}
const p95 = percentile(delays, 0.95);
report('push to paint, p95', `${p95.toFixed(0)} ms`, '≤ 150 ms', p95 <= 150);

await sleep(1000);
const readsBefore = await server.ask('pageReads');
await server.ask('push', 1000);
await sleep(4000);
const reloads = (await server.ask('pageReads')) - readsBefore;
report('reloads for 1,000 pushes', reloads, 'a handful', reloads <= 5);

const megabytes = Math.max(after.rss, (await probe()).rss) / 1e6;
report('resident memory', `${megabytes.toFixed(0)} MB`, '≤ 120 MB', megabytes <= 120);
await screen.close();
server.stop();
