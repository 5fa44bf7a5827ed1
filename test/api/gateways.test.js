import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Pace } from '../../src/api/http/pace.ts';
import { anything } from '../../src/api/http/wire.ts';
import { RawReply } from '../../src/sandbox/server/area.ts';
import { faults, openDesk } from '../support/desk.js';

const always = Number.POSITIVE_INFINITY;
const timing = { trialMs: 500 };
const plainNginx = { passesUpgrades: false, passesEvents: false };
const checkOf = async (desk, name) =>
  (await desk.run('doctor --json --lang en')).json.checks.find(({ check }) => check === name);

async function listening(desk) {
  const hub = desk.session().manageHub;
  const heard = [];
  hub.on('news', anything, (value) => heard.push(String(value)));
  await hub.keepConnected();
  return { hub, heard };
}

describe.each([
  ['WebSockets', {}],
  ['ServerSentEvents', { passesUpgrades: false }],
  ['LongPolling', plainNginx],
])('by %s, behind a firewall and a balancer', (transport, habits) => {
  const quirks = { ...habits, needsUserAgent: true, balancer: 'sticky', compresses: true };

  test('pushes and calls get through, also after the token has expired and after a restart', async () => {
    const desk = await openDesk({ quirks, timing });
    const { hub, heard } = await listening(desk);
    const statuses = [];
    hub.onStatus((connected) => statuses.push(connected));
    expect(hub.transport).toBe(transport);
    desk.world.clock.advance(3_600_000);
    desk.world.push('manage', 'news', '张三');
    await hub.ask('heartbeat', anything);
    desk.world.push('manage', 'news', 9007199254740993n);
    await expect.poll(() => heard).toEqual(['张三', '9007199254740993']);
    expect(statuses).toEqual([]);
    expect(desk.requests.filter(({ path, headers }) => /hub/.test(path) && headers['x-authorization'])).toEqual([]);

    await desk.sandbox.restart();
    await expect.poll(() => statuses).toEqual([false, true]);
  });

  test('a chat message is sent once, and doctor names the transport', async () => {
    const desk = await openDesk({ quirks, timing });
    expect((await desk.run('chat send --user 10001 你好 --yes')).code).toBe(0);
    expect(await checkOf(desk, 'chat-transport')).toMatchObject({
      status: 'holds',
      detail: expect.stringContaining(transport),
    });
  });

  test('a link that has gone silent is noticed', async () => {
    const desk = await openDesk({ quirks, timing: { ...timing, heartbeatMs: 100, silenceMs: 1000 } });
    const { hub } = await listening(desk);
    expect(hub.connected).toBe(true);
    desk.sandbox.hubs.silent = true;
    await expect.poll(() => hub.connected).toBe(false);
  });
});

test('a quiet poll that the gateway gives up on is made again', async () => {
  const desk = await openDesk({ quirks: plainNginx, timing });
  const { hub, heard } = await listening(desk);
  const statuses = [];
  hub.onStatus((connected) => statuses.push(connected));
  let timedOut = false;
  desk.sandbox.faults.add(/GET \/managehub/, () =>
    faults.delay(1200)(() => {
      timedOut = true;
      return new RawReply(504);
    }),
  );
  desk.world.push('manage', 'news', 1);
  await expect.poll(() => timedOut).toBe(true);
  desk.world.push('manage', 'news', 2);
  await expect.poll(() => heard).toEqual(['1', '2']);
  expect(statuses).toEqual([]);
});

test('without sticky sessions, doctor blames the balancer and not the path', async () => {
  const desk = await openDesk({ quirks: { balancer: 'roundRobin' } });
  const { status, detail } = await checkOf(desk, 'manage-hub');
  expect([status, detail]).toEqual(['differs', expect.stringContaining('sticky sessions')]);
  expect(detail).not.toContain('profile set');
});

test("a firewall's 403 is not taken for a bad sign-in", async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/./, faults.replyWith(403, '<html>'), always);
  const { code, stderr } = await desk.login('--lang en');
  expect([code, stderr]).toEqual([1, expect.stringContaining('firewall')]);
  expect(stderr).not.toContain('lotdesk login');
  expect((await checkOf(desk, 'gateway')).status).toBe('differs');
});

test('the limit on size holds for what a reply unpacks to', async () => {
  const desk = await openDesk();
  const packed = (bytes) => faults.replyWith(200, bytes, { 'content-encoding': 'gzip' });
  desk.sandbox.faults.add(/pay\/list/, packed(gzipSync(Buffer.alloc(65 * 2 ** 20))));
  expect(await desk.run('orders list --kind up')).toMatchObject({ code: 5, stderr: expect.stringContaining('64 MB') });
  desk.sandbox.faults.add(/pay\/list/, packed('{}'));
  expect(await desk.run('orders list --kind up')).toMatchObject({ code: 5, stderr: expect.stringContaining('gzip') });
});

