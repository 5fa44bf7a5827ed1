// Loaded into the built program. On SIGUSR2 it reports its frames and heap; PROBE_SPEED makes its time run faster.
import { subscribe } from 'node:diagnostics_channel';
import { writeFileSync } from 'node:fs';

const speed = Number(process.env.PROBE_SPEED ?? 1);
const counts = { frames: 0, ticks: 0 };
subscribe('lotdesk:frame', () => counts.frames++);

const { write } = process.stdout;
process.stdout.write = function (...given) {
  counts.ticks++;
  return write.apply(this, given);
};

if (speed > 1) {
  const now = performance.now.bind(performance);
  performance.now = () => now() * speed;
  for (const name of ['setTimeout', 'setInterval']) {
    const real = globalThis[name];
    globalThis[name] = (work, delay = 0, ...given) => real(work, delay / speed, ...given);
  }
}

process.on('SIGUSR2', () => {
  if (process.env.PROBE_GC) globalThis.gc();
  writeFileSync(
    process.env.PROBE_FILE,
    JSON.stringify({ ...counts, ...process.memoryUsage(), cpu: process.cpuUsage(), at: Date.now() }),
  );
});
