// A statement's result for each pending top-up and each unused receipt, with the reason in an operator's words.
import type { Order } from '../../../api/money/orders.ts';
import type { Id } from '../../../domain/ids.ts';
import { briefTime, formatWait } from '../../../domain/time.ts';
import { atLine } from '../../../engine/files/sheet.ts';
import type { Session } from '../../../engine/session.ts';
import { describeReceipt } from '../../../engine/write/wording.ts';
import { joined, joinedIfAny, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { allExclusions } from '../../players/protection/exclusions.ts';
import { byAge } from '../orders/checks.ts';
import { type Books, type PendingTopUp, readBooks } from './ledger.ts';
import { type BankLine, endOf, lengthMs, type Statement } from './line.ts';
import { type Credit, isInWindow, nearAny, type Pairing, pairOff, type Tie, type TopUp, tieOf } from './pairing.ts';
import { TimeIndex } from './time-index.ts';

/** A line that bears on an order without being surely its own. */
export interface Candidate {
  receipt: BankLine;
  /** Worked out for the few that are shown. */
  doubts(): Phrase[];
  /** A person may say that it is the one. */
  mayPick: boolean;
}

export interface Match {
  result: 'matched' | 'ambiguous' | 'noMoney' | 'noOrder';
  order?: Order;
  /** Its line, or for an ambiguous order the only one that fits. */
  receipt?: BankLine | undefined;
  reason: Phrase;
  candidates: readonly Candidate[];
  /** Money that came, or may have, from this player, who is excluded. */
  toReturn?: Id | undefined;
  /** The order is later than the statement's last line, so that finding no money says nothing. */
  isUncovered?: boolean;
  /** A line that could not be read. */
  unreadLine?: number;
}

const none: readonly Candidate[] = [];
const mostNamed = 5;
const mostNearMisses = 3;

const ties: Record<Tie, Phrase> = {
  id: t('附言里有玩家ID', "the memo has the player's id"),
  name: t('姓名一致', 'the same full name'),
  masked: t('姓名不完整，不能证明', 'the name is not in full, so it is no proof'),
  otherPlayer: t('附言里是另一位玩家的ID', "the memo has another player's id"),
  namesake: t('另有玩家也用这个姓名，附言里又没有玩家ID', 'another player has this name too, and the memo has no id'),
};

const describeCredit = ({ id, userId, isManual }: Credit): Phrase =>
  isManual
    ? t(`给玩家 ${userId} 的送分 ${id}`, `the points sent to player ${userId} (${id})`)
    : t(`玩家 ${userId} 已通过的订单 ${id}`, `approved order ${id} of player ${userId}`);

const mayHavePaid = (credit: Credit) => joined([t('可能已用于', 'may have paid for '), describeCredit(credit)], '');
const mayBeSpent = (order = '') =>
  t(`可能就是订单 ${order} 用过的那一笔`, `may be the one that paid for order ${order}`);

function alsoFits(orders: readonly TopUp[]): Phrase | false {
  const ids = joined([...orders.slice(0, mostNamed).map(({ id }) => id), orders.length > mostNamed && '…'], ', ').en;
  return ids !== '' && t(`也符合订单 ${ids}`, `also fits order ${ids}`);
}

export const describeCandidate = ({ receipt, doubts }: Candidate): Phrase =>
  joined([describeReceipt(receipt), joinedIfAny(doubts(), t('，', ', '))], t('：', ': '));

export const describeMatch = ({ result, order, receipt, reason, candidates, toReturn }: Match): Phrase =>
  joined(
    [
      toReturn &&
        t(
          `玩家 ${toReturn} 已自我排除，这笔款应退还`,
          `player ${toReturn} is self-excluded, so this money is to be returned`,
        ),
      (result === 'matched' || !order) && receipt && describeReceipt(receipt),
      reason,
      ...candidates.slice(0, mostNamed).map(describeCandidate),
      candidates.length > mostNamed && '…',
    ],
    t('；', '; '),
  );

const payerKeys = ({ userId, party }: TopUp) => [userId, ...party.names];
const anyKey = [''];

class Findings {
  private readonly paidFor: Map<BankLine, TopUp>;
  private readonly unread: Set<number>;
  private readonly byPayer: TimeIndex<BankLine>;
  private readonly idle: TimeIndex<BankLine>;

  constructor(
    private readonly books: Books,
    private readonly pairing: Pairing,
  ) {
    if (books.blind) pairing.pairs.clear();
    this.paidFor = new Map([...pairing.pairs].map(([order, receipt]) => [receipt, order]));
    this.unread = new Set(books.statement.unread.map(({ line }) => line));
    const { pending, statement, windowMs } = books;
    const wanted = new Set(pending.flatMap(payerKeys));
    const isWanted = (key: string) => wanted.has(key);
    this.byPayer = new TimeIndex(
      statement.incoming.filter(({ party, numbers }) => party.names.some(isWanted) || numbers.some(isWanted)),
      ({ party, numbers }) => [...party.names, ...numbers],
      () => '',
    );
    this.idle = new TimeIndex(nearAny(statement.incoming, pending, windowMs).filter(this.isIdle), () => anyKey);
  }

  private readonly isIdle = (line: BankLine) =>
    this.books.canPay(line) && !this.pairing.ordersOf.has(line) && !this.pairing.accounted.has(line);

  onOrder(order: Order, topUp: PendingTopUp | undefined): Match {
    const { books, pairing } = this;
    const paid = topUp && pairing.pairs.get(topUp);
    if (paid) {
      const reason = ties[tieOf(paid, topUp, books) as Tie];
      return { result: 'matched', order, receipt: paid, reason, candidates: [] };
    }
    if (!topUp) {
      const entry = books.underWay.get(order.id);
      const reason = entry
        ? t(
            `已凭对账单提交过（${entry.id}），结果还不明`,
            `It was sent with its line (${entry.id}), and the outcome is not known yet`,
          )
        : t('订单没有提交时间，无法比对', 'The order has no time to go by');
      return { result: 'ambiguous', order, reason, candidates: [] };
    }
    const fitting = pairing.linesOf.get(topUp) ?? [];
    const candidates = [...fitting, ...this.nearMisses(topUp, fitting)].map((line) => this.candidate(topUp, line));
    const isUncovered = !books.statement.span || +books.statement.span.to < topUp.time;
    if (fitting.length === 0)
      return { result: 'noMoney', order, reason: this.whyNoMoney(topUp), candidates, isUncovered };
    const receipt = fitting.length === 1 ? fitting[0] : undefined;
    const reason = books.blind
      ? labelled(t('订单没有读全', 'Not every order could be read'), books.blind)
      : fitting.length > 1
        ? t('不止一笔收款符合', 'More than one receipt fits')
        : t('有一笔收款符合，但不能确定', 'A receipt fits, but not surely');
    return { result: 'ambiguous', order, receipt, reason, candidates };
  }

  /** Nothing for a line that has a use. */
  onReceipt(receipt: BankLine): Match | undefined {
    const { books, pairing } = this;
    const [orders, credit] = [pairing.ordersOf.get(receipt), pairing.mayHavePaid.get(receipt)];
    const flaw = books.flawOf(receipt);
    if (flaw && this.unread.has(receipt.line)) return undefined;
    if (this.paidFor.has(receipt) || (!orders && (flaw || pairing.accounted.has(receipt)))) return undefined;
    // The player's next order has a line of its own.
    if (pairing.accounted.has(receipt) && orders?.every((order) => pairing.pairs.has(order))) return undefined;
    const spent = books.spent.unsure.get(receipt);
    if (!orders && !credit && !spent) return { result: 'noOrder', receipt, reason: '', candidates: none };
    const ids = orders?.map(({ id }) => id).join(', ');
    const reason = joinedIfAny(
      [
        orders && t(`符合订单 ${ids}`, `fits order ${ids}`),
        flaw?.why,
        credit && mayHavePaid(credit),
        spent && mayBeSpent(spent.entry.target),
      ],
      t('；', '; '),
    );
    return { result: orders ? 'ambiguous' : 'noOrder', receipt, reason: reason ?? '', candidates: none };
  }

  private whyNoMoney({ time }: TopUp): Phrase {
    const { statement, windowMs } = this.books;
    if (!statement.span) return t('对账单里没有记录', 'The statement has no lines');
    const [from, to] = [statement.span.from, statement.span.to].map((each) => briefTime(each, this.books.now));
    if (+statement.span.to < time + windowMs)
      return t(
        `对账单只到 ${to}，款可能在那之后到`,
        `The statement ends at ${to}, before the window does; the money may come later`,
      );
    if (+statement.span.from > time - windowMs)
      return t(
        `对账单从 ${from} 才开始，款可能在那之前到`,
        `The statement begins at ${from}, after the window does; the money may have come earlier`,
      );
    const { zh, en } = formatWait(windowMs);
    return t(`前后 ${zh}内没有符合的收款`, `No receipt fits within ${en} either way`);
  }

  /** The payer's other lines of that day, and unused lines of that amount and time. */
  private nearMisses(topUp: TopUp, fitting: readonly BankLine[]): BankLine[] {
    const { books, isIdle } = this;
    const near = (lines: TimeIndex<BankLine>, keys: readonly string[], within: number) =>
      lines
        .around(topUp.amount, keys, topUp.time, mostNearMisses)
        .filter((line) => !fitting.includes(line) && isInWindow(line, topUp, within))
        .sort((a, b) => Math.abs(+a.time - topUp.time) - Math.abs(+b.time - topUp.time));
    const own = near(this.byPayer, payerKeys(topUp), Math.max(books.windowMs, lengthMs.day)).filter((line) =>
      isInWindow(line, topUp, books.windowMs)
        ? line.amount.equals(topUp.amount) || isIdle(line)
        : line.amount.equals(topUp.amount) && isIdle(line),
    );
    return [...new Set([...own, ...near(this.idle, anyKey, books.windowMs)])].slice(0, mostNearMisses);
  }

  private candidate(topUp: TopUp, receipt: BankLine): Candidate {
    const isFree = this.books.canPay(receipt) && !this.paidFor.has(receipt) && !this.unread.has(receipt.line);
    return {
      receipt,
      doubts: () => this.doubts(topUp, receipt),
      mayPick: isFree && receipt.amount.equals(topUp.amount),
    };
  }

  private doubts(topUp: TopUp, receipt: BankLine): Phrase[] {
    const { books, pairing } = this;
    const tie = tieOf(receipt, topUp, books);
    const [spent, unsure] = [books.spent.same.get(receipt), books.spent.unsure.get(receipt)];
    const usedBy = spent?.entry.target ?? this.paidFor.get(receipt)?.id;
    const credit = pairing.mayHavePaid.get(receipt);
    const shadow = pairing.shadows.get(topUp);
    const isEqual = receipt.amount.equals(topUp.amount);
    const gap = formatWait(Math.max(+receipt.time - topUp.time, topUp.time - endOf(receipt)));
    const doubts = [
      books.flawOf(receipt)?.why,
      usedBy && t(`已用于订单 ${usedBy}`, `it pays for order ${usedBy}`),
      unsure && mayBeSpent(unsure.entry.target),
      credit && mayHavePaid(credit),
      shadow && shadow !== credit && mayHavePaid(shadow),
      !usedBy && alsoFits((pairing.ordersOf.get(receipt) ?? []).filter((other) => other !== topUp)),
      !isEqual && t('金额不同', 'another amount'),
      !isInWindow(receipt, topUp, books.windowMs) && t(`时间相差 ${gap.zh}`, `${gap.en} apart`),
      tie
        ? tie !== 'id' && tie !== 'name' && !this.unread.has(receipt.line) && ties[tie]
        : t('姓名不符，附言里也没有玩家ID', "neither the name nor the player's id"),
    ];
    return doubts.filter((doubt): doubt is Phrase => Boolean(doubt));
  }
}

/** The orders, oldest first, and then with `withReceipts` the unused receipts. */
export async function matchStatement(
  session: Session,
  statement: Statement,
  windowMs: number,
  { withReceipts = false } = {},
): Promise<{ books: Books; matches: Match[] }> {
  const books = await readBooks(session, statement, windowMs);
  const findings = new Findings(books, pairOff(books, books.fits));
  const topUps = new Map(books.pending.map((topUp) => [topUp.order, topUp]));
  const ofOrders = books.orders.toSorted(byAge).map((order) => findings.onOrder(order, topUps.get(order)));
  const shown = new Set(ofOrders.map(({ receipt }) => receipt));
  const others = withReceipts ? books.receipts.filter((receipt) => !shown.has(receipt)) : [];
  const matches = ofOrders.concat(others.flatMap((receipt) => findings.onReceipt(receipt) ?? []));
  for (const { line, why } of withReceipts ? statement.unread : [])
    matches.push({ result: 'ambiguous', unreadLine: line, reason: atLine(line, why), candidates: none });
  const excluded = new Set(allExclusions(session).map(({ userId }) => userId));
  for (const match of excluded.size > 0 ? matches : []) {
    const payers = match.order ? [match.order.userId] : match.receipt?.numbers;
    if (match.result !== 'noMoney') match.toReturn = payers?.find((id) => excluded.has(id));
  }
  return { books, matches };
}
