import { expect, test } from 'vitest';
import { anything } from '../../src/api/http/wire.ts';
import { longPlayerId } from '../../src/sandbox/world/seed.ts';
import { faults, openDesk } from '../support/desk.js';

const always = Number.POSITIVE_INFINITY;
const failure = (fields) => faults.replyWith(200, JSON.stringify({ succeeded: false, statusCode: 400, ...fields }));

test.each([
  ['a message', failure({ errors: '太忙' }), 1, '请求失败! 太忙'],
  ['a list of messages', failure({ errors: ['甲', '乙'] }), 1, '甲; 乙'],
  ['messages by field', failure({ errors: { sdate: ['bad'] } }), 1, 'sdate: bad'],
  ['403', faults.replyWith(403), 1, 'HTTP 403'],
  ['a bare 404', faults.replyWith(404), 5, 'HTTP 404'],
  ["a proxy's page", faults.replyWith(502, '<html>'), 5, 'HTTP 502'],
  ['HTML', faults.replyWith(200, '<html>'), 5, 'HTML'],
  ['cut-off JSON', faults.replyWith(200, '{"succeeded":true,"da'), 5, 'not whole JSON'],
  ['HTTP 401', faults.replyWith(401), 4, '未经授权请求'],
  ['statusCode 401', failure({ statusCode: 401 }), 4, '未经授权请求'],
  ['401 in errors', failure({ errors: '401 Unauthorized' }), 4, '未经授权请求'],
  ['invalid_token', faults.replyWith(200, '{}', { 'access-token': 'invalid_token' }), 4, '未经授权请求'],
  ['a redirect to another origin', faults.replyWith(302, '', { location: 'http://localhost:1/x' }), 5, '未跟随'],
])('a read that gets %s', async (_name, fault, code, message) => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay\/list/, fault, always);
  const result = await desk.run('orders list --kind up --json');
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(message) });
  expect(desk.options.profiles.find('default').tokens === undefined).toBe(code === 4);
});

test('null is an empty list only when the total is zero', async () => {
  const desk = await openDesk();
  const codeFor = async (rows) => {
    desk.sandbox.faults.add(
      /pay\/list/,
      faults.replyWith(200, JSON.stringify({ succeeded: true, data: { rows, data: null } })),
    );
    return (await desk.run('orders list --kind up --json')).code;
  };
  expect([await codeFor(0), await codeFor(3)]).toEqual([0, 5]);
});

test('a reply that never comes times out', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay\/list/, faults.holdUntil(new Promise(() => {})));
  expect(await desk.run('orders list --kind up --json --timeout 0.2')).toMatchObject({
    code: 5,
    stderr: '请求超时!\n',
  });
});

test('a read is retried after a dropped connection, and a write is not', async () => {
  const desk = await openDesk();
  const id = desk.topUp(10001, 5);
  desk.sandbox.faults.add(/pay\/list/, faults.dropRequest(), 2);
  desk.sandbox.faults.add(/pay-verify/, faults.dropRequest());
  expect((await desk.run(`orders approve --kind up ${id} --yes`)).code).toBe(6);
  expect(desk.posts()).toHaveLength(1);
});

test('a missing path parameter fails before anything is sent', async () => {
  const desk = await openDesk();
  const before = desk.requests.length;
  await expect(desk.session().api.post('/api/x/{id}', anything)).rejects.toThrow(
    'Required parameter id was null or undefined when calling /api/x/{id}',
  );
  expect(desk.requests).toHaveLength(before);
});

test('PascalCase keys, a capped page size and ids past 2^53 all come through', async () => {
  const desk = await openDesk({ quirks: { pascalCase: true, maxPageSize: 7 } });
  for (let index = 0; index < 30; index++) desk.topUp(10001, index + 1, { time: Date.now() - 60_000 - index * 1000 });
  const id = desk.topUp(longPlayerId, 0.1, { id: 9007199254740995n });
  expect((await desk.run('orders list --kind up --all --json')).json).toHaveLength(31);
  const page = await desk.run('orders list --kind up --page 2 --page-size 10 --json');
  expect(page.json.map(({ balance }) => balance)).toEqual([10, 11, 12, 13, 14, 15, 16, 17, 18, 19]);
  const { json } = await desk.run(`orders approve --kind up ${id} --yes --json`);
  expect(json.results).toMatchObject([
    { id: '9007199254740995', userId: '9007199254740993', amount: 0.1, outcome: 'done', message: '已通过' },
  ]);
  expect(desk.posts()[0].text).toBe('{"newId":9007199254740995,"isConfirm":true}');
});

test('the debug log shows the wire and no secret', async () => {
  const desk = await openDesk({ signedIn: false });
  const { stderr } = await desk.login('--debug --code 424242');
  expect(stderr).toContain('> POST');
  expect(stderr).not.toMatch(/sandbox123|424242|eyJ/);
});

test('plain http beyond loopback is refused before any connection', async () => {
  const desk = await openDesk({ signedIn: false });
  const result = await desk.run('login --url http://server.invalid --username admin --password-stdin', {
    stdin: 'sandbox123',
  });
  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining('--allow-http') });
});
