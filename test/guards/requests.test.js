import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/desk.js';
import { first, hour, openTeam, send } from '../team/support.js';
import { ban, stops } from './support.js';

const rule = 'second-approval-above: 100\n';
const approve = (id, more = '') => `requests approve ${id} --yes --json ${more}`.trim();

/** Another account on the host, signed in under this name. */
async function signedInAs(desk, name, password) {
  const env = { LOTDESK_CONFIG_DIR: temporaryFolder() };
  const run = (line, given) => desk.run(line, { ...given, env });
  expect(
    (await run(`login --url ${desk.sandbox.url} --username ${name} --password-stdin`, { stdin: password })).code,
  ).toBe(0);
  return run;
}

const addAdmin = (run, name) =>
  run(`admins add --name ${name} --login-name ${name} --password-stdin --yes`, { stdin: 'secret-1' });

test('the serious guards meet whoever approves a request, whatever the requester accepted', async () => {
  const desk = await openTeam(rule);
  const id = desk.withdrawal(10004, 500, { payNo: 'thief@example.com' });
  const asked = await desk.run(`orders approve --kind down ${id} --accept unboundPayee --yes --json`);
  expect(stops(asked)).toEqual(['held secondApproval']);
  const { request } = first(asked);
  const result = await desk.night(approve(request));
  expect([result.code, stops(result), desk.stateOf('orders', id)]).toEqual([7, ['held unboundPayee'], 0]);
  expect(stops(await desk.night(approve(request, '--accept unboundPayee')))).toEqual(['done']);
});

test('a player who is banned after the request gets no bonus', async () => {
  const desk = await openTeam(rule);
  const { request } = first(await desk.run(send(10004, 500)));
  ban(desk, 10004);
  expect(stops(await desk.night(approve(request)))).toEqual(['held standing']);
});

test('a payment that has just been made is not asked for again by a slip', async () => {
  const desk = await openTeam(rule);
  await desk.night(approve(first(await desk.run(send(10004, 500))).request));
  expect(stops(await desk.run(send(10004, 500)))).toEqual(['held repeat']);
  expect((await desk.run('requests list --json')).json).toEqual([]);
});

test('an order that the requester has since put on hold is not sent, and its note shows', async () => {
  const desk = await openTeam(rule);
  const id = desk.withdrawal(10004, 500);
  const { request } = first(await desk.run(`orders approve --kind down ${id} --yes --json`));
  await desk.run(`orders hold --kind down ${id} --note 疑似盗号`);
  for (const line of [`requests show ${request}`, 'requests list --json'])
    expect((await desk.night(line)).stdout).toContain('疑似盗号');
  const result = await desk.night(approve(request));
  expect([result.code, stops(result), first(result).message]).toEqual([
    7,
    ['held hold'],
    expect.stringContaining('疑似盗号'),
  ]);
  await desk.run(`orders release --kind down ${id}`);
  expect(stops(await desk.night(approve(request)))).toEqual(['done']);
});

test.each(['approvers: boss', 'approvers: [boss, Chief]', 'approvers:\n  - chief\n  - boss', 'approvers: chief，Boss'])(
  'with "%s" only those approve, and anyone rejects',
  async (approvers) => {
    const desk = await openTeam(rule + approvers);
    desk.db.insert('admins', { name: 'boss', loginName: 'boss', loginPwd: 'secret-1' });
    const [one, other] = [first(await desk.run(send(10004, 500))), first(await desk.run(send(10005, 500)))];
    expect(await desk.night(approve(one.request))).toMatchObject({
      code: 3,
      stderr: expect.stringMatching(/只允许.*boss/i),
    });
    expect((await desk.night(`requests reject ${other.request} --reason 有误 --yes`)).code).toBe(0);
    const boss = await signedInAs(desk, 'boss', 'secret-1');
    expect(stops(await boss(approve(one.request)))).toEqual(['done']);
    expect((await desk.run('policy show --json')).json.map(({ rule }) => rule)).toContain('approvers');
  },
);

test('approvers without a name is a fault in the policy', async () => {
  for (const empty of ['approvers:', 'approvers: []', 'approvers: ","']) {
    const desk = await openTeam(empty);
    expect(await desk.run(send(10004, 5))).toMatchObject({ code: 3, stderr: expect.stringContaining('第 2 行') });
  }
});

const puppets = {
  added: async (desk) => (await addAdmin(desk.run, 'day')) && 'day',
  async 'added and renamed'(desk) {
    await addAdmin(desk.run, 'day');
    const { id } = (await desk.run('admins list --json')).json.at(-1);
    await desk.run(`admins set ${id} --login-name dawn --yes`);
    return 'dawn';
  },
  async 'added by one that was added'(desk) {
    await addAdmin(desk.run, 'day');
    await addAdmin(await signedInAs(desk, 'day', 'secret-1'), 'dawn');
    return 'dawn';
  },
  async 'added by a raw call'(desk) {
    const stdin = JSON.stringify({ name: 'day', loginName: 'day', loginPwd: 'secret-1' });
    await desk.run('api POST /api/account/sup --input - --yes', { stdin });
    return 'day';
  },
  'given a password': async (desk) =>
    (await desk.run('admins set 2 --password-stdin --yes', { stdin: 'secret-1' })) && 'night',
};

test.each(Object.keys(puppets))('a sign-in that the requester has %s cannot approve for a day', async (how) => {
  const desk = await openTeam(rule, { quirks: { accessTokenSeconds: 1e9 } });
  const puppet = await signedInAs(desk, await puppets[how](desk), 'secret-1');
  desk.passTime(23 * hour);
  const { request } = first(await desk.run(send(10004, 500)));
  for (const more of ['', '--dry-run'])
    expect(await puppet(approve(request, more))).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('一天之内'),
    });
  expect(desk.balanceOf(10004)).toBe(2000);
  desk.passTime(hour + 60_000);
  expect(stops(await puppet(approve(request)))).toEqual(['done']);
});

test("a new operator's own requests, and a colleague's, are approved as usual", async () => {
  const desk = await openTeam(rule);
  await addAdmin(desk.run, 'day');
  await desk.run('admins set 2 --name 晚班 --yes');
  const day = await signedInAs(desk, 'day', 'secret-1');
  expect(stops(await desk.run(approve(first(await day(send(10004, 500))).request)))).toEqual(['done']);
  expect(stops(await day(approve(first(await desk.night(send(10005, 500))).request)))).toEqual(['done']);
  expect(stops(await desk.night(approve(first(await desk.run(send(10006, 500))).request)))).toEqual(['done']);
});
