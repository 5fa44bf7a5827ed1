// The three ways in which SignalR carries a connection, and what a gateway does to them.
import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { type Duplex, PassThrough } from 'node:stream';
import { WebSocketServer } from 'ws';
import type { HubName, World } from '../world/world.ts';
import { type Admin, RawReply } from './area.ts';
import type { Incoming } from './router.ts';
import { authenticate, bearerOf } from './tokens.ts';

/** One client, however it is carried. */
export interface Link {
  send(text: string): void;
  close(): void;
  /** Set by whoever serves it. */
  onText?(text: string): void;
  onClose?(): void;
  /** The server does not ping a client that polls. */
  isPolled?: boolean;
}

type Polled = Link & { nextPoll(): PassThrough };

const pollMs = 90_000;
const transports = ['WebSockets', 'ServerSentEvents', 'LongPolling'];
const stickyCookie = 'route=sandbox';

function polledLink(): Polled {
  let waiting: PassThrough | undefined;
  let queued = '';
  const flush = () => {
    if (!waiting?.writable || !queued) return;
    waiting.end(queued);
    queued = '';
  };
  const link: Polled = {
    isPolled: true,
    send(text) {
      queued += text;
      flush();
    },
    close() {
      waiting?.end();
      link.onClose?.();
    },
    nextPoll() {
      waiting?.end();
      const poll = new PassThrough();
      const timer = setTimeout(() => poll.end(), pollMs).unref();
      waiting = poll.on('close', () => clearTimeout(timer));
      flush();
      return poll;
    },
  };
  return link;
}

export class HubTransports {
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: 256 * 1024 });
  /** By connection token, from its negotiation on. */
  private readonly links = new Map<string, Link | Polled | undefined>();

  constructor(
    private readonly world: World,
    private readonly serve: (link: Link, hub: HubName, admin: Admin) => void,
  ) {}

  /** Undefined when the request is not for a hub. */
  answer({ method, url, headers, text }: Incoming): RawReply | undefined {
    const negotiates = method === 'POST' && url.pathname.endsWith('/negotiate');
    const hub = this.hubAt(negotiates ? url.pathname.slice(0, -10) : url.pathname);
    if (!hub) return undefined;
    // As on the real server, a refresh token sent here is spent, and the new pair is lost.
    const caller = authenticate(this.world, bearerOf(headers.authorization), bearerOf(headers['x-authorization']));
    if (!caller) return new RawReply(401);
    if (negotiates) return this.negotiate();

    const id = this.connectionOf(url, headers.cookie);
    if (!id) return new RawReply(404, 'No Connection with that ID');
    const link = this.links.get(id);
    if (method === 'POST') link?.onText?.(text);
    else if (method === 'DELETE') link?.close();
    else if (headers.accept === 'text/event-stream') return this.streamEvents(id, hub, caller.admin);
    else if (link) return 'nextPoll' in link ? new RawReply(200, link.nextPoll()) : new RawReply(409);
    else this.join(id, polledLink(), hub, caller.admin);
    return new RawReply(200);
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): undefined {
    const { quirks } = this.world;
    const url = new URL(request.url ?? '/', 'http://localhost');
    const hub = this.hubAt(url.pathname);
    const id = this.connectionOf(url, request.headers.cookie);
    const token = url.searchParams.get('access_token') ?? bearerOf(request.headers.authorization);
    const caller = authenticate(this.world, token, undefined);
    const answer = (status: string) => void socket.end(`HTTP/1.1 ${status}\r\nContent-Length: 0\r\n\r\n`);
    socket.on('error', () => {});
    if (quirks.needsUserAgent && !request.headers['user-agent']) return answer('403 Forbidden');
    if (!caller) return answer('401 Unauthorized');
    if (!hub || !id) return answer('404 Not Found');
    // Without its headers, an upgrade reaches the server as a first poll.
    if (!quirks.passesUpgrades) return answer('200 OK');
    this.sockets.handleUpgrade(request, socket, head, (client) => {
      const link: Link = { send: (text) => client.send(text), close: () => client.close() };
      client.on('error', () => client.terminate());
      client.on('close', () => link.onClose?.());
      client.on('message', (data) => link.onText?.(String(data)));
      this.join(id, link, hub, caller.admin);
    });
  }

  dropAll(): void {
    for (const client of this.sockets.clients) client.terminate();
    for (const link of this.links.values()) link?.close();
    this.links.clear();
  }

  private negotiate(): RawReply {
    const connectionToken = randomUUID();
    this.links.set(connectionToken, undefined);
    const availableTransports = transports.map((transport) => ({ transport, transferFormats: ['Text'] }));
    const body = { negotiateVersion: 1, connectionId: randomUUID(), connectionToken, availableTransports };
    return new RawReply(200, JSON.stringify(body), {
      'content-type': 'application/json',
      ...(this.world.quirks.balancer === 'sticky' && { 'set-cookie': `${stickyCookie}; Path=/; HttpOnly` }),
    });
  }

  /** Behind a balancer, a request without the cookie goes to a server that never heard of the connection. */
  private connectionOf(url: URL, cookie: string | undefined): string | undefined {
    const id = url.searchParams.get('id') ?? '';
    const reachesUs = this.world.quirks.balancer === 'none' || cookie?.includes(stickyCookie);
    return reachesUs && this.links.has(id) ? id : undefined;
  }

  private streamEvents(id: string, hub: HubName, admin: Admin): RawReply {
    const stream = new PassThrough();
    const write = (text: string) => this.world.quirks.passesEvents && stream.writable && stream.write(text);
    const link: Link = { send: (text) => write(`data: ${text}\r\n\r\n`), close: () => stream.end() };
    stream.on('close', () => link.onClose?.());
    write(':\r\n');
    this.join(id, link, hub, admin);
    return new RawReply(200, stream, { 'content-type': 'text/event-stream' });
  }

  private join(id: string, link: Link, hub: HubName, admin: Admin): void {
    this.links.set(id, link);
    this.serve(link, hub, admin);
    const { onClose } = link;
    link.onClose = () => {
      this.links.delete(id);
      onClose?.();
    };
  }

  private hubAt(path: string): HubName | undefined {
    const { manageHub, chatHub } = this.world.quirks;
    return ({ [manageHub.toLowerCase()]: 'manage', [chatHub.toLowerCase()]: 'chat' } as const)[path.toLowerCase()];
  }
}
