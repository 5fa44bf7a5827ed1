import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { read, utils } from '@e965/xlsx';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { post } from '../../src/sandbox/world/ledger.ts';
import { longPlayerId } from '../../src/sandbox/world/seed.ts';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk, temporaryFolder } from '../support/desk.js';

function readSheet(path) {
  const [sheet] = Object.values(read(readFileSync(path), { cellDates: true }).Sheets);
  return utils.sheet_to_json(sheet, { header: 1, defval: null, UTC: true });
}

const laterPage = /balance-change-list\/2\//;
const never = new Promise(() => {});

/** A desk whose server gives ten rows to a page, with `count` deductions whose memos are their numbers. */
async function deskWithChanges(count) {
  const desk = await openDesk({ quirks: { maxPageSize: 10 } });
  const deduct = (memo, more) =>
    post(desk.world, { userId: 10001, type: 'deducted', change: -1250, time: desk.world.now(), memo, ...more });
  for (let number = 0; number < count; number++) deduct(String(number));
  const folder = temporaryFolder();
  const start = (name, ...flags) =>
    desk.start(['balances', 'list', '--type', 'deducted', '--all', '--output', join(folder, name), ...flags]);
  return { ...desk, deduct, folder, start, text: (name) => readFileSync(join(folder, name), 'utf8') };
}

test('every format holds every page', async () => {
  const desk = await deskWithChanges(25);
  await Promise.all(['a.csv', 'a.json', 'a.ndjson', 'a.XLSX'].map((name) => desk.start(name).finished));
  const memos = Array.from({ length: 25 }, (_, index) => String(24 - index));
  const memosOf = (rows) => rows.map(({ memo }) => memo);
  expect(memosOf(parse(desk.text('a.csv'), { bom: true, columns: true }))).toEqual(memos);
  expect(memosOf(JSON.parse(desk.text('a.json')))).toEqual(memos);
  expect(
    memosOf(
      desk
        .text('a.ndjson')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ),
  ).toEqual(memos);
  expect(readSheet(join(desk.folder, 'a.XLSX')).map((row) => row.at(-1))).toEqual(['memo', ...memos]);
});

