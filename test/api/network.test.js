import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test, vi } from 'vitest';
import { proxyFor } from '../../src/api/http/proxy.ts';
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

const proxied = (desk, address) => ({
  ...desk.env,
  http_proxy: address,
  https_proxy: address,
  NO_PROXY: '',
  no_proxy: '',
});

test.each([
  ['WebSockets', 'http://', {}],
  ['server-sent events', '', { passesUpgrades: false }],
])('calls and the hub by %s both go through the proxy', async (_name, scheme, quirks) => {
  const desk = await openDesk({ signedIn: false, quirks });
  const tunnels = new Set();
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.add(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relayTo(desk, socket);
  });
  const env = proxied(desk, `${scheme}127.0.0.1:${await portOf(proxy)}`);
  expect((await signIn('http://backend.test', env, '--allow-http')).code).toBe(0);
  expect(JSON.parse((await runBuilt('watch --once --json', { env })).stdout)).toMatchObject({ up: 0, connected: true });
  expect([...tunnels]).toEqual(['backend.test:80']);
});

test('a socks5h proxy is given the name to look up', async () => {
  const desk = await openDesk({ signedIn: false });
  let asked;
  const proxy = createTcpServer(async (socket) => {
    await once(socket, 'data');
    socket.write(Buffer.from([5, 0]));
    asked = String(await once(socket, 'data'));
    socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    relayTo(desk, socket);
  });
  const env = proxied(desk, `socks5h://127.0.0.1:${await portOf(proxy)}`);
  expect((await signIn('http://backend.test', env, '--allow-http')).code).toBe(0);
  expect(asked).toContain('backend.test');
  expect(await runBuilt('watch --once --json', { env })).toMatchObject({
    stdout: expect.stringContaining('true'),
    stderr: '',
  });
});

test('loopback and NO_PROXY are never proxied, and a proxy that cannot be used is named without its password', () => {
  vi.stubEnv('https_proxy', 'socks4://me:secret@127.0.0.1:1');
  vi.stubEnv('no_proxy', '.inside.test, other.test:8443');
  onTestFinished(() => vi.unstubAllEnvs());
  const via = (host) => proxyFor(new URL(`https://${host}`));
  for (const host of ['127.0.0.2', 'localhost', '[::1]', 'a.inside.test', 'other.test:8443'])
    expect(via(host)).toBeUndefined();
  for (const host of ['other.test', 'notinside.test']) expect(() => via(host)).toThrow(/^https_proxy (?!.*secret)/);
});

test.each([
  ['refuses the tunnel', (socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')],
  ['hangs up', (socket) => socket.destroy()],
  ['never answers', () => {}],
])('a payment is not sent, rather than unknown, when the proxy %s', async (_name, refuse) => {
  const desk = await openDesk({ signedIn: false });
  let refuses = false;
  const proxy = createServer().on('connect', (_request, socket) => {
    socket.on('error', () => {});
    if (refuses) return refuse(socket);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relayTo(desk, socket);
  });
  const env = proxied(desk, `127.0.0.1:${await portOf(proxy)}`);
  await signIn('http://backend.test', env, '--allow-http');
  // Each request needs a tunnel of its own, and the last read before the payment gets the last one.
  let reads = 0;
  let lastRead = Number.POSITIVE_INFINITY;
  const closing = (run, { method }) => {
    if (method === 'POST') [lastRead, reads] = [reads, 0];
    else refuses = ++reads >= lastRead;
    return Object.assign(run(), { headers: { connection: 'close' } });
  };
  desk.sandbox.faults.add(/./, closing, Number.POSITIVE_INFINITY);
  const pay = (amount) =>
    runBuilt(`points send --user 10001 --amount ${amount} --yes --json --timeout 2 --lang en`, { env });
  expect((await pay(5)).code).toBe(0);
  const { code, stdout } = await pay(6);
  expect([code, JSON.parse(stdout).results]).toMatchObject([
    5,
    [{ outcome: 'notSent', message: expect.stringContaining('NO_PROXY') }],
  ]);
  expect((await runBuilt('doctor --timeout 1', { env })).stdout).toMatch(/不符 +proxy/);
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

  expect(await signIn(url, desk.env)).toMatchObject({
    code: 5,
    stderr: expect.stringMatching(/certificate.*--ca-file/),
  });
  expect((await signIn(url, { ...desk.env, NODE_EXTRA_CA_CERTS: cert })).code).toBe(0);
  expect(await signIn(url, desk.env, `--ca-file ${key}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('PEM'),
  });
  for (const profile of ['default', 'first'])
    expect((await signIn(url, desk.env, `--ca-file ${cert} --profile ${profile}`)).code).toBe(0);
  expect((await desk.run('watch --once --json --profile first')).json.connected).toBe(true);
  desk.world.quirks.passesUpgrades = false;
  expect((await desk.run('watch --once --json')).json.connected).toBe(true);
});
