// The guards on settings: `slip` and `drift`, at the review and at the claim.
import { PassThrough } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { parseDocument } from 'yaml';
import { fileWith, pngFile, rulesOf, sentPaths, setRules, setSetting, setting, writes } from '../settings/support.js';
import { faults, openDesk } from '../support/desk.js';

const newAccount = { title: '新', payName: '甲', payNo: '0077', minBalance: 1, maxBalance: 9, remark: '新' };
const addAccount = 'pay-accounts add --type 1 --title 新 --pay-name 甲 --pay-no 0077 --min 1 --max 9 --remark 新 --yes';
const bigOdds = 'plays.1.odds.大.odds';

const exported = async (desk, more = '') => (await desk.run(`settings export ${more}`.trim())).stdout;
const applying = (desk, text) => `settings apply ${fileWith(desk, 's.yaml', text)}`;
const apply = (desk, text, flags = '--yes') => desk.run(`${applying(desk, text)} ${flags} --json`);
const diff = (desk, text) => desk.run(`settings diff ${fileWith(desk, 's.yaml', text)} --json`);
const account = (desk, id) => desk.db.get('SELECT * FROM pay_accounts WHERE id = ?', id);
const added = (desk) => desk.db.all("SELECT * FROM pay_accounts WHERE payNo = '0077'");
const oddsOf = async (desk) => (await desk.run('plays odds 1 --json')).json.find(({ detail }) => detail === '大').odds;
/** The exit code, then each result's guard or outcome. */
const told = ({ code, json }) => [code, ...json.results.map(({ guard, outcome }) => guard ?? outcome)];

/** The file with these keys set; null deletes one. */
function edited(text, changes) {
  const document = parseDocument(text, { schema: 'failsafe' });
  for (const [key, value] of Object.entries(changes)) {
    const asText = JSON.parse(JSON.stringify(value, (_key, each) => (typeof each === 'number' ? `${each}` : each)));
    if (value === null) document.deleteIn(key.split('.'));
    else document.setIn(key.split('.'), document.createNode(asText));
  }
  return document.toString();
}

/** Runs a command on a terminal, and says yes once `meanwhile` has happened. */
async function whileAsking(desk, line, meanwhile) {
  const [stdin, stderr] = [1, 2].map(() => Object.assign(new PassThrough(), { isTTY: true }));
  const run = desk.start(`${line} --json`, { stdin, stderr });
  await expect.poll(run.stderr).toContain('[y/N]');
  await meanwhile();
  stdin.write('y\n');
  return run.finished;
}

describe('slip', () => {
  test.each([
    ['odds set', () => 'odds set 1 大 --odds 19.5'],
    ['plays set-odds', () => 'plays set-odds 1 大 --odds 19.5'],
    ['plays set', () => 'plays set 1 --recovery-multiples-small-or-odd 19'],
    ['settings apply', (desk) => applying(desk, 'plays: {1: {odds: {大: {odds: 19.5}}}}')],
  ])('odds that go up tenfold through %s are held until they are accepted', async (_name, lineFor) => {
    const desk = await openDesk();
    desk.db.exec('UPDATE group_odds SET oRealMax = 10000');
    const line = lineFor(desk);
    expect(told(await desk.run(`${line} --dry-run --json`))).toEqual([7, 'slip']);
    expect(told(await desk.run(`${line} --yes --accept drift --json`))).toEqual([7, 'slip']);
    expect(writes(desk)).toEqual([]);
    expect(told(await desk.run(`${line} --yes --accept slip --json`))).toEqual([0, 'done']);
  });

  test('an undo is weighed like any edit: the journal cannot tell which figure was the mistake', async () => {
    const desk = await openDesk();
    await desk.run('plays set-odds 1 大 --odds 19.5 --accept slip --yes');
    await desk.run('plays set-odds 1 大 --odds 1.95 --accept slip --yes');
    const undo = `audit undo ${(await desk.run('audit list --json')).json[0].id} --yes --json`;
    expect([...told(await desk.run(undo)), await oddsOf(desk)]).toEqual([7, 'slip', 1.95]);
    expect([...told(await desk.run(`${undo} --accept slip`)), await oddsOf(desk)]).toEqual([0, 'done', 19.5]);
  });

  test.each([
    'plays set 1 --quota 1 --name 改',
    'pay-accounts set 1 --pay-no 9 --state off',
    'pay-accounts set 2 --pay-no 9 --max 200000 --state on',
  ])('%s takes two requests, and is held whole', async (line) => {
    const desk = await openDesk();
    expect(told(await desk.run(`${line} --yes --json`))).toEqual([7, 'slip', 'slip']);
    expect(writes(desk)).toEqual([]);
    expect(told(await desk.run(`${line} --yes --accept slip --json`))).toEqual([0, 'done', 'done']);
  });

  test('in a file it holds its own record, and an account that is held does not count as shown', async () => {
    const desk = await openDesk();
    const accounts = '1: {state: off}, 2: {maxBalance: 200000, state: on}';
    const run = await apply(desk, `payment: {1: {accounts: {${accounts}}}}\nsystem: {buy_min: 20}`);
    expect(told(run)).toEqual([7, 'slip', 'slip', 'slip', 'done']);
    expect([account(desk, 1).state, account(desk, 2).state]).toEqual([1, 0]);
  });

  test.each([
    ['hiding', () => 'pay-accounts set 1 --remark 改 --state off'],
    ['deleting', () => 'pay-accounts delete 1'],
    ['a file', (desk) => applying(desk, 'payment: {1: {accounts: {1: {state: off}}}}')],
  ])('%s is held at the claim if the other account was hidden after the review', async (_name, lineFor) => {
    const desk = await openDesk();
    desk.db.update('pay_accounts', 2, { state: 1 });
    const run = await whileAsking(desk, lineFor(desk), () => desk.db.update('pay_accounts', 2, { state: 0 }));
    expect([...told(run).slice(0, 2), writes(desk)]).toEqual([7, 'slip', []]);
  });

  test('a file shows before it hides, so that a failure between the two leaves an account', async () => {
    const desk = await openDesk();
    const file = 'payment: {1: {accounts: {1: {state: off}, 2: {state: on}}}}';
    const run = await whileAsking(desk, applying(desk, file), () =>
      desk.db.exec('DELETE FROM pay_accounts WHERE id = 2'),
    );
    expect([...told(run), account(desk, 1).state]).toEqual([1, 'refused', 'notSent', 1]);
  });
});

