// The server's side of SignalR's JSON protocol.
import { parse, stringify } from 'lossless-json';
import { type HubName, Refusal, type World } from '../world/world.ts';
import type { Admin, Area, HubMethod } from './area.ts';
import { Values } from './binding.ts';
import { HubTransports, type Link } from './hub-transports.ts';
import { toJson } from './router.ts';

const separator = '\x1e';
const maxMessageBytes = 32 * 1024;
const pingEvery = 15_000;
const messageType = { invocation: 1, completion: 3, ping: 6, close: 7 };

interface Invocation {
  type: unknown;
  target: string;
  invocationId?: string;
  arguments: unknown[];
}

export class Hubs {
  /** While set, connections stay open but nothing is sent: a link that has died without a word. */
  silent = false;
  readonly transports: HubTransports;
  private readonly clients = new Map<Link, HubName>();
  private readonly methods = new Map<string, HubMethod>();
  private readonly pings = setInterval(() => this.broadcast(undefined, { type: messageType.ping }), pingEvery).unref();

  constructor(
    private readonly world: World,
    areas: readonly Area[],
  ) {
    this.transports = new HubTransports(world, (link, hub, admin) => this.serve(link, hub, admin));
    for (const [hub, methods] of areas.flatMap((area) => Object.entries(area.hubs ?? {}))) {
      for (const [name, method] of Object.entries(methods)) this.methods.set(`${hub} ${name.toLowerCase()}`, method);
    }
    world.events.on('push', (hub: HubName, target: string, values: unknown[]) => {
      this.broadcast(hub, this.pushOf(target, values));
    });
  }

  close(): void {
    clearInterval(this.pings);
    this.transports.dropAll();
  }

  private serve(client: Link, hub: HubName, admin: Admin): void {
    const hangUp = (error: string) => {
      this.send(client, { type: messageType.close, error: `Connection closed with an error. ${error}` });
      client.close();
    };
    client.onClose = () => this.clients.delete(client);
    client.onText = (data) => {
      for (const text of data.split(separator).filter(Boolean)) {
        if (Buffer.byteLength(text) > maxMessageBytes)
          return hangUp(`The maximum message size of ${maxMessageBytes}B was exceeded.`);
        try {
          const message = parse(text) as Invocation;
          if (!this.clients.has(client)) {
            this.clients.set(client, hub);
            this.send(client, {});
            this.world.events.emit('hubJoined', hub, (target: string, ...values: unknown[]) =>
              this.send(client, this.pushOf(target, values)),
            );
          } else if (Number(message.type) === messageType.invocation) {
            const outcome = this.invoke(hub, admin, message);
            if (message.invocationId)
              this.send(client, { type: messageType.completion, invocationId: message.invocationId, ...outcome });
          }
        } catch {
          return hangUp('The message could not be read.');
        }
      }
    };
  }

  private invoke(
    hub: HubName,
    admin: Admin,
    { target, arguments: given }: Invocation,
  ): { result: unknown } | { error: string } {
    const { world } = this;
    const method = this.methods.get(`${hub} ${target.toLowerCase()}`);
    const parameters = Object.entries(method?.parameters ?? {});
    const order = world.quirks.reorderedArguments[target] ?? parameters.map(([name]) => name);
    const values = new Values(
      Object.fromEntries(order.map((name, index) => [name, given[index]])),
      'json',
      world.quirks,
    );
    const notBound = { error: `Failed to invoke '${target}' due to an error on the server.` };
    if (!method || given.length !== parameters.length) return notBound;
    try {
      for (const [name, type] of parameters) values[type](name);
    } catch {
      return notBound;
    }
    try {
      return { result: this.cased(world.db.transaction(() => method.answer({ world, admin, values }))) };
    } catch (error) {
      const detail = error instanceof Refusal ? ` HubException: ${error.message}` : '';
      return { error: `An unexpected error occurred invoking '${target}' on the server.${detail}` };
    }
  }

  private pushOf(target: string, values: unknown[]): object {
    return { type: messageType.invocation, target, arguments: this.cased(values) };
  }

  private cased(value: unknown): unknown {
    return this.world.quirks.pascalCase ? parse(toJson(this.world, value)) : (value ?? null);
  }

  private broadcast(hub: HubName | undefined, message: object): void {
    for (const [client, name] of this.clients) if (hub ? name === hub : !client.isPolled) this.send(client, message);
  }

  private send(client: Link, message: object): void {
    if (!this.silent) client.send(stringify(message) + separator);
  }
}
