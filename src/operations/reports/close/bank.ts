// The books against the bank: every credit has its receipt, and every payout its outgoing line, once.
import { listOrders, type Order } from '../../../api/money/orders.ts';
import { Money } from '../../../domain/money.ts';
import { allRowsById } from '../../../domain/paging.ts';
import { groupBy } from '../../../domain/pool.ts';
import { addDays, dayOf, displayTime, type Range, wholeDays } from '../../../domain/time.ts';
import type { Session } from '../../../engine/session.ts';
import { describeReceipt } from '../../../engine/write/wording.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { orderLabel } from '../../money/orders/actions.ts';
import { isPending, isWithin } from '../../money/queue.ts';
import { type BankLine, byTime, endOf, isVoid, lengthMs, type Statement } from '../../money/statements/line.ts';
import { undoneReceipts } from '../../money/statements/opposites.ts';
import {
  type ExpectedLine,
  type Payout,
  type PayoutPairing,
  pairOutgoing,
  pairUp,
  payoutsAround,
} from '../../money/statements/outgoing.ts';
import { mayBeOne, partyIn } from '../../money/statements/party.ts';
import { recognise, withoutRepeats } from '../../money/statements/same-line.ts';
import { spentSince } from '../../money/statements/spent.ts';
import { isAccepted, isManual } from '../../players/facts.ts';
import { type BookFinding, discrepancy, notChecked, type Particulars } from '../findings.ts';
import { isProcessed, type Settled } from '../settled.ts';

const windowMs = 30 * lengthMs.minute;

type Credit = ExpectedLine & { order: Order };

/** From when the order was placed until it was settled, and this much on either side. */
function timeAround({ payTime, verifyTime }: Order, reachMs: number) {
  const placed = Number(payTime ?? verifyTime);
  return { from: placed - reachMs, to: Math.max(placed, Number(verifyTime)) + reachMs };
}

/** From the surest way of telling a top-up's line to the loosest. A pending order's line is nobody else's. */
function pairReceipts(
  session: Session,
  orders: readonly Order[],
  lines: readonly BankLine[],
  from: Date,
): Map<Order, BankLine> {
  const names = groupBy(
    orders.filter(({ payName }) => payName),
    ({ userId }) => userId,
  );
  const partiesOf = ({ payName, userId }: Order) =>
    (payName ? [payName] : (names.get(userId) ?? []).map((each) => each.payName)).map(partyIn);
  const isSure = ({ order }: Credit, { party, numbers }: BankLine) =>
    numbers.includes(order.userId) || partiesOf(order).some(({ full }) => full && full === party.full);
  const mayBe = (credit: Credit, line: BankLine) =>
    isSure(credit, line) || partiesOf(credit.order).some((party) => mayBeOne(party, line.party));

  const lineOf = new Map<Order, BankLine>();
  const byId = new Map(orders.map((order) => [order.id, order]));
  for (const [line, { entry }] of recognise(spentSince(session, from), lines).same) {
    const order = byId.get(entry.target ?? '');
    if (order && isProcessed(order)) lineOf.set(order, line);
  }
  const credited = orders.filter(isAccepted);
  const byHand = orders.filter((order) => isProcessed(order) && isManual(order));
  const turns = [
    [credited, windowMs, isSure],
    [credited, windowMs, mayBe],
    [credited, lengthMs.day, mayBe],
    [byHand, lengthMs.day, isSure],
    [orders.filter(isPending), windowMs, mayBe],
  ] as const;
  for (const [some, reachMs, fits] of turns) {
    const [taken, pairs] = [new Set(lineOf.values()), new Map<Credit, BankLine>()];
    const credits = some
      .filter((order) => !lineOf.has(order))
      .map((order) => ({ order, amount: order.balance, ...timeAround(order, reachMs) }));
    const free = lines.filter((line) => !taken.has(line));
    pairUp(credits, free, fits, pairs);
    for (const [{ order }, line] of pairs) lineOf.set(order, line);
  }
  return lineOf;
}

/** The parts of the range that lie in no file's span. */
function uncoveredIn({ from, to }: Range, spans: readonly Range[]): Range[] {
  const gaps: Range[] = [];
  let reached = +from;
  for (const span of [...spans.toSorted((a, b) => +a.from - +b.from), { from: to, to }]) {
    const end = Math.min(+span.from, +to);
    if (end - reached >= lengthMs.minute) gaps.push({ from: new Date(reached), to: new Date(end) });
    reached = Math.max(reached, +span.to);
  }
  return gaps;
}

/** What the checks of both sides share. */
interface Books {
  range: Range;
  /** Names the line and its file. */
  tell(line: BankLine): Phrase;
  /** A difference if the files cover this time, and otherwise something that could not be checked. */
  lacking(
    check: string,
    about: Phrase,
    during: Pick<ExpectedLine, 'from' | 'to'>,
    particulars: Particulars,
  ): BookFinding;
}

