import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';
import { runBuilt, spawnProgram } from '../support/program.js';

function caller(desk) {
  const { access } = desk.options.profiles.find('default').tokens;
  return async (path, body, headers = {}) => {
    const init = {
      method: body ? 'POST' : 'GET',
      body,
      headers: { authorization: `Bearer ${access}`, 'content-type': 'application/json', ...headers },
    };
    const response = await fetch(desk.sandbox.url + path, init);
    return { status: response.status, headers: response.headers, ...(await response.json().catch(() => ({}))) };
  };
}

test('binding is typed, and failures come as HTTP 200', async () => {
  const desk = await openDesk();
  const call = caller(desk);
  const id = desk.topUp(10001, 5);
  expect(await call('/api/pay/list/1/1/10')).toMatchObject({ status: 200, succeeded: false, statusCode: 400 });
  expect(await call('/api/pay/pay-verify', `{"newId":"${id}","isConfirm":true}`)).toMatchObject({
    status: 200,
    errors: { newId: [expect.any(String)] },
  });
  expect(await call('/api/pay/pay-verify', `{"id":${id},"isConfirm":true}`)).toMatchObject({
    succeeded: true,
    data: false,
  });
  expect((await call('/api/nothing')).status).toBe(404);
  expect(desk.stateOf('orders', id)).toBe(0);
});

test('a refresh token is ignored while the access token is valid, and then works once', async () => {
  const desk = await openDesk();
  const refresh = { 'x-authorization': `Bearer ${desk.options.profiles.find('default').tokens.refresh}` };
  const renew = () => caller(desk)('/api/home/data', undefined, refresh);
  expect((await renew()).headers.has('access-token')).toBe(false);
  desk.world.clock.advance(3_600_000);
  expect((await renew()).headers.has('access-token')).toBe(true);
  desk.world.clock.advance(6000);
  expect((await renew()).statusCode).toBe(401);
});

test('a reply is dated by the clock of the sandbox', async () => {
  const desk = await openDesk({ signedIn: false, now: '2026-03-01T12:00:00Z' });
  expect((await fetch(desk.sandbox.url)).headers.get('date')).toContain('01 Mar 2026 12:');
});

test('sixty days of history add up', async () => {
  const { db } = await openDesk({ days: 60, pending: true, signedIn: false });
  expect(db.number('SELECT count(DISTINCT lotteryId) FROM bets')).toBe(3);
  expect(db.number('SELECT (max(orderTime) - min(orderTime)) / 86400000 FROM bets')).toBeGreaterThanOrEqual(59);
  expect(
    db.number('SELECT count(*) FROM ledger WHERE beforeBalance + changeBalance != lastBalance OR lastBalance < 0'),
  ).toBe(0);
  expect(
    db.number(
      'SELECT count(*) FROM players WHERE balance != (SELECT total(changeBalance) FROM ledger WHERE userId = players.id)',
    ),
  ).toBe(0);
  expect(db.number('SELECT sum(award - stake) FROM bets')).toBe(
    db.number('SELECT sum(changeBalance) FROM ledger WHERE upType IN (1, 6, 7)'),
  );
});

test('the built sandbox owns its data alone, and keeps it through a kill', async () => {
  const { env, folder } = await openDesk({ signedIn: false });
  const serve = async () => {
    const server = spawnProgram(`sandbox --still --data ${folder}/data`, { env });
    await expect.poll(() => server.output.stdout, { timeout: 50_000 }).toMatch(/^http:\/\/127\.0\.0\.1:\d+\n/);
    const url = server.output.stdout.trim();
    await runBuilt(`login --url ${url} --username admin --password-stdin`, { env, stdin: 'sandbox123' });
    return server;
  };
  const first = await serve();
  expect((await runBuilt(`sandbox --data ${folder}/data`, { env })).code).toBe(3);
  expect((await runBuilt('points send --user 10001 --amount 12.34 --accept harm --yes', { env })).code).toBe(0);
  first.child.kill('SIGKILL');
  await first.finished;
  await serve();
  expect(
    JSON.parse((await runBuilt('orders list --kind up --state all --amount 12.34 --json', { env })).stdout),
  ).toHaveLength(1);
}, 120_000);

test('without a terminal the console refuses in one line', async () => {
  const { env } = await openDesk();
  const { code, stdout, stderr } = await runBuilt('', { env });
  expect([code, stdout, stderr.trim().split('\n').length]).toEqual([2, '', 1]);
});
