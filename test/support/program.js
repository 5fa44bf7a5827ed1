import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const launcher = fileURLToPath(new URL('../../bin/lotdesk.js', import.meta.url));

/** Starts the built program as a process of its own. `shell` is run first, to redirect its output or set a limit. */
export function spawnProgram(line, { env = {}, stdin = '', shell } = {}) {
  const words = [process.execPath, launcher, ...(Array.isArray(line) ? line : line.split(' ').filter(Boolean))];
  const [program, ...rest] = shell ? ['sh', '-c', `${shell}; exec "$@"`, 'sh', ...words] : words;
  const child = spawn(program, rest, { env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(stdin);
  const finished = new Promise((resolve) => child.on('close', (code, signal) => resolve({ code, signal, ...output })));
  onTestFinished(() => child.kill('SIGKILL') && finished);
  return { child, output, finished };
}

export const runBuilt = (line, options) => spawnProgram(line, options).finished;
