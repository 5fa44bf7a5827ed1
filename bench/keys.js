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
  await server.ask(route === 'UpDownScore/2' ? 'withdrawals' : 'queue', count);
  const screen = server.openPty(`open ${route}`);
  await screen.sees('已连接');
  if (route !== 'Inbox') screen.type('z100\r');
  await screen.sees(route === 'Inbox' ? `共 ${count} 条` : `1/${count / 100} 页`);
  const shows = (row) => new RegExp(`▸.* 1,${String(row).padStart(3, '0')}\\.00`);
  return { walk: () => walk(screen, shows, 'g'), close: () => screen.close().then(server.stop) };
}

function hasLazygit() {
  try {
    return Boolean(execSync('lazygit --version'));
  } catch {
    return false;
  }
}

const commit = 'git -c user.name=bench -c user.email=bench@example.com commit -q --allow-empty -m';
const repositories = {
  log: `for i in $(seq 300); do ${commit} "row $i"; done`,
  status: `for i in $(seq -w 300); do echo a > $i; done; git add .; ${commit} rows; for i in *; do echo b > $i; done`,
};

/** Its list of 300 commits, or of 300 changed files. */
async function lazygit(panel) {
  const cwd = scratchFolder();
  const settings = 'disableStartupPopups: true\\ngui:\\n  showRootItemInFileTree: false\\n';
  execSync(`git init -q && ${repositories[panel]}; printf '${settings}' > .git/lazygit.yml`, { cwd });
  const screen = openPty(['lazygit', '--use-config-file', '.git/lazygit.yml', panel], {
    cwd,
    env: { XDG_STATE_HOME: `${cwd}/.git` },
  });
  await screen.sees('1 of 300');
  const shows = (row) => new RegExp(`\\D${row + 1} of 300`);
  return { walk: () => walk(screen, shows, '<'), close: screen.close };
}

const ours = {
  '300 top-ups': await queueOf(300),
  '300 withdrawals': await queueOf(300, 'UpDownScore/2'),
  'an inbox of 500': await queueOf(500, 'Inbox'),
};
const theirs = hasLazygit()
  ? { "lazygit's log": await lazygit('log'), "lazygit's files": await lazygit('status') }
  : {};
const subjects = { ...ours, '10,000 top-ups': await queueOf(10_000), ...theirs };
const results = {};
// Taken in turn, so that a busy moment on the machine falls on all alike.
for (let round = 0; round < rounds; round++) {
  for (const [name, subject] of Object.entries(subjects)) {
    const { times, bytes } = await subject.walk();
    results[name] = { times: [...(results[name]?.times ?? []), ...times], bytes };
  }
}
await Promise.all(Object.values(subjects).map((subject) => subject.close()));

const p50 = (name) => median(results[name].times);
for (const [name, { times, bytes }] of Object.entries(results)) {
  const figure = `p50 ${p50(name).toFixed(1)} ms, p95 ${percentile(times, 0.95).toFixed(1)} ms`;
  report(`key to paint, ${name}`, `${figure}, ${Math.round(bytes)} bytes a key`);
}
function compare(name, other, target) {
  const ratio = p50(name) / p50(other);
  report(`${name} against ${other}`, `${ratio.toFixed(2)}×`, `≤ ${target}×`, ratio <= target);
}
for (const other of Object.keys(theirs)) for (const name of Object.keys(ours)) compare(name, other, 0.75);
compare('10,000 top-ups', '300 top-ups', 1.2);
const { bytes } = results['300 top-ups'];
report('bytes a cursor key', Math.round(bytes), '≤ 1,100', bytes <= 1100);
