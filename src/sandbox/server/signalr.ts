// The server's side of SignalR: negotiation, and the JSON protocol over WebSocket.
import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { parse, stringify } from 'lossless-json';
import { type WebSocket, WebSocketServer } from 'ws';
import { type HubName, Refusal, type World } from '../world/world.ts';
import { type Admin, type Area, type HubMethod, RawReply } from './area.ts';
import { Values } from './binding.ts';
import { type Incoming, toJson } from './router.ts';
import { authenticate, bearerOf } from './tokens.ts';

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
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: 8 * maxMessageBytes });
  private readonly clients = new Map<WebSocket, HubName>();
  private readonly methods = new Map<string, HubMethod>();
  private readonly pings = setInterval(() => this.broadcast(undefined, { type: messageType.ping }), pingEvery).unref();

  constructor(
    private readonly world: World,
    areas: readonly Area[],
  ) {
    for (const [hub, methods] of areas.flatMap((area) => Object.entries(area.hubs ?? {}))) {
      for (const [name, method] of Object.entries(methods)) this.methods.set(`${hub} ${name.toLowerCase()}`, method);
    }
    world.events.on('push', (hub: HubName, target: string, values: unknown[]) => {
      this.broadcast(hub, this.pushOf(target, values));
    });
  }

  /** Undefined when the request is not a negotiation. */
  negotiate({ method, url, headers }: Incoming): RawReply | undefined {
    if (method !== 'POST' || !url.pathname.endsWith('/negotiate') || !this.hubAt(url.pathname.slice(0, -10)))
      return undefined;
    // As on the real server, a refresh token sent here is spent, and the new pair is lost.
    if (!authenticate(this.world, bearerOf(headers.authorization), bearerOf(headers['x-authorization'])))
      return new RawReply(401);
    const availableTransports = [{ transport: 'WebSockets', transferFormats: ['Text'] }];
    const body = {
      negotiateVersion: 1,
      connectionId: randomUUID(),
      connectionToken: randomUUID(),
      availableTransports,
    };
    return new RawReply(200, JSON.stringify(body), { 'content-type': 'application/json' });
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const url = new URL(request.url ?? '/', 'http://localhost');
    const hub = this.hubAt(url.pathname);
    const token = url.searchParams.get('access_token') ?? bearerOf(request.headers.authorization);
    const caller = authenticate(this.world, token, undefined);
    socket.on('error', () => {});
    if (!hub || !caller) socket.end(`HTTP/1.1 ${hub ? '401 Unauthorized' : '404 Not Found'}\r\n\r\n`);
    else this.server.handleUpgrade(request, socket, head, (client) => this.serve(client, hub, caller.admin));
  }

  dropAll(): void {
    for (const client of this.server.clients) client.terminate();
  }

  close(): void {
    clearInterval(this.pings);
    this.dropAll();
  }

  private hubAt(path: string): HubName | undefined {
    const { manageHub, chatHub } = this.world.quirks;
    return ({ [manageHub.toLowerCase()]: 'manage', [chatHub.toLowerCase()]: 'chat' } as const)[path.toLowerCase()];
  }

  private serve(client: WebSocket, hub: HubName, admin: Admin): void {
    const hangUp = (error: string) => {
      this.send(client, { type: messageType.close, error: `Connection closed with an error. ${error}` });
      client.close();
    };
    client.on('error', () => client.terminate());
    client.on('close', () => this.clients.delete(client));
    client.on('message', (data) => {
      for (const text of String(data).split(separator).filter(Boolean)) {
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
    });
  }

  private invoke(
    hub: HubName,
    admin: Admin,
    { target, arguments: given }: Invocation,
  ): { result: unknown } | { error: string } {
    const { world } = this;
    const method = this.methods.get(`${hub} ${target.toLowerCase()}`);
    const parameters = Object.entries(method?.parameters ?? {});
    const values = new Values(
      Object.fromEntries(parameters.map(([name], index) => [name, given[index]])),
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
      return { result: this.cased(world.db.transaction(() => method.run({ world, admin, values }))) };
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
    for (const [client, name] of this.clients) if (!hub || name === hub) this.send(client, message);
  }

  private send(client: WebSocket, message: object): void {
    if (!this.silent) client.send(stringify(message) + separator);
  }
}