describe('drift', () => {
  test("last week's export, edited only in its odds, does not show a frozen account again", async () => {
    const desk = await openDesk();
    const file = edited(await exported(desk), { [bigOdds]: 1.98 });
    desk.db.update('pay_accounts', 3, { state: 0 });
    expect(told(await apply(desk, file, '--dry-run'))).toEqual([7, 'planned', 'drift']);
    const run = await apply(desk, file, '--yes --lang en');
    expect(told(run)).toEqual([7, 'done', 'drift']);
    expect(run.json.results[1].message).toMatch(/payment\.2\.accounts\.3\.state.* is now off.*--accept drift/);
    expect([await oddsOf(desk), account(desk, 3).state]).toEqual([1.98, 0]);

    expect(told(await apply(desk, file, '--yes --accept drift'))).toEqual([0, 'done']);
    expect(account(desk, 3).state).toBe(1);
    expect(JSON.stringify((await desk.run('audit list --json')).json[0])).toContain('drift');
  });

  test('within one request, the edited field goes and the moved one stays', async () => {
    const desk = await openDesk();
    const file = edited(await exported(desk), { [bigOdds]: 1.98 });
    await desk.run('plays set-odds 1 大 --quota 15000 --yes');
    expect(told(await apply(desk, file))).toEqual([7, 'done', 'drift']);
    expect((await desk.run('plays odds 1 --json')).json).toContainEqual(
      expect.objectContaining({ detail: '大', odds: 1.98, quota: 15000 }),
    );
  });

  test('an edit that is valid only with a held field waits with it', async () => {
    const desk = await openDesk();
    const place = 'payment.1.accounts.1';
    await desk.run('pay-accounts set 1 --min 5000 --accept slip --yes');
    const file = edited(await exported(desk), { [`${place}.minBalance`]: 15000, [`${place}.remark`]: '改' });
    await desk.run('pay-accounts set 1 --max 10000 --yes');
    const before = account(desk, 1);
    expect(told(await apply(desk, file))).toEqual([7, 'done', 'drift']);
    expect(account(desk, 1)).toMatchObject({ remark: '改', minBalance: before.minBalance });
    expect(told(await apply(desk, file, '--yes --accept drift'))).toEqual([0, 'done']);
  });

  test("applying the same export is no drift, on any later day, and a colleague's change after it is", async () => {
    const desk = await openDesk();
    const text = await exported(desk);
    for (const odds of [1.98, 2.05, 1.95, 2]) {
      expect([...told(await apply(desk, edited(text, { [bigOdds]: odds }))), await oddsOf(desk)]).toEqual([
        0,
        'done',
        odds,
      ]);
      desk.passTime(3 * 86_400_000);
      await desk.login();
    }
    await desk.run('plays set-odds 1 大 --odds 1.98 --yes');
    expect(told(await apply(desk, edited(text, { [bigOdds]: 2 })))).toEqual([7, 'drift']);
  });

  test('a field that is set back after it was applied is drift, and exporting again ends that', async () => {
    const desk = await openDesk();
    const showing = { 'payment.1.accounts.2.state': 'on' };
    const file = edited(await exported(desk), showing);
    await apply(desk, file);
    await desk.run('pay-accounts hide 2 --yes');
    const again = await exported(desk);
    expect(await exported(desk)).toBe(again);
    expect([...told(await apply(desk, file)), account(desk, 2).state]).toEqual([7, 'drift', 0]);
    expect(told(await apply(desk, edited(again, showing)))).toEqual([0, 'done']);
  });

  test('a request that was refused has applied nothing, and one in doubt may have', async () => {
    const desk = await openDesk();
    const text = await exported(desk);
    const withMin = (value) => apply(desk, edited(text, { 'system.buy_min': value }));
    desk.sandbox.faults.add(/^POST .*system/i, faults.refuse('不行'));
    expect((await withMin(20)).code).toBe(1);
    setSetting(desk, 'buy_min', '20');
    expect(told(await withMin(21))).toEqual([7, 'drift']);
    setSetting(desk, 'buy_min', '10');
    desk.sandbox.faults.add(/^POST .*system/i, faults.dropRequest());
    expect((await withMin(22)).code).toBe(6);
    setSetting(desk, 'buy_min', '22');
    expect(told(await withMin(23))).toEqual([0, 'done']);
  });

  test('a text too long for an undo is followed too, and an uploaded image says that it cannot be', async () => {
    const desk = await openDesk();
    const text = await exported(desk);
    for (const letter of '甲乙')
      expect(told(await apply(desk, edited(text, { 'plays.1.oddsRemark': letter.repeat(20_001) })))).toEqual([
        0,
        'done',
      ]);
    const file = edited(await exported(desk), { 'payment.1.accounts.1.qrCode': pngFile(desk) });
    expect(told(await apply(desk, file))).toEqual([0, 'done']);
    expect((await apply(desk, file)).json.results).toMatchObject([
      { guard: 'drift', message: expect.stringContaining('上传') },
    ]);
  });

  test('an account that was deleted since is not created again', async () => {
    const desk = await openDesk();
    const file = await exported(desk);
    await desk.run('pay-accounts delete 2 --yes');
    expect((await apply(desk, file)).json.results).toMatchObject([
      { guard: 'drift', message: expect.stringContaining('删除') },
    ]);
    expect(told(await apply(desk, file, '--yes --accept drift'))).toEqual([0, 'done']);
    expect(await diff(desk, file)).toMatchObject({ code: 0, json: [] });
  });

  test("a row that the file adds is the file's own, until someone else changes or deletes it", async () => {
    const desk = await openDesk();
    const text = await exported(desk);
    const withRow = (more) => edited(text, { 'payment.1.accounts.new': { ...newAccount, state: 'on', ...more } });
    expect(told(await apply(desk, withRow()))).toEqual([0, 'done']);
    expect(told(await apply(desk, withRow({ remark: '改' })))).toEqual([0, 'done']);
    expect((await diff(desk, text)).code).toBe(0);
    const [{ id }] = added(desk);
    await desk.run(`pay-accounts hide ${id} --yes`);
    expect(told(await apply(desk, withRow({ remark: '改' })))).toEqual([7, 'drift']);
    await desk.run(`pay-accounts delete ${id} --yes`);
    expect([...told(await apply(desk, withRow())), added(desk)]).toEqual([7, 'drift', []]);
  });

  test("a row that the file adds does not overwrite a colleague's of the same number", async () => {
    const desk = await openDesk();
    const file = edited(await exported(desk), { 'payment.1.accounts.new': { ...newAccount, payName: '乙' } });
    await desk.run(addAccount);
    expect([...told(await apply(desk, file)), added(desk)]).toMatchObject([7, 'drift', [{ payName: '甲' }]]);
  });

  test('hiding one account is held when showing the other is', async () => {
    const desk = await openDesk();
    desk.db.update('pay_accounts', 2, { state: 1 });
    const file = edited(await exported(desk), { 'payment.1.accounts.1.state': 'off' });
    desk.db.update('pay_accounts', 2, { state: 0 });
    expect(told(await apply(desk, file)).sort()).toEqual([7, 'drift', 'slip']);
    expect(told(await apply(desk, file, '--yes --accept drift'))).toEqual([0, 'done', 'done']);
    expect([account(desk, 1).state, account(desk, 2).state]).toEqual([0, 1]);
  });

  test('a field that changes after the review is held at the claim', async () => {
    const desk = await openDesk();
    const line = applying(desk, edited(await exported(desk), { 'system.buy_min': 20 }));
    const run = await whileAsking(desk, line, () => setSetting(desk, 'buy_min', '30'));
    expect([...told(run), run.json.results[0].message]).toEqual([7, 'drift', expect.stringContaining('30')]);
    const accepted = await whileAsking(desk, `${line} --accept drift`, () => setSetting(desk, 'buy_min', '31'));
    expect([...told(accepted), setting(desk, 'buy_min').value]).toEqual([1, 'refused', '31']);
  });

  test('a base says nothing of another server, or of a part that was not exported', async () => {
    const [desk, other] = [await openDesk(), await openDesk()];
    const file = edited(await exported(desk, '--only plays'), { system: { buy_min: 20 } });
    setSetting(desk, 'buy_min', '15');
    expect(told(await apply(desk, file))).toEqual([0, 'done']);
    setRules(other, 1, { max_Minimum: 3 });
    expect(told(await apply(other, file))).toEqual([0, 'done', 'done']);
    expect(rulesOf(other, 1).max_Minimum).toBe(rulesOf(desk, 1).max_Minimum);
  });
});

