import { execFile, execFileSync, fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { openPty } from '../../test/support/pty.js';
import { openLink } from './link.js';

export const pathTo = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const launcher = pathTo('../../bin/lotdesk.js');

export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(samples.length * share) - 1)];
}

export const median = (samples) => percentile(samples, 0.5);

const scratch = mkdtempSync(join(tmpdir(), 'lotdesk-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const scratchFolder = () => mkdtempSync(join(scratch, 'folder-'));

/** Modules of the program, which are TypeScript and so are bundled first. */
export async function importSource(name, paths) {
  const outfile = pathTo(`../../node_modules/.cache/lotdesk/${name}.mjs`);
  const stdin = { contents: paths.map((path) => `export * from './${path}';`).join('\n'), resolveDir: pathTo('../..') };
  await build({ stdin, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
  return import(pathToFileURL(outfile));
}

/** Starts a sandbox script in a process of its own, and signs a fresh profile in to it. */
export async function startServer(script = pathTo('server.js'), ...words) {
  const outfile = pathTo(`../../node_modules/.cache/lotdesk/${basename(script, '.js')}.mjs`);
  await build({ entryPoints: [script], outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
  const server = fork(outfile, words);
  const [url] = await once(server, 'message');
  const env = { LOTDESK_CONFIG_DIR: scratchFolder() };
  const run = (line, input) =>
    execFileSync(process.execPath, [launcher, ...line.split(' ')], {
      env: { ...process.env, ...env },
      input,
      stdio: 'pipe',
    });
  run(`login --url ${url} --username admin --password-stdin`, 'sandbox123');
  return {
    url,
    env,
    run,
    process: server,
    async ask(name, value) {
      server.send([name, value]);
      return (await once(server, 'message'))[0].result;
    },
    openPty: (line, { nodeFlags = [], columns, rows, ...more } = {}) =>
      openPty([process.execPath, ...nodeFlags, launcher, ...line.split(' ')], {
        columns,
        rows,
        env: { ...env, ...more },
      }),
    stop: () => server.disconnect(),
  };
}

/** The sandbox behind a link of this round trip. `run` gives a command's stdout, whatever its exit code. */
export async function startFarServer(roundTripMs, ...words) {
  const server = await startServer(undefined, ...words);
  const link = await openLink(server.url, roundTripMs);
  const run = (line, input = '') =>
    new Promise((resolve) => {
      const options = { env: { ...process.env, ...server.env }, maxBuffer: 2 ** 28 };
      execFile(process.execPath, [launcher, ...line.split(' ')], options, (_error, stdout) =>
        resolve(stdout),
      ).stdin.end(input);
    });
  await run(`login --url ${link.url} --username admin --password-stdin`, 'sandbox123');
  return { ...server, link, run };
}

/** Runs a command three times: the median of its seconds and of its peak memory in MB, and what the first printed. */
export function measureRun(server, words, timeout) {
  const [peakFile, probe] = ['peak', 'probe.cjs'].map((name) => join(server.env.LOTDESK_CONFIG_DIR, name));
  writeFileSync(
    probe,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(peakFile)}, require('fs').readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\\s*(\\d+)/)[1]))`,
  );
  const runs = [1, 2, 3].map(() => {
    const start = performance.now();
    const options = { env: { ...process.env, ...server.env }, maxBuffer: 2 ** 28, timeout };
    const ran = spawnSync(process.execPath, ['-r', probe, launcher, ...words], options);
    return { ...ran, seconds: (performance.now() - start) / 1000, peak: readFileSync(peakFile, 'utf8') / 1000 };
  });
  const [seconds, peak] = ['seconds', 'peak'].map((key) => median(runs.map((run) => run[key])));
  return { ...runs[0], seconds, peak };
}

/** Prints one measure, and remembers a miss in the exit code. */
export function report(name, figure, target, met) {
  console.log(
    `${met === undefined ? '    ' : met ? 'ok  ' : 'MISS'} ${name}: ${figure}${target ? ` (target ${target})` : ''}`,
  );
  if (met === false) process.exitCode = 1;
}
