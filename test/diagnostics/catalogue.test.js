import { readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { catalogue } from '../../src/api/diagnostics/catalogue/index.ts';
import { passThrough } from '../../src/api/diagnostics/spare.ts';
import { groupStatus, listGroups } from '../../src/api/telegram/groups.ts';
import { firstPage } from '../../src/domain/paging.ts';
import { onQueuesChanged } from '../../src/hub/manage.ts';
import * as groups from '../../src/hub/telegram.ts';
import * as link from '../../src/hub/telegram.ts';
import { chatHub } from '../../src/operations/chat/hub.ts';
import { knownIds } from '../../src/operations/diagnostics/doctor/reads.ts';
import { areas } from '../../src/sandbox/areas.ts';
import { faults, openDesk } from '../support/desk.js';
import { documentedCalls, documentedHubMethods, documentedPushes } from './documented-calls.js';

const sourcesIn = (folder) => {
  const base = new URL(`../../src/${folder}/`, import.meta.url);
  return readdirSync(base, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => readFileSync(new URL(name, base), 'utf8'))
    .join('\n');
};
const sorted = (names) => [...names].sort();

async function open(options) {
  const desk = await openDesk(options);
  const session = desk.session();
  return { desk, session, entries: await catalogue(session.api) };
}

test('the client has every documented call and no other, and learning them sends nothing', async () => {
  const { desk, entries } = await open();
  expect(sorted(entries.map(({ name }) => name))).toEqual(sorted(documentedCalls));
  expect(desk.requests.map(({ path }) => path)).toEqual(['/api/system/account-login']);
});

test('every client function and every path in api/ is in the catalogue', async () => {
  const { entries } = await open();
  const samples = sourcesIn('api/diagnostics/catalogue');
  const source = sourcesIn('api').replace(samples, '');
  const functions = [
    ...source.matchAll(/export (?:const|(?:async )?function) (\w+)(?: = (?:async )?)?\(\s*client: Client/g),
  ];
  const notCalls = ['imageUrl', 'downloadImage', 'legacyList'];
  const uses = samples.replace(/^import[^;]+;/gm, '');
  expect(functions.length).toBeGreaterThan(80);
  expect(
    functions
      .map(([, name]) => name)
      .filter((name) => !notCalls.includes(name) && !new RegExp(`\\b${name}\\b`).test(uses)),
  ).toEqual([]);

  const paths = [...source.matchAll(/'(\/api\/[^']*[^'/]|[A-Z]\w+\/[A-Z]\w+)'/g)].map(([, path]) =>
    path.replace('/1/1', '/{pageindex}/{pagesize}'),
  );
  expect(paths.filter((path) => !entries.some((entry) => entry.path === path))).toEqual([]);
});

test('the sandbox serves every typed call, and nothing that the client lacks', async () => {
  const { desk, entries } = await open();
  const served = desk.sandbox.router.routes
    .map(({ name }) => name)
    .filter((name) => !/\/(uploads|sandbox)\//.test(name));
  expect(entries.filter(({ name, group }) => group !== 'passThrough' && !served.includes(name))).toEqual([]);
  expect(served.filter((name) => !documentedCalls.includes(name))).toEqual([]);
});

test('every typed call succeeds against the sandbox', async () => {
  const { desk, session, entries } = await open({ days: 2 });
  // Who bet last depends on the time of day, and not every player has a payout account.
  const holder = desk.db.get('SELECT userId FROM player_accounts WHERE payType = 1');
  const given = { ...(await knownIds(session.api, '1')), user: String(holder.userId), payType: '1' };
  const first = (sql) => () => String(Object.values(desk.db.get(sql))[0]);
  const records = [
    [/pay-verify|SaveUpDown/, () => desk.topUp(10001, 5)],
    [/rebate-all/, () => desk.rebate(10001, 5)],
    [/account\/updateing/, first('SELECT max(id) FROM admins')],
    [/ListByBiz/, () => given.rowId],
    [/set-robot-info/, first('SELECT min(id) FROM robots')],
    [/SaveMember/, first('SELECT playerId FROM app_members WHERE listed AND mState = 1')],
    [/SetToMember/, first('SELECT id FROM app_members WHERE listed AND mState IS NULL')],
  ];
  desk.db.execute('UPDATE app_groups SET telGpStatus = ?', groupStatus.closed);
  const failures = [];
  for (const { name, sample } of entries.filter(({ group }) => group !== 'passThrough')) {
    const rowId = records.find(([pattern]) => pattern.test(name))?.[1]() ?? '1';
    const result = await sample(session.api, { ...given, rowId }).catch((error) => error);
    if (result === false || result instanceof Error) failures.push(`${name}: ${result}`);
  }
  // The sample's password is not the sandbox's.
  expect(failures).toEqual(['POST /api/system/account-login: WrongPasswordError: 账号或密码错误']);
});

test('a pass-through call sends its body as given, and returns the data as it came', async () => {
  const { desk, session } = await open();
  desk.sandbox.faults.add(/set-quota/, faults.replyWith(200, '{"succeeded":true,"data":{"Odd":[1]}}'));
  expect(await passThrough(session.api, 'POST /api/play/set-quota', { body: { any: ['thing'] } })).toEqual({
    Odd: [1],
  });
  expect(desk.posts()).toMatchObject([{ path: '/api/play/set-quota', text: '{"any":["thing"]}' }]);
});

test('every documented hub method is served and runs through the client, and every push is heard', async () => {
  const { desk, session } = await open({ days: 1 });
  const served = areas.flatMap(({ hubs = {} }) =>
    Object.entries(hubs).flatMap(([hub, methods]) => Object.keys(methods).map((name) => `${hub} ${name}`)),
  );
  expect(sorted(served)).toEqual(sorted(documentedHubMethods));

  const hubs = { chat: chatHub(session), manage: session.manageHub };
  const { chat, manage } = hubs;
  for (const hub of Object.values(hubs)) for (const method of ['ask', 'on']) vi.spyOn(hub, method);
  chat.onMessage(() => {});
  for (const listen of [link.onLinkStatus, link.onLinkedAccount, onQueuesChanged]) listen(manage, () => {});

  const [{ type }] = await chat.accounts();
  await chat.players(type);
  expect(await chat.findPlayer('10001')).toHaveProperty('name');
  for (const address of [{ userId: '10001', account: type }, (await chat.groups())[0].address]) {
    await chat.send(address, 1, 'hello');
    expect((await chat.history(address, 1))[0].content).toBe('hello');
  }
  const credentials = { appid: 12345, hash: 'a'.repeat(32), phone: '+8613800000001' };
  await link.heartbeat(manage);
  await link.endLink(manage);
  await link.beginLink(manage, true, credentials);
  await expect.poll(() => desk.world.recall('userTelStatus')).toBe(String(link.linkStatus.needsCode));
  await link.sendLinkCode(manage, '12345');
  await expect.poll(() => desk.world.recall('userTelStatus')).toBe(String(link.linkStatus.linked));
  await groups.loadGroups(manage, '1');
  const group = (await listGroups(session.api, '1', {}, firstPage)).rows.find(({ TelGpStatus }) => TelGpStatus === 1);
  await groups.loadMembers(manage, '1', group.TelGpId);
  await groups.changeGroupStatus(manage, group, groupStatus.closing);
  await link.endLink(manage);
  await link.beginLink(manage, false, credentials);

  const invoked = Object.entries(hubs).flatMap(([name, hub]) =>
    hub.ask.mock.calls.map(([method]) => `${name} ${method}`),
  );
  expect(sorted(new Set(invoked))).toEqual(sorted(documentedHubMethods));
  expect(sorted(Object.values(hubs).flatMap((hub) => hub.on.mock.calls.map(([name]) => name)))).toEqual(
    sorted(documentedPushes),
  );
});