test('a spreadsheet gets text as text, amounts as numbers and long ids whole', async () => {
  const desk = await deskWithChanges(0);
  const memo = '=SUM(A1) 张三 <b>&𠮷';
  desk.deduct(`${memo}\x1b[31m\x00`, { userId: longPlayerId });
  await desk.start('a.csv').finished;
  expect(desk.text('a.csv')).toMatch(/^\ufeffuserId,.*\n9007199254740993,.*,-12\.50,.*,'=SUM\(A1\) 张三 <b>&𠮷\n$/u);

  await desk.start('a.xlsx', '--labels', '--fields', 'userId,upType,changeBalance,memo,upTime').finished;
  const path = join(desk.folder, 'a.xlsx');
  const [header, row] = readSheet(path);
  expect(header).toEqual(['玩家ID', '类型', '变动金额', '备注', '时间']);
  expect(row.slice(0, 4)).toEqual(['9007199254740993', '扣分', -12.5, memo]);
  const beijingWallTime = desk.db.number('SELECT max(upTime) FROM ledger') + 8 * 3_600_000;
  expect(Math.abs(row[4] - beijingWallTime)).toBeLessThan(1002);
  expect(strFromU8(unzipSync(readFileSync(path))['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
});

test('an empty list still has its header', async () => {
  const desk = await deskWithChanges(0);
  await desk.start('a.xlsx', '--fields', 'userId,memo').finished;
  expect(readSheet(join(desk.folder, 'a.xlsx'))).toEqual([['userId', 'memo']]);
});

test('rows that arrive between pages cause no duplicate and no gap', async () => {
  const desk = await deskWithChanges(25);
  desk.sandbox.faults.add(/balance-change-list\/[23]\//, (run) => desk.deduct('late') && run(), 2);
  const { stderr } = await desk.start('a.json').finished;
  const memos = JSON.parse(desk.text('a.json')).map(({ memo }) => Number(memo));
  expect(memos).toEqual(Array.from({ length: 25 }, (_, index) => 24 - index));
  expect(stderr).toMatch(/^只查了.*\n$/);
});

test('it says so when the total still moves', async () => {
  const desk = await deskWithChanges(25);
  desk.sandbox.faults.add(laterPage, (run) => desk.deduct('backdated', { time: desk.world.now() - 60_000 }) && run());
  expect((await desk.start('a.csv').finished).stderr).toContain('25 → 26');
});

test('a list with ids and no range drops the rows that new ones push onto the next page', async () => {
  const desk = await openDesk({ quirks: { maxPageSize: 10 } });
  const ids = Array.from({ length: 15 }, () => desk.topUp(10001, 1));
  desk.sandbox.faults.add(/pay\/list\/true\/2\//, (run) => desk.topUp(10002, 1) && run());
  const { json, stderr } = await desk.run('orders list --kind up --all --json');
  expect(json.map(({ id }) => id)).toEqual(ids.toReversed());
  expect(stderr).toContain('15 → 16');
});

test('a failure leaves the old file as it was', async () => {
  const desk = await deskWithChanges(25);
  writeFileSync(join(desk.folder, 'a.xlsx'), 'old');
  desk.sandbox.faults.add(laterPage, faults.refuse('忙'));
  expect((await desk.start('a.xlsx').finished).code).toBe(1);
  expect(readdirSync(desk.folder)).toEqual(['a.xlsx']);
  expect(desk.text('a.xlsx')).toBe('old');
});

test('an interrupt does not wait for a slow page, and leaves nothing', async () => {
  const desk = await deskWithChanges(25);
  desk.sandbox.faults.add(laterPage, faults.holdUntil(never));
  const running = desk.start('a.csv');
  await expect.poll(() => desk.requests.some(({ path }) => laterPage.test(path))).toBe(true);
  expect((await running.interrupt()).code).toBe(7);
  expect(readdirSync(desk.folder)).toEqual([]);
});

test('a link keeps pointing at the file', async () => {
  const desk = await deskWithChanges(1);
  writeFileSync(join(desk.folder, 'real.csv'), 'old');
  symlinkSync('real.csv', join(desk.folder, 'link.csv'));
  await desk.start('link.csv').finished;
  expect(lstatSync(join(desk.folder, 'link.csv')).isSymbolicLink()).toBe(true);
  expect(desk.text('real.csv')).toContain('-12.50');
});

test.each([
  [['a.xls'], '请用 .xlsx'],
  [['a.xlsx', '--json'], '不能是 json'],
  [['no/a.csv'], '不存在'],
  [['.'], '这是一个目录'],
])('%j is refused before anything is read', async (words, message) => {
  const desk = await deskWithChanges(0);
  expect(await desk.start(...words).finished).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(desk.requests.filter(({ path }) => path.includes('balance'))).toEqual([]);
});

test('a list too long for a sheet is refused without reading it all', async () => {
  const desk = await deskWithChanges(25);
  const swollen = (run) => {
    const reply = run();
    return { ...reply, body: reply.body.replace('"rows":25', '"rows":2000000') };
  };
  desk.sandbox.faults.add(/balance-change-list/, swollen, 9);
  expect(await desk.start('a.xlsx').finished).toMatchObject({ code: 2, stderr: expect.stringContaining('1048575') });
  expect(desk.requests.some(({ path }) => laterPage.test(path))).toBe(false);
});

test('E exports what the filter gives, can be cancelled, and replaces no file unasked', async () => {
  const desk = await deskWithChanges(25);
  const path = join(desk.folder, '账变.csv');
  const screen = openConsole(desk, { route: 'AccountChang', uid: '10001' });
  await screen.sees('共 26 条');
  const release = desk.sandbox.faults.add(laterPage, faults.holdUntil(never), Number.POSITIVE_INFINITY);
  screen.type('E', keys.ctrl('u'), path, keys.enter);
  await screen.sees('10 / 26 条');
  await screen.escape();
  await screen.sees('导出已取消');
  expect(existsSync(path)).toBe(false);

  release();
  screen.type(keys.enter);
  await screen.sees('已导出 26 条');
  expect(parse(desk.text('账变.csv'), { bom: true, columns: true })[0]).toMatchObject({
    类型: '扣分',
    变动金额: '-12.50',
  });
  screen.type('E', keys.ctrl('u'), path, keys.enter);
  await screen.sees('文件已存在');
});
