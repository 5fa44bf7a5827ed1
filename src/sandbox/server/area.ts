import type { Readable } from 'node:stream';
import type { Long } from '../world/database.ts';
import type { SeedOptions } from '../world/seed.ts';
import { type HubName, Refusal, type World } from '../world/world.ts';
import type { Values } from './binding.ts';

export interface Admin {
  id: Long;
  name: string;
  loginName: string;
}

export interface UploadedFile {
  field: string;
  name: string;
  bytes: Buffer;
}

export interface BoundRequest {
  world: World;
  admin: Admin;
  path: Values;
  query: Values;
  /** A JSON body, or the text fields of a multipart one. */
  body: Values;
  files: UploadedFile[];
  replyHeaders: Record<string, string>;
}

/** A reply that has no envelope. */
export class RawReply {
  constructor(
    readonly status: number,
    readonly body: string | Uint8Array | Readable = '',
    readonly headers: Record<string, string> = {},
  ) {}
}

/** Runs in one transaction, and returns the reply's `data`. */
export type Handler = (request: BoundRequest) => unknown;

export interface Route {
  /** As declared: `GET /api/home/data`. */
  name: string;
  method: string;
  /** With the legacy prefix, where it has one. */
  path: string;
  pattern: RegExp;
  legacy: boolean;
  open: boolean;
  handler: Handler;
}

interface HubCall {
  world: World;
  admin: Admin;
  /** The arguments, by the names given in `parameters`. */
  values: Values;
}

export interface HubMethod {
  /** Names and types, in order. Count and types must match exactly. */
  parameters: Record<string, 'int' | 'long' | 'string' | 'bool'>;
  answer(call: HubCall): unknown;
}

/** One part of the server. */
export interface Area {
  /**
   * Creates and fills tables. Each step runs once for a database and is remembered by its name, so stored data gains
   * new steps when it is next opened. Never change a released step: add one.
   */
  setUp?: Record<string, (world: World, options: SeedOptions) => void>;
  /** By `METHOD /path/{parameter}`. A path without the leading slash is a legacy call, with the legacy envelope. */
  routes?: Record<string, Handler>;
  /** The same, for what needs no sign-in. */
  openRoutes?: Record<string, Handler>;
  hubs?: Partial<Record<HubName, Record<string, HubMethod>>>;
  /** Runs at every start, to listen to `world.events`. */
  start?(world: World): void;
  /** Runs every second. Invented players act only when `lively`. */
  tick?(world: World, lively: boolean): void;
}

export function demand(holds: unknown, message: string): asserts holds {
  if (!holds) throw new Refusal(message);
}

export const demandOrder = (min: number, max: number) => demand(min <= max, '最大值不能小于最小值');
