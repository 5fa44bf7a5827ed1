// Installs what is missing, then builds. It runs before any package is there, so it imports none.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const stampFile = 'node_modules/.lockfile-hash';
const lockfileHash = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');

const isCurrent = existsSync(stampFile) && readFileSync(stampFile, 'utf8') === lockfileHash;
// As `prepare`, this mostly runs just after npm has installed; a global install from git leaves the tools out.
const isKept = process.argv.includes('--keep-installed') && existsSync('node_modules/esbuild');

if (!isCurrent && !isKept) {
  // The npm that runs this script passes its own settings down, and these would send the packages elsewhere.
  const inherited = /^npm_config_(global|location|prefix|local_prefix|dry_run|install_links)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts', { shell: true, stdio: ['ignore', 2, 2], env });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stampFile, lockfileHash);
}

await import('./build.js');
