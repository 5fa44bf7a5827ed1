import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { catalogue } from '../../src/api/diagnostics/catalogue/index.ts';
import { knownIds } from '../../src/operations/diagnostics/doctor/reads.ts';
import { outcomes, recordPath } from '../money/support.js';
import { openDesk } from '../support/desk.js';
import { attempt } from '../support/edits.js';
import { byHand, colleagueAt, differing, finding, verify } from './support.js';

/** Records the sandbox's traffic as a browser would, and gives a web client that knows the server's own names. */
function browserAt(desk) {
  const entries = [];
  const { url: origin } = desk.sandbox;
  const stop = desk.sandbox.faults.add(
    /./,
    async (run, { method, url, text, headers }) => {
      const reply = await run();
      entries.push({
        request: {
          method,
          url: origin + url.pathname + url.search,
          headers: [{ name: 'Authorization', value: headers.authorization }],
          postData: text ? { mimeType: 'application/json', text } : undefined,
        },
        response: { status: reply.status, content: { text: typeof reply.body === 'string' ? reply.body : '' } },
      });
      return reply;
    },
    Number.POSITIVE_INFINITY,
  );
  let token;
  async function call(line, body) {
    const [method, path] = line.split(' ');
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const reply = await fetch(origin + path, { method, headers, body: body && JSON.stringify(body) });
    token ??= reply.headers.get('access-token');
    return reply.json();
  }
  return {
    entries,
    call,
    signIn: () => call('POST /api/system/account-login', { loginName: 'admin', loginPwd: 'sandbox123', loginCode: '' }),
    socket(path, ...invocations) {
      const frames = invocations.map(([target, ...values]) => ({
        type: 'send',
        data: `${JSON.stringify({ type: 1, target, arguments: values })}\x1e`,
      }));
      const url = `${origin.replace('http', 'ws')}${path}?access_token=${token}`;
      entries.push({ request: { method: 'GET', url }, response: { status: 101 }, _webSocketMessages: frames });
    },
    save() {
      stop();
      const file = join(desk.folder, 'web.har');
      writeFileSync(file, JSON.stringify({ log: { version: '1.2', entries } }));
      return `doctor --har ${file} --lang en`;
    },
  };
}

test('a recording of a server that is as we assume shows no difference, and names what to click next', async () => {
  const desk = await openDesk({ days: 2, pending: true, quirks: { passesUpgrades: false } });
  const { api } = desk.session();
  const ids = await knownIds(api, '1');
  const browser = browserAt(desk);
  for (const { sample, group } of await catalogue(api)) if (group === 'read') await sample(api, ids);
  for (const line of [
    `orders approve --kind up ${desk.topUp(10001, 5)}`,
    'plays set 1 --max-minimum 4',
    'system set --buy-min 20',
    'announcements set 1 --title 新',
    'pay-accounts set 1 --max 30000',
    'chat send --user 10001 你好',
    'lottery mute 2',
  ])
    expect([line, ...(await attempt(desk, line))]).toEqual([line, 0, expect.anything()]);
  const result = await desk.run(`${browser.save()} --json`);
  expect(differing(result)).toEqual([]);
  for (const check of [verify, 'POST /api/play/updateing-play-info', 'privatesend', 'chat-hub'])
    expect(finding(result, 'recording', check).status, check).toBe('holds');
  expect(finding(result, 'recording', byHand).detail).toContain('next time, do this: Send points / Deduct points');
});

test('--fix stores what only one pairing fits, for the team, and keeps no value', async () => {
  const desk = await openDesk({
    days: 1,
    quirks: {
      renamedFields: { [verify]: { newId: 'orderId', isConfirm: 'confirmed' } },
      reorderedArguments: { privatesend: ['content', 'userId', 'contentType', 'type'] },
      chatHub: '/live/talk',
      legacyPrefix: '/old/',
      queryDates: 'utc',
      topUpInOrOut: false,
      muteType: 2,
      banType: 1,
    },
  });
  const night = await colleagueAt(desk);
  const id = Number(desk.topUp(10001, 777.77));
  const browser = browserAt(desk);
  await browser.signIn();
  await browser.call('GET /api/pay/list/false/1/50');
  await browser.call(verify, { orderId: id, confirmed: false, remark: '私密原因' });
  await browser.call('GET /old/Lottery/GetLotterys');
  for (const line of ['GET /api/home/data', 'POST /api/home/updateing-state/2/2?state=true', 'GET /api/home/data'])
    await browser.call(line);
  browser.socket('/live/talk', ['privatesend', '私密的话', 10001, 1, 3]);
  browser.entries.push({
    request: { method: 'POST', url: 'https://elsewhere.test/api/pay/pay-agent-hand', postData: { text: '{"x":1}' } },
    response: { status: 200, content: { text: '{"succeeded":true,"data":true}' } },
  });
  const doctor = browser.save();
  const before = desk.requests.length;
  const first = await desk.run(`${doctor} --verbose`);
  expect([first.code, first.stdout]).toEqual([
    8,
    expect.stringContaining('we send isConfirm, the web client confirmed'),
  ]);
  const order = desk.topUp(10002, 5);

  const fixed = await desk.run(`${doctor} --fix --json`);
  expect([differing(fixed), fixed.code]).toEqual([[], 0]);
  expect(desk.requests.slice(before).filter(({ path }) => /verify|updateing|login/.test(path))).toEqual([]);
  const kept = [first.stdout, first.stderr, fixed.stdout, fixed.stderr, readFileSync(recordPath(desk))].join();
  expect(kept).not.toMatch(/sandbox123|eyJ|私密|777\.77|10001|elsewhere/);

  expect(outcomes(await night(`orders approve --kind up ${order} --yes --json`))).toEqual(['done']);
  expect(desk.stateOf('orders', order)).toBe(1);
  for (const line of ['lottery mute 1 --yes', 'chat send --user 10001 你好 --yes', 'members list'])
    expect([line, await night(line)]).toMatchObject([line, { code: 0 }]);
  expect((await desk.run(`${doctor} --json`)).json.summary).toMatchObject({ differs: 0, fixed: 0 });
});

