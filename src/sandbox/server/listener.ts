import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Clock } from '../world/world.ts';
import type { RawReply, UploadedFile } from './area.ts';
import type { HubTransports } from './hub-transports.ts';
import type { Incoming } from './router.ts';

const maxRequestBytes = 32 * 2 ** 20;

async function readForm(bytes: Buffer, contentType: string): Promise<Incoming['form']> {
  const fields: Record<string, string> = {};
  const files: UploadedFile[] = [];
  for (const [field, value] of await new Response(bytes, { headers: { 'content-type': contentType } }).formData()) {
    if (typeof value === 'string') fields[field] = value;
    else files.push({ field, name: value.name, bytes: Buffer.from(await value.arrayBuffer()) });
  }
  return { fields, files };
}

async function readIncoming(request: IncomingMessage): Promise<Incoming> {
  const { method = 'GET', headers } = request;
  if (Number(headers['content-length']) > maxRequestBytes) throw new Error('The request is too large');
  const bytes = await buffer(request);
  const contentType = headers['content-type'] ?? '';
  const form = contentType.startsWith('multipart/form-data') ? await readForm(bytes, contentType) : undefined;
  return {
    method,
    url: new URL(request.url ?? '/', 'http://localhost'),
    headers,
    text: form ? '' : bytes.toString(),
    form,
  };
}

/** Listens on loopback only. When `answer` gives nothing, the connection is dropped. */
export async function listen(
  port: number,
  clock: Clock,
  hubs: HubTransports,
  answer: (incoming: Incoming) => Promise<RawReply | undefined>,
): Promise<Server> {
  const server = createServer({ keepAliveTimeout: 120_000 }, async (request, response) => {
    try {
      const reply = await answer(await readIncoming(request));
      response.setHeader('date', new Date(clock.now()).toUTCString());
      if (!reply) request.socket.destroy();
      else if (reply.body instanceof Readable)
        pipeline(reply.body, response.writeHead(reply.status, reply.headers), () => {});
      else response.writeHead(reply.status, reply.headers).end(reply.body);
    } catch {
      response.writeHead(400).end();
    }
  });
  server.on('upgrade', (request, socket, head) => hubs.upgrade(request, socket, head));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server;
}
