import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faults, openDesk } from '../support/desk.js';

const day = 86_400_000;
const outcomes = ({ json }) => json.results.map(({ outcome }) => outcome);

test('a list is one array, with string ids, exact amounts and Beijing times, in either language', async () => {
  const desk = await openDesk();
  const time = Date.now() - 60_000;
  const id = desk.topUp(10001, 1200.5, { time });
  const { json, stdout } = await desk.run('orders list --kind up --json');
  expect(json).toMatchObject([{ id, userId: '10001', balance: 1200.5, state: 0, inOrOut: true, verifyTime: null }]);
  expect(json[0].payTime).toMatch(/\+08:00$/);
  expect(Date.parse(json[0].payTime)).toBe(time - (time % 1000));
  expect((await desk.run('--lang en orders list --kind up --json')).stdout).toBe(stdout);
  expect((await desk.run('orders list --kind up --lang en')).stdout).toMatch(/Order +Player.*\n.*1,200\.50/);
});

test('filters, the introducer and the downline among them', async () => {
  const desk = await openDesk();
  const ids = [desk.topUp(10007, 1), desk.topUp(10008, 2), desk.topUp(10008, 3, { payType: 5 })];
  const found = async (flags) =>
    (await desk.run(`orders list --kind up --json ${flags}`)).json.map(({ id }) => id).sort();
  expect(await found('--user 10008')).toEqual(ids.slice(1));
  expect(await found('--amount ２')).toEqual([ids[1]]);
  expect(await found('--pay-type 5')).toEqual([ids[2]]);
  expect(await found('--introducer 10002')).toEqual([ids[0]]);
  expect(await found('--downline 10007')).toEqual([ids[0]]);
  expect(await found('--state cancelled')).toEqual([]);
});

test.each([
  [{}, 'a year back'],
  [{ maxRangeDays: 8 }, 'the home tables'],
])('nothing pending ages out (%j: %s)', async (quirks) => {
  const desk = await openDesk({ quirks });
  const id = desk.topUp(10001, 7, { time: Date.now() - 40 * day });
  expect((await desk.run('orders list --kind up --json')).json).toMatchObject([{ id }]);
  expect((await desk.run('watch --once --json')).json.up).toBe(1);
  expect(
    outcomes(await desk.run('orders approve --kind up --all-pending --accept noReceipt --max-amount 10 --yes --json')),
  ).toEqual(['done']);
});

test('results keep the order of the input, with an outcome for each', async () => {
  const desk = await openDesk();
  const [fresh, approved, cancelled] = [desk.topUp(10001, 0.1), desk.topUp(10002, 5), desk.topUp(10003, 6)];
  const other = desk.topUp(10004, 0.2);
  await desk.run(`orders approve --kind up ${approved} --yes`);
  await desk.run(`orders cancel --kind up ${cancelled} --reason 不符 --yes`);
  const result = await desk.run(
    `orders approve --kind up ${other} 99999 ${cancelled} ${approved} ${fresh} ${fresh} --yes --json`,
  );
  expect(outcomes(result)).toEqual(['done', 'refused', 'refused', 'skipped', 'done']);
  expect(result.json.summary).toEqual({
    done: 2,
    refused: 2,
    skipped: 1,
    held: 0,
    notSent: 0,
    unknown: 0,
    planned: 0,
    amount: 0.3,
  });
  expect(result.code).toBe(1);
});

test('guards and bad input send nothing', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10001, 5);
  const codeOf = async (line) => (await desk.run(line)).code;
  expect(await codeOf(`orders approve --kind down ${id}`)).toBe(3);
  expect(await codeOf(`orders approve --kind down ${id} --yes --read-only`)).toBe(3);
  expect(await codeOf('orders approve --kind down --all-pending --yes')).toBe(3);
  expect(await codeOf(`orders approve ${id} --yes`)).toBe(2);
  expect(await codeOf('orders approve --kind down 12x --yes')).toBe(2);
  expect(await codeOf('orders approve --kind down --yes')).toBe(2);
  expect(await codeOf('orders list --kind down --from 2020-01-01')).toBe(2);
  expect(
    await codeOf(['orders', 'cancel', '--kind', 'down', '--all-pending', '--reason', 'x', '--user', '', '--yes']),
  ).toBe(2);
  expect(await desk.run(['orders', 'cancel', '--kind', 'down', id, '--reason', ' ', '--yes'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('未输入取消原因'),
  });
  expect(await codeOf(`orders approve --kind up ${id} --yes`)).toBe(1);
  const planned = await desk.run(`orders approve --kind down ${id} --dry-run --json`);
  expect(planned.json).toMatchObject({ dryRun: true, summary: { planned: 1, amount: 5 } });
  expect(desk.posts()).toEqual([]);
});

test("risk control sends state 2 with the operator's id, and is read back", async () => {
  const desk = await openDesk();
  const [first, second] = [desk.withdrawal(10001, 5), desk.withdrawal(10002, 5)];
  expect((await desk.run(`orders risk --kind down ${first} --reason 多账号 --yes`)).code).toBe(0);
  expect(JSON.parse(desk.posts(/SaveUpDown/)[0].text)).toEqual({
    ID: Number(first),
    UserId: 1,
    State: 2,
    CancelMsg: '多账号',
  });
  desk.sandbox.faults.add(/SaveUpDown/, faults.replyWith(200, '{"code":0,"data":1}'));
  expect((await desk.run(`orders risk --kind down ${second} --reason x --yes`)).code).toBe(1);
});

test.each([
  ['false', '失败'],
  ['0', '失败'],
  ['-99', '无权限'],
])('the verify result %s is a refusal', async (data, message) => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-verify/, faults.replyWith(200, `{"succeeded":true,"data":${data}}`));
  const result = await desk.run(`orders approve --kind up ${desk.topUp(10001, 5)} --yes --json`);
  expect(result.json.results).toMatchObject([{ outcome: 'refused', message }]);
});

test('remote text stays text in a table, in JSON and in a CSV file', async () => {
  const desk = await openDesk();
  const payName = '=cmd()\x1b]0;x\x07\u202e\x9b';
  desk.topUp(10001, 5, { payName });
  const [table, json] = [await desk.run('orders list --kind up'), await desk.run('orders list --kind up --json')];
  expect(table.stdout + json.stdout).not.toMatch(/[\x1b\x07\u202e\x9b]/);
  expect(json.json[0].payName).toBe(payName);
  const file = join(desk.folder, 'orders.csv');
  await desk.run(`orders list --kind up --fields payName,balance --output ${file}`);
  expect(readFileSync(file, 'utf8').replaceAll('\r', '')).toBe("\ufeffpayName,balance\n'=cmd(),5.00\n");
});

test('rebates go in chunks, and each row is read back', async () => {
  const desk = await openDesk();
  await desk.proved('rebates.confirm');
  const ids = Array.from({ length: 60 }, (_, index) => desk.rebate(10001 + (index % 30), 1.01));
  desk.sandbox.faults.add(/all-verification/, (run) => {
    desk.db.update('rebates', Number(ids[3]), { state: 2 });
    return run();
  });
  const result = await desk.run('rebates confirm --all-pending --yes --json');
  expect(result.json.summary).toMatchObject({ done: 59, refused: 1, amount: 59.59 });
  expect(desk.posts()).toHaveLength(2);
  expect((await desk.run(`rebates confirm ${desk.rebate(10031, 9)} --amount 7.5 --yes`)).code).toBe(0);
  expect(desk.balanceOf(10031)).toBe(2007.5);
  expect((await desk.run('rebates confirm 1 2 --amount 7.5 --yes')).code).toBe(2);
});
