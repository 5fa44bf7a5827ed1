import { expect, test } from 'vitest';
import { faults, openDesk } from '../support/desk.js';
import { payoutFile } from './support.js';

async function quietDesk() {
  const desk = await openDesk();
  const output = async (line) => {
    const { stdout, stderr } = await desk.run(`${line} --quiet`);
    return stdout + stderr;
  };
  return { desk, output };
}

test('with nothing to do, nothing is printed', async () => {
  const { desk, output } = await quietDesk();
  await desk.run(`settings export --only system --output ${desk.folder}/s.yaml`);
  for (const line of [
    'rebates confirm --all-pending --yes',
    'orders approve --kind up --all-pending --accept noReceipt --max-amount 5 --yes --json',
    'orders list --kind up',
    'watch --once --max-count 1',
    'report reconcile',
    'report close yesterday',
    `settings diff ${desk.folder}/s.yaml --strict`,
    `settings apply ${desk.folder}/s.yaml --yes`,
  ])
    expect(await output(line), line).toBe('');
});

test('what was done, what is left for a person and what failed are printed whole', async () => {
  const { desk, output } = await quietDesk();
  const pay = `points send --file ${payoutFile(desk, '10001,5')} --key k --yes`;
  expect(await output(pay)).toMatch(/完成[\s\S]*读取的列/);
  expect(await output(pay)).toBe('');
  desk.rebate(10001, 900);
  expect(await output('rebates confirm --all-pending --max-amount 5 --yes')).toContain('搁置');
  expect(await output('watch --once --max-rebates 0')).toMatch(/回红 1[\s\S]*超过 --max-rebates 0/);
  desk.sandbox.faults.add(/pay\/list/, faults.refuse('无权限'), 9);
  expect(await output('orders list --kind up')).toContain('无权限');
});

test('a held item is told when it appears or changes, then hourly, and the exit code stays', async () => {
  const { desk, output } = await quietDesk();
  const sweep = 'rebates confirm --all-pending --max-amount 5 --yes';
  desk.rebate(10001, 900);
  expect([await output(sweep), await output(sweep)]).toEqual([expect.stringContaining('10001'), '']);
  desk.passTime(30 * 60_000);
  desk.rebate(10002, 900);
  expect(await output(sweep)).toMatch(/^(?![\s\S]*10001)[\s\S]*10002/);
  desk.passTime(31 * 60_000);
  expect([await output(sweep), await output(sweep)]).toEqual([expect.stringContaining('10001'), '']);
  expect((await desk.run(sweep)).stdout).toMatch(/10001[\s\S]*10002/);

  const named = `orders approve --kind up ${desk.topUp(10003, 900)} --max-amount 5 --yes --quiet`;
  expect(await desk.run(named)).toMatchObject({ code: 7, stdout: expect.stringContaining('10003') });
  expect(await desk.run(named)).toMatchObject({ code: 7, stdout: '', stderr: '' });
});

test('a thing that went away is news again when it comes back', async () => {
  const { desk, output } = await quietDesk();
  const id = desk.rebate(10001, 900);
  const withState = (state) => {
    desk.db.execute('UPDATE rebates SET state = ? WHERE id = ?', state, BigInt(id));
    return output('rebates confirm --all-pending --max-amount 5 --yes');
  };
  const told = expect.stringContaining('10001');
  expect([await withState(0), await withState(2), await withState(0)]).toEqual([told, '', told]);
});
