import fc from 'fast-check';
import { expect, test } from 'vitest';
import { faults, openDesk } from '../support/desk.js';
import { fileWith, pngFile, rulesOf, sentPaths, setRules, setting, writes } from './support.js';

const exported = async (desk, more = '') => (await desk.run(`settings export ${more}`.trim())).stdout;
const apply = (desk, text, flags = '--yes') => desk.run(`settings apply ${fileWith(desk, 's.yaml', text)} ${flags}`);
const diff = (desk, text) => desk.run(`settings diff ${fileWith(desk, 's.yaml', text)} --json`);

test('an export is stable, and applying it sends nothing, even where a stored value breaks a rule', async () => {
  const desk = await openDesk();
  desk.db.update('pay_accounts', 1, { remark: '', title: ' 空格 ' });
  const text = await exported(desk);
  expect(await exported(desk)).toBe(text);
  expect(await diff(desk, text)).toMatchObject({ code: 0, json: [] });
  expect((await apply(desk, text)).code).toBe(0);
  expect(writes(desk)).toEqual([]);
});

test('an earlier export restores every area', async () => {
  const desk = await openDesk();
  await desk.run(`pay-accounts set 1 --qr-code ${pngFile(desk)} --yes`);
  const earlier = await exported(desk);
  for (const line of [
    'plays set 3 --name 改 --is-rebate off --rebate-remark <p>x</p> --backwater-5-water 1',
    'plays set-odds 1 大 --odds 3 --kick on',
    'odds set 1 13点 --max 50',
    'system set --return-mode all --ali-pay-status off --ali-pay-min 1 --game-kanada-api-status other --cashout-user-level verified',
    `pay-accounts set 1 --pay-no 1 --state off --qr-code ${pngFile(desk)}`,
    'pay-accounts disable-type 1',
    'support set 1 --name 改',
    'support set-question 1 --state off --reply 改',
    'support unhide-question 1',
    'robots configure --frequency-2-max 9 --online-h 1',
  ]) {
    expect(await desk.run(`${line} --accept slip --yes`), line).toMatchObject({ code: 0 });
  }
  const drift = await diff(desk, earlier);
  expect(drift.code).toBe(8);
  expect(drift.json).toContainEqual({
    key: 'plays.1.odds.大.odds',
    line: expect.any(Number),
    server: '3',
    file: '1.95',
    sinceExport: true,
  });
  expect(await apply(desk, earlier, '--accept drift,slip --yes')).toMatchObject({ code: 0 });
  expect(await exported(desk)).toBe(earlier);
});

test('a deleted account comes back once, and what the file leaves out stays', async () => {
  const desk = await openDesk();
  const earlier = await exported(desk, '--only payment');
  await desk.run('pay-accounts delete 1 --accept slip --yes');
  await desk.run('pay-accounts add --type 1 --title 甲 --pay-name 乙 --pay-no 丙 --min 1 --max 2 --remark 丁 --yes');
  for (const _time of [1, 2]) await apply(desk, earlier, '--accept drift --yes');
  expect((await diff(desk, earlier)).json).toMatchObject([{ server: expect.stringContaining('丙'), file: null }]);
  expect(desk.db.all('SELECT payNo FROM pay_accounts WHERE payType = 1').map(({ payNo }) => payNo)).toEqual([
    'pay2@example.com',
    '丙',
    'pay1@example.com',
  ]);
});

test('every fault is named with its line, and nothing is sent', async () => {
  const desk = await openDesk();
  const lines = [
    'system:',
    '  closeLogin: on',
    '  buy_mim: 5',
    '  talk_limit: lots',
    '  app_secret: hush-1',
    'plays:',
    '  9:',
    '    quota: 1',
    'colour: red',
  ];
  const { code, stderr } = await apply(desk, lines.join('\n'));
  expect(code).toBe(2);
  expect(stderr.match(/(?<=s\.yaml:)\d+: [\w.]+/g)).toEqual([
    '3: system.buy_mim',
    '4: system.talk_limit',
    '5: system.app_secret',
    '7: plays.9',
    '9: colour',
  ]);
  expect(stderr).not.toContain('hush-1');
  expect(writes(desk)).toEqual([]);
});

test.each([
  ['', ':1'],
  ['system:\n  buy_min: 1\n  buy_min: 2', ':3'],
  ['system:\n\tbuy_min: 1', ':2'],
  ['system:\n  buy_min: [1]', ':2'],
  ['system:\n  buy_min:', ':2'],
  ['system: &a\n  buy_min: *a', ':2'],
  ['odds:\n  2:\n    大:\n      OMin: 99999', ':4'],
])('the file %j is refused at line %s', async (text, line) => {
  const desk = await openDesk();
  expect(await apply(desk, text)).toMatchObject({ code: 2, stderr: expect.stringContaining(`s.yaml${line}`) });
});

test('files from Windows editors and web pages read like clean ones', async () => {
  const desk = await openDesk();
  const text = 'system:\r\n  weihuMessage: 维护\r\n  closeLogin: Yes\r\n';
  const gbk = Buffer.from(text.replace('维护', '\xce\xac\xbb\xa4'), 'latin1');
  for (const bytes of [`\ufeff${text}`, Buffer.from(`\ufeff${text}`, 'utf16le'), gbk, text.replaceAll(' ', '\u00a0')]) {
    expect((await diff(desk, bytes)).json.map(({ file }) => file)).toEqual(['维护', 'Yes']);
  }
});

test('applying needs --yes, shows its plan on a dry run, and stops at the first failure', async () => {
  const desk = await openDesk();
  const text = 'plays:\n  1:\n    quota: 50000\n    odds:\n      大: {odds: 2}\nsystem:\n  buy_min: 30\n';
  expect((await apply(desk, text, '--json')).code).toBe(3);
  expect((await apply(desk, text, '--dry-run')).stdout).toContain('1.95 → 2');
  desk.sandbox.faults.add(/updateing-play-info/, faults.refuse('不行'));
  const { code, json } = await apply(desk, text, '--yes --json');
  expect([code, ...json.results.map(({ outcome }) => outcome)]).toEqual([1, 'done', 'refused', 'notSent']);
  expect(sentPaths(desk)).toEqual(['updateing-play-odds-info', 'updateing-play-info']);
  expect(setting(desk, 'buy_min').value).toBe('10');
});

test('any text survives the file byte for byte, and cannot steer a terminal', async () => {
  const desk = await openDesk();
  const awkward = fc.constantFrom(
    'null',
    '~',
    '007',
    ' #',
    ': ',
    '\r\n',
    '\t',
    '"',
    '\\',
    '\x1b[2J',
    '\x9b',
    '\u202e',
    '\u2028',
    '\ufeff',
    '𠮷',
    '<p>',
  );
  const texts = fc
    .sample(fc.array(awkward, { minLength: 1, maxLength: 60 }), { seed: 6, numRuns: 8 })
    .map((parts) => parts.join(''));
  for (const text of ['null', '007', ...texts]) {
    setRules(desk, 1, { oddsRemark: text });
    const file = await exported(desk, '--only plays');
    expect(file).not.toMatch(/[\x1b\x9b\u202e]/);
    setRules(desk, 1, { oddsRemark: 'other' });
    await apply(desk, file, '--accept drift --yes');
    expect(rulesOf(desk, 1).oddsRemark).toBe(text);
  }
});
