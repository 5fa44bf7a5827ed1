import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test, vi } from 'vitest';
import { proxyFor } from '../../src/api/http/proxy.ts';
import { openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';

function relayTo(desk, socket, port = Number(new URL(desk.sandbox.url).port)) {
  const upstream = connect(port, '127.0.0.1');
  for (const end of [socket, upstream]) end.on('error', () => {});
  socket.pipe(upstream).pipe(socket);
}

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

const hasOpenssl = () => {
  try {
    return Boolean(execFileSync('openssl', ['version']));
  } catch {
    return false;
  }
};

async function tlsRelay(desk, name) {
  const [key, cert] = ['key.pem', 'cert.pem'].map((file) => join(desk.folder, file));
  const words = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=${name}`;
  execFileSync('openssl', [...words.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const pair = { key: readFileSync(key), cert: readFileSync(cert) };
  return { key, cert, port: await portOf(createTlsServer(pair, (socket) => relayTo(desk, socket))) };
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

const forwarding = (desk) => (incoming, reply) => {
  const { method, url, headers } = incoming;
  const passed = request(url.replace('http://backend.test', desk.sandbox.url), { method, headers }, (answer) => {
    reply.writeHead(answer.statusCode, answer.headers).flushHeaders();
    answer.on('error', () => {}).pipe(reply);
  });
  incoming.pipe(passed.on('error', () => reply.destroy()));
};

test.each([
  ['allows', 'http://'],
  ['refuses', ''],
])('plain http and its hub go through a proxy that %s tunnels to port 80', async (way, scheme) => {
  const desk = await openDesk({ signedIn: false });
  const tunnels = new Set();
  const proxy = createServer(forwarding(desk)).on('connect', ({ url }, socket) => {
    tunnels.add(url);
    if (way === 'refuses') return socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relayTo(desk, socket);
  });
  const env = proxied(desk, `${scheme}127.0.0.1:${await portOf(proxy)}`);
  expect((await signIn('http://backend.test', env, '--allow-http')).code).toBe(0);
  expect(JSON.parse((await runBuilt('watch --once --json', { env })).stdout)).toMatchObject({ up: 0, connected: true });
  expect([...tunnels]).toEqual(['backend.test:80']);
});

test('a proxy that wants a password is named as the cause', async () => {
  const desk = await openDesk({ signedIn: false });
  const env = proxied(desk, `127.0.0.1:${await portOf(createServer((_request, reply) => reply.writeHead(407).end()))}`);
  expect(await signIn('http://backend.test', env, '--allow-http --lang en')).toMatchObject({
    code: 5,
    stderr: expect.stringContaining('user:password@'),
  });
});

test('--timeout is the time that connecting has', async () => {
  const desk = await openDesk({ signedIn: false });
  const silent = createTcpServer((socket) => socket.on('error', () => {}).resume());
  const startedAt = performance.now();
  const { code } = await desk.run(
    `login --url https://127.0.0.1:${await portOf(silent)} --username admin --password-stdin --timeout 12`,
    { stdin: 'sandbox123' },
  );
  expect([code, performance.now() - startedAt > 11_500]).toEqual([5, true]);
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

test.runIf(hasOpenssl()).each([
  ['refuses the tunnel', (socket) => socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')],
  ['hangs up', (socket) => socket.destroy()],
  ['never answers', () => {}],
])('a payment is not sent, rather than unknown, when the proxy %s', async (_name, refuse) => {
  const desk = await openDesk({ signedIn: false });
  const { port, cert } = await tlsRelay(desk, 'DNS:backend.test');
  let refuses = false;
  const proxy = createServer().on('connect', (_request, socket) => {
    socket.on('error', () => {});
    if (refuses) return refuse(socket);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relayTo(desk, socket, port);
  });
  const env = proxied(desk, `127.0.0.1:${await portOf(proxy)}`);
  await signIn('https://backend.test', env, `--ca-file ${cert}`);
  // Each request needs a tunnel of its own, and the last read before the payment gets the last one.
  let [reads, posts] = [0, 0];
  let lastRead = Number.POSITIVE_INFINITY;
  const closing = (run, { method }) => {
    if (method === 'POST') [lastRead, reads] = [++posts > 2 ? reads : lastRead, 0];
    else refuses = ++reads >= lastRead;
    return Object.assign(run(), { headers: { connection: 'close' } });
  };
  desk.sandbox.faults.add(/./, closing, Number.POSITIVE_INFINITY);
  const pay = (amount) =>
    runBuilt(`points send --user 10001 --amount ${amount} --yes --json --timeout 2 --lang en`, { env });
  // The first is read back too, so only the third shows how many reads a payment takes.
  for (const amount of [3, 4, 5]) expect((await pay(amount)).code).toBe(0);
  const { code, stdout } = await pay(6);
  expect([code, JSON.parse(stdout).results]).toMatchObject([
    5,
    [{ outcome: 'notSent', message: expect.stringContaining('NO_PROXY') }],
  ]);
  expect((await runBuilt('doctor --timeout 1', { env })).stdout).toMatch(/不符 +proxy/);
});

test.runIf(hasOpenssl())('a private CA is trusted only when it is named', async () => {
  const desk = await openDesk({ signedIn: false });
  const { port, key, cert } = await tlsRelay(desk, 'IP:127.0.0.1');
  const url = `https://127.0.0.1:${port}`;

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
