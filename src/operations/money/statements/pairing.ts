// Which line pays for which top-up. A wrong pair is far worse than a missed one, so any rival leaves it to a person.

import { compareIds, type Id } from '../../../domain/ids.ts';
import type { Money } from '../../../domain/money.ts';
import { groupBy } from '../../../domain/pool.ts';
import { type BankLine, endOf, type Flaw } from './line.ts';
import { filedUnder, mayBeOne, type Party, soughtUnder } from './party.ts';
import { TimeIndex } from './time-index.ts';

/** Things of two kinds, gathered into the groups that links join them in. It keeps no links, however many there are. */
class Groups<Left extends object, Right extends object> {
  private readonly parents = new Map<object, object>();
  private readonly lefts = new Set<Left>();
  private readonly rights = new Set<Right>();

  link(left: Left, right: Right): void {
    this.lefts.add(left);
    this.rights.add(right);
    const [root, other] = [this.rootOf(left), this.rootOf(right)];
    if (root !== other) this.parents.set(other, root);
  }

  all(): { left: Left[]; right: Right[] }[] {
    const rights = groupBy(this.rights, (each) => this.rootOf(each));
    return [...groupBy(this.lefts, (each) => this.rootOf(each))].map(([root, left]) => ({
      left,
      right: rights.get(root) ?? [],
    }));
  }

  private rootOf(member: object): object {
    let root = member;
    for (let parent = this.parents.get(root); parent; parent = this.parents.get(root)) {
      this.parents.set(root, this.parents.get(parent) ?? parent);
      root = parent;
    }
    return root;
  }
}

/** A pending top-up, or a credit that has been made. */
export interface TopUp {
  id: Id;
  userId: Id;
  amount: Money;
  party: Party;
  time: number;
}

export interface Credit extends TopUp {
  /** Until when its money may have come: a person who credits by hand keeps to no window. */
  until: number;
  isManual: boolean;
}

/** Somebody who has a payout account or an order in a name. */
export interface Holder {
  /** Undefined for an account that could not be read. */
  userId: Id | undefined;
  payName: string;
}

export interface PairingFacts {
  /** The incoming lines that are neither void nor spent, oldest first, and then what unread lines might say. */
  receipts: readonly BankLine[];
  /** Those of them that may have been spent. */
  unsure: { has(receipt: BankLine): boolean };
  flawOf(receipt: BankLine): Flaw | undefined;
  pending: readonly TopUp[];
  /** Without those whose spent line is in this file. */
  credits: readonly Credit[];
  /** Of the numbers in the memos that matter, those that are players' ids. */
  players: ReadonlySet<Id>;
  /** By full name, who has an account or an order in it. */
  holders: ReadonlyMap<string | undefined, readonly Holder[]>;
  windowMs: number;
}

/** What ties a line to a top-up. Only the first two are proof. */
export type Tie = 'id' | 'name' | 'masked' | 'otherPlayer' | 'namesake';

export interface Pairing {
  pairs: Map<TopUp, BankLine>;
  /** The first few of each. */
  linesOf: Map<TopUp, BankLine[]>;
  ordersOf: Map<BankLine, TopUp[]>;
  /** The credit that a line may have paid for. */
  mayHavePaid: Map<BankLine, Credit>;
  /** The lines that a credit accounts for, one each. */
  accounted: Set<BankLine>;
  /** An equal credit that no line accounts for, and that this order's line may have been for. */
  shadows: Map<TopUp, Credit>;
}

export type Fit<Each extends TopUp> = readonly [BankLine, Each];

const mostKept = 20;

/** No honest memo has more, and each would have to be looked up. */
export const mostNumbers = 8;

const hasFullName = ({ party }: BankLine, topUp: TopUp) => party.full !== undefined && party.full === topUp.party.full;

export function tieOf(receipt: BankLine, topUp: TopUp, { players, holders }: PairingFacts): Tie | undefined {
  const { party, numbers } = receipt;
  const hasId = numbers.includes(topUp.userId);
  if (!hasId && !hasFullName(receipt, topUp)) return mayBeOne(party, topUp.party) ? 'masked' : undefined;
  if (numbers.length > mostNumbers || numbers.some((id) => id !== topUp.userId && players.has(id)))
    return 'otherPlayer';
  if (hasId) return 'id';
  return holders.get(party.full)?.some(({ userId }) => userId !== topUp.userId) ? 'namesake' : 'name';
}

const isProof = (tie: Tie | undefined) => tie === 'id' || tie === 'name';

const isSound = (ledger: PairingFacts, receipt: BankLine) => !ledger.flawOf(receipt) && !ledger.unsure.has(receipt);

export const isInWindow = (receipt: BankLine, { time }: TopUp, windowMs: number): boolean =>
  time >= receipt.time.getTime() - windowMs && time <= endOf(receipt) + windowMs;

const keysOf = ({ numbers, party }: BankLine) =>
  numbers.length > 0 ? [...numbers.map((id) => `#${id}`), ...soughtUnder(party)] : soughtUnder(party);

const indexOf = <Each extends TopUp>(topUps: readonly Each[]) =>
  new TimeIndex(topUps, ({ userId, party }) => [`#${userId}`, ...filedUnder(party)]);

