import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';

function relayTo(desk, socket) {
  const upstream = connect(Number(new URL(desk.sandbox.url).port), '127.0.0.1');
  for (const end of [socket, upstream]) end.on('error', () => {});
  socket.pipe(upstream).pipe(socket);
}

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

const signIn = (url, env, more = '') =>
  runBuilt(`login --url ${url} --username admin --password-stdin ${more}`, { env, stdin: 'sandbox123' });

test('calls and the hub both go through the proxy', async () => {
  const desk = await openDesk({ signedIn: false });
  const tunnels = new Set();
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.add(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relayTo(desk, socket);
  });
  const address = `http://127.0.0.1:${await portOf(proxy)}`;
  const env = { ...desk.env, HTTP_PROXY: address, http_proxy: address, NO_PROXY: '', no_proxy: '' };
  expect((await signIn('http://backend.test', env, '--allow-http')).code).toBe(0);
  expect(JSON.parse((await runBuilt('watch --once --json', { env })).stdout)).toMatchObject({ up: 0, connected: true });
  expect([...tunnels]).toEqual(['backend.test:80']);
});

const hasOpenssl = () => {
  try {
    return Boolean(execFileSync('openssl', ['version']));
  } catch {
    return false;
  }
};

test.runIf(hasOpenssl())('a private CA is trusted only when it is named', async () => {
  const desk = await openDesk({ signedIn: false });
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(desk.folder, name));
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const url = `https://127.0.0.1:${await portOf(createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) => relayTo(desk, socket)))}`;

  expect(await signIn(url, desk.env)).toMatchObject({ code: 5, stderr: expect.stringContaining('certificate') });
  expect((await signIn(url, { ...desk.env, NODE_EXTRA_CA_CERTS: cert })).code).toBe(0);
  await desk.run(['profile', 'set', 'ca-file', cert]);
  expect((await desk.run('watch --once --json')).json.connected).toBe(true);
});
