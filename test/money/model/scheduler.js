// Runs real code as pretended processes, one step at a time, on a virtual clock. A step is a request, a transaction
// of the record, a pause, a dialog, the start of the sending, or a list taking its name: between any two, another
// process may run, time may pass, or this one may die.
import { AsyncLocalStorage } from 'node:async_hooks';
import files from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { Transport } from '../../../src/api/http/transport.ts';
import { KnownRecord } from '../../../src/engine/record/known.ts';
import { Batch } from '../../../src/engine/write/batch.ts';
import { RecordFile } from '../../../src/state/record/file.ts';
import { around, disk, takeDisk } from './disk.js';

const current = new AsyncLocalStorage();
const turn = () => new Promise((resolve) => setImmediate(resolve));

/** Far beyond what any run needs. */
const [longestStepSeconds, mostSteps] = [60, 5000];

class Died extends Error {}

/** `now` is the true time; the host's and the server's clocks are that plus their own error. */
export const time = { now: 0, hostError: 0, monotonic: 0 };

/** The process whose step is running: never more than one, and none while a colleague acts. */
export let stepping;

export class Process {
  waiting = [];
  /** What it has appended to the journal. */
  intents = [];
  steps = 0;
  dead = false;
  ended = false;

  /** `diesAt` counts steps. What a dead process goes on to return is lost, and it touches nothing more. */
  constructor(work, diesAt) {
    this.diesAt = diesAt;
    current.run(this, () =>
      work(this)
        .then(
          (result) => Object.assign(this, { result }),
          (error) => Object.assign(this, { error }),
        )
        .then(() => Object.assign(this, { ended: true })),
    );
  }

  park(kind, act = () => {}) {
    if (this.dead || this.ended) return Promise.reject(new Died());
    return new Promise((resolve, reject) => this.waiting.push({ kind, act, resolve, reject }));
  }

  async settle() {
    const deadline = process.uptime() + longestStepSeconds;
    do {
      await turn();
      if (process.uptime() > deadline || this.steps > mostSteps)
        throw new Error(`${this.job.is} hangs at step ${this.steps}`);
    } while (!this.ended && this.waiting.length === 0);
    // What a process has not got to when it ends is never done.
    if (this.ended) for (const { reject } of this.waiting.splice(0)) reject(new Died());
  }

  /** Unless in haste, a person answers a dialog once it has read all. */
  next(choice = 0) {
    const first = this.waiting.filter(({ kind }) => kind !== 'dialog' || this.job.isHasty);
    return first[choice % first.length] ?? this.waiting[0];
  }

  /** Its claim has all of its reading still to do. */
  get isAtReview() {
    return ['dialog', 'begin'].includes(this.next()?.kind);
  }

  async step(chosen) {
    if (this.steps++ === this.diesAt) return this.kill();
    const [{ act, resolve, reject }] = this.waiting.splice(this.waiting.indexOf(chosen), 1);
    stepping = this;
    await (async () => act())().then(resolve, reject);
    stepping = undefined;
    await this.settle();
  }

  async kill() {
    this.dead = true;
    for (const { reject } of this.waiting.splice(0)) reject(new Died());
    await this.settle();
  }
}

export function pass(milliseconds) {
  time.now += milliseconds;
  time.monotonic += milliseconds;
}

/** It never fails: a dialog's refresh, which nobody waits for, may outlive its process. */
async function pause(milliseconds) {
  const passing = () => pass(milliseconds);
  await (current.getStore()?.park('pause', passing).catch(passing) ?? passing());
}

function asStep(owner, name, kindOf, thenParks) {
  around(owner, name, async (act, ...given) => {
    const process = current.getStore();
    if (!process) return act();
    const result = await process.park(kindOf(...given), act);
    if (thenParks) await process.park('written');
    return result;
  });
}

/** A job's `fileFails` names the call at which its list cannot be written. */
function takeListFiles() {
  function failing({ job }, name, act) {
    if (disk.isFull || job.fileFails === name) throw Object.assign(new Error('the disk is full'), { code: 'ENOSPC' });
    return act();
  }
  around(files, 'open', async (open) => {
    const process = current.getStore();
    return process?.list ? Object.assign(await failing(process, 'open', open), { sync() {} }) : open();
  });
  around(files, 'rename', async (rename) => {
    const process = current.getStore();
    if (!process?.list) return rename();
    await process.park('rename', () => failing(process, 'rename', rename));
    await process.park('written');
  });
}

export function takeControl() {
  // Not spies, which would remember millions of calls. Each test file has a process of its own.
  Date.now = () => time.now + time.hostError;
  performance.now = () => time.monotonic;
  timers.setTimeout = pause;
  takeDisk();
  takeListFiles();
  asStep(Transport.prototype, 'send', ({ method }) => (method === 'GET' ? 'read' : 'write'), false);
  asStep(RecordFile.prototype, 'transact', () => 'journal', true);
  around(Batch.prototype, 'forEachChunk', async (sendAll) => {
    await current.getStore()?.park('begin');
    return sendAll();
  });
  // Both run as a process ends, which one that was killed does not get to.
  for (const name of ['remember', 'tryToRaise'])
    around(KnownRecord.prototype, name, (act) => (current.getStore()?.dead ? undefined : act()));
  syncBuiltinESMExports();
}
