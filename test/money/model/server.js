// Stands between the client and the sandbox: it makes the faults, and notes who really did what.
import { RawReply } from '../../../src/sandbox/server/area.ts';
import { envelope } from '../../../src/sandbox/server/router.ts';
import { movePoints, settleOrder } from '../../../src/sandbox/world/orders.ts';
import { settleRebate } from '../../../src/sandbox/world/rebates.ts';
import { Refusal } from '../../../src/sandbox/world/world.ts';
import { day, second } from './scenario.js';
import { stepping, time } from './scheduler.js';

/** Within the two minutes for which lotdesk takes it that a request may still be running. */
const latestCommit = 100 * second;

const isOfPayments = ({ pathname }) => pathname.includes('balance-change-list');

const edited = (reply, edit) => new RawReply(200, JSON.stringify(edit(JSON.parse(reply.body))), reply.headers);
const withData = (world, data, more) => edited(envelope(world, 200, data), (body) => ({ ...body, ...more }));

const replies = {
  own: ({ own }) => own,
  lost: () => undefined,
  proxy: ({ status }) => new RawReply(status, '<html>', status === 302 ? { location: '/elsewhere' } : {}),
  limited: () => new RawReply(429, '<html>', { 'retry-after': '1' }),
  limitedForLong: () => new RawReply(429, '<html>', { 'retry-after': '3600' }),
  envelope: ({ world, status }) => envelope(world, status, '不行'),
  null: ({ world }) => withData(world, null),
  false: ({ world }) => withData(world, false),
  '-99': ({ world }) => withData(world, -99),
  errors: ({ world }) => withData(world, true, { errors: '不行' }),
  signedOut: ({ world }) => envelope(world, 401, '401 Unauthorized'),
  fields: ({ world }) => envelope(world, 400, { balance: ['不行'] }),
  staleHeader({ world, own = envelope(world, 500, '不行') }) {
    return new RawReply(200, own.body, { ...own.headers, 'access-token': 'invalid_token' });
  },
  noTotal: ({ own }) => edited(own, (body) => (body.data?.rows ? { ...body, data: { ...body.data, rows: 0 } } : body)),
  oddRow: ({ own }) =>
    edited(own, (body) => {
      Object.assign(body.data?.data?.[0] ?? {}, { balance: null, changeBalance: null, expectedRebate: null });
      return body;
    }),
  falseStamp: ({ own, falseStamps }) =>
    edited(own, (body) => ({ ...body, timestamp: body.timestamp + falseStamps * day })),
};

export const termsOf = ({ userId, balance, inOrOut, payType, payName, payNo }) =>
  [userId, balance, Number(inOrOut), payType, payName, payNo].join(' ');

