import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faults, openDesk } from '../support/desk.js';

const stored = ({ folder }) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => readFileSync(join(file.parentPath, file.name), 'utf8'))
    .join();
const rename = { stdin: '{"playId":1,"type":"Name","value":"新名"}' };
const setString = 'api POST /api/play/set-string --input -';

test('a read prints the reply, however the path is given', async () => {
  const desk = await openDesk();
  for (const line of [
    'GET /api/play/play --query playid=2',
    'get api/play/play?playid=2',
    `GET ${desk.sandbox.url}/api/play/play?playid=2`,
  ]) {
    expect(await desk.run(`api ${line}`)).toMatchObject({ code: 0, json: { succeeded: true, data: { id: 2 } } });
  }
  expect((await desk.run('api GET /api/play/play --query playid=99')).code).toBe(1);
  expect((await desk.run('api GET /api/nothing')).code).toBe(5);
  for (const line of ['FETCH /api/home/data', 'GET /api/home/data --query x', 'GET /api/results/list/{id}/5']) {
    expect((await desk.run(`api ${line}`)).code).toBe(2);
  }
});

test('a POST that is a known read needs no --yes; a known write is one under any method', async () => {
  const desk = await openDesk();
  const { code, json } = await desk.run('api POST Odds/List --input - --read-only', { stdin: '{}' });
  expect([code, json.data.total > 0]).toEqual([0, true]);
  expect((await desk.run('api GET Odds/Save --read-only --yes')).code).toBe(3);
  expect((await desk.run('api DELETE /api/home/data --read-only --yes')).code).toBe(3);
  expect((await desk.run('api POST /api/robot/init-robot-info-by-admin --yes')).stderr).toContain('--confirm default');
});

test('the sign-in never leaves its origin', async () => {
  const [desk, other] = [await openDesk(), await openDesk({ signedIn: false })];
  const { host } = new URL(other.sandbox.url);
  expect((await desk.run(`api GET ${other.sandbox.url}/api/home/data`)).code).toBe(2);
  for (const path of [`//${host}/api/home/data`, `@${host}/api/home/data`, `\\\\${host}/api/home/data`]) {
    await desk.run(`api GET ${path}`);
  }
  expect(other.requests).toEqual([]);
});

test('a write takes the write path', async () => {
  const desk = await openDesk();
  expect((await desk.run(setString, rename)).code).toBe(3);
  expect((await desk.run(`${setString} --yes --read-only`, rename)).code).toBe(3);
  expect((await desk.run(`${setString} --dry-run --json`, rename)).json.summary.planned).toBe(1);
  expect(desk.posts()).toEqual([]);

  expect(await desk.run(`${setString} --yes --json`, rename)).toMatchObject({
    code: 0,
    json: { summary: { done: 1 } },
  });
  expect(desk.db.get('SELECT name FROM plays WHERE id = 1').name).toBe('新名');
  expect((await desk.run('audit list --json')).stdout).toContain('POST /api/play/set-string {playId, type, value}');

  desk.sandbox.faults.add(/set-string/, faults.dropReply());
  expect((await desk.run(`${setString} --yes`, rename)).code).toBe(6);
  expect(desk.posts()).toHaveLength(2);
});

test('bodies keep every digit, and a bad one is refused without being quoted', async () => {
  const desk = await openDesk();
  await desk.run('api POST /api/play/set-int --input - --yes', { stdin: '\ufeff{"id":9007199254740993}\r\n' });
  expect(desk.posts()[0].text).toBe('{"id":9007199254740993}');
  for (const stdin of ['{"loginPwd": hunter22}', '', '{"value":"******"}']) {
    const { code, stderr } = await desk.run(`${setString} --yes`, { stdin });
    expect([code, stderr.includes('hunter22')]).toEqual([2, false]);
  }
  expect(desk.posts()).toHaveLength(1);
});

test('no secret reaches the journal or the output, and a login call does not replace the sign-in', async () => {
  const desk = await openDesk();
  const { tokens } = desk.options.profiles.find('default');
  desk.sandbox.faults.add(/set-system-value|vailed-info/, faults.refuse('hunter22 is too weak'), 2);
  desk.world.clock.advance(2000);
  const results = [
    await desk.run('api POST /api/agent-set/set-system-value --input - --yes', {
      stdin: '{"id":1,"value":"hunter22"}',
    }),
    await desk.run('api POST /api/system/vailed-info/hunter22 --query token=hunter22 --yes --json'),
    await desk.run('api POST /api/system/account-login --input - --yes', {
      stdin: '{"loginName":"admin","loginPwd":"sandbox123"}',
    }),
    await desk.run('api GET /api/agent-set/system'),
    await desk.run('api GET /api/system/url'),
  ];
  const shown = results.map(({ stdout, stderr }) => stdout + stderr).join();
  expect(shown).toContain('****** is too weak');
  expect(shown).not.toMatch(/hunter22|sandbox123|eyJ|sandbox-app-secret|sandbox-ali-key|otpauth/);
  expect(stored(desk)).not.toMatch(/hunter22|sandbox123/);
  expect(desk.options.profiles.find('default').tokens).toEqual(tokens);
});

test('calls that move points are refused however they are spelled, naming a command that exists', async () => {
  const desk = await openDesk();
  const spellings = [
    '/api/pay/pay-verify',
    '/API/Pay/PAY-VERIFY/',
    '/api//pay///pay-verify',
    '/api/pay/%70ay%2Dverify',
    '/api/pay/%2570ay-verify',
    '/api/home/../pay/./pay-verify',
    '/api/pay/pay-verify/x/%2e%2e',
    '/api/pay%2Fpay-verify;a',
    '\\..\\api\\pay\\pay-verify',
    'pay/pay-verify?x=1',
    '/api/pay/pay-ver\tify',
    `${desk.sandbox.url}/api/pay/pay-agent-hand`,
    'UpDownScore/SaveUpDown',
    '/api/updownscore/saveupdown',
    '/api/rebate/rebate-all-verification',
    '/api/rebate/rebate-insert',
    '/api/rebate/agent-verift',
    'User/SaveMemberBalance',
    'User/ClearMember',
  ];
  const named = new Set();
  for (const path of spellings) {
    for (const method of ['POST', 'GET']) {
      const { code, stderr } = await desk.run(['api', method, path, '--yes', '--lang', 'en']);
      expect([path, code]).toEqual([path, 3]);
      named.add(/Use lotdesk (\S+ \S+)/.exec(stderr)[1]);
    }
  }
  expect(desk.requests).toHaveLength(1);
  for (const command of named)
    expect((await desk.run(`${command} --help --lang en`)).stdout).toContain(`Usage: lotdesk ${command}`);
});
