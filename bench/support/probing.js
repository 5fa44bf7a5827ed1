import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathTo, scratchFolder } from './bench.js';

/** Opens the built program on a pty with the probe in it. */
export function openProbed(server, line, env = {}) {
  const file = join(scratchFolder(), 'probe.json');
  const screen = server.openPty(line, {
    nodeFlags: ['--expose-gc', '--import', pathTo('probe.js')],
    PROBE_FILE: file,
    ...env,
  });
  async function probe() {
    rmSync(file, { force: true });
    screen.child.kill('SIGUSR2');
    for (let tries = 0; tries < 2000; tries++) {
      await sleep(10);
      try {
        return JSON.parse(readFileSync(file, 'utf8'));
      } catch {}
    }
    throw new Error(`The program does not answer:\n${screen.text()}`);
  }
  return { screen, probe };
}
