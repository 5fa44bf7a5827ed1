// From a cursor key to the paint that answers it, beside lazygit when that is on PATH.
import { execSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { openPty } from '../test/support/pty.js';
import { median, percentile, report, scratchFolder, startServer } from './support/bench.js';

const rounds = 3;
const steps = 90;
const pauseMs = 40;

/** Down a list that scrolls, and back to its top. */
async function walk(screen, shows, toTop) {
  const times = [];
  const before = screen.bytes();
  for (let row = 1; row <= steps; row++) {
    times.push(await screen.timeKey('j', shows(row)));
    await sleep(pauseMs);
  }
  const bytes = (screen.bytes() - before) / steps;
  await screen.timeKey(toTop, shows(0));
  return { times, bytes };
}

async function queueOf(count, route = 'UpDownScore/1') {
  const server = await startServer();
  await server.ask('queue', count);
  const screen = server.openPty(`open ${route}`);
  await screen.sees('已连接');
  if (route !== 'Inbox') screen.type('z100\r');
  await screen.sees(route === 'Inbox' ? `共 ${count} 条` : `1/${count / 100} 页`);
  const shows = (row) => new RegExp(`▸.* 1,${String(row).padStart(3, '0')}\\.00`);
  return { walk: () => walk(screen, shows, 'g'), close: () => screen.close().then(server.stop) };
}

async function lazygit() {
  const cwd = scratchFolder();
  try {
    execSync('lazygit --version', { stdio: 'ignore' });
  } catch {
    return undefined;
  }
  const commit = 'git -c user.name=bench -c user.email=bench@example.com commit -q --allow-empty';
  execSync(
    `git init -q && for i in $(seq 300); do ${commit} -m "row $i"; done; echo 'disableStartupPopups: true' > .git/lazygit.yml`,
    { cwd },
  );
  const screen = openPty(['lazygit', '--use-config-file', '.git/lazygit.yml', 'log'], {
    cwd,
    env: { XDG_STATE_HOME: `${cwd}/.git` },
  });
  await screen.sees('1 of 300');
  const shows = (row) => new RegExp(`\\D${row + 1} of 300`);
  return { walk: () => walk(screen, shows, '<'), close: screen.close };
}

const subjects = {
  small: await queueOf(300),
  large: await queueOf(10_000),
  inbox: await queueOf(500, 'Inbox'),
  lazygit: await lazygit(),
};
const results = {};
// Taken in turn, so that a busy moment on the machine falls on all alike.
for (let round = 0; round < rounds; round++) {
  for (const [name, subject] of Object.entries(subjects).filter(([, subject]) => subject)) {
    const { times, bytes } = await subject.walk();
    results[name] = { times: [...(results[name]?.times ?? []), ...times], bytes };
  }
}
await Promise.all(Object.values(subjects).map((subject) => subject?.close()));

const p50 = (name) => median(results[name].times);
const times = (name) => `p50 ${p50(name).toFixed(1)} ms, p95 ${percentile(results[name].times, 0.95).toFixed(1)} ms`;
report('key to paint, 300 pending', times('small'));
if (results.lazygit) {
  const ratio = p50('small') / p50('lazygit');
  report('lazygit, 300 commits', `${times('lazygit')}, ${Math.round(results.lazygit.bytes)} bytes a key`);
  report('against lazygit', `${ratio.toFixed(2)}×`, '≤ 0.75×', ratio <= 0.75);
}
const growth = p50('large') / p50('small');
report('key to paint, 10,000 pending', `${times('large')}, ${growth.toFixed(2)}×`, '≤ 1.2×', growth <= 1.2);
const inbox = p50('inbox') / p50('small');
report('key to paint, inbox of 500', `${times('inbox')}, ${inbox.toFixed(2)}×`, '≤ 1.2×', inbox <= 1.2);
report('bytes a cursor key', Math.round(results.small.bytes), '≤ 1,100', results.small.bytes <= 1100);
