import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { faults, openDesk } from '../support/desk.js';
import { outcomes, payoutFile } from './support.js';

const approve = 'orders approve --kind down --yes --json';
const edits = { payNo: 'other@example.com', payName: '别人', payType: 6 };

test.each(['json', 'csv', 'csv --labels', 'table', 'table --lang en'])(
  'a payee that has changed since the export in %s is refused',
  async (format) => {
    const desk = await openDesk();
    const place = (more) => desk.withdrawal(10001, 5, { time: Date.now() - 60_000, ...more });
    const changed = Object.entries(edits).map((edit) => [place(), edit]);
    for (const more of [{}, { payName: '' }, { payNo: '+8613800000000' }]) place(more);
    const { stdout: stdin } = await desk.run(`orders list --kind down --format ${format}`);
    for (const [id, [field, value]] of changed) desk.db.update('orders', Number(id), { [field]: value });
    const result = await desk.run(`${approve} --stdin --accept unboundPayee,nameMismatch`, { stdin });
    expect(outcomes(result)).toEqual(['done', 'done', 'done', 'refused', 'refused', 'refused']);
    expect(result.json.results.at(-1).message).toContain('→ other@example.com');
  },
);

test('a payee that changes after the second look is refused', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10004, 5, { isFirst: false });
  desk.sandbox.faults.add(/user-list/, (run) => desk.db.update('orders', Number(id), { payNo: 'x' }) && run());
  expect(outcomes(await desk.run(`${approve} ${id} --hold-flagged`))).toEqual(['refused']);
  expect(desk.posts()).toEqual([]);
});

test('the dry run and the journal name the payee', async () => {
  const desk = await openDesk();
  const id = desk.withdrawal(10001, 5, { payType: 1, payName: '赵甲', payNo: 'a@example.com' });
  expect((await desk.run(`orders approve --kind down ${id} --dry-run`)).stdout).toContain(
    '支付宝  赵甲  a@example.com',
  );
  await desk.run(`${approve} ${id} --accept unboundPayee`);
  expect((await desk.run('audit list --json')).json[0].detail).toMatch(/赵甲.*a@example.com/);
});

test('a sweep checks the direction and the dates itself', async () => {
  const desk = await openDesk();
  const [old, recent] = [3, 0].map((days) => desk.withdrawal(10001, 5, { time: Date.now() - days * 86_400_000 }));
  const sweep = `${approve} --all-pending --max-amount 5`;
  desk.sandbox.faults.add(/pay\/list/, (run, { url }) => url.searchParams.delete('sdate') ?? run());
  expect((await desk.run(`${sweep} --range today`)).json.results).toMatchObject([{ id: recent, outcome: 'done' }]);
  desk.topUp(10002, 5);
  desk.world.quirks.topUpInOrOut = false;
  expect(outcomes(await desk.run(sweep))).toEqual(['refused']);
  expect([desk.stateOf('orders', old), desk.balanceOf(10002)]).toEqual([0, 2000]);
});

test("a file's plan names its columns and players, and flags what looks wrong", async () => {
  const desk = await openDesk();
  desk.db.update('players', 10002, { state: 3 });
  const stdin = 'userId,amount,经手\n10001,5,甲\n10002,6,甲\n99999,7,甲\n10001,5,乙';
  const { json, stderr } = await desk.run('points send --file - --key k --dry-run --json --lang en', { stdin });
  expect(stderr).toContain('Columns read: userId → user, amount; ignored: 经手');
  expect(json.results.map(({ name, flags }) => [name, ...flags])).toEqual([
    ['清风', 'the same player and amount as line 5'],
    ['好运来', 'the player is banned'],
    [undefined, 'No player has this ID'],
    ['清风', 'the same player and amount as line 2'],
  ]);
});

test('many players are read in pages, not one by one', async () => {
  const desk = await openDesk();
  const rows = Array.from({ length: 30 }, (_, index) => `${10001 + index},1`);
  const { json } = await desk.run(`points send --file ${payoutFile(desk, ...rows)} --key k --dry-run --json`);
  expect(json.results.filter(({ name }) => name)).toHaveLength(30);
  expect(desk.requests.filter(({ path }) => path.includes('user-list'))).toHaveLength(1);
});

test('a command keeps its profile while it waits for its input', async () => {
  const [desk, other] = [await openDesk(), await openDesk({ signedIn: false })];
  await desk.run(`login --profile two --url ${other.sandbox.url} --username admin --password-stdin`, {
    stdin: 'sandbox123',
  });
  const [id] = [desk, other].map(({ topUp }) => topUp(10001, 5, { id: 1334 }));
  const stdin = new PassThrough();
  const run = desk.run('orders approve --kind up --stdin --yes', { stdin });
  await expect.poll(() => stdin.listenerCount('readable')).toBe(1);
  await desk.run('profile use two');
  stdin.end(id);
  await run;
  expect([desk.balanceOf(10001), other.balanceOf(10001)]).toEqual([2005, 2000]);
});

test('read-only stops whatever is not a known read, where it would leave', async () => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/DeleteUser/, faults.replyWith(200, '{"code":0}'), Number.POSITIVE_INFINITY);
  const sent = () => desk.requests.filter(({ path }) => path.includes('DeleteUser')).length;
  expect((await desk.run('--read-only api GET User/DeleteUser')).code).toBe(3);
  expect((await desk.run('api GET User/DeleteUser --dry-run')).code).toBe(0);
  const session = desk.session({ readOnly: true });
  await expect(session.api.post('User/DeleteUser')).rejects.toThrow('Read-only');
  await expect(session.manageHub.invoke('logoutTel')).rejects.toThrow('Read-only');
  expect(sent()).toBe(0);
  expect(await desk.run('api GET User/DeleteUser')).toMatchObject({ code: 0, json: { code: 0 } });
  expect((await desk.run('audit list --json')).json).toMatchObject([{ action: 'api', outcome: 'done' }]);
});