const semicolon = t('；', '; ');

function booksOf(range: Range, statements: readonly Statement[], spans: readonly Range[]): Books {
  const fileOf = new Map(
    statements.flatMap(({ file, incoming, outgoing }) => [...incoming, ...outgoing].map((line) => [line, file])),
  );
  const notCovered = t('（文件不含那段时间）', '(the files do not cover that time)');
  return {
    range,
    tell: (line) => joined([fileOf.get(line), describeReceipt(line)]),
    lacking: (check, about, { from, to }, particulars) =>
      spans.some((span) => +span.from <= to && +span.to >= from)
        ? discrepancy(check, about, particulars)
        : notChecked('notCovered', joined([about, notCovered]), particulars),
  };
}

function onPayouts(
  payouts: readonly Payout[],
  { lineOf, twice, cameBack }: PayoutPairing,
  books: Books,
): BookFinding[] {
  const particulars = ({ id, userId, amount }: Payout) => ({ id, userId, found: amount });
  const about = ({ id, payName }: Payout, what: Phrase) => joined([t(`下分 ${id}`, `Withdrawal ${id}`), payName, what]);
  const fault = (check: string, payout: Payout, what: Phrase, ...lines: BankLine[]) =>
    discrepancy(check, joined([about(payout, what), ...lines.map(books.tell)], semicolon), particulars(payout));
  const bears = ({ transfer }: Payout, line: BankLine | undefined) =>
    [transfer?.approvedAt, transfer?.time, line?.time].some((time) => time && isWithin(new Date(time), books.range));
  const doubled = twice
    .filter(([payout, line]) => bears(payout, line))
    .map(([payout, line]) =>
      fault('payeePaidTwice', payout, t('付了两次', 'was paid twice'), lineOf.get(payout) as BankLine, line),
    );
  const single = payouts.flatMap((payout) => {
    const [{ transfer }, line, back] = [payout, lineOf.get(payout), cameBack.get(payout)];
    if (!transfer || !bears(payout, line ?? back)) return [];
    if (line && transfer.state === 'returned')
      return fault('refundedAndPaid', payout, t('已退分，钱却也转出了', 'was refunded, and its money left too'), line);
    const recordedUnpaid = t('登记为没转成，钱却转出了', 'is recorded as not paid, and its money left');
    if (line && (transfer.state === 'failed' || transfer.state === 'owed'))
      return fault('failedButPaid', payout, recordedUnpaid, line);
    if (line || transfer.state !== 'paid') return [];
    if (back)
      return fault('payoutCameBack', payout, t('登记为已转出，款却退回了', 'is recorded as paid, and came back'), back);
    if (transfer.paidBy) return [];
    const noLine = about(payout, t('登记为已转出，对账单里没有', 'is recorded as paid, and has no outgoing line'));
    const during = { from: payout.from, to: Date.parse(transfer.time) };
    return books.lacking('noOutgoingLine', noLine, during, particulars(payout));
  });
  return [...doubled, ...single];
}

/** By receipt: the outgoing line that is no payout's, and sent its money out again. */
async function receiptsTakenBack(statements: readonly Statement[], { lineOf, twice }: PayoutPairing) {
  const explained = new Set([...lineOf.values(), ...twice.map(([, line]) => line)]);
  const takenBack = new Map<BankLine, BankLine>();
  for (const statement of statements) {
    const unexplained = statement.outgoing.filter((line) => !explained.has(line));
    for (const [line, { other }] of await undoneReceipts({ ...statement, outgoing: unexplained }, async () => []))
      if (other && endOf(other) >= +line.time) takenBack.set(line, other);
  }
  return takenBack;
}

function onCredit(
  order: Order,
  line: BankLine | undefined,
  takenBack: Map<BankLine, BankLine>,
  books: Books,
): BookFinding[] {
  const particulars = { id: order.id, userId: order.userId, found: order.balance, time: order.verifyTime };
  const about = (what: Phrase) => labelled(joined([orderLabel(order), order.payName, order.verifyAdmin]), what);
  if (!line) {
    const without = about(t('已加分，对账单里没有收款', 'was credited without a receipt'));
    return [books.lacking('noReceipt', without, timeAround(order, lengthMs.minute), particulars)];
  }
  const back = takenBack.get(line);
  const wentOut = about(t('已加分，款却又付了出去', 'was credited, and its money went out again'));
  return back ? [discrepancy('noReceipt', joined([wentOut, books.tell(back)], semicolon), particulars)] : [];
}

