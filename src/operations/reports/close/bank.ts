// The books against the bank: every credit has its receipt, and every payout its outgoing line, once.
import { listOrders, type Order, orderState } from '../../../api/money/orders.ts';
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
import { isManual } from '../../players/facts.ts';
import { type Finding, notChecked } from '../findings.ts';
import type { Settled } from '../settled.ts';

const windowMs = 30 * lengthMs.minute;

type Credit = ExpectedLine & { order: Order };

const isDone = ({ state }: Order) => state === orderState.processed;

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
  const creditOf = (order: Order, reachMs: number): Credit => {
    const placed = Number(order.payTime ?? order.verifyTime);
    return {
      order,
      amount: order.balance,
      from: placed - reachMs,
      to: Math.max(placed, Number(order.verifyTime)) + reachMs,
    };
  };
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
    if (order && isDone(order)) lineOf.set(order, line);
  }
  const [credited, byHand] = [false, true].map((manual) =>
    orders.filter((order) => isDone(order) && isManual(order) === manual),
  );
  const turns = [
    [credited, windowMs, isSure],
    [credited, windowMs, mayBe],
    [credited, lengthMs.day, mayBe],
    [byHand, lengthMs.day, isSure],
    [orders.filter(isPending), windowMs, mayBe],
  ] as const;
  for (const [some = [], reachMs, fits] of turns) {
    const [taken, pairs] = [new Set(lineOf.values()), new Map<Credit, BankLine>()];
    const credits = some.filter((order) => !lineOf.has(order)).map((order) => creditOf(order, reachMs));
    pairUp(
      credits,
      lines.filter((line) => !taken.has(line)),
      fits,
      pairs,
    );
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
  lacking(check: string, about: Phrase, during: Pick<ExpectedLine, 'from' | 'to'>, place: Partial<Finding>): Finding;
}

const differs = (check: string, about: Phrase, place: Partial<Finding>): Finding => ({
  check,
  status: 'differs',
  about,
  ...place,
});

function onPayouts(
  payouts: readonly Payout[],
  { lineOf, twice, cameBack }: PayoutPairing,
  { range, tell, lacking }: Books,
): Finding[] {
  const placeOf = ({ id, userId, amount }: Payout) => ({ id, userId, found: amount });
  const about = ({ id, payName }: Payout, what: Phrase, ...lines: BankLine[]) =>
    joined([joined([t(`下分 ${id}`, `Withdrawal ${id}`), payName, what]), ...lines.map(tell)], t('；', '; '));
  const bears = ({ transfer }: Payout, line: BankLine | undefined) =>
    [transfer?.approvedAt, transfer?.time, line?.time].some((time) => time && isWithin(new Date(time), range));
  const doubled = twice
    .filter(([payout, line]) => bears(payout, line))
    .map(([payout, line]) =>
      differs(
        'payeePaidTwice',
        about(payout, t('付了两次', 'was paid twice'), lineOf.get(payout) as BankLine, line),
        placeOf(payout),
      ),
    );
  const single = payouts.flatMap((payout): Finding[] => {
    const [{ transfer }, line, back] = [payout, lineOf.get(payout), cameBack.get(payout)];
    if (!transfer || !bears(payout, line ?? back)) return [];
    if (line && transfer.state === 'returned')
      return [
        differs(
          'refundedAndPaid',
          about(payout, t('已退分，钱却也转出了', 'was refunded, and its money left too'), line),
          placeOf(payout),
        ),
      ];
    if (line && (transfer.state === 'failed' || transfer.state === 'owed'))
      return [
        differs(
          'failedButPaid',
          about(payout, t('登记为没转成，钱却转出了', 'is recorded as not paid, and its money left'), line),
          placeOf(payout),
        ),
      ];
    if (line || transfer.state !== 'paid') return [];
    if (back)
      return [
        differs(
          'payoutCameBack',
          about(payout, t('登记为已转出，款却退回了', 'is recorded as paid, and came back'), back),
          placeOf(payout),
        ),
      ];
    const during = { from: payout.from, to: Date.parse(transfer.time) };
    return transfer.paidBy
      ? []
      : [
          lacking(
            'noOutgoingLine',
            about(payout, t('登记为已转出，对账单里没有', 'is recorded as paid, and has no outgoing line')),
            during,
            placeOf(payout),
          ),
        ];
  });
  return [...doubled, ...single];
}

