import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faults, openDesk } from '../support/desk.js';
import { fileWith, lastBody, pngFile, rulesOf, sentPaths, setRules, setting, writes } from './support.js';

test.each([false, true])('a play is saved whole, unknown fields included (PascalCase: %s)', async (pascalCase) => {
  const desk = await openDesk({ quirks: { pascalCase } });
  const before = rulesOf(desk, 1);
  const { code, stdout } = await desk.run(
    'plays set 1 --quota ５,000.5 --rebate-2-scale 7.5% --rebate-type turnover --accept slip --yes',
  );
  expect([code, stdout]).toEqual([0, expect.stringContaining('80000 → 5000.5')]);
  expect(rulesOf(desk, 1)).toEqual({ ...before, quota: 5000.5, rebate_2_Scale: 7.5, rebate_Type: 2 });
  expect(sentPaths(desk)).toEqual(['updateing-play-info']);
});

test('switches, the name and notes use their own calls', async () => {
  const desk = await openDesk();
  const note = '<P class=a>一&nbsp;二\r\n</P>\n';
  const { code } = await desk.run(
    `plays set 2 --name 高倍 --is-open-tw28 off --odds-remark-file ${fileWith(desk, 'n.html', note)} --yes`,
  );
  expect(code).toBe(0);
  expect(writes(desk).map(({ text }) => JSON.parse(text))).toEqual([
    { playId: 2, type: 'Name', value: '高倍' },
    { playId: 2, type: 'isOpenTW28', value: false },
    { playId: 2, type: 'OddsRemark', value: note },
  ]);
});

test("one bet's odds change, and a kick is offered only where the server has one", async () => {
  const desk = await openDesk();
  expect((await desk.run('plays set-odds 1 大 --odds 1.98 --kick on --yes')).code).toBe(0);
  const { json } = await desk.run('plays odds 1 --json');
  expect(json.slice(0, 2)).toEqual([
    { detail: '大', odds: 1.98, quota: 20000, isKick: 1 },
    { detail: '小', odds: 1.95, quota: 20000, isKick: 0 },
  ]);
  expect(await desk.run('plays set-odds 1 极大 --kick on --yes')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--kick'),
  });
});

