import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { stringify } from 'yaml';
import { recordOf } from '../../src/engine/record/entries.ts';
import { RawReply } from '../../src/sandbox/server/area.ts';
import { revokeAllTokens } from '../../src/sandbox/server/tokens.ts';
import { storedDialect } from '../../src/state/record/tables.ts';
import { faults, openDesk } from '../support/desk.js';
import { runBuilt } from '../support/program.js';
import { differing, finding } from './support.js';

const seeded = (quirks) => openDesk({ days: 8, pending: true, quirks });
const withStatus = ({ json }, status) => json.checks.filter((finding) => finding.status === status);
const settingsOf = (desk) => storedDialect(recordOf(desk.session()));

function contents({ db }) {
  const tables = db.all("SELECT name FROM sqlite_master WHERE type = 'table'");
  return Object.fromEntries(tables.map(({ name }) => [name, db.all(`SELECT * FROM ${name}`)]));
}

const rewriting = (change) => (run) => {
  const { status, body, headers } = run();
  return new RawReply(status, change(body), headers);
};

test('everything holds on the sandbox, and not a row changes', async () => {
  const desk = await seeded();
  // Time itself settles bets.
  clearInterval(desk.sandbox.ticker);
  expect(desk.db.number('SELECT count(*) FROM private_messages WHERE isRead = 0')).toBeGreaterThan(0);
  const before = contents(desk);
  const result = await desk.run('doctor --json --fix --lang en');
  expect(differing(result)).toEqual([]);
  expect(result.code).toBe(0);
  expect(contents(desk)).toEqual(before);
  expect(settingsOf(desk)).toEqual({});
  expect(desk.requests.filter(({ path }) => /private-list|system\/url/.test(path))).toEqual([]);
  for (const check of ['query-dates', 'top-up-inorout', 'legacy-prefix', 'all-states', 'user-search-types']) {
    expect(finding(result, 'dialect', check)).toMatchObject({ status: 'holds' });
  }
  expect(finding(result, 'openapi', 'POST /api/pay/pay-verify').status).toBe('holds');
  expect(finding(result, 'server', 'GET /api/system/description').data).toBe('lotdesk sandbox');
  expect((await desk.run('doctor')).stdout).toMatch(/== 读取调用 ==\n符合 +\d+ 个调用/);
});

test('another dialect is proved, stored only by --fix, and then holds', async () => {
  const desk = await seeded({
    manageHub: '/hubs/managehub',
    chatHub: '/hub/chat',
    queryDates: 'utc',
    topUpInOrOut: false,
    legacyPrefix: '/old/office/',
    pascalCase: true,
    maxPageSize: 10,
    muteType: 2,
    banType: 1,
  });
  const proved = {
    'manage-hub': '/hubs/managehub',
    'chat-hub': '/hub/chat',
    'query-dates': 'utc',
    'top-up-inorout': 'false',
    'legacy-prefix': '/old/office/',
  };
  const first = await desk.run('doctor --json');
  expect(first.code).toBe(8);
  expect(Object.fromEntries(withStatus(first, 'differs').map(({ check, proved }) => [check, proved?.value]))).toEqual(
    proved,
  );
  expect(first.stderr).toContain('doctor --fix');
  expect(settingsOf(desk)).toEqual({});

  const second = await desk.run('doctor --json --fix');
  expect([second.code, second.json.summary.fixed]).toEqual([0, 5]);
  expect(settingsOf(desk)).toEqual(proved);
  expect((await desk.run('doctor --json')).json.summary).toMatchObject({ differs: 0, fixed: 0 });
});

test('what cannot be proved is not stored', async () => {
  const desk = await openDesk({
    quirks: {
      queryDates: 'utc',
      topUpInOrOut: false,
      manageHub: '/elsewhere',
      legacyPrefix: '/',
      publishesOpenApi: false,
    },
  });
  for (const table of ['ledger', 'orders', 'bets']) desk.db.execute(`DELETE FROM ${table}`);
  const result = await desk.run('doctor --json --fix --lang en');
  expect(result.code).toBe(8);
  expect(settingsOf(desk)).toEqual({ 'legacy-prefix': '/' });
  expect(differing(result)).toEqual([expect.stringMatching(/^manage-hub: .*404.*profile set manage-hub/)]);
  expect(withStatus(result, 'unchecked').map(({ check }) => check)).toEqual(
    expect.arrayContaining(['query-dates', 'top-up-inorout', '/swagger/Default/swagger.json']),
  );
});

test('hubs that have changed places are told apart by their methods', async () => {
  const desk = await openDesk({ quirks: { manageHub: '/chathub', chatHub: '/hubs/chathub' } });
  expect(finding(await desk.run('doctor --json'), 'hubs', 'chat-hub').proved.value).toBe('/hubs/chathub');
});

test('a renamed field, a wrong type, ignored dates and a wrong clock are all reported', async () => {
  const desk = await seeded();
  desk.world.clock.advance(5 * 60_000);
  desk.sandbox.faults.add(
    /home\/data/,
    rewriting((body) => body.replaceAll('sumWinLost', 'profit')),
  );
  desk.sandbox.faults.add(
    /play-list/,
    rewriting((body) => body.replace(/"quota":\d+/, '"quota":[]')),
  );
  const withoutDates = (run, { url }) => {
    for (const name of ['sdate', 'edate']) url.searchParams.delete(name);
    return run();
  };
  desk.sandbox.faults.add(/pay\/list/, withoutDates, Number.POSITIVE_INFINITY);
  const result = await desk.run('doctor --json --fix --lang en');
  expect(differing(result)).toEqual([
    expect.stringMatching(/^clock: the server is \d+ s ahead/),
    expect.stringMatching(/^query-dates: neither form/),
    'GET /api/home/data: fields are missing: sumWinLost',
    expect.stringMatching(/play-list.*cannot be read: quota/),
  ]);
  expect(settingsOf(desk)).toEqual({});
});