function keep<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [value]);
  else if (list.length < mostKept && !list.includes(value)) list.push(value);
}

/** Most of a long statement is of other amounts, or from before the first of the top-ups. */
export function nearAny(lines: readonly BankLine[], topUps: readonly TopUp[], windowMs: number): BankLine[] {
  const from = topUps.reduce((least, { time }) => Math.min(least, time), Number.POSITIVE_INFINITY) - windowMs;
  const amounts = new Set(topUps.map(({ amount }) => amount.text));
  return lines.filter((line) => endOf(line) >= from && amounts.has(line.amount.text));
}

/** Each line with each top-up that it fits, or may. */
export function fitsOf<Each extends TopUp>(
  receipts: readonly BankLine[],
  topUps: readonly Each[],
  windowMs: number,
): Fit<Each>[] {
  const index = indexOf(topUps);
  const fits: Fit<Each>[] = [];
  for (const receipt of nearAny(receipts, topUps, windowMs)) {
    const near = index.between(
      receipt.amount,
      keysOf(receipt),
      receipt.time.getTime() - windowMs,
      endOf(receipt) + windowMs,
    );
    const isNamed = ({ userId }: TopUp) => receipt.numbers.includes(userId);
    // A mask is a guess at who paid, and there is nothing to guess once the memo names a player who has ordered.
    const isOpen = !near.some(isNamed);
    for (const topUp of near) {
      const byName = isOpen ? mayBeOne(receipt.party, topUp.party) : hasFullName(receipt, topUp);
      if (byName || isNamed(topUp)) fits.push([receipt, topUp]);
    }
  }
  return fits;
}

/** Gives each credit a line of its own if it can, and notes which lines the rest may have used. Those it returns. */
function accountForCredits(ledger: PairingFacts, { mayHavePaid, accounted }: Pairing): Set<Credit> {
  const lineless = new Set(ledger.credits);
  const fits = fitsOf(ledger.receipts, ledger.credits, ledger.windowMs);
  const settle = (among: Set<Credit>, isOwn: (fit: Fit<Credit>) => boolean) => {
    for (const fit of fits) {
      const [receipt, credit] = fit;
      if (accounted.has(receipt) || !isOwn(fit) || !among.delete(credit)) continue;
      accounted.add(receipt);
      mayHavePaid.set(receipt, credit);
    }
  };
  settle(lineless, ([receipt, credit]) => isSound(ledger, receipt) && isProof(tieOf(receipt, credit, ledger)));
  // A masked line is no proof that a credit was paid for, but it is no money without an order either.
  settle(new Set(lineless), () => true);
  for (const [receipt, credit] of fits)
    if (lineless.has(credit) && !mayHavePaid.has(receipt)) mayHavePaid.set(receipt, credit);
  return lineless;
}

/** `fits` are those of the pending orders. */
export function pairOff(ledger: PairingFacts, fits: readonly Fit<TopUp>[]): Pairing {
  const { windowMs } = ledger;
  const pairing: Pairing = {
    pairs: new Map(),
    linesOf: new Map(),
    ordersOf: new Map(),
    mayHavePaid: new Map(),
    accounted: new Set(),
    shadows: new Map(),
  };
  const lineless = accountForCredits(ledger, pairing);
  const groups = new Groups<TopUp, BankLine>();
  for (const [receipt, order] of fits) {
    const credit = pairing.mayHavePaid.get(receipt);
    // The line that paid for the player's earlier top-up is no rival to the one for the next.
    if (credit?.userId !== order.userId || lineless.has(credit)) groups.link(order, receipt);
    keep(pairing.linesOf, order, receipt);
    keep(pairing.ordersOf, receipt, order);
  }

  const unpaid = indexOf([...lineless]);
  const shadowOn = (order: TopUp, receipt: BankLine) =>
    unpaid
      .between(order.amount, [`#${order.userId}`, ...keysOf(receipt)], -Infinity, Infinity)
      .find(
        (credit) =>
          (credit.userId === order.userId || tieOf(receipt, credit, ledger)) &&
          credit.until >= Math.min(order.time, +receipt.time) - windowMs,
      );
  for (const { left: orders, right: lines } of groups.all()) {
    if (orders.length !== lines.length || orders.some(({ userId }) => userId !== orders[0]?.userId)) continue;
    orders.sort((a, b) => a.time - b.time || compareIds(a.id, b.id));
    const pairs = orders.map((order, at) => [order, lines[at] as BankLine] as const);
    for (const [order, receipt] of pairs) {
      const shadow = shadowOn(order, receipt);
      if (shadow) pairing.shadows.set(order, shadow);
    }
    const isSure = ([order, receipt]: (typeof pairs)[number]) =>
      isProof(tieOf(receipt, order, ledger)) &&
      isInWindow(receipt, order, windowMs) &&
      !pairing.mayHavePaid.has(receipt) &&
      !pairing.shadows.has(order) &&
      isSound(ledger, receipt);
    if (pairs.every(isSure)) for (const [order, receipt] of pairs) pairing.pairs.set(order, receipt);
  }
  return pairing;
}
