// What the server knows about one player. Each part is read once, when it is first asked for; a failure is not kept.
import { listOrders, manualPayType, type Order, type OrderKind, orderState } from '../../api/money/orders.ts';
import {
  type BalanceChange,
  listBalanceChanges,
  listUserAccounts,
  payAccountsOf,
  type User,
} from '../../api/players/users.ts';
import type { Id } from '../../domain/ids.ts';
import { allRows, firstRows, type PageReader } from '../../domain/paging.ts';
import type { Range } from '../../domain/time.ts';
import type { Session } from '../../engine/session.ts';
import { reachOf } from '../money/look-back.ts';
import { isPending, pastYear } from '../money/queue.ts';
import { findPlayer } from './lookup.ts';

/** Of each kind of order, and of balance changes. */
const mostRows = 2000;

/** `isWhole`: there are no others in the range that was wanted. */
export interface Rows<Row> {
  rows: Row[];
  isWhole: boolean;
}

/** `isAllGiven`: there are no others as far back as this server goes, which may be less than a year. */
export type OrderHistory = Rows<Order> & { isAllGiven: boolean };

/** A claim may go by facts that are younger than this. */
export const freshMs = 10_000;

export const ordersAsFarAsGiven = reachOf(({ api }, range) => listOrders(api, 'up', { range }, { index: 1, size: 1 }));

export const isManual = ({ payType }: Order): boolean => Object.values<string | null>(manualPayType).includes(payType);

/** An order that the player placed and the house accepted. */
export const isAccepted = (order: Order): boolean => order.state === orderState.processed && !isManual(order);

/** A top-up or points sent that reached the balance: any state but pending and cancelled may have. */
export const isCredited = (order: Order): boolean => !isPending(order) && order.state !== orderState.cancelled;

export class PlayerFacts {
  private readonly parts = new Map<string, Promise<unknown>>();

  private mark: string | undefined;

  /** `player` is given where it was asked for at `readAt`; null is one that was not found. */
  constructor(
    readonly session: Session,
    readonly id: Id,
    player?: User | null,
    private readAt = Date.now(),
  ) {
    if (player !== undefined) this.parts.set('player', Promise.resolve(player ?? undefined));
  }

  /** Notes what our record has on the player. If `mustBeFresh`, what is old or older than that is read again. */
  keepIf(mark: string, mustBeFresh: boolean): void {
    const isStale = mark !== this.mark || Math.abs(Date.now() - this.readAt) >= freshMs;
    if (mustBeFresh && isStale) {
      this.parts.clear();
      this.mark = mark;
    }
    this.mark ??= mark;
  }

  player() {
    return this.once('player', () => findPlayer(this.session, this.id));
  }

  accounts() {
    return this.once('accounts', () => payAccountsOf(this.session.api, this.id));
  }

  /** In every state, a year back. */
  orders(kind: OrderKind): Promise<OrderHistory> {
    return this.once(kind, () =>
      ordersAsFarAsGiven(this.session, async (range) => {
        const { rows, isWhole } = await this.readOrders(kind, range);
        return { rows, isAllGiven: isWhole, isWhole: isWhole && range.from <= pastYear(this.session.now()).from };
      }),
    );
  }

  async allOrders(): Promise<OrderHistory> {
    const [up, down] = await Promise.all([this.orders('up'), this.orders('down')]);
    const both = (name: 'isWhole' | 'isAllGiven') => up[name] && down[name];
    return { rows: [...up.rows, ...down.rows], isWhole: both('isWhole'), isAllGiven: both('isAllGiven') };
  }

  ordersIn(kind: OrderKind, range: Range): Promise<Rows<Order>> {
    return this.once(`${kind} ${+range.from} ${+range.to}`, () => this.readOrders(kind, range));
  }

  changes(range: Range, type?: number): Promise<Rows<BalanceChange>> {
    const query = { user: this.id, range, type };
    return this.once(`changes ${type} ${+range.from} ${+range.to}`, () =>
      this.own((page) => listBalanceChanges(this.session.api, query, page)),
    );
  }

  /** The other players who have bound this account. */
  othersOn(payNo: string): Promise<Id[]> {
    return this.once(`on ${payNo}`, async () => {
      const found = await allRows((page) => listUserAccounts(this.session.api, { payNo }, page));
      return found.flatMap((account) =>
        account.payNo === payNo && account.userId !== this.id ? [account.userId] : [],
      );
    });
  }

  private readOrders(kind: OrderKind, range: Range): Promise<Rows<Order>> {
    return this.own((page) => listOrders(this.session.api, kind, { user: this.id, range }, page));
  }

  /** A server that ignores the filter must not put another player's rows under this one. */
  private async own<Row extends { userId: Id }>(read: PageReader<Row>): Promise<Rows<Row>> {
    const { rows, isWhole } = await firstRows(read, mostRows);
    return { rows: rows.filter(({ userId }) => userId === this.id), isWhole };
  }

  private once<T>(name: string, read: () => Promise<T>): Promise<T> {
    if (this.parts.size === 0) this.readAt = Date.now();
    if (!this.parts.has(name)) {
      const reading = read();
      this.parts.set(name, reading);
      reading.catch(() => this.parts.get(name) === reading && this.parts.delete(name));
    }
    return this.parts.get(name) as Promise<T>;
  }
}

/** For one plan or one screenful: what is about a player is asked once, however many orders they have. */
export function factsByPlayer(
  session: Session,
  players?: ReadonlyMap<Id, User>,
  readAt?: number,
): (id: Id) => PlayerFacts {
  const known = new Map<Id, PlayerFacts>();
  return (id) => {
    if (!known.has(id)) known.set(id, new PlayerFacts(session, id, players && (players.get(id) ?? null), readAt));
    return known.get(id) as PlayerFacts;
  };
}
