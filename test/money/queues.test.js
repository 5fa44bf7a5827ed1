import { expect, test } from 'vitest';
import { faults, openDesk } from '../support/desk.js';

const day = 86_400_000;

test('with our clock still on yesterday, today is read all the same', async () => {
  const desk = await openDesk({ now: Date.now() + day });
  desk.db.exec('DELETE FROM orders; DELETE FROM ledger');
  desk.topUp(10001, 5);
  for (const flags of ['', ' --all', ' --state all', ' --range today'])
    expect((await desk.run(`orders list --kind up --json${flags}`)).json).toHaveLength(1);
  expect((await desk.run('watch --once --json')).json.up).toBe(1);
  expect(
    (await desk.run('orders approve --kind up --all-pending --accept noReceipt --max-amount 5 --yes --json')).json
      .summary.done,
  ).toBe(1);
  expect((await desk.run('balances list --range today --type top-up --json')).json).toHaveLength(1);
});

async function deskWithAnOldRebate(quirks) {
  const desk = await openDesk({ quirks });
  for (const age of [0, 30]) desk.rebate(10001, 5, { date: Date.now() - age * day });
  return desk;
}

test.each([
  ['a 429', faults.replyWith(429)],
  ['a passing refusal', faults.refuse('忙')],
])('%s is no objection to the range', async (_name, fault) => {
  const desk = await deskWithAnOldRebate();
  desk.sandbox.faults.add(/rebate\/list/, fault);
  expect(await desk.run('rebates list --json')).toMatchObject({ json: [{}, {}], stderr: '' });
});

test('a queue that could be read only a week back says so', async () => {
  const desk = await deskWithAnOldRebate({ maxRangeDays: 7 });
  expect(await desk.run('rebates list --json')).toMatchObject({
    json: [{}],
    stderr: expect.stringContaining('最近 7 天'),
  });
  expect((await desk.run('watch --once --json')).json).toMatchObject({ rebates: 1, partial: true });
  expect((await desk.run('rebates confirm --all-pending --yes --json')).json.warnings).toEqual([
    expect.stringContaining('最近 7 天'),
  ]);
});

test.each([
  ['zero', 0, ''],
  ['more than there are', 12, '上分：服务器少给了 5 条\n'],
])('a total of %s loses no row', async (_name, total, warning) => {
  const desk = await openDesk({ quirks: { maxPageSize: 3 } });
  for (let count = 0; count < 7; count++) desk.topUp(10001, 5);
  const miscount = (run) => faults.replyWith(200, run().body.replace(/"rows":\d+/, `"rows":${total}`))();
  desk.sandbox.faults.add(/pay\/list/, miscount, Number.POSITIVE_INFINITY);
  expect((await desk.run('orders list --kind up --all --json')).json).toHaveLength(7);
  const plan = await desk.run('orders cancel --kind up --all-pending --reason x --dry-run --json');
  expect([plan.json.summary.planned, plan.stderr]).toEqual([7, warning]);
});

test('a list of settled rebates says so when the server gives fewer than it counts', async () => {
  const desk = await deskWithAnOldRebate();
  await desk.run('rebates confirm --all-pending --yes');
  const miscount = (run) => faults.replyWith(200, run().body.replace(/"rows":\d+/, '"rows":4'))();
  desk.sandbox.faults.add(/rebate\/list/, miscount, Number.POSITIVE_INFINITY);
  expect(await desk.run('rebates list --state confirmed --json')).toMatchObject({
    json: [{}],
    stderr: expect.stringContaining('服务器少给了 3 条'),
  });
});
