// Plays one scenario.
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { displayTime } from '../../../src/domain/time.ts';
import { movePoints } from '../../../src/sandbox/world/orders.ts';
import { actors, wouldRetry } from './actors.js';
import { day, figures, minute, noTroubles, players } from './scenario.js';
import { disk, Process, pass, time } from './scheduler.js';
import { colleagueSettles, Witness } from './server.js';

const pick = (items, index) => items[index % items.length];

const rowsOf = (table, columns, where = 'true') =>
  `'${table}', (SELECT json_group_array(json_object(${columns.split(' ').map((name) => `'${name}', ${name}`)}))
    FROM ${table} WHERE ${where})`;

const serverState = `SELECT json_object(${[
  rowsOf('players', 'id state balance', `id IN (${players})`),
  rowsOf('player_accounts', 'userId payNo', `userId IN (${players})`),
  rowsOf('orders', 'id userId inOrOut balance state payType payName payNo payTime verifyTime'),
  rowsOf('rebates', 'id userId expectedRebate'),
]}) AS state`;

const damages = {
  garbled: (lines, at) => lines.with(at, lines[at].replace('"id"', '\0\0\0\0')),
  cutShort: (lines, at) => lines.with(at, lines[at].slice(0, 60)),
  lineLost: (lines, at) => lines.toSpliced(at, 1),
  tailLost: (lines, at) => [...lines.slice(0, at), ''],
};

const accountOf = (user) => ({ payType: 4, payName: user === players[0] ? '王小明' : '李大华', payNo: `62220${user}` });

export class Stage {
  /** What was so after each event, and after each step that may have changed something. */
  moments = [];
  /** What people have done that the server does not show. */
  story = { held: [], capped: [], askedToStayOut: [], excluded: [], rejected: [], policy: {}, isScribbled: false };
  /** What dry runs and dialogs have shown as going. */
  showings = [];
  processes = [];
  consoles = [];
  jobs = 0;
  damaged = false;
  /** The money that came in: for every other top-up. */
  receipts = [];
  topUps = 0;
  runs = [];
  released = new Set();
  clockHasJumped = false;

  constructor(desk, scenario) {
    this.desk = desk;
    this.scenario = scenario;
    this.witness = new Witness(desk.world, scenario.wrongClock);
  }

  get running() {
    return this.processes.filter(({ ended }) => !ended);
  }

  get mayHaveDoubts() {
    const hadTroubles = this.processes.some(({ troubles }) => troubles !== noTroubles);
    return hadTroubles || this.damaged || this.scenario.events.some(({ is }) => is === 'diskFlips');
  }

  get moment() {
    return this.moments.length - 1;
  }

  note() {
    const { db } = this.desk;
    const { effects, sends } = this.witness;
    this.moments.push({
      ...structuredClone(this.story),
      at: time.now,
      isClockTrue:
        !this.clockHasJumped && !this.processes.some(({ troubles }) => troubles.read?.reply === 'falseStamp'),
      isRecordWhole: !this.damaged,
      mending: this.processes.filter(({ job }) => ['resolve', 'repair'].includes(job.is)).map(({ job }) => job.is),
      ...JSON.parse(db.get(serverState).state),
      effects: [...effects],
      sends: sends.map((send) => ({ ...send, hasEnded: send.process.ended })),
    });
  }

  shows(process, rows, dialog) {
    const { kind, startedFrom: from } = process;
    const items = rows.map(({ id, userId, amount }) => ({ kind, id, userId: Number(userId), amount: Number(amount) }));
    this.showings.push({ process, items, from, to: this.moment, ...dialog });
  }

  /** A console outlives its dialogs, and keeps what it has read of the journal. It shows one at a time. */
  consoleFor(process, profile = 'default') {
    const isFree = ({ user, session }) =>
      user.ended && !user.dead && session.name === profile && session.readOnly === process.isReadOnly;
    const free = this.consoles.find(isFree);
    if (free) return Object.assign(free, { user: process }).session;
    this.consoles.push({ user: process, session: this.desk.freshSession(profile, process.isReadOnly) });
    return this.consoles.at(-1).session;
  }

  pendingIds(table, direction) {
    const kind = direction ? `AND inOrOut = ${Number(direction === 'up')}` : '';
    return this.desk.db.all(`SELECT id FROM ${table} WHERE state = 0 ${kind} ORDER BY id`).map(({ id }) => String(id));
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
    try {
      this.note();
      for (const event of this.scenario.events) {
        await this[event.is](event);
        this.note();
      }
      while (this.running.length > 0) for (const process of this.running) await this.advance(process, 5);
      await this.clearUp();
    } finally {
      stop();
      for (const { session } of this.consoles) await session.close();
    }
  }

