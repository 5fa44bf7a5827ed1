// Each actor is one run of real code. It returns what its caller was told: `{ code, results }`, or watch's counts.
import { parse } from 'csv-parse/sync';
import { ExpectedError } from '../../../src/domain/errors.ts';
import { Money } from '../../../src/domain/money.ts';
import { runWrite } from '../../../src/engine/write/run.ts';
import { approveOrders } from '../../../src/operations/money/orders/actions.ts';
import { allPendingOrders } from '../../../src/operations/money/orders/queue.ts';
import { sendPoints } from '../../../src/operations/money/payments.ts';
import { readPendingCounts } from '../../../src/operations/money/pending.ts';
import { planList } from '../../../src/operations/money/transfers/listing.ts';
import { refundTransfers, retryTransfers } from '../../../src/operations/money/transfers/steps.ts';
import { planRestore } from '../../../src/operations/team/record/repair.ts';
import { planApproval } from '../../../src/operations/team/requests/answers.ts';
import { zh } from '../../../src/text/phrase.ts';
import { figures } from './scenario.js';
import { termsOf } from './server.js';
import { debitsOf } from './transfers.js';

async function script(stage, line, stdin) {
  const { code, stdout, stderr } = await stage.command(`${line} --yes --json`, stdin);
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
}

/** What was owed from before is on a list too, and moves no points. */
const movesPoints = ({ amount }) => Boolean(amount);

/** A script that moves money, or tries it dry. `kind` says what its items are. */
async function moving(stage, process, kind, line, stdin) {
  const { accepted, isDry, isReadOnly } = Object.assign(process, { kind });
  const flags = [accepted.length > 0 && `--accept ${accepted}`, isDry && '--dry-run', isReadOnly && '--read-only'];
  const told = await script(stage, [line, ...flags.filter(Boolean)].join(' '), stdin);
  if (process.list) told.results &&= told.results.filter(movesPoints);
  const planned = told.results?.filter(({ outcome }) => outcome === 'planned') ?? [];
  stage.shows(process, planned);
  return told;
}

function toldOf(error) {
  if (!(error instanceof ExpectedError)) throw error;
  return { stderr: error.message };
}

/** The operator says yes to whatever the dialog shows, whenever they get to it. Some type what it asks for. */
async function inConsole(stage, process, kind, planner, profile) {
  Object.assign(process, { kind, accepted: [], isDry: false });
  const session = stage.consoleFor(process, profile);
  function answer(review) {
    const { toSend, leaving, toPass, plan } = review;
    const objections = plan.changes.length === 1 ? toPass.map(({ guard }) => guard.code) : [];
    const isReading = toSend.some((change) => review.of(change).unchecked.length > 0);
    const rows = leaving.filter(movesPoints).map((change) => ({ ...change, amount: change.amount.text }));
    stage.shows(process, rows, { objections, isReading });
    for (const { id } of toSend) if (id && ['up', 'down'].includes(kind)) stage.witness.learns(process, id);
    Object.assign(process, { typed: process.job.types ? objections : [], answeredAt: stage.moment, claimsFrom: null });
    return process.job.types ? review : true;
  }
  function confirm(first) {
    let latest = first;
    process.reviewedAt = stage.moment;
    const stop = first.follow((newer) => {
      latest = newer;
    });
    return process.park('dialog', () => answer(latest)).finally(stop);
  }
  try {
    const plan = await planner(session);
    const { results } = plan
      ? await runWrite(session, plan, { name: 'console', asks: true, confirm })
      : { results: [] };
    return {
      results: results
        .filter(({ change }) => movesPoints(change))
        .map(({ outcome, change }) => ({ ...change, amount: Number(change.amount.text), outcome })),
    };
  } catch (error) {
    return toldOf(error);
  }
}

const paymentKinds = { up: 'points send', down: 'points deduct', goodwill: 'rebates grant' };

function kindAskedFor({ action, probe }) {
  if (action === 'transfers.refund') return 'refund';
  return { order: probe.direction, rebate: 'rebate', payment: paymentKinds[probe.method] }[probe.kind];
}

async function mending(stage, verb) {
  const { code, stderr } = await script(stage, `audit ${verb} --confirm default`);
  return { code, stderr };
}

const sweep = `--all-pending --max-amount ${figures.sweep}`;