test('a given document is compared path by path, through its references', async () => {
  const desk = await openDesk();
  const document = (await desk.run('api GET /swagger/Default/swagger.json')).json;
  const { paths } = document;
  const content = (path) => paths[path].post.requestBody.content['application/json-patch+json'];
  document.components = {
    schemas: {
      Verify: {
        type: 'object',
        required: ['id'],
        properties: { id: { type: 'integer' }, isConfirm: { type: 'integer' } },
      },
    },
  };
  content('/api/pay/pay-verify').schema = {
    allOf: [{ $ref: '#/components/schemas/Verify' }, { properties: { Remark: { type: 'string' } } }],
  };
  content('/api/rebate/rebate-all-verification').schema.items.properties.id.type = 'string';
  paths['/api/play/play'].get.parameters[0].name = 'id';
  paths['/api/home/data'] = { post: {} };
  paths['/api/agent-notice/list/{pageSize}/{pageIndex}'] = paths['/api/agent-notice/list/{pageindex}/{pagesize}'];
  delete paths['/api/agent-notice/list/{pageindex}/{pagesize}'];
  delete paths['/api/pay/pay-agent-hand'];
  const file = join(desk.folder, 'api.yaml');
  writeFileSync(file, `\ufeff${stringify(document)}`);

  const { code, stdout } = await runBuilt(`doctor --json --lang en --openapi ${file}`, { env: desk.env });
  expect(code).toBe(8);
  expect(differing({ json: JSON.parse(stdout) })).toEqual([
    'GET /api/home/data: the document has it as POST',
    'GET /api/play/play: query.playid is unknown to the server',
    expect.stringMatching(/agent-notice.*in the order/),
    'POST /api/pay/pay-verify: body.newId is unknown to the server; body.isConfirm: we send boolean, the server takes integer; body.id is required, and we do not send it',
    'POST /api/pay/pay-agent-hand: not in the document',
    'POST /api/rebate/rebate-all-verification: body[].id: we send integer, the server takes string',
    ...['orders.approve', 'orders.cancel', 'points.send', 'points.deduct', 'rebates.confirm', 'rebates.cancel'].map(
      (kind) => expect.stringContaining(`${kind} is blocked`),
    ),
  ]);

  writeFileSync(file, '<html>Sign in</html>');
  expect(await desk.run(`doctor --lang en --openapi ${file}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no OpenAPI document'),
  });
});

test('a guarded document costs no sign-in, and secrets in the server information are masked', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/swagger/, faults.replyWith(401));
  desk.sandbox.faults.add(
    /system\/info/,
    faults.replyWith(200, '{"succeeded":true,"data":{"db":"Server=a;Password=hunter22","os":"\\u001b[2Jx"}}'),
  );
  const { code, stdout } = await desk.run('doctor');
  expect(code).toBe(0);
  expect(stdout).toContain('"db":"******"');
  expect(stdout).not.toContain('\x1b');
});

test('it exits 4 without a sign-in and 5 without a server, and still reports', async () => {
  const desk = await openDesk();
  revokeAllTokens(desk.world);
  const signedOut = await desk.run('doctor --json');
  expect([signedOut.code, finding(signedOut, 'connection', 'sign-in').status]).toEqual([4, 'differs']);
  await desk.sandbox.stop();
  const down = await desk.run('doctor --json');
  expect([down.code, down.json.checks]).toMatchObject([5, [{ check: 'reachable', status: 'differs' }]]);
});

test('an untrusted certificate is named as the cause, and a trusted one holds', async () => {
  const desk = await openDesk();
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(desk.folder, name));
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
  const relay = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (socket) =>
    pipeline(socket, connect(new URL(desk.sandbox.url).port, '127.0.0.1'), socket, () => {}),
  );
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close());
  desk.options.profiles.updateProfile('default', (profile) => {
    profile.url = `https://127.0.0.1:${relay.address().port}`;
  });

  const untrusted = await desk.run('doctor --json');
  expect([untrusted.code, differing(untrusted)]).toEqual([5, [expect.stringMatching(/^tls: .*ca-file/)]]);
  await desk.run(['profile', 'set', 'ca-file', cert]);
  const trusted = await desk.run('doctor --json');
  expect([trusted.code, finding(trusted, 'connection', 'tls').status]).toEqual([0, 'holds']);
});

test('it gives the version and the commit, also without a server or a profile', async () => {
  const desk = await openDesk();
  await desk.sandbox.stop();
  const line = 'lotdesk test, commit c0ffee\n';
  expect(await desk.run('doctor --lang en')).toMatchObject({ code: 5, stdout: expect.stringContaining(line) });
  expect((await desk.run('doctor --json')).json).toMatchObject({ version: 'test', commit: 'c0ffee' });
  expect((await (await openDesk({ signedIn: false })).run('doctor --lang en')).stderr).toContain(line);
});

test('the built program knows its version and its commit', async () => {
  const desk = await openDesk();
  await desk.sandbox.stop();
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const head = existsSync('.git') ? execFileSync('git', ['rev-parse', 'HEAD'], { encoding: 'utf8' }).trim() : '';
  const { stdout } = await runBuilt('doctor --json', { env: desk.env });
  expect(JSON.parse(stdout)).toMatchObject({ version, commit: expect.stringMatching(head || /^(unknown|\w{40})$/) });
});
