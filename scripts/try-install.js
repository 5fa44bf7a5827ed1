// Installs lotdesk outside the checkout, from a tarball and from a git URL, and runs each copy as a user would.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { openPty } from '../test/support/pty.js';

const checkout = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'lotdesk-install-'));

const run = (program, words, options) =>
  execFileSync(program, words, { cwd: scratch, encoding: 'utf8', stdio: ['pipe', 'pipe', 'inherit'], ...options });

/** The files as they are now, committed or not, with nothing installed or built. */
function freshRepository() {
  const cwd = join(scratch, 'source');
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: checkout });
  for (const file of files.split('\0').filter((name) => name && existsSync(join(checkout, name)))) {
    cpSync(join(checkout, file), join(cwd, file));
  }
  run('git', ['init', '--quiet', '--initial-branch=main'], { cwd });
  run('git', ['add', '.'], { cwd });
  run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Test'], { cwd });
  return cwd;
}

async function tryProgram(prefix, commit) {
  const lotdesk = join(prefix, 'bin', 'lotdesk');
  const env = { ...process.env, LOTDESK_CONFIG_DIR: join(prefix, 'config'), LOTDESK_LANG: 'zh' };
  const command = (line, input) => run(lotdesk, line.split(' '), { env, input });
  const sandbox = spawn(lotdesk, ['sandbox', '--port', '0'], {
    cwd: scratch,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(sandbox, 'exit');
  try {
    const { value: url } = await createInterface(sandbox.stdout)[Symbol.asyncIterator]().next();
    assert.match(url ?? '', /^http:/);
    command(`login --url ${url} --username admin --password-stdin`, 'sandbox123\n');
    const [{ id }] = JSON.parse(command('orders list --kind up --json'));
    assert.equal(JSON.parse(command(`orders approve --kind up ${id} --yes --json`)).summary.done, 1);
    const doctor = JSON.parse(command('doctor --json'));
    assert.deepEqual([doctor.summary.differs, doctor.commit], [0, commit]);

    const screen = openPty([lotdesk, 'demo'], { cwd: scratch, env });
    try {
      await screen.sees('已连接', 60_000);
      screen.type('\x03');
      await screen.exited;
    } finally {
      await screen.close();
    }
  } finally {
    sandbox.kill();
    await ended;
  }
}

try {
  const source = freshRepository();
  const ways = {
    git: () => ['--install-links', `git+${pathToFileURL(source)}`],
    tarball: () => [join(source, run('npm', ['pack', '--silent'], { cwd: source }).trim())],
  };
  for (const [name, target] of Object.entries(ways)) {
    const prefix = join(scratch, name);
    run('npm', ['install', '--global', '--prefix', prefix, ...target()]);
    await tryProgram(prefix, run('git', ['rev-parse', 'HEAD'], { cwd: source }).trim());
    console.log(`Installed from ${name} on Node ${process.version}: the sandbox, the commands and the console run.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
