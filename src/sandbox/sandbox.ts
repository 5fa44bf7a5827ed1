import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { areas } from './areas.ts';
import { FaultList, Gateway } from './server/faults.ts';
import { listen } from './server/listener.ts';
import { type Incoming, Router } from './server/router.ts';
import { Hubs } from './server/signalr.ts';
import { Database } from './world/database.ts';
import type { SeedOptions } from './world/seed.ts';
import { Clock, defaultQuirks, type Quirks, Random, World } from './world/world.ts';

export interface SandboxOptions extends Partial<SeedOptions> {
  /** The database file; without one, nothing outlives the process. */
  file?: string;
  port?: number;
  /** Invented players bet, order and write. */
  lively?: boolean;
  /** Where the clock starts. */
  now?: number | string;
  quirks?: Partial<Quirks>;
  onRequest?(request: Incoming): void;
}

const formatVersion = 1;
const historySeed = 28;

function setUp(world: World, options: SeedOptions): void {
  const { db } = world;
  if (db.number('PRAGMA user_version') > formatVersion) throw new Error('This sandbox data is from a newer lotdesk');
  db.exec(
    `PRAGMA user_version = ${formatVersion}; CREATE TABLE IF NOT EXISTS facts (key TEXT PRIMARY KEY, value TEXT)`,
  );
  for (const [name, step] of areas.flatMap((area) => Object.entries(area.setUp ?? {}))) {
    if (world.recall(`setUp:${name}`)) continue;
    db.transaction(() => {
      step(world, options);
      world.remember(`setUp:${name}`, world.now());
    });
  }
}

/** A whole backend on loopback. Tests reach into `world` and `faults`; everyone else speaks HTTP. */
export class Sandbox {
  readonly world: World;
  readonly faults = new FaultList();
  readonly hubs: Hubs;
  readonly router: Router;
  private server: Server | undefined;
  private port: number;
  private readonly ticker: NodeJS.Timeout;

  constructor(private readonly options: SandboxOptions = {}) {
    const clock = new Clock();
    if (options.now !== undefined) clock.set(options.now);
    this.port = options.port ?? 0;
    this.world = new World(new Database(options.file), clock, new Random(historySeed), {
      ...defaultQuirks,
      ...options.quirks,
    });
    setUp(this.world, { days: options.days ?? 60, pending: options.pending ?? true });
    for (const area of areas) area.start?.(this.world);
    this.hubs = new Hubs(this.world, areas);
    this.router = new Router(this.world, areas);
    this.tick();
    this.ticker = setInterval(() => this.tick(), 1000);
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** Listens, on the same port as before if it has listened already. */
  async start(port = this.port): Promise<this> {
    const gateway = new Gateway(this.world);
    const { transports } = this.hubs;
    this.server = await listen(port, this.world.clock, transports, (arrived) => {
      this.options.onRequest?.(arrived);
      return gateway.pass(arrived, async (request) => {
        const carryOut = () => transports.answer(request) ?? this.router.answer(request);
        const fault = this.faults.take(request);
        return fault ? fault(carryOut, request, this.world) : carryOut();
      });
    });
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  /** Goes down, dropping every connection. The data stays. */
  async stop(): Promise<void> {
    const { server } = this;
    this.server = undefined;
    this.hubs.transports.dropAll();
    server?.closeAllConnections();
    await new Promise((resolve) => (server ? server.close(resolve) : resolve(undefined)));
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async close(): Promise<void> {
    clearInterval(this.ticker);
    this.hubs.close();
    await this.stop();
    this.world.db.close();
  }

  tick(): void {
    for (const area of areas) this.world.db.transaction(() => area.tick?.(this.world, this.options.lively ?? false));
  }
}