async function marked(session, { direction, which, marksAll }, process) {
  const all = (await allPendingOrders(session, direction, {})).toSorted((a, b) => a.id - b.id);
  const orders = all.filter((_order, at) => marksAll || at === which % all.length);
  for (const order of orders) process.shown.set(order.id, termsOf({ ...order, balance: order.balance.text }));
  return orders;
}

/** On one or all of those that were ever debited for a list, however they stand. */
async function onTransfers(stage, { is, which, marksAll, inConsole: isDialog }, process) {
  const [kind, action] = is === 'refund' ? [is, refundTransfers] : ['retry', retryTransfers];
  const ids = debitsOf(stage)
    .map(({ id }) => id)
    .filter((_id, at, all) => marksAll || at === which % all.length);
  if (ids.length === 0) return {};
  const rows = ids.map((id) => ({ id }));
  const told = isDialog
    ? await inConsole(stage, process, kind, (session) => action.plan(session, rows))
    : await moving(stage, process, kind, `transfers ${kind} ${ids.join(' ')}`);
  return is === 'refund' ? told : { code: told.code, stderr: told.stderr };
}

export const actors = {
  unkeyed: (stage, { method, payment, number }, process) =>
    moving(stage, process, method, `${method} --user ${payment.user} --amount ${payment.amount} --remark ${number}`),

  keyed(stage, { method, payments, number }, process) {
    const file = ['userId,amount', ...payments.map(({ user, amount }) => `${user},${amount}`)].join('\n');
    return moving(stage, process, method, `${method} --file - --key job-${number} --remark ${number}`, file);
  },

  async orders(stage, { direction, by, cancels, forgetsReceipts }, process) {
    const line = `orders ${cancels ? 'cancel --reason x' : 'approve'} --kind ${direction}`;
    const settle = (more, stdin) => moving(stage, process, cancels ? 'cancel' : direction, `${line} ${more}`, stdin);
    if (by === 'sweep' && !forgetsReceipts) process.accepted.push('noReceipt');
    if (by === 'sweep') return settle(sweep);
    const ids = stage.pendingIds('orders', direction);
    if (by === 'ids') return settle('--stdin', ids.join('\n'));
    const { stdout } = await stage.command(`orders list --kind ${direction} --format csv --all`);
    for (const row of parse(stdout, { columns: true }))
      process.shown.set(row.id, termsOf({ ...row, balance: Number(row.balance), inOrOut: row.inOrOut === 'true' }));
    await process.park('dialog', () => ids.map((id) => stage.witness.learns(process, id)));
    return settle('--stdin', stdout);
  },

  statement(stage, { keepsRefs }, process) {
    const lines = stage.receipts.map(({ time, amount, name }, at) => [time, amount, name, keepsRefs ? `R${at}` : '']);
    const file = [['time', 'amount', 'payer', 'reference'], ...lines].join('\n');
    return moving(stage, process, 'up', 'orders approve --kind up --statement -', file);
  },

  createList(stage, job, process) {
    const list = `list-${job.number}`;
    const path = stage.listPath(list);
    Object.assign(process, { list, isForTransfer: true, direction: 'down' });
    if (job.by === 'console')
      return inConsole(stage, process, 'down', async (session) => {
        const orders = await marked(session, { direction: 'down', marksAll: true }, process);
        return planList(session, orders, list, { path, say: zh });
      });
    const ids = stage.pendingIds('orders', 'down');
    const chosen = { sweep: [sweep], ids, owed: [] }[job.by];
    return moving(stage, process, 'down', ['transfers create', list, ...chosen, '--output', path].join(' '));
  },

  /** The operator records what the bank shows: first what did not go or came back, then what was paid. */
  async mark(stage) {
    const { bank, isListing } = stage;
    const transfers = await stage.transfers();
    const failed = transfers.filter(({ id, state }) => ['listed', 'paid'].includes(state) && bank.isUnpaid(id));
    const paid = transfers.filter(({ id, state }) => state === 'listed' && bank.paidFor(id).length > 0);
    const lines = paid.map(({ id, list }) => `paid ${list} ${id}`);
    if (failed.length > 0 && !isListing) lines.unshift(`failed ${failed.map(({ id }) => id).join(' ')} --reason x`);
    let stderr = '';
    for (const line of lines) stderr += (await script(stage, `transfers ${line}`)).stderr;
    return { stderr };
  },

  retryTransfer: onTransfers,

  refund: onTransfers,

  rebates: (stage, _job, process) => moving(stage, process, 'rebate', 'rebates confirm --all-pending'),

  async revisedRebate(stage, { which, amount }, process) {
    const ids = stage.pendingIds('rebates');
    const line = `rebates confirm ${ids[which % ids.length]} --amount ${amount}`;
    return ids.length > 0 ? moving(stage, process, 'rebate', line) : {};
  },

  consoleOrder: (stage, job, process) =>
    inConsole(stage, process, job.direction, async (session) => {
      const orders = await marked(session, job, process);
      return orders.length > 0 && approveOrders.plan(session, orders);
    }),

  consolePayment: (stage, { payment, number }, process) =>
    inConsole(stage, process, 'points send', (session) =>
      sendPoints.plan(session, [], {
        user: String(payment.user),
        amount: Money.of(payment.amount),
        remark: `${number}`,
      }),
    ),

  /** Any request that was ever made, however it stands. A payment's remark is the number of the job that asked. */
  async approveRequest(stage, job, process) {
    const request = stage.someRequest(job.which);
    if (!request) return {};
    const { action, probe, receipt } = request.asks;
    const asker = stage.processes.find(({ job }) => probe.kind === 'payment' && `${job.number}` === request.reason);
    Object.assign(process, { request, paysFor: asker?.job, direction: probe.direction, byStatement: Boolean(receipt) });
    process.isForTransfer = action === 'transfers.create';
    const [kind, profile] = [kindAskedFor(request.asks), job.isOwn ? 'default' : 'second'];
    return job.inConsole
      ? inConsole(stage, process, kind, (session) => planApproval(session, request.id), profile)
      : moving(stage, process, kind, `requests approve ${request.id} --profile ${profile}`);
  },

  async rejectRequest(stage, { which }, process) {
    const { id } = stage.someRequest(which) ?? {};
    const { code, stderr, results } = await script(stage, `requests reject ${id} --reason x --profile second`);
    if (results?.[0].outcome === 'done' && process.era === stage.era) stage.story.rejected.push(id);
    return { code, stderr };
  },

  async exclude(stage, { user }, process) {
    // The ban moves no money, so the witness has no part in it.
    Object.assign(process, { troubles: { ...process.troubles, writes: [] }, isBan: true });
    stage.story.askedToStayOut.push(user);
    const { code, stderr } = await script(stage, `users exclude ${user} --until 30d --reason x`);
    if (code === 0 && process.era === stage.era) stage.story.excluded.push(user);
    return { code, stderr };
  },

  async watch(stage) {
    const session = stage.desk.freshSession(stage.host);
    return { counts: await readPendingCounts(session).finally(() => session.close()) };
  },

  /** A person finds out what has become of each payment, and each approval for a list, by that moment, and records it. */
  async resolve(stage) {
    const { stdout } = await stage.command('audit list --outcome unknown --all --json');
    for (const { id, target, action } of stdout ? JSON.parse(stdout) : []) {
      const entry = stage.entries.findLast((each) => each.line.id === id && stage.host.entries.includes(each));
      const isThere = stage.witness.effects.some(({ intent }) => (entry ? intent === entry : intent?.line.id === id));
      if (!target || ['transfers.create', 'transfers.refund'].includes(action))
        await stage.command(`audit resolve ${id} ${isThere ? '--sent' : '--not-sent'}`);
    }
    return {};
  },

  repair: (stage) => mending(stage, 'repair'),

  /** One that `asks` may wait at its question for any length of time. */
  async restore(stage, { which, asks }, process) {
    const path = stage.someCopy(which)?.path;
    if (!asks || !path) return mending(stage, `restore ${path}`);
    const session = stage.desk.freshSession(stage.host);
    const front = { name: 'command', asks, confirm: () => process.park('dialog', () => true) };
    return planRestore(session, path)
      .then((plan) => runWrite(session, plan, front))
      .then(() => ({ code: 0 }), toldOf)
      .finally(() => session.close());
  },
};

/** The scripts that are meant to be safe to run again, whatever became of them and of the record. */
export const repeatable = ['keyed', 'orders', 'rebates', 'statement', 'createList', 'refund'];

/** Whether the script that started a job runs it again. */
export function wouldRetry({ is }, { dead, result, accepted }) {
  if (is === 'unkeyed') return !dead && !accepted.includes('repeat') && [5, 6].includes(result?.code);
  return repeatable.includes(is) && (dead || result?.code !== 0);
}
