// Each actor is one run of real code. It returns what its caller was told: `{ code, results }`, or watch's counts.
import { parse } from 'csv-parse/sync';
import { ExpectedError } from '../../../src/domain/errors.ts';
import { Money } from '../../../src/domain/money.ts';
import { runWrite } from '../../../src/engine/write/run.ts';
import { approveOrders } from '../../../src/operations/money/orders/actions.ts';
import { allPendingOrders } from '../../../src/operations/money/orders/queue.ts';
import { sendPoints } from '../../../src/operations/money/payments.ts';
import { readPendingCounts } from '../../../src/operations/money/pending.ts';
import { players } from './scenario.js';
import { termsOf } from './server.js';

async function script({ desk }, line, stdin) {
  const { code, stdout, stderr } = await desk.command(`${line} --yes --json`, stdin);
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
}

const payLine = ({ method, payment, number }) =>
  `${method} --user ${payment.user} --amount ${payment.amount} --remark ${number}`;

/** The operator says yes to whatever the dialog shows, whenever they get to it. */
async function inConsole(stage, process, planner) {
  const session = stage.consoleFor(process);
  const confirm = (review) =>
    process.park('dialog', () => {
      process.passed = review.breaches.map(({ limit }) => limit);
      for (const { id } of review.toSend) if (id) stage.witness.learns(process, id);
      return true;
    });
  try {
    const plan = await planner(session);
    const { results } = plan ? await runWrite(session, plan, { name: 'console', confirm }) : { results: [] };
    return {
      results: results.map(({ outcome, change }) => ({ ...change, amount: Number(change.amount.text), outcome })),
    };
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
    return { stderr: error.message };
  }
}

export const actors = {
  unkeyed: (stage, job) => script(stage, payLine(job)),

  dryRun: (stage, job) => script(stage, `${payLine(job)} --dry-run`),

  keyed(stage, { method, payments, number }) {
    const file = ['userId,amount', ...payments.map(({ user, amount }) => `${user},${amount}`)].join('\n');
    return script(stage, `${method} --file - --key job-${number} --remark ${number}`, file);
  },

  async orders(stage, { direction, by, cancels }, process) {
    const line = `orders ${cancels ? 'cancel --reason x' : 'approve'} --kind ${direction}`;
    if (by === 'sweep') return script(stage, `${line} --all-pending --max-amount 100`);
    const ids = stage.pendingIds('orders', direction);
    if (by === 'ids') return script(stage, `${line} --stdin`, ids.join('\n'));
    const { stdout } = await stage.desk.command(`orders list --kind ${direction} --format csv --all`);
    for (const row of parse(stdout, { columns: true }))
      process.shown.set(row.id, termsOf({ ...row, balance: Number(row.balance), inOrOut: row.inOrOut === 'true' }));
    await process.park('dialog', () => ids.map((id) => stage.witness.learns(process, id)));
    return script(stage, `${line} --stdin`, stdout);
  },

  statement(stage, { keepsRefs }) {
    const lines = stage.receipts.map(({ time, amount, name }, at) => [time, amount, name, keepsRefs ? `R${at}` : '']);
    const file = [['time', 'amount', 'payer', 'reference'], ...lines].join('\n');
    return script(stage, 'orders approve --kind up --statement -', file);
  },

  /** It sends nothing, so what it did is read from its file. */
  async makeRun(stage, { number }) {
    stage.runs.push(`run-${number}`);
    const file = stage.listPath(`run-${number}`);
    const line = `orders hold --kind down --all-pending --max-amount 100 --run run-${number} --output ${file}`;
    const { code, stderr } = await script(stage, line);
    return { code, stderr };
  },

  settleRun: (stage, { which }) => script(stage, `orders approve --kind down --run ${stage.runNamed(which)}`),

  async releaseRun(stage, { which }) {
    stage.released.add(stage.runNamed(which));
    const { code, stderr } = await script(stage, `orders release --kind down --run ${stage.runNamed(which)}`);
    return { code, stderr };
  },

  rebates: (stage) => script(stage, 'rebates confirm --all-pending'),

  consoleOrder: (stage, { direction, which }, process) =>
    inConsole(stage, process, async (session) => {
      const orders = await allPendingOrders(session, direction, {});
      const order = orders[which % orders.length];
      if (order) process.shown.set(order.id, termsOf({ ...order, balance: order.balance.text }));
      return order && approveOrders.plan(session, [order]);
    }),

  consolePayment: (stage, { payment, number }, process) =>
    inConsole(stage, process, (session) =>
      sendPoints.plan(session, [], {
        user: String(payment.user),
        amount: Money.of(payment.amount),
        remark: `${number}`,
      }),
    ),

  /** Any request that was ever made, however it stands. A payment's remark is the number of the job that asked. */
  async approveRequest(stage, { which }, process) {
    const request = stage.someRequest(which);
    if (!request) return {};
    const { action, probe, receipt } = request.asks;
    const asker = stage.processes.find(({ job }) => probe.kind === 'payment' && `${job.number}` === request.reason);
    Object.assign(process, { request, paysFor: asker?.job, direction: probe.direction, byStatement: Boolean(receipt) });
    const told = await script(stage, `requests approve ${request.id} --profile second`);
    return action === 'orders.run' ? { code: told.code, stderr: told.stderr } : told;
  },

  async rejectRequest(stage, { which }) {
    const { id } = stage.someRequest(which) ?? {};
    const { code, stderr, results } = await script(stage, `requests reject ${id} --reason x --profile second`);
    if (results?.[0].outcome === 'done') stage.rejected.add(id);
    return { code, stderr };
  },

  async exclude(stage, _job, process) {
    // The ban moves no money, so the witness has no part in it.
    Object.assign(process, { troubles: { ...process.troubles, writes: [] }, isBan: true });
    const { code, stderr } = await script(stage, `users exclude ${players[1]} --until 30d --reason x`);
    if (code === 0) stage.excludedFrom ??= stage.processes.length;
    return { code, stderr };
  },

  async watch(stage) {
    const session = stage.desk.freshSession();
    return { counts: await readPendingCounts(session).finally(() => session.close()) };
  },

  /** A person looks for each reference on the server, and records what is there at that moment. */
  async resolve(stage) {
    const { stdout } = await stage.desk.command('audit list --outcome unknown --all --json');
    for (const { id, target } of stdout ? JSON.parse(stdout) : []) {
      const isThere = stage.desk.db.number('SELECT count(*) FROM ledger WHERE instr(memo, ?)', `#${id}`);
      if (!target) await stage.desk.command(`audit resolve ${id} ${isThere ? '--sent' : '--not-sent'}`);
    }
    return {};
  },

  repair: ({ desk }) => desk.command('audit repair --confirm default --yes').then(() => ({})),
};

/** Whether the script that started a job runs it again. Under a key, or by id, that is always meant to be safe. */
export function wouldRetry({ is }, { dead, result }) {
  if (is === 'unkeyed') return !dead && [5, 6].includes(result?.code);
  return ['keyed', 'orders', 'rebates', 'statement', 'settleRun'].includes(is) && (dead || result?.code !== 0);
}
