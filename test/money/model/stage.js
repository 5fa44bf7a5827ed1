// Plays one scenario.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { displayTime } from '../../../src/domain/time.ts';
import { movePoints, settleOrder } from '../../../src/sandbox/world/orders.ts';
import { actors, wouldRetry } from './actors.js';
import { day, limits, minute, players, rules } from './scenario.js';
import { disk, Process, pass, time } from './scheduler.js';
import { Witness } from './server.js';

const noTroubles = { writes: [], read: null, diesAt: null };
const pick = (items, index) => items[index % items.length];

const damages = {
  garbled: (lines, at) => lines.with(at, lines[at].replace('"id"', '\0\0\0\0')),
  cutShort: (lines, at) => lines.with(at, lines[at].slice(0, 60)),
  lineLost: (lines, at) => lines.toSpliced(at, 1),
  tailLost: (lines, at) => [...lines.slice(0, at), ''],
};

export class Stage {
  processes = [];
  consoles = [];
  jobs = 0;
  damaged = false;
  /** The money that came in: for every other top-up. */
  receipts = [];
  topUps = 0;
  runs = [];
  released = new Set();
  rejected = new Set();
  clockHasJumped = false;

  constructor(desk, scenario) {
    this.desk = desk;
    this.scenario = scenario;
    this.witness = new Witness(desk.world, scenario.wrongClock);
  }

  get running() {
    return this.processes.filter(({ ended }) => !ended);
  }

  /** A console outlives its dialogs, and keeps what it has read of the journal. It shows one at a time. */
  consoleFor(process) {
    const free = this.consoles.find(({ user }) => user.ended && !user.dead);
    if (free) return Object.assign(free, { user: process }).session;
    this.consoles.push({ user: process, session: this.desk.freshSession() });
    return this.consoles.at(-1).session;
  }

  pendingIds(table, direction) {
    const kind = direction ? `AND inOrOut = ${Number(direction === 'up')}` : '';
    return this.desk.db.all(`SELECT id FROM ${table} WHERE state = 0 ${kind}`).map(({ id }) => String(id));
  }

  listPath(run = '') {
    return join(this.desk.folder, 'lists', run && `${run}.csv`);
  }

  runNamed(which) {
    return pick(this.runs, which) ?? 'none';
  }

  /** Read from the files as they are, damage and all. */
  entries() {
    const { record } = this.desk;
    const lines = record.list('copies').flatMap((name) => record.read(`copies/${name}`).split('\n'));
    return lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  }

  someRequest(which) {
    return pick(
      this.entries()
        .filter(({ asks }) => asks)
        .reverse(),
      which,
    );
  }

  /** The rows of every list that reached the disk. */
  listed() {
    return this.runs
      .filter((run) => existsSync(this.listPath(run)))
      .flatMap((run) =>
        parse(readFileSync(this.listPath(run)), { bom: true })
          .slice(1, -1)
          .map((row) => ({ run, id: row[0], amount: Number(row[4]) })),
      );
  }

  async play() {
    await this.setUp();
    const stop = this.desk.sandbox.faults.add(
      /./,
      (...given) => this.witness.answer(...given),
      Number.POSITIVE_INFINITY,
    );
    for (const event of this.scenario.events) await this[event.is](event);
    while (this.running.length > 0) for (const process of this.running) await this.advance(process, 5);
    await this.clearUp();
    stop();
    for (const { session } of this.consoles) await session.close();
  }

  /** The faults end, a person does what the manual says, the last requests are approved, and every script with a key runs once more. */
  async clearUp() {
    disk.readOnly = false;
    const keyed = new Set(this.processes.map(({ job }) => job).filter(({ is }) => is === 'keyed'));
    this.clearedUpFrom = this.processes.length;
    const run = (job) => this.launch(job, noTroubles, Number.POSITIVE_INFINITY);
    await run({ is: 'repair' });
    // Twice, as a clock that was put back may just then be saying that no time has passed.
    for (const length of [3 * minute, 3 * minute]) await this.wait({ length }).then(() => run({ is: 'resolve' }));
    for (const which of this.scenario.ruled ? [0, 1] : []) await run({ is: 'approveRequest', which });
    for (const job of keyed) await run(job);
  }

  async setUp() {
    const { desk, scenario } = this;
    disk.readOnly = false;
    time.now = Date.parse(`2027-03-10T${scenario.startsAt}:00+08:00`);
    this.clockJumps({ error: 0 });
    desk.db.exec(`DELETE FROM orders; DELETE FROM rebates; DELETE FROM ledger; DELETE FROM bets;
      UPDATE players SET balance = 100000000, state = 1 WHERE id IN (${players})`);
    for (const folder of [desk.options.folders.state, this.listPath()])
      rmSync(folder, { recursive: true, force: true });
    mkdirSync(this.listPath());
    desk.options.profiles.updateProfile('default', (profile, config) => {
      const { amount, daily } = limits;
      profile.settings = scenario.limited ? { 'max-amount': `${amount}`, 'max-daily-total': `${daily}` } : {};
      profile.tokens = desk.tokens.default;
      config.profiles.second = { ...config.profiles.second, settings: profile.settings, tokens: desk.tokens.second };
    });
    writeFileSync(
      desk.options.policy.files.system,
      scenario.ruled ? `second-approval-above: ${rules.secondAbove}` : '',
    );
    if (scenario.ruled) await desk.command(`users limit ${players[0]} --daily ${rules.cap} --yes`);
    for (const order of scenario.orders) this.newOrder(order);
    for (const { payment, age } of scenario.rebates) desk.rebate(payment.user, payment.amount, { date: this.ago(age) });
  }

