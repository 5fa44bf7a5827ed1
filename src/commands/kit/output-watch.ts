import { fstatSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';

const socketProbeMs = 1000;

/** Notices that stdout's reader has gone while nothing is being written, which Node alone does not. */
export function watchOutput(onClosed: () => void): () => void {
  const output = fstatSync(1);
  if (output.isSocket()) {
    const probe = setInterval(() => {
      try {
        writeSync(1, Buffer.alloc(0), 0, 0);
      } catch {
        onClosed();
      }
    }, socketProbeMs);
    return () => clearInterval(probe);
  }
  if (!output.isFIFO() || process.platform !== 'linux') return () => {};
  // GNU tail polls its own stdout and dies of SIGPIPE when the pipe closes. Without it, the next write tells.
  const { spawn } = createRequire(import.meta.url)('node:child_process') as typeof import('node:child_process');
  const tail = spawn('tail', [`--pid=${process.pid}`, '-f', '/dev/null'], { stdio: ['ignore', 1, 'ignore'] });
  tail.on('error', () => {}).on('exit', (_code, signal) => signal === 'SIGPIPE' && onClosed());
  return () => tail.kill();
}
