import type { Client } from './client.ts';
import { newForm } from './undici.ts';
import * as wire from './wire.ts';

export interface Upload {
  name: string;
  contentType: string;
  bytes: Uint8Array;
}

/** Returns the stored file's path. */
export async function uploadFile(client: Client, { name, contentType, bytes }: Upload): Promise<string> {
  const body = await newForm();
  body.set('moduleName', 'sysFile');
  body.set('note', '');
  body.set('files', new Blob([bytes], { type: contentType }), name);
  const ticket = client.options.tokens.current()?.access ?? '';
  return client.post('/api/system/up-load-file', wire.unwrapped(wire.text), { body, headers: { ticket } });
}

/** A path is always taken to be under the image base, so a remote value cannot send us to another host. */
export function imageUrl(client: Client, path: string): URL {
  const base = (client.dialect.imageBase ?? client.options.baseUrl).replace(/\/*$/, '/');
  const relative = path.startsWith(base) ? path.slice(base.length) : path;
  return new URL(base + relative.replace(/^[/\\]+/, ''));
}

/** Images are public: no token goes with the request. */
export const downloadImage = (client: Client, path: string) =>
  client.options.transport.send({ method: 'GET', url: imageUrl(client, path), headers: {}, isRead: true });
