// Plays one scenario.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { displayTime } from '../../../src/domain/time.ts';
import { movePoints } from '../../../src/sandbox/world/orders.ts';
import { actors, repeatable, wouldRetry } from './actors.js';
import { Bank } from './bank.js';
import { disk } from './disk.js';
import { day, figures, minute, noTroubles, players, second } from './scenario.js';
import { Process, pass, time } from './scheduler.js';
import { colleagueSettles, Witness } from './server.js';

const pick = (items, index) => items[index % items.length];

const rowsOf = (table, columns, where = 'true') =>
  `'${table}', (SELECT json_group_array(json_object(${columns.split(' ').map((name) => `'${name}', ${name}`)}))
    FROM ${table} WHERE ${where})`;

const serverState = `SELECT json_object(${[
  rowsOf('players', 'id state balance', `id IN (${players})`),
  rowsOf('player_accounts', 'userId payNo', `userId IN (${players})`),
  rowsOf('orders', 'id userId inOrOut balance state payType payName payNo payTime verifyTime verifyAdmin'),
  rowsOf('rebates', 'id userId expectedRebate'),
]}) AS state`;

/** What only the record knows. `learnt` is a repair's: the sendings before it. */
const blankMemory = () => ({ held: [], capped: [], excluded: [], rejected: [], learnt: 0 });

const mendings = ['audit.repair', 'audit.restore'];

const accountOf = (user) => ({ payType: 4, payName: user === players[0] ? '王小明' : '李大华', payNo: `62220${user}` });

export class Stage {
  /** What was so after each event, and after each step that may have changed something. */
  moments = [];
  /** What people have done that the server does not show. */
  story = { ...blankMemory(), askedToStayOut: [], policy: {} };
  /** What dry runs and dialogs have shown as going. */
  showings = [];
  processes = [];
  consoles = [];
  jobs = 0;
  /** How often the record in use has become one that may lack something. */
  era = 0;
  /** No repair has followed the last time. */
  mayLack = false;
  /** Every entry that was committed, on any host, lost or not. */
  entries = [];
  /** The money that came in: for every other top-up. */
  receipts = [];
  topUps = 0;
  bank = new Bank();
  /** The moments at which the record in use fell behind with no profile to see it. */
  unseenLosses = [];
  clockHasJumped = false;

  constructor(desk, scenario) {
    this.desk = desk;
    this.scenario = scenario;
    this.witness = new Witness(desk.world, scenario);
    this.host = desk.hosts[0];
  }

  get running() {
    return this.processes.filter(({ ended }) => !ended);
  }

  get mayHaveDoubts() {
    const hadTroubles = this.processes.some(({ troubles }) => troubles !== noTroubles);
    return hadTroubles || this.era > 0 || this.scenario.events.some(({ is }) => ['diskFlips', 'powerCut'].includes(is));
  }

  get moment() {
    return this.moments.length - 1;
  }