/** The server refuses a colleague too, if the balance is short. */
export function colleagueSettles(world, id, approve, admin = 'night') {
  try {
    settleOrder(world, id, { approve, admin });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

const refundedBy = ({ remark }) => /^下分 (\d+) 退回/.exec(remark)?.[1];

/** What a request asks for, each with the test for its journal entry. */
function itemsIn(body, { kind }, terms) {
  const isAbout = (id) => (line) => line.target === String(id);
  if (Array.isArray(body))
    return body.map(({ id, balance }) => [{ kind, id: String(id), amount: balance }, isAbout(id)]);
  const isNamed = ({ id, reference = id }) => body.remark.includes(reference);
  if (body.userId) return [[{ kind, id: refundedBy(body), userId: body.userId, amount: body.balance }, isNamed]];
  const [userId, amount] = terms.split(' ').map(Number);
  return [[{ kind, id: String(body.newId), userId, amount }, isAbout(body.newId)]];
}

export class Witness {
  /** Each item of each request that reached the server, whatever became of it. */
  sends = [];
  /** What our requests did: `{ process, intent, item, amount, at }`, and for an order the `terms` that its sender last knew. */
  effects = [];
  late = [];

  constructor(world, { wrongClock, server }) {
    this.world = world;
    this.dropsRemarks = server === 'dropsRemarks';
    world.quirks.maxRangeDays = server === 'givesAMonth' ? 31 : Number.POSITIVE_INFINITY;
    this.falseStamps = Number(wrongClock === 'server');
  }

  order(id) {
    const row = this.world.db.get('SELECT * FROM orders WHERE id = ?', Number(id));
    return { ...row, balance: row.balance / 100 };
  }

  /** Each time that its points left. */
  debited(id) {
    const rows = this.world.db.all(
      'SELECT changeBalance FROM ledger WHERE bizId = ? AND changeBalance < 0',
      Number(id),
    );
    return rows.map(({ changeBalance }) => -changeBalance / 100);
  }

  playerEdits(id, field) {
    const change = { balance: 'balance + 100', payType: 'payType % 6 + 1', state: '2' }[field] ?? `${field} || '2'`;
    this.world.db.execute(`UPDATE orders SET ${field} = ${change} WHERE id = ? AND state = 0`, Number(id));
  }

  /** From here on the process answers for the order as it is now: no server call makes a write conditional. */
  learns(process, id) {
    process.knows.set(String(id), termsOf(this.order(id)));
  }

  answer(run, request) {
    if (!stepping) return run();
    return request.method === 'GET' ? this.read(run, request, stepping) : this.write(run, request, stepping);
  }

  /** Those that are `wanted`, and any whose time is up. */
  landLateCommits(wanted = () => true) {
    const due = this.late.filter((commit) => wanted(commit) || time.now - commit.at >= latestCommit);
    this.late = this.late.filter((commit) => !due.includes(commit));
    for (const { commit } of due) commit();
  }

  /** The sandbox limits only its lists of orders and rebates. */
  refusesRange(url) {
    const [from, to] = ['sdate', 'edate'].map((name) => Date.parse(url.searchParams.get(name)));
    return isOfPayments(url) && to - from > this.world.quirks.maxRangeDays * day;
  }

  read(run, { url }, process) {
    const fault = process.troubles.read;
    const count = process.reads++;
    const own = this.refusesRange(url) ? envelope(this.world, 500, '查询范围太长') : run();
    const isFaulty = fault?.ofPayments
      ? isOfPayments(url)
      : fault && count >= fault.at && count < fault.at + fault.times;
    const reply = isFaulty ? replies[fault.reply]({ ...this, ...fault, own }) : own;
    if (url.pathname.includes('pay/list') && reply?.status === 200) {
      for (const { id } of JSON.parse(reply.body).data?.data ?? []) this.learns(process, id);
    }
    return reply;
  }

  write(run, request, process) {
    if (process.isBan) return run();
    const fault = process.troubles.writes[process.writes++] ?? { commits: 'first', reply: 'own' };
    const body = JSON.parse(request.text);
    const sent = { process, at: time.now, terms: process.knows.get(String(body.newId)) };
    const sends = itemsIn(body, process, sent.terms).map(([item, isItsOwn]) => {
      const intent = process.intents.findLast(({ line }) => isItsOwn(line));
      return { process, item, intent, at: time.now, fault, wasOnDisk: intent?.isOnDisk };
    });
    this.sends.push(...sends);
    sent.intent = sends[0].intent;
    const commit = () => {
      for (const send of sends) send.hasRun = true;
      return this.noting(run, body, sent);
    };
    if (body.newId && process.job.meetsEdit) this.playerEdits(body.newId, process.job.meetsEdit);
    if (fault.commits === 'colleagueFirst') this.colleagueDoes(body);
    if (fault.commits === 'late') this.late.push({ ...sent, commit });
    const runsNow = fault.commits === 'first' || (fault.commits === 'colleagueFirst' && !body.userId);
    const own = runsNow ? commit() : undefined;
    return replies[fault.reply]({ ...this, ...fault, own });
  }

  colleagueDoes(body) {
    const { world } = this;
    if (body.newId) colleagueSettles(world, body.newId, body.isConfirm);
    else if (body.userId) movePoints(world, { userId: body.userId, topUp: true, cents: body.balance * 100 }, 'night');
    else settleRebate(world, body[0].id, { confirm: true, cents: body[0].balance * 100, admin: 'night' });
  }

  noting(run, body, sent) {
    const { db } = this.world;
    const lastRow = db.number('SELECT max(id) FROM ledger');
    const wasPending = body.newId && this.order(body.newId).state === 0;
    const reply = run();
    if (this.dropsRemarks)
      db.exec("UPDATE ledger SET memo = ''; UPDATE orders SET remark = ''; UPDATE rebates SET memo = ''");
    if (body.newId) {
      const amount = body.isConfirm ? Number(sent.terms?.split(' ')[1]) : 0;
      if (wasPending && this.order(body.newId).state !== 0)
        this.effects.push({
          ...sent,
          item: `#${body.newId}`,
          amount,
          credits: amount > 0 && this.order(body.newId).inOrOut ? this.order(body.newId).userId : undefined,
        });
      return reply;
    }
    for (const { userId, bizId, changeBalance } of db.all('SELECT * FROM ledger WHERE id > ?', lastRow)) {
      const amount = Math.abs(changeBalance) / 100;
      this.effects.push({
        ...sent,
        item: body.userId ? `${userId} ${amount}` : `#${bizId}`,
        amount,
        refunds: refundedBy(body),
        credits: body.userId && changeBalance > 0 ? userId : undefined,
      });
    }
    return reply;
  }
}
