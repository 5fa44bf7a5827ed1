import { EventEmitter } from 'node:events';
import pty from '@lydell/node-pty';
import { createEmulator } from './emulator.js';

/** Runs a program on a real pseudo-terminal, and reads its screen through a terminal emulator. */
export function openPty([program, ...words], { columns = 120, rows = 40, env = {}, cwd } = {}) {
  const { NO_COLOR: _unset, ...inherited } = process.env;
  const child = pty.spawn(program, words, {
    cols: columns,
    rows,
    cwd,
    env: { ...inherited, TERM: 'xterm-256color', LANG: 'C.UTF-8', ...env },
  });
  const emulator = createEmulator(columns, rows);
  const paints = new EventEmitter().setMaxListeners(0);
  const text = () => emulator.lines().join('\n');
  let output = '';
  let running = true;
  const exited = new Promise((resolve) => child.onExit(resolve)).finally(() => {
    running = false;
  });
  child.onData((chunk) => {
    const at = performance.now();
    output += chunk;
    // The callback runs before the next chunk is parsed, so listeners see the screen as this chunk left it.
    emulator.terminal.write(chunk, () => paints.emit('paint', at));
  });
  emulator.terminal.onData((answer) => child.write(answer));

  /** Resolves with the time at which the bytes that made the screen match arrived. */
  function sees(expected, timeoutMs = 30_000) {
    const matches = () =>
      typeof expected === 'function'
        ? expected()
        : typeof expected === 'string'
          ? text().includes(expected)
          : expected.test(text());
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
    child,
    terminal: emulator.terminal,
    text,
    sees,
    exited,
    /** Everything that the program has written. */
    output: () => output,
    bytes: () => Buffer.byteLength(output),
    type: (...keys) => child.write(keys.join('')),
    /** Milliseconds from typing these keys to the paint that shows `expected`. */
    async timeKey(keys, expected) {
      const typedAt = performance.now();
      child.write(keys);
      return (await sees(expected)) - typedAt;
    },
    resize(newColumns, newRows) {
      emulator.terminal.resize(newColumns, newRows);
      child.resize(newColumns, newRows);
    },
    close() {
      if (running) child.kill('SIGKILL');
      return exited;
    },
  };
}