  note() {
    const { db } = this.desk;
    const { effects, sends } = this.witness;
    for (const effect of effects) effect.moment ??= this.moments.length;
    this.moments.push({
      ...structuredClone(this.story),
      at: time.now,
      isClockTrue:
        !this.clockHasJumped && !this.processes.some(({ troubles }) => troubles.read?.reply === 'falseStamp'),
      isRecordWhole: this.era === 0,
      isLost: this.host.isLost,
      mending: this.processes
        .filter(({ job }) => ['resolve', 'repair', 'restore'].includes(job.is))
        .map(({ job }) => job.is),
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
    const { host } = this;
    const isFree = ({ user, session, isGone }) =>
      user.ended &&
      !user.dead &&
      !isGone &&
      user.host === host &&
      session.name === profile &&
      session.readOnly === process.isReadOnly;
    const free = this.consoles.find(isFree);
    if (free) return Object.assign(free, { user: process }).session;
    this.consoles.push({ user: process, session: this.desk.freshSession(host, profile, process.isReadOnly) });
    return this.consoles.at(-1).session;
  }

  command(line, stdin) {
    return this.desk.command(this.host, line, stdin);
  }

  pendingIds(table, direction) {
    const kind = direction ? `AND inOrOut = ${Number(direction === 'up')}` : '';
    return this.desk.db.all(`SELECT id FROM ${table} WHERE state = 0 ${kind} ORDER BY id`).map(({ id }) => String(id));
  }

  listPath(list = '') {
    return join(this.desk.folder, 'lists', list && `${list}.csv`);
  }

  /** Until it ends, a list may yet appear. */
  get isListing() {
    return this.running.some(({ list }) => list);
  }

  async transfers() {
    const { stdout } = await this.command('transfers list --state all --all --json');
    return stdout ? JSON.parse(stdout) : [];
  }

  someRequest(which) {
    return pick(this.entries.filter(({ line }) => line.asks).reverse(), which)?.line;
  }

  someCopy(which) {
    return pick(this.host.copies, which);
  }

  /** A list dates from its entry, and a copy from now. */
  receive(list, path, facts) {
    const { witness, desk, moment, era } = this;
    this.bank.receive(list, path, (id) => {
      const order = witness.order(id);
      const { name: method } = desk.db.get('SELECT name FROM pay_types WHERE id = ?', order.payType);
      const when = { moment: facts.intent?.moment ?? moment, era: facts.intent?.era ?? era };
      return { ...facts, ...when, order: { ...order, method }, debited: witness.debited(id) };
    });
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
      await this.finish();
      await this.clearUp();
    } finally {
      stop();
      for (const { session } of this.consoles) await session.close();
    }
  }

  async finish(isWanted = () => true) {
    const left = () => this.running.filter(isWanted);
    while (left().length > 0) for (const process of left()) await this.advance(process, 5);
  }

  /** The faults end, a person does what the manual says, the last requests are approved, and every script with a key runs once more. What is owed is listed and paid. */
  async clearUp() {
    disk.isFull = false;
    this.setPolicy(this.scenario.policy);
    const keyed = new Set(this.processes.map(({ job }) => job).filter(({ is }) => is === 'keyed'));
    this.clearedUpFrom = this.processes.length;
    const run = (job) => this.launch(job, { troubles: noTroubles, steps: 'all' });
    const mending = this.processes.findLast(({ job }) => ['repair', 'restore'].includes(job.is));
    if (this.mayLack || (mending && (mending.dead || mending.result?.code !== 0))) {
      await this.wait({ length: 3 * minute });
      await run({ is: 'repair' });
    }
    // Twice, as a clock that was put back may just then be saying that no time has passed.
    for (const length of [3 * minute, 3 * minute]) {
      await this.wait({ length });
      if (this.mayHaveDoubts) await run({ is: 'resolve' });
    }
    for (const which of [0, 1]) await run({ is: 'approveRequest', which });
    for (const job of keyed) await run(job);
    if (!this.processes.some(({ isForTransfer }) => isForTransfer)) return;
    await run({ is: 'createList', by: 'owed', number: 'last' });
    await this.pays({ failing: [] });
    await run({ is: 'mark' });
    this.lastTransfers = await this.transfers();
  }

  async setUp() {
    const { desk, scenario } = this;
    Object.assign(disk, { isFull: false, entries: [] });
    time.now = Date.parse(`2027-03-10T${scenario.startsAt}:00+08:00`);
    this.clockJumps({ error: 0 });
    desk.db.exec(`DELETE FROM orders; DELETE FROM rebates; DELETE FROM ledger; DELETE FROM bets;
      DELETE FROM player_accounts;
      UPDATE players SET balance = 100000000, state = 1 WHERE id IN (${players})`);
    for (const userId of players) desk.db.insert('player_accounts', { userId, ...accountOf(userId) });
    rmSync(this.listPath(), { recursive: true, force: true });
    mkdirSync(this.listPath());
    this.config = structuredClone(desk.config);
    const settings = Object.fromEntries(Object.entries(scenario.settings).map(([name, most]) => [name, `${most}`]));
    for (const profile of Object.values(this.config.profiles)) profile.settings = settings;
    this.host.install(this.config);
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
      ...{ host: this.host, era: this.era, payments: job.payments },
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
    const [sends, late] = [witness.sends.length, witness.late.length];
    if (chosen.kind === 'begin') process.claimsFrom ??= moment;
    await process.step(chosen);
    witness.landLateCommits(() => false);
    const added = this.takeEntries();
    process.intents.push(...added.map((intent) => Object.assign(intent, { moment, process })));
    if (process.list) {
      const intent = process.intents.find(({ line }) => line.action === 'transfers.list' && !line.target);
      this.receive(process.list, this.listPath(process.list), { intent });
    }
    if (added.some(({ line }) => mendings.includes(line.action))) this.repaired(process, added);
    // A run that has ended has had its profile remember what it wrote.
    if (process.ended && !process.dead && process.era === this.era && !this.host.isLost)
      for (const intent of process.intents) intent.isSeen = true;
    for (const send of witness.sends.slice(sends)) send.moment = moment + 1;
    // A step of a transfer has its own moment, as their order matters.
    const isStep = added.some(({ line }) => line.action.startsWith('transfers.'));
    if (['write', 'pause'].includes(chosen.kind) || isStep || process.ended || witness.late.length !== late)
      this.note();
  }

  /** Those that were committed since this was last called. */
  takeEntries() {
    const added = disk.entries.splice(0).map((entry) => Object.assign(entry, { era: this.era }));
    for (const entries of [this.entries, this.host.entries]) entries.push(...added);
    return added;
  }

  /** `steps` is a number, `all`, or `review`: as far as the dialog, or to where a script starts to send. */
  async advance(process, steps, choice = 0) {
    for (let step = 0; step !== steps && !process.ended; step++) {
      const next = process.next(choice);
      if (steps === 'review' && process.isAtReview) break;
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

  /** A script runs again, however it ended. `edit` is a new amount for the first row of its file. */
  async again({ which, edit, troubles, steps = 'all', isDry }) {
    const job = pick(
      [...new Set(this.processes.map(({ job }) => job))].filter(({ is }) => repeatable.includes(is)),
      which,
    );
    if (job?.payments && edit) job.payments = job.payments.with(0, { ...job.payments[0], amount: edit });
    if (job) await this.launch(job, { troubles: troubles ?? noTroubles, steps, isDry });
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
    this.witness.landLateCommits(() => length > minute);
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
    if (id) this.witness.playerEdits(id, field);
  }

  /** In the web client, under our own sign-in, to pay by hand one that was meant for a list. */
  approvedByHand() {
    const isForTransfer = (id) => this.witness.sends.findLast(({ item }) => item.id === id)?.process.isForTransfer;
    const id = this.pendingIds('orders', 'down').find(isForTransfer);
    if (id) colleagueSettles(this.desk.world, Number(id), true, 'admin');
  }

  /** The operator works through the files, having exported each list that never became one. */
  async pays({ failing }) {
    const listed = this.isListing ? [] : (await this.transfers()).filter(({ state }) => state === 'listed');
    for (const list of new Set(listed.map(({ list }) => list))) {
      if (this.bank.hasFileOf(list)) continue;
      const path = this.listPath(`${list}-copy`);
      await this.succeeds(`transfers export ${list} --output ${path}`);
      this.receive(list, path, { isCopy: true });
    }
    this.bank.pay(failing);
  }

  bounces({ which }) {
    this.bank.bounce(which);
  }

  playerChanges({ user, how }) {
    const { db } = this.desk;
    if (how === 'banned') db.execute('UPDATE players SET state = 3 WHERE id = ?', user);
    if (how === 'loses') db.execute('UPDATE players SET balance = 4000 WHERE id = ?', user);
    if (how === 'unbinds') db.execute("UPDATE player_accounts SET payNo = payNo || '9' WHERE userId = ?", user);
    if (how === 'chases') for (const amount of [11, 12, 13]) this.desk.topUp(user, amount, { time: this.ago(0) });
  }

  /** A colleague's command, between two steps of anything else. */
  async succeeds(line) {
    const { code } = await this.command(`${line} --profile second --yes`);
    for (const entry of this.takeEntries()) entry.isSeen = code === 0;
    return code === 0;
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

  diskFlips() {
    disk.isFull = !disk.isFull;
  }

  /** It would also undo a commit that was not flushed, which a promise of its own rules out. */
  async powerCut() {
    for (const process of this.running) await process.kill();
    for (const console of this.consoles) console.isGone = true;
  }

  async backUp() {
    const path = join(this.listPath(), `copy-${this.moment}.db`);
    if ((await this.command(`audit backup --output ${path}`)).code === 0) this.host.noteCopy(path);
  }

  forget() {
    this.era++;
    this.mayLack = true;
    Object.assign(this.story, blankMemory());
  }

  repaired(process, added) {
    this.forget();
    this.mayLack = false;
    this.host.noteRepair();
    this.host.entries.push(...added);
    process.era = this.era;
    this.story.learnt = this.witness.dropsRemarks ? 0 : this.moments[process.startedFrom].sends.length;
    this.note();
  }

  /**
   * Two who send one payment in the same moment, with no record between them, are beyond the promise. So what is on
   * its way lands, unless a profile knows of it, and whatever has been read grows old.
   */
  async momentPasses(isKnown = () => false) {
    this.note();
    await this.wait({ length: 10 * second });
    this.witness.landLateCommits((commit) => !isKnown(commit));
  }

  lost() {
    this.forget();
    return this.momentPasses(({ intent }) => this.host.missing.includes(intent));
  }

  damage({ which, how }) {
    this.host.damage(how, which);
    return this.lost();
  }

  /** The record is deleted, or a copy is put back by hand. With the profiles, the whole machine has gone back. */
  async lose({ what, which, putsBack, withProfiles }) {
    const { host } = this;
    const copy = putsBack ? this.someCopy(which) : undefined;
    if (withProfiles) await this.powerCut();
    if (copy) host.putBack(what, copy);
    else host.remove(what);
    if (withProfiles) {
      host.rollBackProfiles(copy);
      this.unseenLosses.push(this.moment);
      for (const entry of this.entries) entry.isSeen = false;
    }
    await this.lost();
  }

  async changeHost(isBusy) {
    await this.finish(isBusy);
    await this.momentPasses();
    this.unseenLosses.push(this.moment);
    this.host = this.desk.hosts.find((host) => host !== this.host);
    if (this.host.config !== this.config) this.host.install(this.config);
    this.forget();
  }

  /** The other host runs a job again. The work `stays` there, or comes back to whatever waits here at its review. */
  async secondHost({ stays, ...again }) {
    await this.changeHost(({ isAtReview }) => stays || !isAtReview);
    await this.again(again);
    if (!stays) await this.changeHost(() => false);
  }
}
