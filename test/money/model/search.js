// The stories of one search, and the desk that they are played on.
import { join } from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { startProgram } from '../../../src/commands/program.ts';
import { Policy } from '../../../src/engine/policy/policy.ts';
import { Session } from '../../../src/engine/session.ts';
import { openDesk } from '../../support/desk.js';
import { bareCollisions, collisions, crashes, lossCollisions } from './collisions.js';
import { Host } from './host.js';
import { promises } from './promises.js';
import { freeStory, lossStory, transferStory } from './scenario.js';
import { takeControl } from './scheduler.js';
import { Stage } from './stage.js';

export const roundsOr = (usual) => Number(process.env.MODEL_ROUNDS ?? usual);
const firstSeed = Number(process.env.MODEL_SEED ?? 1);

const aRound = [
  ...collisions,
  { name: 'around a loss', stories: lossCollisions, numRuns: 6 },
  { name: 'a loss', stories: lossStory, numRuns: 8 },
  { name: 'transfers', stories: transferStory, numRuns: 6 },
  { name: 'free', stories: freeStory, numRuns: 14 },
];

/** Each kind of story in each round, with what fast-check needs to draw it. */
export const drawsFor = (rounds) =>
  [...bareCollisions, ...crashes, ...Array.from({ length: rounds }, () => aRound).flat()].map(
    ({ numRuns = 1, ...kind }, at) => ({
      ...kind,
      options: { numRuns, seed: firstSeed * 1e6 + at, unbiased: true },
    }),
  );

/** The desk's own `run` and `session` are kept until the test ends, which a long search cannot afford. */
export async function openModel() {
  const timing = { lockWaitMs: 60 };
  const desk = await openDesk({ timing, onRequest: undefined, quirks: { accessTokenSeconds: 1e9, maxPageSize: 3 } });
  desk.db.insert('admins', { name: 'second', loginName: 'second', loginPwd: 'sandbox123' });
  await desk.run(`login --url ${desk.sandbox.url} --username second --password-stdin --profile second`, {
    stdin: 'sandbox123',
  });
  async function command(host, line, stdin = '') {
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
      env: { ...desk.env, ...host.env },
    };
    const code = await startProgram(line.split(' '), streams, {
      version: 'test',
      timing,
      systemPolicy: desk.options.policy.files.system,
      onInterrupt: () => () => {},
    });
    return { code, ...output };
  }
  const config = desk.options.profiles.read();
  takeControl();
  return {
    ...desk,
    command,
    hosts: [desk.folder, join(desk.folder, 'second-host')].map((folder) => new Host(folder, desk.sandbox.url)),
    config,
    freshSession({ folders, profiles }, name = 'default', readOnly = false) {
      const policy = new Policy(desk.options.policy.files);
      return new Session(name, profiles.find(name), { ...desk.options, folders, profiles, readOnly, policy });
    },
  };
}

/** Plays a story, and gives each case in which a promise was broken. */
export async function play(desk, story) {
  const stage = new Stage(desk, story);
  await stage.play();
  const broken = Object.entries(promises).flatMap(([promise, check]) => check(stage).map((how) => ({ promise, how })));
  return { stage, broken };
}
