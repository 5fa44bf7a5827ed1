// Runs the built program on a real pseudo-terminal, through util-linux `script`, and keeps its screen.
import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createEmulator } from '../../test/support/emulator.js';

const launcher = fileURLToPath(new URL('../../bin/lotdesk.js', import.meta.url));

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

export function openPty(words, { columns = 120, rows = 40, env = {} } = {}) {
  const command = `stty cols ${columns} rows ${rows}; exec ${[process.execPath, launcher, ...words].map(quoted).join(' ')}`;
  const child = spawn('script', ['--quiet', '--flush', '--return', '--command', command, '/dev/null'], {
    env: { ...process.env, SHELL: '/bin/sh', TERM: 'xterm-256color', LANG: 'C.UTF-8', ...env },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const emulator = createEmulator(columns, rows);
  const paints = new EventEmitter().setMaxListeners(0);
  const exited = new Promise((resolve, reject) => child.on('close', resolve).on('error', reject));
  const text = () => emulator.lines().join('\n');
  let bytes = 0;
  child.stdout.on('data', (chunk) => {
    const at = performance.now();
    bytes += chunk.length;
    // The callback runs before the next chunk is parsed, so listeners see the screen as this chunk left it.
    emulator.terminal.write(chunk, () => paints.emit('paint', at));
  });

  /** Resolves with the time at which the bytes that made the screen match arrived. */
  function sees(expected, timeoutMs = 30_000) {
    const matches = () => (typeof expected === 'string' ? text().includes(expected) : expected.test(text()));
    if (matches()) return Promise.resolve(performance.now());
    return new Promise((resolve, reject) => {
      const check = (at) => {
        if (!matches()) return;
        clearTimeout(timer);
        paints.off('paint', check);
        resolve(at);
      };
      const timer = setTimeout(() => {
        paints.off('paint', check);
        reject(new Error(`The screen never showed ${expected}:\n${text()}`));
      }, timeoutMs);
      paints.on('paint', check);
    });
  }

  return {
    text,
    sees,
    exited,
    /** How much the program has written so far. */
    bytes: () => bytes,
    type: (keys) => void child.stdin.write(keys),
    /** Milliseconds from typing these keys to the paint that shows `expected`. */
    async timeKey(keys, expected) {
      const typedAt = performance.now();
      child.stdin.write(keys);
      return (await sees(expected)) - typedAt;
    },
    /** Ctrl-C, and a kill if that is not enough. */
    async close() {
      const timer = setTimeout(() => child.kill('SIGKILL'), 5000);
      child.stdin.on('error', () => {}).write('\x03');
      await exited.finally(() => clearTimeout(timer));
    },
  };
}

export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(samples.length * share) - 1)];
}
