// A search for any way to break the write path's promises. MODEL_ITEMS makes it longer, and MODEL_SEED different.
import { PassThrough, Writable } from 'node:stream';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { runProgram } from '../../../src/commands/program.ts';
import { Session } from '../../../src/engine/session.ts';
import { openDesk } from '../../support/desk.js';
import { recordFolder } from '../support.js';
import { promises } from './promises.js';
import { scenario } from './scenario.js';
import { takeControl } from './scheduler.js';
import { Stage } from './stage.js';

vi.mock('node:timers/promises', () => ({
  setTimeout: async (milliseconds) => globalThis.virtualPause(milliseconds),
}));

const wantedItems = Number(process.env.MODEL_ITEMS ?? 1200);
const firstSeed = Number(process.env.MODEL_SEED ?? 1);
const scenariosToASeed = 25;

/** The desk's own `run` and `session` are kept until the test ends, which a long search cannot afford. */
async function modelDesk() {
  const timing = { lockWaitMs: 60 };
  const desk = await openDesk({ timing, onRequest: undefined, quirks: { accessTokenSeconds: 1e9, maxPageSize: 3 } });
  const profile = (name = 'default') => desk.options.profiles.find(name);
  desk.db.insert('admins', { name: 'second', loginName: 'second', loginPwd: 'sandbox123' });
  await desk.run(`login --url ${desk.sandbox.url} --username second --password-stdin --profile second`, {
    stdin: 'sandbox123',
  });
  async function command(line, stdin = '') {
    const output = { stdout: '', stderr: '' };
    const sink = (name) =>
      new Writable({
        write(chunk, _encoding, done) {
          output[name] += chunk;
          done();
        },
      });
    const streams = {
      stdin: new PassThrough().end(stdin),
      stdout: sink('stdout'),
      stderr: sink('stderr'),
      env: desk.env,
    };
    const code = await runProgram(line.split(' '), streams, {
      version: 'test',
      timing,
      systemPolicy: desk.options.policy.files.system,
      onInterrupt: () => () => {},
    });
    return { code, ...output };
  }
  return {
    ...desk,
    command,
    record: recordFolder(desk),
    tokens: { default: profile().tokens, second: profile('second').tokens },
    freshSession: () => new Session('default', profile(), desk.options),
  };
}

test('whatever happens, and in whatever order, the promises hold', { timeout: wantedItems * 200 }, async () => {
  const desk = await modelDesk();
  takeControl();
  const seen = {
    scenarios: 0,
    runs: 0,
    items: 0,
    moved: 0,
    done: 0,
    unknown: 0,
    held: 0,
    refused: 0,
    skipped: 0,
    notSent: 0,
    listed: 0,
    byStatement: 0,
    byRequest: 0,
  };
  const property = fc.asyncProperty(scenario, async (chosen) => {
    const stage = new Stage(desk, chosen);
    await stage.play();
    const broken = Object.entries(promises).flatMap(([name, check]) => check(stage).map((how) => `${name}: ${how}`));
    const story = stage.processes.map(({ job, dead, result }) => ({ job: job.number, dead, ...result }));
    expect(broken, JSON.stringify(story)).toEqual([]);

    const results = stage.processes.flatMap(({ dead, result }) => (!dead && result?.results) || []);
    for (const { outcome } of results) if (outcome in seen) seen[outcome]++;
    seen.items += results.length;
    seen.moved += stage.witness.effects.length;
    seen.listed += stage.listed().length;
    seen.byStatement += stage.witness.effects.filter(({ process }) => process.job.is === 'statement').length;
    seen.byRequest += stage.witness.effects.filter(({ process }) => process.request).length;
    seen.runs += stage.processes.length;
    seen.scenarios++;
  });
  for (let seed = firstSeed; seen.items < wantedItems; seed++)
    await fc.assert(property, { seed, numRuns: scenariosToASeed });

  // A client that sent nothing would keep every promise.
  for (const figure of Object.values(seen)) expect(figure).toBeGreaterThan(wantedItems / 200);
  if (process.env.MODEL_ITEMS) console.log(seen);
});