test('where several pairings fit it shows both sides and blocks, until a person states one', async () => {
  const desk = await openDesk({ quirks: { renamedFields: { [byHand]: { userId: 'uid', balance: 'amount' } } } });
  const browser = browserAt(desk);
  await browser.signIn();
  await browser.call(byHand, { uid: 10001, amount: 5, inOrOut: true, remark: '' });
  browser.socket('/chathub', ['publicsend', 'hello', 1, 1, 1]);
  const doctor = browser.save();
  expect(differing(await desk.run(`${doctor} --fix --json`))).toEqual([
    expect.stringMatching(/we send balance \(number\), userId \(number\), the web client uid .*profile set pairings/),
    expect.stringMatching(/^publicsend: .*1 lotteryId.*string, number, number, number/),
    ...['points.send', 'points.deduct', 'chat.send'].map((kind) => expect.stringContaining(`${kind} is blocked`)),
  ]);
  const pay = 'points send --user 10002 --amount 7';
  expect((await attempt(desk, pay))[0]).toBe(3);
  expect((await desk.run('profile set pairings uid')).code).toBe(2);
  await desk.run('profile set pairings pay-agent-hand.userId=uid,pay-agent-hand.balance=amount');
  await desk.run(`${doctor} --fix`);
  expect([(await attempt(desk, pay))[0], desk.balanceOf(10002)]).toEqual([0, 2007]);
  expect((await attempt(desk, 'chat send --user 10001 你好'))[0]).toBe(3);
});

test('another method, query name, reply or call is a difference', async () => {
  const desk = await openDesk();
  const browser = browserAt(desk);
  const seen = (method, path, data) =>
    browser.entries.push({
      request: { method, url: desk.sandbox.url + path },
      response: {
        status: 200,
        content: {
          encoding: 'base64',
          text: Buffer.from(JSON.stringify({ succeeded: true, data })).toString('base64'),
        },
      },
    });
  seen('POST', '/api/home/data', []);
  seen('GET', '/api/play/odds-list?play=1', []);
  seen('GET', '/api/pay/list/true/1/50', { rows: 1, data: [{ id: 4242, userId: 10001, balance: '私密' }] });
  seen('GET', '/api/vip/level/13800000000', 1);
  expect(differing(await desk.run(`${browser.save()} --json`))).toEqual([
    'GET /api/home/data: method: we send GET, the web client POST',
    expect.stringMatching(/pay\/list.*: fields cannot be read: balance, state, inOrOut$/),
    'GET /api/play/odds-list: query: we send playid, the web client play',
    expect.stringMatching(/^GET \/api\/vip\/level\/\{\}: the web client makes/),
  ]);
});

test('a file that is cut short, of another server or too large is refused without being quoted', async () => {
  const desk = await openDesk();
  const file = join(desk.folder, 'web.har');
  const refusal = async () => {
    const { code, stderr } = await desk.run(`doctor --har ${file} --lang en`);
    return `${code} ${stderr.replace(file, 'FILE')}`;
  };
  writeFileSync(file, '{"log":{"entries":[{"password": hunter22');
  expect(await refusal()).toBe('2 FILE is no HAR file, or was not saved whole\n');
  writeFileSync(file, '{"log":{"entries":[null,{"request":{"url":"https://elsewhere.test/"}}]}}');
  expect(await refusal()).toMatch(/^2 FILE has no call to/);
  truncateSync(file, 401 * 2 ** 20);
  expect(await refusal()).toMatch(/^2 .*400 MB/);
});
