// Which outgoing line paid which withdrawal. The close and `transfers paid` both go by this.
import { listOrders, orderState } from '../../../api/money/orders.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { comparable, mayBeSame } from '../../../domain/names.ts';
import { allRowsById } from '../../../domain/paging.ts';
import { addDays, dayOf, wholeDays } from '../../../domain/time.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { findTransfer, openTransfersIn, type Transfer, transfersWhere } from '../../../state/record/transfers.ts';
import { isManual } from '../../players/facts.ts';
import { type BankLine, endOf, lengthMs } from './line.ts';
import { mayBeOne, type Party, partyIn } from './party.ts';
import { recognise } from './same-line.ts';
import { lineOfReceipt } from './spent.ts';
import { TimeIndex } from './time-index.ts';

/** Something in the books that a line between these two times may be. */
export interface ExpectedLine {
  amount: Money;
  from: number;
  to: number;
}

/** Each takes the first free line that fits it, the one whose time runs out first going first. */
export function pairUp<Item extends ExpectedLine>(
  items: readonly Item[],
  lines: readonly BankLine[],
  fits: (item: Item, line: BankLine) => boolean,
  pairs: Map<Item, BankLine>,
): void {
  const taken = new Set(pairs.values());
  const index = new TimeIndex(lines, () => ['']);
  for (const item of items.filter((each) => !pairs.has(each)).sort((a, b) => a.to - b.to || a.from - b.from)) {
    const own = index
      .between(item.amount, [''], item.from - lengthMs.day, item.to)
      .find((line) => !taken.has(line) && endOf(line) >= item.from && fits(item, line));
    if (own) taken.add(pairs.set(item, own).get(item) as BankLine);
  }
}

/** A withdrawal that was approved. Without a transfer it was paid by hand. */
export interface Payout extends ExpectedLine {
  id: Id;
  userId: Id;
  payName: string;
  payNo: string;
  party: Party;
  transfer: Transfer | undefined;
}

/** A bank's clock may be this far behind the server's. */
const slackMs = 5 * lengthMs.minute;
/** A payout shows in a statement within so many days, or is looked for no further back. */
const weekDays = 7;

function payoutOf(transfer: Transfer): Payout {
  const { id, userId, payee, placedAt, approvedAt, state, time } = transfer;
  const from = Math.max(Date.parse(placedAt ?? '') - lengthMs.minute || 0, Date.parse(approvedAt) - slackMs);
  const to = state === 'paid' ? Date.parse(time) + weekDays * lengthMs.day : Number.MAX_SAFE_INTEGER;
  return { id, userId, ...payee, party: partyIn(payee.payName), amount: Money.of(transfer.amount), from, to, transfer };
}

/** All that an outgoing line of these days may have paid. */
export async function payoutsAround(session: Session, from: Date, to: Date): Promise<Payout[]> {
  const record = recordOf(session);
  const last = Math.min(+to + lengthMs.day, +session.now());
  const range = wholeDays(addDays(dayOf(new Date(Math.min(+from, last))), -2), dayOf(new Date(last)));
  const orders = await allRowsById((page) =>
    listOrders(session.api, 'down', { range, state: orderState.processed }, page),
  );
  const byHand = orders
    .filter((order) => order.state === orderState.processed && !isManual(order) && !findTransfer(record, order.id))
    .map(({ id, userId, balance: amount, payName, payNo, payTime, verifyTime }): Payout => {
      const span = {
        from: Number(payTime ?? verifyTime) - lengthMs.minute,
        to: Number(verifyTime ?? payTime) + lengthMs.day,
      };
      return { id, userId, amount, payName, payNo, party: partyIn(payName), ...span, transfer: undefined };
    });
  const near = transfersWhere(record, 'approvedAt BETWEEN ? AND ?', +from - weekDays * lengthMs.day, last);
  const transfers = new Map([...near, ...openTransfersIn(record)].map((transfer) => [transfer.id, transfer]));
  return [...byHand, ...[...transfers.values()].map(payoutOf)];
}