describe('the base', () => {
  test.each([
    ['Windows line ends and a BOM', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['no comments', (text) => text.replace(/(^| )# .*/gm, '')],
    ['a wrapped line', (text) => text.replace(/^base: .*/m, (line) => line.replace(/.{70}/g, '$&\n  '))],
    ['deleted sections and rows', (text) => edited(text, { plays: null, robots: null, 'payment.1': null })],
    ['JSON', (text) => JSON.stringify(parseDocument(text, { schema: 'failsafe' }))],
  ])('outlives %s', async (_name, resave) => {
    const desk = await openDesk();
    const file = resave(await exported(desk));
    desk.db.update('pay_accounts', 3, { state: 0 });
    expect(told(await apply(desk, file))).toEqual([7, 'drift']);
  });

  test.each([
    ['cut short', (base) => base.slice(0, 200)],
    ['changed in one letter', (base) => `${base.slice(0, 40)}${base[40] === 'a' ? 'b' : 'a'}${base.slice(41)}`],
    ['empty', () => ''],
    ['a map', () => ({ a: 'b' })],
  ])('is an error when it is %s', async (_name, damage) => {
    const desk = await openDesk();
    const text = await exported(desk);
    const file = edited(text, { base: damage(parseDocument(text).get('base')), 'system.buy_min': 20 });
    expect(await apply(desk, file)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/s\.yaml:\d+: base: .*损坏/),
    });
    expect(sentPaths(desk)).toEqual([]);
  });

  test('has no trace of a secret', async () => {
    const desk = await openDesk();
    const text = await exported(desk);
    expect((await desk.run('system set-secret app_secret --stdin --yes', { stdin: 'another-secret' })).code).toBe(0);
    expect(await exported(desk)).toBe(text);
  });
});

describe('settings diff', () => {
  test.each(['', '--only payment'])('finds an account that was added since the export %s', async (only) => {
    const desk = await openDesk();
    const file = edited(await exported(desk, only), { 'payment.1.accounts.2': null, 'payment.4': null });
    expect(await diff(desk, file)).toMatchObject({ code: 0, json: [] });
    await desk.run(addAccount);
    const key = `payment.1.accounts.${added(desk)[0].id}`;
    expect(await diff(desk, file)).toMatchObject({ code: 8, json: [{ key, file: null, sinceExport: true }] });
    expect((await diff(desk, edited(file, { base: null }))).code).toBe(0);
  });

  test('tells the changes on the server from the edits in the file', async () => {
    const desk = await openDesk();
    const file = edited(await exported(desk), { [bigOdds]: 1.98 });
    desk.db.update('pay_accounts', 3, { state: 0 });
    expect((await diff(desk, file)).json).toMatchObject([
      { key: bigOdds, sinceExport: false },
      { key: 'payment.2.accounts.3.state', sinceExport: true },
    ]);
    const { stdout } = await desk.run(`settings diff ${fileWith(desk, 's.yaml', file)} --lang en`);
    expect(stdout).toMatch(/1\.95 → 1\.98\n.*off → on .*since the export/);
  });
});
