import { setImmediate as nextTurn } from 'node:timers/promises';
import type { HubConnection } from '@microsoft/signalr';
import type { Client } from '../api/http/client.ts';
import { pairedArguments } from '../api/http/pairings.ts';
import { parseWire, type Schema } from '../api/http/wire.ts';
import { ExpectedError, explain, RefusedError, TransportError } from '../domain/errors.ts';
import { joined, t } from '../text/phrase.ts';
import type { HubTransport } from './adapters.ts';

export interface HubTiming {
  reconnectMs: number;
  heartbeatMs: number;
  /** This much silence is a dead link. */
  silenceMs: number;
  /** How long a transport has to connect while there is another to try. */
  trialMs: number;
}

export const defaultHubTiming: HubTiming = { reconnectMs: 5000, heartbeatMs: 15_000, silenceMs: 30_000, trialMs: 3000 };

export interface HubOptions {
  path: string;
  timing: HubTiming;
  /** The method to call now and then, to show that we are alive. */
  heartbeat?: string;
}

const hubFailure = (error: unknown) => joined([t('失败,链接超时', 'Failed, the link timed out'), explain(error)]);

/** A failure of the network becomes "unreachable": no call has left. Any other, such as a lapsed sign-in, stays. */
function notConnected(error: unknown): unknown {
  if (!(error instanceof TransportError))
    return error instanceof ExpectedError ? error : new TransportError(hubFailure(error), 'unreachable');
  const failure = new TransportError(hubFailure(error), 'unreachable', error.obstacle);
  failure.tookAllTheTime = error.kind === 'timeout' || error.tookAllTheTime;
  return failure;
}

/** One SignalR connection that comes back for ever. Nothing is replayed, so listeners reload when it does. */
export class Hub {
  /** What carries the connection, or last did. */
  transport: HubTransport | undefined;
  private connection: HubConnection | undefined;
  private attempt: Promise<HubConnection> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private kept = false;
  /** Rises on `stop`, so that an attempt in progress knows that it is no longer wanted. */
  private generation = 0;
  private readonly handlers = new Map<string, Set<(...values: unknown[]) => void>>();
  private readonly statusListeners = new Set<(connected: boolean) => void>();
  private readonly misfitListeners = new Set<(name: string) => void>();

  constructor(
    private readonly client: Client,
    private readonly options: HubOptions,
  ) {}

  get connected(): boolean {
    return this.connection !== undefined;
  }

  onStatus(listener: (connected: boolean) => void): () => void {
    this.statusListeners.add(listener);
    return () => this.statusListeners.delete(listener);
  }

  /** Something happened, and we cannot tell what: listeners read afresh what they show. */
  onMisfit(listener: (name: string) => void): () => void {
    this.misfitListeners.add(listener);
    return () => this.misfitListeners.delete(listener);
  }

  /** Listens for a push. `schema` reads its first argument; a push that does not fit goes to `onMisfit`. */
  on<T>(name: string, schema: Schema<T>, listener: (value: T, ...others: unknown[]) => void): () => void {
    const handler = (first?: unknown, ...others: unknown[]) => {
      try {
        listener(parseWire(schema, first, name), ...others);
      } catch (error) {
        this.log(`cannot use ${name}: ${error}`);
        for (const told of this.misfitListeners) told(name);
      }
    };
    if (!this.handlers.has(name)) {
      this.handlers.set(name, new Set());
      if (this.connection) this.forward(this.connection, name);
    }
    this.handlers.get(name)?.add(handler);
    return () => this.handlers.get(name)?.delete(handler);
  }

  /** Connects, and reconnects after every failure until `stop`. Resolves when the first attempt has ended. */
  async keepConnected(): Promise<void> {
    this.kept = true;
    await this.connect().catch(() => {});
  }

  /** Calls a hub method that may change something. */
  async invoke<T>(method: string, schema: Schema<T>, ...values: unknown[]): Promise<T> {
    this.client.checkWritable();
    return this.ask(method, schema, ...values);
  }