  /** The faults end, a person does what the manual says, the last requests are approved, and every script with a key runs once more. */
  async clearUp() {
    disk.readOnly = false;
    this.setPolicy(this.scenario.policy);
    const keyed = new Set(this.processes.map(({ job }) => job).filter(({ is }) => is === 'keyed'));
    this.clearedUpFrom = this.processes.length;
    const run = (job) => this.launch(job, { troubles: noTroubles, steps: 'all' });
    if (this.damaged) await run({ is: 'repair' });
    // Twice, as a clock that was put back may just then be saying that no time has passed.
    for (const length of [3 * minute, 3 * minute]) {
      await this.wait({ length });
      if (this.mayHaveDoubts) await run({ is: 'resolve' });
    }
    for (const which of [0, 1]) await run({ is: 'approveRequest', which });
    for (const job of keyed) await run(job);
  }

  async setUp() {
    const { desk, scenario } = this;
    Object.assign(disk, { readOnly: false, flushed: new Set() });
    time.now = Date.parse(`2027-03-10T${scenario.startsAt}:00+08:00`);
    this.clockJumps({ error: 0 });
    desk.db.exec(`DELETE FROM orders; DELETE FROM rebates; DELETE FROM ledger; DELETE FROM bets;
      DELETE FROM player_accounts;
      UPDATE players SET balance = 100000000, state = 1 WHERE id IN (${players})`);
    for (const userId of players) desk.db.insert('player_accounts', { userId, ...accountOf(userId) });
    for (const folder of [desk.options.folders.state, this.listPath()])
      rmSync(folder, { recursive: true, force: true });
    mkdirSync(this.listPath());
    desk.options.profiles.updateProfile('default', (profile, config) => {
      profile.settings = Object.fromEntries(Object.entries(scenario.settings).map(([name, most]) => [name, `${most}`]));
      profile.tokens = desk.tokens.default;
      config.profiles.second = { ...config.profiles.second, settings: profile.settings, tokens: desk.tokens.second };
    });
    this.setPolicy(scenario.policy);
    for (const user of scenario.capped) await this.cap({ user });
    for (const order of scenario.orders) this.newOrder(order);
    for (const { payment, age } of scenario.rebates) desk.rebate(payment.user, payment.amount, { date: this.ago(age) });
  }

  async launch(job, { troubles, steps, isDry, isReadOnly }) {
    this.note();
    const facts = {
      ...{ job, troubles, isDry, isReadOnly: Boolean(isReadOnly), accepted: [...(job.accept ?? [])], typed: [] },
      ...{ reads: 0, writes: 0, shown: new Map(), knows: new Map(), startedFrom: this.moment },
    };
    const process = new Process(async (self) => actors[job.is](this, job, Object.assign(self, facts)), troubles.diesAt);
    process.pendingThroughout = { up: this.pendingIds('orders', 'up'), down: this.pendingIds('orders', 'down') };
    process.pendingThroughout.rebates = this.pendingIds('rebates');
    process.startedAt = time.now;
    this.processes.push(process);
    await process.settle();
    await this.advance(process, steps);
  }

  async step(process, chosen) {
    const { moment, witness } = this;
    const [intents, sends, late] = [process.intents.length, witness.sends.length, witness.late.length];
    if (chosen.kind === 'journal') process.claimsFrom ??= moment;
    await process.step(chosen);
    witness.landLateCommits(false);
    for (const intent of process.intents.slice(intents)) intent.moment = moment;
    for (const send of witness.sends.slice(sends)) send.moment = moment + 1;
    if (['write', 'pause'].includes(chosen.kind) || process.ended || witness.late.length !== late) this.note();
  }

  /** `steps` is a number, `all`, or `review`: as far as the dialog, or to where a script first writes. */
  async advance(process, steps, choice = 0) {
    for (let step = 0; step !== steps && !process.ended; step++) {
      const next = process.next(choice);
      if (steps === 'review' && ['dialog', 'journal'].includes(next.kind)) break;
      await this.step(process, next);
    }
    if (!process.ended) return;
    const still = { orders: this.pendingIds('orders'), rebates: this.pendingIds('rebates') };
    for (const [queue, ids] of Object.entries(process.pendingThroughout))
      process.pendingThroughout[queue] = ids.filter((id) => (still[queue] ?? still.orders).includes(id));
  }

  start({ job, manner, ...how }) {
    return this.launch({ ...manner, ...job, number: this.jobs++ }, how);
  }

