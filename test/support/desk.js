import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { onTestFinished } from 'vitest';
import { startProgram } from '../../src/commands/program.ts';
import { Policy } from '../../src/engine/policy/policy.ts';
import { recordOf } from '../../src/engine/record/entries.ts';
import { Session } from '../../src/engine/session.ts';
import { addStanding, dialectDigest } from '../../src/engine/write/proof.ts';
import { lookUp } from '../../src/operations/money/probes.ts';
import { guards } from '../../src/operations/team/guards.ts';
import { importEarlier } from '../../src/operations/team/import/import.ts';
import { Sandbox } from '../../src/sandbox/sandbox.ts';
import { placeOrder } from '../../src/sandbox/world/orders.ts';
import { addRebate } from '../../src/sandbox/world/rebates.ts';
import { foldersFor } from '../../src/state/folders.ts';
import { Profiles } from '../../src/state/profiles.ts';
import { clockEnv } from './clock.js';

export { faults } from './faults.js';

/** The product's timers, shortened so that tests need not sit through them. */
const quickTiming = { reconnectMs: 50, offlinePollMs: 100, drawPollMs: 100 };

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'lotdesk-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function collected(stream) {
  const chunks = [];
  stream.on('data', (chunk) => chunks.push(chunk));
  return () => Buffer.concat(chunks).toString();
}

/**
 * A real sandbox on loopback and a config folder of its own. Unless asked, there is no history and nothing pending,
 * and players 10001 to 10036 have 2,000 points each.
 */
export async function openDesk({ signedIn = true, timing = {}, ...sandboxOptions } = {}) {
  const folder = temporaryFolder();
  const requests = [];
  const onRequest = ({ method, url, text, headers }) =>
    requests.push({ method, path: url.pathname, query: url.searchParams, text, headers });
  const sandbox = await new Sandbox({ days: 0, pending: false, onRequest, ...sandboxOptions }).start();
  onTestFinished(() => sandbox.close());
  const { world } = sandbox;
  const env = { LOTDESK_CONFIG_DIR: folder, ...clockEnv() };
  const folders = foldersFor(env);
  const systemPolicy = join(folder, 'policy.yaml');
  const options = {
    folders,
    policy: new Policy({ system: systemPolicy }),
    profiles: new Profiles(folder, () => {}),
    readOnly: false,
    timeoutSeconds: 30,
    lookUp,
    importEarlier: (earlier) => importEarlier(earlier, () => {}),
    guards: async () => guards,
    timing: { ...quickTiming, ...timing },
  };

  /** Starts a command in this process. `line` is split at spaces unless it is an array. */
  function start(line, { stdin = '', env: more = {}, ...outputs } = {}) {
    const streams = {
      stdin: stdin instanceof PassThrough ? stdin : new PassThrough().end(stdin),
      stdout: new PassThrough(),
      stderr: new PassThrough(),
      ...outputs,
      env: { ...env, ...more },
    };
    const [stdout, stderr] = [collected(streams.stdout), collected(streams.stderr)];
    const interrupts = new Set();
    const onInterrupt = (listener) => interrupts.add(listener) && (() => interrupts.delete(listener));
    const host = { version: 'test', commit: 'c0ffee', systemPolicy, timing: options.timing, onInterrupt };
    const finished = startProgram(Array.isArray(line) ? line : line.split(' '), streams, host).then((code) => ({
      code,
      stdout: stdout(),
      stderr: stderr(),
      get json() {
        return JSON.parse(stdout());
      },
    }));
    const interrupt = () => [...interrupts].map((listener) => listener()) && finished;
    onTestFinished(interrupt);
    return { stdout, stderr, finished, interrupt };
  }

  const desk = {
    sandbox,
    world,
    db: world.db,
    folder,
    env,
    options,
    requests,
    start,
    run: (line, given) => start(line, given).finished,
    /** The POSTs whose path matches. */
    posts: (pattern = /^(?!.*(login|negotiate))/) =>
      requests.filter(({ method, path }) => method === 'POST' && pattern.test(path)),
    /** Time passes on this machine and on the server; `world.clock` moves the server's alone. */
    passTime(milliseconds) {
      const before = Date.now;
      Date.now = () => before() + milliseconds;
      onTestFinished(() => {
        Date.now = before;
      });
    },
    balanceOf: (userId) => world.db.number('SELECT balance FROM players WHERE id = ?', userId) / 100,
    stateOf: (table, id) => world.db.number(`SELECT state FROM ${table} WHERE id = ?`, BigInt(id)),
    topUp: (userId, amount, more) =>
      String(placeOrder(world, { userId, topUp: true, cents: Math.round(amount * 100), ...more })),
    withdrawal: (userId, amount, more) => desk.topUp(userId, amount, { topUp: false, ...more }),
    rebate: (userId, amount, more) => String(addRebate(world, { userId, cents: Math.round(amount * 100), ...more })),
    session({ name = 'default', ...more } = {}) {
      const session = new Session(name, options.profiles.find(name), { ...options, ...more });
      onTestFinished(() => session.close());
      return session;
    },
    /** As if a write of each kind had been read back before. */
    async proved(...kinds) {
      const session = desk.session();
      const dialect = dialectDigest(session);
      await recordOf(session).transact(() => kinds.map((kind) => addStanding(session, { kind, dialect })));
    },
    login: (more = '') =>
      desk.run(`login --url ${sandbox.url} --username admin --password-stdin ${more}`.trim(), {
        stdin: 'sandbox123\n',
      }),
  };
  if (signedIn) await desk.login();
  return desk;
}