test('a read sent as POST follows a 308, a write does not, and doctor gives the new address', async () => {
  const desk = await openDesk({ quirks: { movedUnder: '/v2' } });
  expect((await desk.run('members list --json')).json.length).toBeGreaterThan(0);
  await desk.run('points send --user 10001 --amount 5 --yes');
  expect(desk.posts(/pay-agent-hand/)).toHaveLength(1);
  expect(desk.balanceOf(10001)).toBe(2000);
  expect((await checkOf(desk, 'redirect')).detail).toMatch(new RegExp(`--url ${desk.sandbox.url}/v2$`));
});

test('a Brotli reply is read, unless it is broken or unpacks past the cap', async () => {
  const desk = await openDesk();
  const packed = (body) => brotliCompressSync(body, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
  const listed = (change) => {
    desk.sandbox.faults.add(
      /account\/list/,
      (run) => new RawReply(200, change(run().body), { 'content-encoding': 'br' }),
    );
    return desk.run('admins list --json');
  };
  const plain = await desk.run('admins list --json');
  expect(desk.requests.at(-1).headers['accept-encoding']).toMatch(/\bbr\b/);
  expect(await listed(packed)).toMatchObject({ code: 0, stdout: plain.stdout });
  expect((await listed((body) => packed(body).subarray(0, 20))).stderr).toContain('broken br');
  expect((await listed(() => packed(Buffer.alloc(65 * 2 ** 20, ' ')))).stderr).toContain('larger than 64 MB');
});

describe('a rate limiter', () => {
  const limited = (seconds) => faults.replyWith(429, '', { 'retry-after': seconds });
  const sweep = 'orders approve --kind up --all-pending --accept noReceipt --max-amount 10 --yes --json';
  const pay = 'points send --user 10001 --amount 5 --yes --json';

  test('slows a batch down, and every order is approved once', async () => {
    const desk = await openDesk();
    const players = Array.from({ length: 20 }, (_, index) => 10001 + index);
    for (const player of players) desk.topUp(player, 5);
    desk.world.quirks.requestsPerSecond = 15;
    const { code, json, stderr } = await desk.run(sweep);
    expect([code, json.summary.done, stderr]).toEqual([0, 20, expect.stringContaining('限流')]);
    expect(players.map(desk.balanceOf)).toEqual(players.map(() => 2005));
  });

  test('that asks for too long stops the batch with the rest not sent', async () => {
    const desk = await openDesk();
    for (let player = 10001; player <= 10012; player++) desk.topUp(player, 5);
    desk.sandbox.faults.add(/pay-verify/, limited('3600'), always);
    const { code, json } = await desk.run(sweep);
    expect([code, json.summary.notSent]).toEqual([7, 12]);
    expect(desk.posts().length).toBeLessThanOrEqual(4);
  });

  test('that has held a batch up for five minutes in all stops it, with the rest not sent', async () => {
    const desk = await openDesk();
    const orders = Array.from({ length: 10 }, () => desk.topUp(10001, 5));
    // Each wait passes as soon as it has begun.
    let skippedMs = 0;
    const [now, { hold }] = [performance.now.bind(performance), Pace.prototype];
    vi.spyOn(performance, 'now').mockImplementation(() => now() + skippedMs);
    vi.spyOn(Pace.prototype, 'hold').mockImplementation(function (waitMs) {
      hold.call(this, waitMs);
      skippedMs += waitMs + 60_001;
    });
    onTestFinished(() => vi.restoreAllMocks());
    let calls = 0;
    desk.sandbox.faults.add(/pay-verify/, (run) => (calls++ % 2 ? run() : limited('55')()), always);
    const { code, json, stdout, stderr } = await desk.run(sweep);
    expect([code, json.summary.done, json.summary.notSent]).toEqual([7, 5, 5]);
    expect(stdout + stderr).toContain('已超过 5 分钟');
    expect(orders.filter((id) => desk.stateOf('orders', id) === 0)).toHaveLength(5);
    expect(desk.balanceOf(10001)).toBe(2025);
  });

  test('is waited for by a read, until a date if it gives one', async () => {
    const desk = await openDesk();
    desk.sandbox.faults.add(/pay\/list/, limited(new Date(Date.now() + 1000).toUTCString()), 4);
    expect((await desk.run('orders list --kind up')).code).toBe(0);
  });

  test('is not believed over a look: a payment that did run is not sent again', async () => {
    const desk = await openDesk();
    desk.sandbox.faults.add(/pay-agent-hand/, (run) => run() && limited('0')());
    expect((await desk.run(pay)).json.summary.done).toBe(1);
    expect(desk.balanceOf(10001)).toBe(2005);
  });

  test.each([
    ['it gives no time', () => new RawReply(429)],
    ['its time cannot be read', limited('soon')],
    [
      'the look is turned away too',
      (desk) => desk.sandbox.faults.add(/GET/, limited('3600'), always) && limited('0')(),
    ],
  ])('leaves a payment unknown when %s', async (_name, reply) => {
    const desk = await openDesk();
    desk.sandbox.faults.add(/pay-agent-hand/, () => reply(desk));
    expect((await desk.run(pay)).code).toBe(6);
    expect(desk.posts(/pay-agent-hand/)).toHaveLength(1);
  });
});