const hasAccount = ({ payNo }: Payout, { account }: BankLine) =>
  payNo && account ? mayBeSame(comparable(account), comparable(payNo)) : undefined;

/** By its account, its payee's name, or the order's number in its memo. Another account rules it out. */
export const mayPay = (payout: Payout, line: BankLine): boolean =>
  line.amount.equals(payout.amount) &&
  endOf(line) >= payout.from &&
  hasAccount(payout, line) !== false &&
  (line.party.names.length > 0
    ? mayBeOne(line.party, payout.party)
    : hasAccount(payout, line) === true || line.numbers.includes(payout.id));

const names = (payout: Payout, line: BankLine) =>
  line.numbers.includes(payout.id) || comparable(line.account) === comparable(payout.payNo);

/** Those that are surely paid take their lines first, so that one which is only listed never takes theirs. */
const turns = [['paid'], [undefined], ['listed'], ['failed', 'owed', 'returned']];

export interface PayoutPairing {
  lineOf: Map<Payout, BankLine>;
  /** A line that pays a payout which has one already. */
  twice: [Payout, BankLine][];
  /** By payout without a line that stayed out: the one that came back. */
  cameBack: Map<Payout, BankLine>;
  /** The lines that stayed out, and those that undid the others. */
  sound: BankLine[];
  returns: Set<BankLine>;
}

/** `isReceipt` tells an incoming line that is known to be a top-up, and so is no payout coming back. */
export function pairOutgoing(
  payouts: readonly Payout[],
  lines: readonly BankLine[],
  isReceipt = (_line: BankLine) => false,
): PayoutPairing {
  const returns = new Set<BankLine>();
  // One line that comes in undoes one that went out.
  const hasStayedOut = ({ flaw }: BankLine) =>
    !flaw ||
    (flaw.other !== undefined && (isReceipt(flaw.other) || returns.has(flaw.other) || !returns.add(flaw.other)));
  const sound = lines.filter(hasStayedOut);
  const lineOf = new Map<Payout, BankLine>();
  const proven = payouts.flatMap((payout) =>
    payout.transfer?.paidBy ? [{ ...lineOfReceipt(payout.transfer.paidBy), payout }] : [],
  );
  for (const [line, { payout }] of recognise(proven, sound).same) lineOf.set(payout, line);
  const unproven = payouts.filter(({ transfer }) => !transfer?.paidBy);
  const inTurn = (among: readonly BankLine[], pairs: Map<Payout, BankLine>, from: readonly Payout[]) => {
    for (const fits of [(payout: Payout, line: BankLine) => mayPay(payout, line) && names(payout, line), mayPay])
      for (const states of turns)
        pairUp(
          from.filter(({ transfer }) => (states as unknown[]).includes(transfer?.state)),
          among,
          fits,
          pairs,
        );
  };
  inTurn(sound, lineOf, unproven);

  const [stayed, taken] = [new Set(sound), new Set(lineOf.values())];
  const cameBack = new Map<Payout, BankLine>();
  const undone = lines.filter(
    (line) => !stayed.has(line) && ['opposite', 'refunded', 'unfinished'].includes(line.flaw?.kind ?? ''),
  );
  inTurn(
    undone,
    cameBack,
    payouts.filter((payout) => !lineOf.has(payout)),
  );
  const paid = new TimeIndex(
    [...lineOf.keys()].map((payout) => ({ amount: payout.amount, time: payout.from, payout })),
    () => [''],
  );
  const twice = sound.flatMap((line): [Payout, BankLine][] => {
    const earlier = taken.has(line)
      ? []
      : paid.between(line.amount, [''], +line.time - weekDays * lengthMs.day, endOf(line));
    const { payout } = earlier.findLast((each) => mayPay(each.payout, line)) ?? {};
    return payout ? [[payout, line]] : [];
  });
  return { lineOf, twice, cameBack, sound, returns };
}
