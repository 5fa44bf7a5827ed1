// The guards that the model test's world does not reach, each at the review and again at the claim.
import { describe, expect, test } from 'vitest';
import { GuardError } from '../../src/domain/errors.ts';
import { Money } from '../../src/domain/money.ts';
import { addDays, dayOf, displayTime } from '../../src/domain/time.ts';
import { journalOf, recordOf } from '../../src/engine/record/entries.ts';
import { runWrite } from '../../src/engine/write/run.ts';
import { approveOrders } from '../../src/operations/money/orders/actions.ts';
import { allPendingOrders } from '../../src/operations/money/orders/queue.ts';
import { sendPoints } from '../../src/operations/money/payments.ts';
import { refundTransfers, retryTransfers } from '../../src/operations/money/transfers/steps.ts';
import { excludePlayer } from '../../src/operations/players/protection/exclude.ts';
import { planApproval } from '../../src/operations/team/requests/answers.ts';
import { movePoints, settleOrder } from '../../src/sandbox/world/orders.ts';
import { digestOf } from '../../src/state/record/folder.ts';
import { closedKeys } from '../../src/state/record/journal.ts';
import { en } from '../../src/text/phrase.ts';
import { payoutFile } from '../money/support.js';
import { faults, openDesk } from '../support/desk.js';
import { first, openTeam, send } from '../team/support.js';

const bonus = (session, ...amounts) =>
  sendPoints.planMany(
    session,
    amounts.map((amount, at) => ({ user: '10004', amount: Money.of(amount), remark: '', line: at + 2 })),
  );

/** From now on the server does not show its payments, and what it has shown is old. */
function hidePayments(desk) {
  desk.sandbox.faults.add(/balance-change-list/, faults.refuse('busy'), Number.POSITIVE_INFINITY);
  desk.passTime(10_000);
}

async function failedTransfer() {
  const desk = await openDesk();
  const id = desk.withdrawal(10004, 30);
  await desk.run(`transfers create monday ${id} --output ${desk.folder}/list.csv --yes`);
  await desk.run(`transfers failed ${id} --reason x --yes`);
  return { desk, id, session: desk.session() };
}

async function retryMeeting(change, says) {
  const { desk, id, session } = await failedTransfer();
  const plan = await retryTransfers.plan(session, [{ id }]);
  return { session, plan, front: { name: 'command' }, change: async () => change(desk), says };
}

function refundByHand(desk) {
  desk.passTime(10_000);
  movePoints(desk.world, { userId: 10004, topUp: true, cents: 3000 }, 'night');
}

/** Each gives a plan that is sound when it is made, and the `change` that then makes its guard stop it. */
const cases = {
  async exclusionStands() {
    const desk = await openDesk();
    const session = desk.session();
    const until = addDays(dayOf(session.now()), 30);
    return {
      session,
      plan: await excludePlayer.plan(session, [{ id: '10004' }], { until, reason: 'x' }),
      change: () => desk.run('users exclude 10004 --until 90d --reason x --yes'),
      says: 'not shortened',
    };
  },

  /** The record is enough, where the server would say the same. */
  async key() {
    const desk = await openDesk();
    const session = desk.session();
    return {
      session,
      plan: await bonus(session, 30),
      front: { key: 'week-1' },
      change: () => desk.run(send(10004, 30, '--key week-1')).finally(() => hidePayments(desk)),
      says: 'Already paid',
    };
  },

  async 'key, where the server cannot be asked'() {
    const desk = await openDesk();
    const session = desk.session();
    return {
      session,
      plan: await bonus(session, 30),
      front: { key: 'week-1' },
      change: async () => hidePayments(desk),
      says: 'could not be asked whether it has been paid',
    };
  },

  /** As an import leaves it, where an earlier release had lost the key's entries. */
  async 'record, of a closed key'() {
    const desk = await openDesk();
    const session = desk.session();
    const record = recordOf(desk.session());
    return {
      session,
      plan: await bonus(session, 30),
      front: { key: 'week-1' },
      change: () => record.transact(() => closedKeys.add(record, { digest: digestOf('week-1'), day: '2026-01-05' })),
      says: 'so it is closed',
    };
  },

  async 'repeat, of a whole batch'() {
    const desk = await openDesk();
    const session = desk.session();
    return {
      session,
      plan: await bonus(session, 30, 40),
      front: { key: 'week-2' },
      change: () => desk.run(`points send --file ${payoutFile(desk, '10004,30', '10004,40')} --key week-1 --yes`),
      says: 'under the key week-1',
    };
  },

  async blocked() {
    const desk = await openDesk({ quirks: { renamedFields: { 'POST /api/pay/pay-agent-hand': { inOrOut: 'isIn' } } } });
    const session = desk.session();
    return {
      session,
      plan: await bonus(session, 30),
      change: () => desk.run(send(10005, 7)),
      code: 6,
      says: 'points.send is blocked',
    };
  },

  async request() {
    const desk = await openTeam('second-approval-above: 20');
    const session = desk.session();
    return {
      session,
      plan: await bonus(session, 30),
      change: () => desk.run(send(10004, 30)),
      code: 7,
      says: 'Waiting for a second operator',
    };
  },

  async transfer() {
    const { desk, id, session } = await failedTransfer();
    return {
      session,
      plan: await refundTransfers.plan(session, [{ id }]),
      change: () => desk.run(`transfers retry ${id} --yes`),
      says: 'only for one that is failed',
    };
  },

  'transfer, where the server cannot be asked for a refund': () =>
    retryMeeting(hidePayments, 'could not be asked whether it has been paid'),

  'repeat, of a refund by hand': () => retryMeeting(refundByHand, 'may have been its refund'),

  /** Two players of one name, so that the server shows no new credit to the first. */
  async lineSpent() {
    const desk = await openTeam('second-approval-above: 20');
    const stdin = `time,amount,payer,reference\n${displayTime(new Date(Date.now()))},30,蒋壬,R1`;
    const match = () => desk.night('orders approve --kind up --statement - --yes --json', { stdin });
    const id = desk.topUp(10004, 30, { payName: '蒋壬' });
    const { request } = first(await match());
    await desk.setPolicy('');
    const session = desk.session();
    const rename = (name) => desk.db.execute('UPDATE orders SET payName = ? WHERE id = ?', name, Number(id));
    return {
      session,
      plan: await planApproval(session, request),
      async change() {
        rename('赵六');
        desk.topUp(10005, 30, { payName: '蒋壬' });
        return match().finally(() => rename('蒋壬'));
      },
      says: 'may just have paid',
    };
  },
};