function onReceipt(line: BankLine, order: Order | undefined, books: Books): BookFinding[] {
  if (order && isProcessed(order)) return [];
  const nobody = labelled(t('收了款，没有给任何人加分', 'Nobody was credited for a receipt'), books.tell(line));
  const waiting = order && t(`订单 ${order.id} 还在待处理`, `order ${order.id} is still pending`);
  const about = joined([nobody, waiting], semicolon);
  return [discrepancy('notCredited', about, { found: line.amount, userId: order?.userId })];
}

function unreadLines({ file, unread, incoming }: Statement, range: Range): BookFinding[] {
  const unclear = incoming.flatMap((line) =>
    line.flaw?.kind === 'unclear' && !isVoid(line) && isWithin(line.time, range)
      ? { line: line.line, why: line.flaw.why }
      : [],
  );
  const inRange = unread.filter(
    ({ isDated, guesses }) => !isDated || guesses.some(({ time }) => isWithin(time, range)),
  );
  return [...inRange, ...unclear].map(({ line, why }) =>
    notChecked('unreadLine', labelled(t(`${file} 第 ${line} 行读不了`, `${file}, line ${line}, cannot be read`), why)),
  );
}

function summaryLines(totals: Record<string, Money>, uncovered: readonly Range[]): Phrase[] {
  const [credited, received, debited, paidOut] = Object.values(totals).map((total) => total.format());
  const minute = (time: Date) => displayTime(time).slice(5, 16);
  const gaps = uncovered.map(({ from, to }) => `${minute(from)} ~ ${minute(to)}`).join(', ');
  return [
    t(
      `银行：上分 ${credited}，收款 ${received}；下分 ${debited}，支出 ${paidOut}`,
      `Bank: credited ${credited}, received ${received}; debited ${debited}, paid out ${paidOut}`,
    ),
    ...(gaps ? [labelled(t('对账单未覆盖', 'The statements do not cover'), gaps)] : []),
  ];
}

/** Pairs the statements' lines with the top-ups and the payouts of the range, and of a day on either side. */
async function pairLines(session: Session, range: Range, topUps: readonly Order[], statements: readonly Statement[]) {
  const lastDay = dayOf(new Date(Math.min(+range.to + lengthMs.day, +session.now())));
  const around = wholeDays(addDays(dayOf(range.from), -1), lastDay);
  const [near, payouts] = await Promise.all([
    allRowsById((page) => listOrders(session.api, 'up', { range: around }, page)),
    payoutsAround(session, range.from, range.to),
  ]);
  const orders = [...new Map([...near, ...topUps].map((order) => [order.id, order])).values()];
  // Two exports of one account have the same lines.
  const linesOn = (side: 'incoming' | 'outgoing') =>
    withoutRepeats(statements.map((each) => each[side])).toSorted(byTime);
  const receipts = linesOn('incoming').filter(({ flaw }) => !flaw);
  const lineOf = pairReceipts(session, orders, receipts, around.from);
  const orderOf = new Map([...lineOf].map(([order, line]) => [line, order]));
  const out = pairOutgoing(payouts, linesOn('outgoing'), (line) => orderOf.has(line));
  return { receipts, lineOf, orderOf, payouts, out };
}

export async function checkBank(session: Session, range: Range, settled: Settled, statements: readonly Statement[]) {
  const topUps = settled.orders.filter(({ inOrOut }) => inOrOut);
  const { receipts, lineOf, orderOf, payouts, out } = await pairLines(session, range, topUps, statements);
  const takenBack = await receiptsTakenBack(statements, out);
  const spans = statements.flatMap(({ span }) => span ?? []);
  const books = booksOf(range, statements, spans);

  const credited = topUps.filter(isAccepted);
  const debited = settled.orders.filter((order) => !order.inOrOut && isAccepted(order));
  const received = receipts.filter(
    (line) => isWithin(line.time, range) && !out.returns.has(line) && !takenBack.has(line),
  );
  const totals = {
    credited: Money.sum(credited.map(({ balance }) => balance)),
    received: Money.sum(received.map(({ amount }) => amount)),
    debited: Money.sum(debited.map(({ balance }) => balance)),
    paidOut: Money.sum(out.sound.filter(({ time }) => isWithin(time, range)).map(({ amount }) => amount)),
  };
  const files = statements.map(({ file, span }) => ({ file, from: span?.from ?? null, to: span?.to ?? null }));
  const uncovered = uncoveredIn(range, spans);
  return {
    findings: [
      ...credited.flatMap((order) => onCredit(order, lineOf.get(order), takenBack, books)),
      ...received.flatMap((line) => onReceipt(line, orderOf.get(line), books)),
      ...onPayouts(payouts, out, books),
      ...statements.flatMap((statement) => unreadLines(statement, range)),
    ],
    data: { files, ...totals, uncovered },
    lines: summaryLines(totals, uncovered),
  };
}
