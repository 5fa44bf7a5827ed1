import { EventEmitter } from 'node:events';
import type { Database } from './database.ts';

export const minute = 60_000;
export const hour = 60 * minute;
export const day = 24 * hour;
export const beijingOffset = 8 * hour;

export const startOfDay = (time: number): number => Math.floor((time + beijingOffset) / day) * day - beijingOffset;

export class Clock {
  private offset = 0;

  now(): number {
    return Date.now() + this.offset;
  }

  /** It runs on from there. */
  set(time: number | string | Date): void {
    this.offset = new Date(time).getTime() - Date.now();
  }

  advance(milliseconds: number): void {
    this.offset += milliseconds;
  }
}

/** Mulberry32: the same seed gives the same history. */
export class Random {
  constructor(private state: number) {}

  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  between(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }
}

export type Habit =
  | 'slashedTimes'
  | 'epochTimes'
  | 'nullLists'
  | 'nullSwitches'
  | 'unknownAccountStates'
  | 'capitalWait'
  | 'textCodes'
  | 'unsignedChanges'
  | 'noIsFirst'
  | 'noSupportIds';

/** The ways in which real servers of this kind differ. */
export const defaultQuirks = {
  manageHub: '/managehub',
  chatHub: '/chathub',
  legacyPrefix: '/api/',
  /** How a handler reads a date that has no zone. */
  queryDates: 'beijing' as 'beijing' | 'utc',
  topUpInOrOut: true,
  muteType: 1,
  banType: 2,
  pascalCase: false,
  publishesOpenApi: true,
  maxPageSize: 500,
  /** Order and rebate lists refuse a longer range. */
  maxRangeDays: Number.POSITIVE_INFINITY,
  accessTokenSeconds: 20 * 60,
  /** The name lists need no sign-in, and so renew none. */
  anonymousNameLists: false,
  /** How its replies are written. */
  habits: [] as Habit[],
  /** Cells to send in place of an order's own, by the order's id. */
  oddCells: {} as Record<string, object>,
  /** Legacy replies come inside the newer envelope. */
  wrapsLegacyReplies: false,
  ignoresWheres: false,
  ignoresPageIndex: false,
  /** The legacy calls number the games from here; what is stored keeps the newer ids. */
  legacyGameIdsFrom: 0,
  /** The ids of pending requests that only `UpDownScore/List` has. One may be an order's id too. */
  requestsApart: [] as number[],
  /** By route, as `POST /api/pay/pay-verify`: the names under which it binds a body's fields. */
  renamedFields: {} as Record<string, Record<string, string>>,
  /** By hub method: its parameters in another order. */
  reorderedArguments: {} as Record<string, string[]>,

  // A gateway's. nginx's default `proxy_pass` passes neither upgrades nor events.
  passesUpgrades: true,
  passesEvents: true,
  balancer: 'none' as 'none' | 'sticky' | 'roundRobin',
  needsUserAgent: false,
  compresses: false,
  /** More than this are answered 429 with `Retry-After`. */
  requestsPerSecond: Number.POSITIVE_INFINITY,
  /** Any path outside this prefix is redirected into it with a 308. */
  movedUnder: '',
};

export type Quirks = typeof defaultQuirks;
export type HubName = 'manage' | 'chat';

/** A polite no. Like the real framework, the sandbox reports it with status 500. */
export class Refusal extends Error {}

export class World {
  /** `push` goes out to hub clients; other events let one area follow another. */
  readonly events = new EventEmitter();

  constructor(
    readonly db: Database,
    readonly clock: Clock,
    readonly random: Random,
    readonly quirks: Quirks,
  ) {}

  now(): number {
    return this.clock.now();
  }

  push(hub: HubName, method: string, ...values: unknown[]): void {
    this.events.emit('push', hub, method, values);
  }

  recall(key: string): string | undefined {
    return this.db.get<{ value: string }>('SELECT value FROM facts WHERE key = ?', key)?.value;
  }

  remember(key: string, value: string | number): void {
    this.db.execute('INSERT OR REPLACE INTO facts (key, value) VALUES (?, ?)', key, String(value));
  }
}
