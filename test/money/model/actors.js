// Each actor is one run of real code. It returns what its caller was told: `{ code, results }`, or watch's counts.
import { parse } from 'csv-parse/sync';
import { ExpectedError } from '../../../src/domain/errors.ts';
import { Money } from '../../../src/domain/money.ts';
import { runWrite } from '../../../src/engine/write/run.ts';
import { approveOrders } from '../../../src/operations/money/orders/actions.ts';
import { allPendingOrders } from '../../../src/operations/money/orders/queue.ts';
import { sendPoints } from '../../../src/operations/money/payments.ts';
import { readPendingCounts } from '../../../src/operations/money/pending.ts';
import { planApproval } from '../../../src/operations/team/requests/answers.ts';
import { figures } from './scenario.js';
import { termsOf } from './server.js';

async function script(stage, line, stdin) {
  const { code, stdout, stderr } = await stage.command(`${line} --yes --json`, stdin);
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
}

/** A script that moves money, or tries it dry. `kind` says what its items are. */
async function moving(stage, process, kind, line, stdin) {
  const { accepted, isDry, isReadOnly } = Object.assign(process, { kind });
  const flags = [accepted.length > 0 && `--accept ${accepted}`, isDry && '--dry-run', isReadOnly && '--read-only'];
  const told = await script(stage, [line, ...flags.filter(Boolean)].join(' '), stdin);
  const planned = told.results?.filter(({ outcome }) => outcome === 'planned') ?? [];
  stage.shows(process, planned);
  return told;
}

/** The operator says yes to whatever the dialog shows, whenever they get to it. Some type what it asks for. */
async function inConsole(stage, process, kind, planner, profile) {
  Object.assign(process, { kind, accepted: [], isDry: false });
  const session = stage.consoleFor(process, profile);
  function answer(review) {
    const { toSend, leaving, toPass, plan } = review;
    const objections = plan.changes.length === 1 ? toPass.map(({ guard }) => guard.code) : [];
    const isReading = toSend.some((change) => review.of(change).unchecked.length > 0);
    const rows = leaving.map((change) => ({ ...change, amount: change.amount.text }));
    stage.shows(process, rows, { objections, isReading });
    for (const { id } of toSend) if (id && kind !== 'rebate') stage.witness.learns(process, id);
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
      results: results.map(({ outcome, change }) => ({ ...change, amount: Number(change.amount.text), outcome })),
    };
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
    return { stderr: error.message };
  }
}

const paymentKinds = { up: 'points send', down: 'points deduct', goodwill: 'rebates grant' };

function kindAskedFor({ action, probe }) {
  if (action === 'orders.run') return 'grant';
  return { order: probe.direction, rebate: 'rebate', payment: paymentKinds[probe.method] }[probe.kind];
}

async function mending(stage, verb) {
  const { code, stderr } = await script(stage, `audit ${verb} --confirm default`);
  return { code, stderr };
}

const sweep = `--all-pending --max-amount ${figures.sweep}`;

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

  /** It sends nothing, so what it did is read from its file. */
  async makeRun(stage, { number }, process) {
    stage.runs.push(`run-${number}`);
    const file = stage.listPath(`run-${number}`);
    const line = `orders hold --kind down ${sweep} --run run-${number} --output ${file}`;
    const { code, stderr } = await moving(stage, process, 'down', line);
    return { code, stderr };
  },

  settleRun: (stage, { which }, process) =>
    moving(stage, process, 'settle', `orders approve --kind down --run ${stage.runNamed(which)}`),

  async releaseRun(stage, { which }) {
    stage.released.add(stage.runNamed(which));
    const { code, stderr } = await script(stage, `orders release --kind down --run ${stage.runNamed(which)}`);
    return { code, stderr };
  },

  rebates: (stage, _job, process) => moving(stage, process, 'rebate', 'rebates confirm --all-pending'),

  async revisedRebate(stage, { which, amount }, process) {
    const ids = stage.pendingIds('rebates');
    const line = `rebates confirm ${ids[which % ids.length]} --amount ${amount}`;
    return ids.length > 0 ? moving(stage, process, 'rebate', line) : {};
  },

  consoleOrder: (stage, { direction, which, marksAll }, process) =>
    inConsole(stage, process, direction, async (session) => {
      const all = (await allPendingOrders(session, direction, {})).toSorted((a, b) => a.id - b.id);
      const orders = all.filter((_order, at) => marksAll || at === which % all.length);
      for (const order of orders) process.shown.set(order.id, termsOf({ ...order, balance: order.balance.text }));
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
    const [kind, profile] = [kindAskedFor(request.asks), job.isOwn ? 'default' : 'second'];
    const told = job.inConsole
      ? await inConsole(stage, process, kind, (session) => planApproval(session, request.id), profile)
      : await moving(stage, process, kind, `requests approve ${request.id} --profile ${profile}`);
    return action === 'orders.run' ? { code: told.code, stderr: told.stderr } : told;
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

  /** A person finds out what has become of each payment by that moment, and records it. */
  async resolve(stage) {
    const { stdout } = await stage.command('audit list --outcome unknown --all --json');
    for (const { id, target } of stdout ? JSON.parse(stdout) : []) {
      const entry = stage.entries.findLast((each) => each.line.id === id && stage.host.entries.includes(each));
      const isThere = stage.witness.effects.some(({ intent }) => (entry ? intent === entry : intent?.line.id === id));
      if (!target) await stage.command(`audit resolve ${id} ${isThere ? '--sent' : '--not-sent'}`);
    }
    return {};
  },

  repair: (stage) => mending(stage, 'repair'),

  restore: (stage, { which }) => mending(stage, `restore ${stage.someCopy(which)?.path}`),
};

/** The scripts that are meant to be safe to run again, whatever became of them and of the record. */
export const repeatable = ['keyed', 'orders', 'rebates', 'statement', 'settleRun'];

/** Whether the script that started a job runs it again. */
export function wouldRetry({ is }, { dead, result, accepted }) {
  if (is === 'unkeyed') return !dead && !accepted.includes('repeat') && [5, 6].includes(result?.code);
  return repeatable.includes(is) && (dead || result?.code !== 0);
}