  /** Calls a hub method that only reads, connecting first if need be. */
  async ask<T>(method: string, schema: Schema<T>, ...values: unknown[]): Promise<T> {
    const paired = pairedArguments(this.client.dialect.pairings, method, values);
    const connection = await this.connect();
    // Arguments are not logged: some are codes and hashes, and they have no names to tell by.
    this.log(`invoke ${method}`);
    const result = await this.inTime(connection.invoke(method, ...paired)).catch((error) => {
      const message = String(explain(error));
      if (/^Failed to invoke/.test(message)) throw new RefusedError(hubFailure(error), 'turnedAway');
      if (/^An unexpected error occurred invoking/.test(message)) throw new RefusedError(hubFailure(error), 'ended');
      throw new TransportError(hubFailure(error), 'dropped');
    });
    return parseWire(schema, result, method);
  }

  async stop(): Promise<void> {
    const { connection } = this;
    this.kept = false;
    this.generation++;
    this.attempt = undefined;
    this.setConnection(undefined);
    await connection?.stop();
  }

  /** One attempt, shared by all who ask while it runs. */
  connect(): Promise<HubConnection> {
    if (this.connection) return Promise.resolve(this.connection);
    const { generation } = this;
    this.attempt ??= this.open().then(
      (connection) => {
        if (generation !== this.generation) void connection.stop();
        else {
          this.attempt = undefined;
          this.setConnection(connection);
        }
        return connection;
      },
      (error) => {
        this.log(`cannot connect: ${error}`);
        if (generation === this.generation) {
          this.attempt = undefined;
          this.setConnection(undefined);
        }
        throw notConnected(error);
      },
    );
    return this.attempt;
  }

  private async open(): Promise<HubConnection> {
    const { client } = this;
    // The library is slow to load, and a frame that is waiting to be painted goes first.
    await nextTurn();
    const [{ connectByAnyTransport }] = await Promise.all([import('./fallback.ts'), client.validTokens()]);
    const { connection, transport } = await connectByAnyTransport({
      client,
      url: client.urlOf(this.options.path),
      timing: this.options.timing,
      prepare: (tried) => {
        for (const name of this.handlers.keys()) this.forward(tried, name);
        tried.onclose(() => this.connection === tried && this.setConnection(undefined));
      },
    });
    this.transport = transport;
    this.log(`connected by ${transport}`);
    return connection;
  }

  private forward(connection: HubConnection, name: string): void {
    connection.on(name, (...values) => {
      for (const handler of this.handlers.get(name) ?? []) handler(...values);
    });
  }

  private setConnection(connection: HubConnection | undefined): void {
    const changed = this.connection !== connection;
    const { heartbeat, timing } = this.options;
    this.connection = connection;
    clearTimeout(this.timer);
    if (!connection && this.kept) this.timer = setTimeout(() => this.keepConnected(), timing.reconnectMs);
    if (connection && heartbeat) this.timer = setInterval(() => this.beat(connection, heartbeat), timing.heartbeatMs);
    if (changed) for (const listener of this.statusListeners) listener(this.connected);
  }

  /** The library notices silence by itself, except when it polls: no pings come then. */
  private beat(connection: HubConnection, method: string): void {
    const giveUp = () => {
      if (this.transport !== 'LongPolling' || this.connection !== connection) return;
      this.setConnection(undefined);
      connection.stop().catch(() => {});
    };
    const timer = setTimeout(giveUp, this.options.timing.silenceMs).unref();
    const answered = () => clearTimeout(timer);
    connection.invoke(method).then(answered, answered);
  }

  private inTime<T>(work: Promise<T>): Promise<T> {
    const seconds = this.client.options.transport.options.timeoutSeconds;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`no answer in ${seconds} s`)), seconds * 1000);
      work.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  private log(line: string): void {
    this.client.options.transport.options.log?.write(`~ ${this.options.path} ${line}`);
  }
}