export async function checkBank(session: Session, range: Range, settled: Settled, statements: readonly Statement[]) {
  const around = wholeDays(
    addDays(dayOf(range.from), -1),
    dayOf(new Date(Math.min(+range.to + lengthMs.day, +session.now()))),
  );
  const [near, payouts] = await Promise.all([
    allRowsById((page) => listOrders(session.api, 'up', { range: around }, page)),
    payoutsAround(session, range.from, range.to),
  ]);
  const topUps = settled.orders.filter(({ inOrOut }) => inOrOut);
  const orders = [...new Map([...near, ...topUps].map((order) => [order.id, order])).values()];
  // Two exports of one account have the same lines.
  const [incoming = [], outgoing = []] = (['incoming', 'outgoing'] as const).map((side) =>
    withoutRepeats(statements.map((each) => each[side])).toSorted(byTime),
  );
  const fileOf = new Map(
    statements.flatMap(({ file, incoming: ins, outgoing: outs }) => [...ins, ...outs].map((line) => [line, file])),
  );
  const spans = statements.flatMap(({ span }) => span ?? []);
  const books: Books = {
    range,
    tell: (line) => joined([fileOf.get(line), describeReceipt(line)]),
    lacking: (check, about, { from, to }, place) =>
      spans.some((span) => +span.from <= to && +span.to >= from)
        ? differs(check, about, place)
        : {
            ...notChecked(
              'notCovered',
              joined([about, t('（文件不含那段时间）', '(the files do not cover that time)')]),
            ),
            ...place,
          },
  };

  const receipts = incoming.filter(({ flaw }) => !flaw);
  const lineOf = pairReceipts(session, orders, receipts, around.from);
  const orderOf = new Map([...lineOf].map(([order, line]) => [line, order]));
  const out = pairOutgoing(payouts, outgoing, (line) => orderOf.has(line));
  const explained = new Set([...out.lineOf.values(), ...out.twice.map(([, line]) => line)]);
  const takenBack = new Map<BankLine, BankLine>();
  for (const statement of statements) {
    const unexplained = statement.outgoing.filter((line) => !explained.has(line));
    for (const [line, { other }] of await undoneReceipts({ ...statement, outgoing: unexplained }, async () => []))
      if (other && endOf(other) >= +line.time) takenBack.set(line, other);
  }

  const credited = topUps.filter((order) => isDone(order) && !isManual(order));
  const onCredits = credited.flatMap((order): Finding[] => {
    const [line, placed] = [lineOf.get(order), Number(order.payTime ?? order.verifyTime)];
    const [place, what] = [
      { id: order.id, userId: order.userId, found: order.balance, time: order.verifyTime },
      joined([orderLabel(order), order.payName, order.verifyAdmin]),
    ];
    const back = line && takenBack.get(line);
    if (back)
      return [
        differs(
          'noReceipt',
          joined(
            [
              labelled(what, t('已加分，款却又付了出去', 'was credited, and its money went out again')),
              books.tell(back),
            ],
            t('；', '; '),
          ),
          place,
        ),
      ];
    const during = { from: placed - lengthMs.minute, to: Math.max(placed, Number(order.verifyTime)) + lengthMs.minute };
    return line
      ? []
      : [
          books.lacking(
            'noReceipt',
            labelled(what, t('已加分，对账单里没有收款', 'was credited without a receipt')),
            during,
            place,
          ),
        ];
  });
  const received = receipts.filter(
    (line) => isWithin(line.time, range) && !out.returns.has(line) && !takenBack.has(line),
  );
  const onReceipts = received.flatMap((line): Finding[] => {
    const order = orderOf.get(line);
    if (order && isDone(order)) return [];
    const waiting = order && t(`订单 ${order.id} 还在待处理`, `order ${order.id} is still pending`);
    const about = joined(
      [labelled(t('收了款，没有给任何人加分', 'Nobody was credited for a receipt'), books.tell(line)), waiting],
      t('；', '; '),
    );
    return [differs('notCredited', about, { found: line.amount, userId: order?.userId })];
  });
  const unread = statements.flatMap(({ file, unread: lines, incoming: ins }) =>
    [
      ...lines.filter(({ isDated, guesses }) => !isDated || guesses.some(({ time }) => isWithin(time, range))),
      ...ins.flatMap((line) =>
        line.flaw?.kind === 'unclear' && !isVoid(line) && isWithin(line.time, range)
          ? [{ line: line.line, why: line.flaw.why }]
          : [],
      ),
    ].map(({ line, why }) =>
      notChecked(
        'unreadLine',
        labelled(t(`${file} 第 ${line} 行读不了`, `${file}, line ${line}, cannot be read`), why),
      ),
    ),
  );

  const sumOf = (lines: readonly BankLine[]) => Money.sum(lines.map(({ amount }) => amount));
  const debited = settled.orders.filter((order) => !order.inOrOut && isDone(order) && !isManual(order));
  const totals = {
    credited: Money.sum(credited.map(({ balance }) => balance)),
    received: sumOf(received),
    debited: Money.sum(debited.map(({ balance }) => balance)),
    paidOut: sumOf(out.sound.filter(({ time }) => isWithin(time, range))),
  };
  const uncovered = uncoveredIn(range, spans);
  const gaps = uncovered
    .map(({ from, to }) => `${displayTime(from).slice(5, 16)} ~ ${displayTime(to).slice(5, 16)}`)
    .join(', ');
  const [creditedText, receivedText, debitedText, paidText] = Object.values(totals).map((total) => total.format());
  return {
    findings: [...onCredits, ...onReceipts, ...onPayouts(payouts, out, books), ...unread],
    data: {
      files: statements.map(({ file, span }) => ({ file, from: span?.from ?? null, to: span?.to ?? null })),
      ...totals,
      uncovered,
    },
    lines: [
      t(
        `银行：上分 ${creditedText}，收款 ${receivedText}；下分 ${debitedText}，支出 ${paidText}`,
        `Bank: credited ${creditedText}, received ${receivedText}; debited ${debitedText}, paid out ${paidText}`,
      ),
      ...(gaps ? [labelled(t('对账单未覆盖', 'The statements do not cover'), gaps)] : []),
    ],
  };
}
