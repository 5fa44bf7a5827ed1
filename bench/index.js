// Runs the benchmarks that are named, or all of them, one after another.
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { pathTo } from './support/bench.js';

const all = [
  'start',
  'keys',
  'idle',
  'trips',
  'growth',
  'history',
  'import',
  'batch',
  'chat',
  'export',
  'files',
  'statement',
  'heap',
];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  if (spawnSync(process.execPath, [pathTo(`../${name}.js`)], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