  async retry({ which, troubles, steps, isDry }) {
    const latest = new Map(this.processes.flatMap((process) => (process.isDry ? [] : [[process.job, process]])));
    const waiting = [...latest.values()].filter(
      (process) => process.ended && (isDry ? process.job.is === 'keyed' : wouldRetry(process.job, process)),
    );
    // A retry without a key is covered for 24 hours, so its script gives up before that.
    const process = pick(
      waiting.filter(({ job, startedAt }) => job.is !== 'unkeyed' || time.now - startedAt < day - 60 * minute),
      which,
    );
    if (process) await this.launch(process.job, { troubles: troubles ?? noTroubles, steps, isDry });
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
      const leaving = () => process.waiting.find(({ kind }) => kind === 'write');
      while (leaving()) await this.step(process, leaving()).then(() => this.advance(process, 0));
      // Nor does a retry stand still for so long that it is no longer covered.
      if (length >= 60 * minute && process.job.is === 'unkeyed') await this.advance(process, 400);
    }
    const beforeCommits = Math.min(length, minute);
    pass(beforeCommits);
    this.witness.landLateCommits(length > minute);
    this.note();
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

  newOrder({ direction, payment, age = 0, terms }) {
    const id = this.desk.topUp(payment.user, payment.amount, {
      topUp: direction === 'up',
      time: this.ago(age),
      ...terms,
    });
    if (direction === 'down' || this.topUps++ % 2 === 1) return;
    const time = displayTime(new Date(this.ago(age)));
    this.receipts.push({ ...payment, time, name: this.witness.order(id).payName });
  }

  colleagueSettles({ which, approves }) {
    const id = pick(this.pendingIds('orders'), which);
    if (id) colleagueSettles(this.desk.world, Number(id), approves);
  }

  colleaguePays({ payment }) {
    movePoints(this.desk.world, { userId: payment.user, topUp: true, cents: payment.amount * 100 }, 'night');
  }

  playerEdits({ which, field }) {
    const id = pick(this.pendingIds('orders'), which);
    const change = { balance: 'balance + 100', payType: 'payType % 6 + 1' }[field] ?? `${field} || '2'`;
    if (id) this.desk.db.run(`UPDATE orders SET ${field} = ${change} WHERE id = ?`, Number(id));
  }

  playerChanges({ user, how }) {
    const { db } = this.desk;
    if (how === 'banned') db.run('UPDATE players SET state = 3 WHERE id = ?', user);
    if (how === 'loses') db.run('UPDATE players SET balance = 4000 WHERE id = ?', user);
    if (how === 'unbinds') db.run("UPDATE player_accounts SET payNo = payNo || '9' WHERE userId = ?", user);
    if (how === 'chases') for (const amount of [11, 12, 13]) this.desk.topUp(user, amount, { time: this.ago(0) });
  }

  /** A colleague's command, between two steps of anything else. */
  async succeeds(line) {
    return (await this.desk.command(`${line} --profile second --yes`)).code === 0;
  }

  async hold({ which }) {
    const id = pick(this.pendingIds('orders'), which);
    const kind = id && this.witness.order(id).inOrOut ? 'up' : 'down';
    if (id && (await this.succeeds(`orders hold --kind ${kind} ${id} --note x`))) this.story.held.push({ id, kind });
  }

  async release({ which }) {
    const { id, kind } = pick(this.story.held, which) ?? {};
    this.story.held = this.story.held.filter((hold) => hold.id !== id);
    if (id) await this.succeeds(`orders release --kind ${kind} ${id}`);
  }

  async cap({ user }) {
    if (await this.succeeds(`users limit ${user} --daily ${figures.cap}`)) this.story.capped.push(user);
  }

  setPolicy(rules) {
    this.story.policy = rules;
    const lines = Object.entries(rules).map(([name, value]) => `${name}: ${value}`);
    writeFileSync(this.desk.options.policy.files.system, lines.join('\n'));
  }

  policyGains({ rule }) {
    this.setPolicy({ ...this.story.policy, ...rule });
  }

  damage({ which, how }) {
    const folder = this.desk.record;
    const file = pick(folder.list('journal').sort(), which);
    const path = folder.at(`journal/${file}`);
    if (!existsSync(path)) return;
    const lines = readFileSync(path, 'utf8').split('\n');
    const at = pick(
      lines.flatMap((line, index) => (line ? [index] : [])),
      which,
    );
    this.damaged = true;
    // Only this kind is sure to be seen at once, also by a process that has read the file before.
    this.story.isScribbled = how === 'scribbled' && existsSync(folder.at(`open/${file.replace('.ndjson', '')}`));
    if (how === 'scribbled') appendFileSync(path, 'a note\n');
    else if (how === 'dayLost') rmSync(path);
    else if (at !== undefined) writeFileSync(path, damages[how](lines, at).join('\n'));
  }

  diskFlips() {
    disk.readOnly = !disk.readOnly;
  }
}