describe.each(Object.keys(cases))('%s', (name) => {
  async function attempt(stage) {
    const { session, plan, front, change, code = 0, says } = await cases[name]();
    const happen = async () => expect((await change())?.code ?? 0).toBe(code);
    let wasAsked = false;
    async function confirm() {
      wasAsked = true;
      if (stage === 'claim') await happen();
      return true;
    }
    if (stage === 'review') await happen();
    const told = await runWrite(session, plan, { name: 'console', confirm, ...front }).then(
      ({ results }) => results[0],
      (error) => (error instanceof GuardError ? { message: error.text } : Promise.reject(error)),
    );
    expect(en(told.message)).toContain(says);
    expect(told.sent).toBeFalsy();
    return wasAsked;
  }

  test('stops it before anyone is asked', async () => expect(await attempt('review')).toBe(false));
  test('stops it when the cause comes up during the question', async () => expect(await attempt('claim')).toBe(true));
});

const approved = (desk, id) => settleOrder(desk.world, Number(id), { approve: true, admin: 'night' });

/** Each places a withdrawal that only this guard has something to say about. */
const mild = {
  newPlayer: (desk) => desk.withdrawal(10004, 30, { isFirst: true }),
  newPayee(desk) {
    approved(desk, desk.withdrawal(10004, 20, { payNo: 'old-account' }));
    return desk.withdrawal(10004, 30);
  },
  twin(desk) {
    approved(desk, desk.withdrawal(10004, 30));
    return desk.withdrawal(10004, 30);
  },
  sharedAccount(desk) {
    desk.db.execute(`UPDATE player_accounts SET payNo = (SELECT payNo FROM player_accounts WHERE userId = 10004)
      WHERE userId = 10005`);
    return desk.withdrawal(10004, 30, { isFirst: false });
  },
};

describe.each(Object.keys(mild))('%s', (code) => {
  test('holds a script under --hold-flagged', async () => {
    const desk = await openDesk();
    const result = first(await desk.run(`orders approve --kind down ${mild[code](desk)} --hold-flagged --yes --json`));
    expect(result).toMatchObject({ outcome: 'held', guard: code });
  });

  test('is in the journal of an order that a person approves all the same', async () => {
    const desk = await openDesk();
    const id = mild[code](desk);
    const session = desk.session();
    const plan = await approveOrders.plan(session, await allPendingOrders(session, 'down', {}));
    const { results } = await runWrite(session, plan, { name: 'command', asks: true, confirm: async () => true });
    const hits = results[0].checks.filter(({ result }) => result === 'hit');
    expect(hits.map((hit) => hit.code)).toEqual([code]);
    const entry = journalOf(session)
      .entriesOn(dayOf(session.now()))
      .find(({ target }) => target === id);
    expect(entry.flags.map(en)).toEqual([en(hits[0].text)]);
  });
});

test('a warning of the plan holds a script under --hold-flagged', async () => {
  const desk = await openDesk();
  const session = desk.session();
  const plan = await bonus(session, 30, 30);
  const { results } = await runWrite(session, plan, { name: 'command', holdFlagged: true, dryRun: true });
  expect(results.map(({ guard }) => guard)).toEqual(['warning', 'warning']);
});