test.each([
  ['odds set 2 大 --odds 0.99', '--odds：不能小于 1'],
  ['odds set 2 大 --odds 3.01', '不能大于 3'],
  ['odds set 2 大 --odds 1.955', '步长为 0.01'],
  ['odds set 2 大 --min 10001', '最大值不能小于最小值'],
  ['odds set 2 中 --odds 2', '没有这一项'],
  ['plays set 1 --min-maximum 28', '0 到 27'],
  ['plays set 1 --max-minimum 22', '不能重叠'],
  ['plays rename 1 --name=', '名称不能为空'],
  ['plays set 1', '至少给出一个'],
  ['pay-accounts set 1 --max 99', '最大值不能小于最小值，请检查!'],
  ['pay-accounts add --type 1 --title 甲', '请输入支付账号'],
  ['pay-accounts set 1 --qr-code missing.png', '不存在'],
  ['system set --ali-pay-min 20001', '--ali-pay-min'],
  ['system set --cashout-when-zuhe 101', '不能大于 100'],
  ['support set-question 1 --reply 新', '请先关闭'],
  ['robots configure --frequency-1-end 25:00', '08:30'],
  ['robots configure --h-balance-max 1', '最大值不能小于最小值'],
])('%s is refused before anything is sent', async (line, message) => {
  const desk = await openDesk();
  expect(await desk.run(`${line} --yes`)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(writes(desk)).toEqual([]);
});

test('group odds send only the changed row, and nothing when the value is the same', async () => {
  const desk = await openDesk();
  expect((await desk.run('odds set 2 大 --odds 1.950 --yes')).stdout).toContain('未更改数据');
  expect(writes(desk)).toEqual([]);
  expect((await desk.run('odds set 2 大 --odds 2 --available off --yes')).code).toBe(0);
  expect(lastBody(desk)).toEqual({
    key: 1,
    moduleName: 'Odds',
    data: [expect.objectContaining({ id: 1, oReal: 2, oIsAvailable: 0, oMin: 10 })],
  });
});

test('an account is added with its QR picture, hidden and deleted', async () => {
  const desk = await openDesk();
  const add = `pay-accounts add --type 3 --title 甲 --pay-name 乙 --pay-no 0012 --min 1 --max 2 --remark 丙 --qr-code ${pngFile(desk)}`;
  await desk.run(`${add} --dry-run`);
  expect(writes(desk)).toEqual([]);
  expect((await desk.run(`${add} --yes`)).code).toBe(0);
  const [account] = (await desk.run('pay-accounts list --type 3 --json')).json;
  expect(account).toMatchObject({ payNo: '0012', state: true, qrCode: desk.db.get('SELECT path FROM uploads').path });
  await desk.run(`pay-accounts hide ${account.id} --yes`);
  expect(desk.stateOf('pay_accounts', account.id)).toBe(0);
  await desk.run('pay-accounts enable-type 3 --yes');
  expect(desk.stateOf('pay_types', 3)).toBe(1);
  expect((await desk.run(`pay-accounts delete ${account.id} --yes`)).stdout).toContain('删除成功');
  expect((await desk.run(`pay-accounts delete ${account.id} --yes`)).code).toBe(1);
});

test('limits go as min,max, and one return mode is on', async () => {
  const desk = await openDesk();
  const before = (await desk.run('api GET /api/agent-set/system')).json.data;
  const isNew = ({ value, status }, at) => status !== before[at].status || value === '100,6000';
  expect((await desk.run('system set --we-pay-max 6,000 --return-mode any --close-login on --yes')).code).toBe(0);
  expect(
    lastBody(desk)
      .filter(isNew)
      .map(({ value, status }) => [value, status]),
  ).toEqual([
    ['', true],
    ['100', false],
    ['', true],
    ['100,6000', true],
  ]);
});

test('a secret comes from stdin, and reaches no output, log or file', async () => {
  const desk = await openDesk();
  const runs = [await desk.run('system set-secret app_secret --stdin --yes --debug', { stdin: 'fresh-9f3\n' })];
  for (const line of ['system show --json', 'system show', 'settings export'])
    runs.push(await desk.run(`${line} --debug`));
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(setting(desk, 'app_secret').value).toBe('fresh-9f3');
  const files = readdirSync(desk.folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const seen = [
    ...runs.flatMap(({ stdout, stderr }) => [stdout, stderr]),
    ...files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')),
  ];
  expect(seen.join()).not.toMatch(/fresh-9f3|sandbox-(app|ali|we)-/);
});

test.each([
  ['refuse', 1],
  ['errorAfterCommit', 0],
  ['dropReply', 0],
  ['dropRequest', 6],
])('after the fault %s, reading back decides the outcome', async (fault, code) => {
  for (const line of ['system set --buy-min 20', 'support add-question --question 问 --reply 答']) {
    const desk = await openDesk();
    desk.sandbox.faults.add(/^POST .*updateing/, faults[fault]('不行'));
    expect((await desk.run(`${line} --yes`)).code).toBe(code);
    expect(writes(desk)).toHaveLength(1);
  }
});

test.each([
  [{ max_Minimum: 4 }, 0, { quota: 7, max_Minimum: 4 }],
  [{ quota: 9 }, 1, { quota: 9 }],
])("a colleague's change %j between planning and sending is kept", async (theirs, code, stored) => {
  const desk = await openDesk();
  const afterFirstRead = (run) => {
    const reply = run();
    setRules(desk, 1, theirs);
    return reply;
  };
  desk.sandbox.faults.add(/play\/play\?/, afterFirstRead);
  expect((await desk.run('plays set 1 --quota 7 --accept slip --yes')).code).toBe(code);
  expect(rulesOf(desk, 1)).toMatchObject(stored);
});

test('a new support account takes the next sequence number', async () => {
  const desk = await openDesk();
  await desk.run(`support add --name 早班 --avatar ${pngFile(desk)} --yes`);
  expect((await desk.run('support list --json')).json.at(-1)).toMatchObject({
    name: '早班',
    type: 4,
    state: false,
    head: expect.stringMatching(/^\/uploads/),
  });
});

test('robots are marked as house-run, keep their state when renamed, and need the profile name to initialise', async () => {
  const desk = await openDesk();
  await desk.run('robots rename 90001 --name 甲&乙 --yes');
  const { json } = await desk.run('robots list --level high --state on --sort balance --json');
  expect(json[0]).toMatchObject({ id: '90001', name: '甲&乙', state: true });
  expect(json.every(({ houseRun, robotLevel }) => houseRun && robotLevel === 1)).toBe(true);
  expect((await desk.run('robots init --yes')).code).toBe(3);
  expect((await desk.run('robots init --yes --confirm default')).code).toBe(0);
  expect((await desk.run('robots list --name 甲 --json')).json).toEqual([]);
});

test('a time segment keeps the parts that were not edited', async () => {
  const desk = await openDesk();
  desk.db.execute("UPDATE robot_settings SET value = json_set(value, '$.extra', 7) WHERE key = 'frequency_1'");
  expect((await desk.run('robots configure --frequency-1-end 7：30 --open-status on --yes')).code).toBe(0);
  expect(Object.fromEntries(lastBody(desk).map(({ key, value }) => [key, value]))).toMatchObject({
    openStatus: '1',
    play_timeout: '30',
    frequency_1: '{"secend":60,"min":1,"max":3,"start":"00:00","end":"07:30","extra":7}',
  });
});
