import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { read } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';

const rowsOf = async (desk, line) => (await desk.run(`${line} --json --all`)).json;

test('a filter takes the names that the table shows', async () => {
  const desk = await openDesk({ days: 2, pending: true });
  for (const [named, numbered] of [
    ['bets list --lottery 加拿大 --play 2.8', 'bets list --lottery 2 --play 3'],
    ['orders list --kind up --state 已处理 --pay-type 支付宝', 'orders list --kind up --state processed --pay-type 1'],
    ['orders list --kind down --state all --pay-type 扣分', 'orders list --kind down --state all --pay-type 99'],
  ])
    expect(await rowsOf(desk, named)).toEqual(await rowsOf(desk, numbered));
  expect(await rowsOf(desk, 'bets list --lottery 加拿大')).not.toEqual([]);

  const [paid, dropped] = [desk.rebate(10001, 5), desk.rebate(10001, 6)];
  await desk.run(`rebates confirm ${paid} --yes`);
  await desk.run(`rebates cancel ${dropped} --reason x --yes`);
  const idsIn = async (state) =>
    (await rowsOf(desk, `rebates list --user 10001 --state ${state}`))
      .map(({ id }) => id)
      .filter((id) => [paid, dropped].includes(id));
  expect([await idsIn('confirmed'), await idsIn('已取消')]).toEqual([[paid], [dropped]]);
});

test('a value that is not known is named, with the choices', async () => {
  const desk = await openDesk();
  expect(await desk.run('bets list --lottery 加拿')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/没有 加拿。可用：.*2 加拿大/),
  });
  expect(await desk.run('bets list --lottery 77')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/没有 77。可用：.*2 加拿大/),
  });
  expect((await desk.run('orders approve --kind up --all-pending --max-amount 1 --pay-type 支付 --yes')).code).toBe(2);
});

test.each(['chat history --user 10001', 'chat tail'])('%s names an account that there is not', async (line) => {
  const desk = await openDesk();
  expect(await desk.run(`${line} --account 99 --lang en`)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--account: there is no 99. There are: 1 /),
  });
});

test('--sort covers the whole result before a page is taken, and a list that the server sorts keeps its words', async () => {
  const desk = await openDesk();
  for (let amount = 1; amount <= 60; amount++) desk.topUp(10001, ((amount * 37) % 61) + 1);
  const { json } = await desk.run('orders list --kind up --sort balance:desc --page-size 2 --json');
  expect(json.map(({ balance }) => balance)).toEqual([61, 60]);
  expect(await rowsOf(desk, 'robots list --sort balance:desc')).toEqual(
    await rowsOf(desk, 'robots list --sort balance --order desc'),
  );
});

test('--user finds exactly that player where the server has no such filter', async () => {
  const desk = await openDesk({ days: 1 });
  expect(await rowsOf(desk, 'users list --user 10002')).toMatchObject([{ id: '10002' }]);
  expect(await rowsOf(desk, 'members list --user 10002')).toMatchObject([{ TelId: '7002' }]);
  expect([
    ...new Set((await rowsOf(desk, 'report balances --range 7d --user 10002')).map(({ MCode }) => MCode)),
  ]).toEqual(['10002']);
});

test('one object takes --fields and the table formats', async () => {
  const desk = await openDesk();
  expect((await desk.run('whoami --json --fields username')).json).toEqual({ username: 'admin' });
  expect((await desk.run('users show 10001 --format csv --fields id,balance')).stdout).toBe(
    'id,balance\n10001,2000.00\n',
  );
});

test('the days of a report are dates in a workbook', async () => {
  const desk = await openDesk({ now: '2026-12-15T12:00:00+08:00' });
  const path = join(desk.folder, 'days.xlsx');
  await desk.run(`report days --range yesterday --output ${path}`);
  expect(read(readFileSync(path)).Sheets.Sheet1.A2).toMatchObject({ t: 'n', w: '2026-12-14' });
});

test('a watch alert names the order, and says how long in words', async () => {
  const desk = await openDesk();
  const id = desk.topUp(10001, 5, { time: desk.world.now() - 12.1 * 86_400_000 });
  const { code, stderr } = await desk.run('watch --once --max-age 15m --lang en');
  expect([code, stderr]).toEqual([8, `Top-up ${id} has waited 12 days, over --max-age 15 minutes\n`]);
});
