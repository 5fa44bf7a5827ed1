// Which line pays for which top-up. A wrong pair is far worse than a missed one, so any rival leaves it to a person.
import { compareIds, type Id } from '../../../domain/ids.ts';
import type { Money } from '../../../domain/money.ts';
import { isMasked, mayBeSame, visibleEnds } from '../../../domain/names.ts';
import { Groups } from './groups.ts';
import { endOf, type Payer, type Receipt } from './receipt.ts';
import { TimeIndex } from './time-index.ts';

/** A pending top-up, or a credit that has been made. */
export interface Claim {
  id: Id;
  userId: Id;
  amount: Money;
  payer: Payer;
  time: number;
}

export interface Credit extends Claim {
  /** Until when its money may have come: a person who credits by hand keeps to no window. */
  until: number;
  isManual: boolean;
}

export interface Ledger {
  /** Complete and not spent, oldest first. */
  receipts: readonly Receipt[];
  /** Those of them that may have been spent. */
  unsure: { has(receipt: Receipt): boolean };
  pending: readonly Claim[];
  /** Without those whose line is in the journal. */
  credits: readonly Credit[];
  players: ReadonlySet<Id>;
  windowMs: number;
}

/** What ties a line to a claim. The first two are proof; `otherPlayer` is the name, with another's id in the memo. */
export type Tie = 'id' | 'name' | 'masked' | 'otherPlayer';

export interface Pairing {
  pairs: Map<Claim, Receipt>;
  /** The first few of each. */
  linesOf: Map<Claim, Receipt[]>;
  ordersOf: Map<Receipt, Claim[]>;
  /** The credit that a line may have paid for. */
  mayHavePaid: Map<Receipt, Credit>;
  /** The lines that a credit accounts for, one each. */
  accounted: Set<Receipt>;
  /** An equal credit that no line accounts for, and that this order's line may have been for. */
  shadows: Map<Claim, Credit>;
}

const mostKept = 20;

export function tieOf({ payer, numbers }: Receipt, claim: Claim, players: ReadonlySet<Id>): Tie | undefined {
  if (numbers.includes(claim.userId)) return 'id';
  if (payer.full && payer.full === claim.payer.full)
    return numbers.some((id) => players.has(id)) ? 'otherPlayer' : 'name';
  return payer.names.some((name) => claim.payer.names.some((own) => mayBeSame(name, own))) ? 'masked' : undefined;
}

const isProof = (tie: Tie | undefined) => tie === 'id' || tie === 'name';

export const isInWindow = (receipt: Receipt, { time }: Claim, windowMs: number): boolean =>
  time >= +receipt.time - windowMs && time <= endOf(receipt) + windowMs;

// A claim is filed under every key by which a line may ask for it: its player, its name, and each mask of that.
const maskKey = (start: string, end: string) => `${start.slice(0, 1)}*${end.slice(-1)}`;
const anyName = '?';

const keysOfClaim = ({ amount, userId, payer }: Claim): string[] =>
  [
    `#${userId}`,
    ...payer.names.flatMap((name) =>
      isMasked(name) ? [anyName] : [name, maskKey(name, ''), maskKey('', name), maskKey(name, name), maskKey('', '')],
    ),
  ].map((key) => `${amount.text} ${key}`);

const keysOfLine = ({ amount, numbers, payer }: Receipt): string[] =>
  [
    ...numbers.map((id) => `#${id}`),
    ...payer.names.map((name) => (isMasked(name) ? maskKey(...visibleEnds(name)) : name)),
    anyName,
  ].map((key) => `${amount.text} ${key}`);

const indexOf = <Each extends Claim>(claims: readonly Each[]) => new TimeIndex(claims, keysOfClaim, ({ time }) => time);

function keep<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [value]);
  else if (list.length < mostKept && !list.includes(value)) list.push(value);
}

/** Calls back for each line and each claim that it fits, or may. */
function eachFit<Each extends Claim>(
  { receipts, players, windowMs }: Ledger,
  claims: readonly Each[],
  visit: (receipt: Receipt, claim: Each, tie: Tie) => void,
): void {
  const index = indexOf(claims);
  for (const receipt of claims.length > 0 ? receipts : []) {
    for (const claim of index.between(keysOfLine(receipt), +receipt.time - windowMs, endOf(receipt) + windowMs)) {
      const tie = tieOf(receipt, claim, players);
      if (tie) visit(receipt, claim, tie);
    }
  }
}

/** Notes which lines the credits may have used, and gives the credits that have no line of their own. */
function accountForCredits(ledger: Ledger, { mayHavePaid, accounted }: Pairing): Credit[] {
  const lineless = new Set(ledger.credits);
  eachFit(ledger, ledger.credits, (receipt, credit, tie) => {
    const isOwn = isProof(tie) && !accounted.has(receipt) && !ledger.unsure.has(receipt) && lineless.delete(credit);
    if (isOwn) accounted.add(receipt);
    if (isOwn || !mayHavePaid.has(receipt)) mayHavePaid.set(receipt, credit);
  });
  // A masked line is no proof that a credit was paid for, but it is no money without an order either.
  const unexplained = new Set(lineless);
  for (const [receipt, credit] of mayHavePaid)
    if (!accounted.has(receipt) && unexplained.delete(credit)) accounted.add(receipt);
  return [...lineless];
}

export function pairOff(ledger: Ledger): Pairing {
  const { players, windowMs } = ledger;
  const pairing: Pairing = {
    pairs: new Map(),
    linesOf: new Map(),
    ordersOf: new Map(),
    mayHavePaid: new Map(),
    accounted: new Set(),
    shadows: new Map(),
  };
  const lineless = indexOf(accountForCredits(ledger, pairing));
  const groups = new Groups<Claim, Receipt>();
  eachFit(ledger, ledger.pending, (receipt, order) => {
    groups.link(order, receipt);
    keep(pairing.linesOf, order, receipt);
    keep(pairing.ordersOf, receipt, order);
  });

  const shadowOn = (order: Claim, receipt: Receipt) => {
    const [from, to] = [Math.min(order.time, +receipt.time), Math.max(order.time, endOf(receipt))];
    const keys = [`${order.amount.text} #${order.userId}`, ...keysOfLine(receipt)];
    return lineless
      .between(keys, Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY)
      .find(
        (credit) =>
          (credit.userId === order.userId || tieOf(receipt, credit, players)) &&
          credit.until >= from - windowMs &&
          (credit.isManual || credit.time <= to + windowMs),
      );
  };
  for (const { left: orders, right: lines } of groups.all()) {
    if (orders.length !== lines.length || orders.some(({ userId }) => userId !== orders[0]?.userId)) continue;
    orders.sort((a, b) => a.time - b.time || compareIds(a.id, b.id));
    const pairs = orders.map((order, at) => [order, lines[at] as Receipt] as const);
    for (const [order, receipt] of pairs) {
      const shadow = shadowOn(order, receipt);
      if (shadow) pairing.shadows.set(order, shadow);
    }
    const isSure = ([order, receipt]: (typeof pairs)[number]) =>
      isProof(tieOf(receipt, order, players)) &&
      isInWindow(receipt, order, windowMs) &&
      !pairing.mayHavePaid.has(receipt) &&
      !pairing.shadows.has(order) &&
      !ledger.unsure.has(receipt);
    if (pairs.every(isSure)) for (const [order, receipt] of pairs) pairing.pairs.set(order, receipt);
  }
  return pairing;
}