  async launch(job, troubles, steps) {
    const facts = { job, troubles, reads: 0, writes: 0, shown: new Map(), knows: new Map(), passed: [] };
    const process = new Process(async (self) => actors[job.is](this, job, Object.assign(self, facts)), troubles.diesAt);
    process.pendingThroughout = { up: this.pendingIds('orders', 'up'), down: this.pendingIds('orders', 'down') };
    process.pendingThroughout.rebates = this.pendingIds('rebates');
    process.startedAt = time.now;
    process.wasRejected = new Set(this.rejected);
    this.processes.push(process);
    await process.settle();
    await this.advance(process, steps);
  }

  async advance(process, steps, choice = 0) {
    for (let step = 0; step < steps && !process.ended; step++) {
      await process.step(choice);
      this.witness.landLateCommits(false);
    }
    if (!process.ended) return;
    const still = { orders: this.pendingIds('orders'), rebates: this.pendingIds('rebates') };
    for (const [queue, ids] of Object.entries(process.pendingThroughout))
      process.pendingThroughout[queue] = ids.filter((id) => (still[queue] ?? still.orders).includes(id));
  }

  start({ job, troubles, steps }) {
    return this.launch({ ...job, number: this.jobs++ }, troubles, steps);
  }

  async retry({ which, troubles, steps }) {
    const latest = new Map(this.processes.map((process) => [process.job, process]));
    const waiting = [...latest.values()].filter((process) => process.ended && wouldRetry(process.job, process));
    // A retry without a key is covered for 24 hours, so its script gives up before that.
    const process = pick(
      waiting.filter(({ job, startedAt }) => job.is !== 'unkeyed' || time.now - startedAt < day - 60 * minute),
      which,
    );
    if (process) await this.launch(process.job, troubles ?? noTroubles, steps);
  }

  async resume({ which, choice, steps }) {
    const process = pick(this.running, which);
    if (process) await this.advance(process, steps, choice);
  }

  lateCommits() {
    this.witness.landLateCommits();
  }

  async wait({ length }) {
    for (const process of this.running) {
      // A request that has been handed to the network does not stand still with its process.
      const leaving = () => process.waiting.findIndex(({ kind }) => kind === 'write');
      while (leaving() >= 0) await this.advance(process, 1, leaving());
      // Nor does a retry stand still for so long that it is no longer covered.
      if (length >= 60 * minute && process.job.is === 'unkeyed') await this.advance(process, 400);
    }
    const beforeCommits = Math.min(length, minute);
    pass(beforeCommits);
    this.witness.landLateCommits(length > minute);
    pass(length - beforeCommits);
  }

  clockJumps({ error }) {
    this.clockHasJumped ||= error !== 0;
    const ofServer = this.scenario.wrongClock === 'server';
    time.hostError = ofServer ? 0 : error;
    this.desk.world.clock.set(time.now + (ofServer ? error : 0));
  }

  /** Never in the server's future, whichever way its clock goes. */
  ago(age) {
    return time.now - age - (this.scenario.wrongClock === 'server' ? day : 0);
  }

  newOrder({ direction, payment, age = 0 }) {
    const id = this.desk.topUp(payment.user, payment.amount, { topUp: direction === 'up', time: this.ago(age) });
    if (direction === 'down' || this.topUps++ % 2 === 1) return;
    const time = displayTime(new Date(this.ago(age)));
    this.receipts.push({ ...payment, time, name: this.witness.order(id).payName });
  }

  colleagueSettles({ which, approves }) {
    const id = pick(this.pendingIds('orders'), which);
    if (id) settleOrder(this.desk.world, Number(id), { approve: approves, admin: 'night' });
  }

  colleaguePays({ payment }) {
    movePoints(this.desk.world, { userId: payment.user, topUp: true, cents: payment.amount * 100 }, 'night');
  }

  playerEdits({ which, field }) {
    const id = pick(this.pendingIds('orders'), which);
    const change = { balance: 'balance + 100', payType: 'payType % 6 + 1' }[field] ?? `${field} || '2'`;
    if (id) this.desk.db.run(`UPDATE orders SET ${field} = ${change} WHERE id = ?`, Number(id));
  }

  damage({ which, how }) {
    const folder = this.desk.record;
    const path = folder.at(`journal/${pick(folder.list('journal').sort(), which)}`);
    if (!existsSync(path)) return;
    const lines = readFileSync(path, 'utf8').split('\n');
    const at = pick(
      lines.flatMap((line, index) => (line ? [index] : [])),
      which,
    );
    this.damaged = true;
    if (how === 'dayLost') rmSync(path);
    else if (at !== undefined) writeFileSync(path, damages[how](lines, at).join('\n'));
  }

  diskFlips() {
    disk.readOnly = !disk.readOnly;
  }
}
