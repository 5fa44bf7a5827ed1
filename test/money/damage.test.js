import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RecordFolder } from '../../src/state/record/folder.ts';
import { openDesk } from '../support/desk.js';
import { journalFile, outcomes, payoutFile, recordFolder } from './support.js';

const editing = (edit) => (path) => writeFileSync(path, edit(readFileSync(path, 'utf8')));

test.each([
  ['a garbled intent', editing((text) => text.replace('"intent"', 'garbage')), /第 2, \d 行有误/],
  ['an altered intent', editing((text) => text.replace('"amount":"5"', '"amount":"4"')), /缺少记录 \w{8}/],
  ['an emptied file', editing(() => ''), /缺少记录 \w{8}, \w{8}/],
  ['a missing day', rmSync, /缺少记录/],
])('%s stops payments and says where, until a repair puts back what was lost', async (_name, damage, place) => {
  const desk = await openDesk();
  const pay = (...more) =>
    desk.run(`points send --file ${payoutFile(desk, '10001,5', '10002,6', ...more)} --key k --yes --json`);
  await pay();
  const path = journalFile(desk);
  damage(path);
  expect((await desk.run(`orders approve --kind up ${desk.topUp(10004, 1)} --yes`)).code).toBe(0);
  const { code, stderr } = await pay();
  expect([code, stderr]).toEqual([3, expect.stringContaining(path)]);
  expect(stderr).toMatch(place);
  expect((await desk.run('points send --user 10003 --amount 1 --yes')).code).toBe(3);
  expect((await desk.run('audit repair')).code).toBe(0);
  expect(outcomes(await pay('10003,7'))).toEqual(['skipped', 'skipped', 'done']);
  expect([10001, 10002].map(desk.balanceOf)).toEqual([2005, 2006]);
});

/** A record that the first release wrote on 2026-12-01, with a torn line in it. */
async function deskWithFirstFormat() {
  const desk = await openDesk({ now: '2026-12-01T11:00:00+08:00' });
  cpSync(new URL('record-v1', import.meta.url), recordFolder(desk).path, { recursive: true });
  const weekly = (more = '--key weekly') =>
    desk.run(`points send --file ${payoutFile(desk, '10001,5', '10002,6')} ${more} --yes --json`);
  return { ...desk, weekly };
}

test('a record in the first format opens whole', async () => {
  const desk = await deskWithFirstFormat();
  const { json } = await desk.run('audit list --from 2026-12-01 --to 2026-12-01 --json');
  expect(json.map(({ action, outcome }) => `${action} ${outcome}`).reverse()).toEqual([
    ...['points.send', 'points.send', 'orders.approve', 'orders.hold'].map((action) => `${action} done`),
    'points.send unknown',
    'points.send done',
  ]);
  expect(outcomes(await desk.weekly())).toEqual(['skipped', 'skipped']);
  expect((await desk.weekly('--key other')).code).toBe(3);
  const send = async (user, amount) =>
    outcomes(await desk.run(`points send --user ${user} --amount ${amount} --yes --json`));
  expect([await send(10003, 7), await send(10006, 8), await send(10006, 9)].flat()).toEqual([
    'unknown',
    'held',
    'done',
  ]);
  desk.withdrawal(10005, 50, { id: 882 });
  expect(outcomes(await desk.run('orders approve --kind down 882 --yes --json'))).toEqual(['held']);
});

test.each([
  ['an intent cut short', editing((text) => text.replace(/("type":"intent".{20}).*/, '$1'))],
  ['a missing day', rmSync],
])('where %s has no copy, a repair needs a typed answer and closes the keys of that day', async (_name, damage) => {
  const desk = await deskWithFirstFormat();
  damage(journalFile(desk));
  expect(await desk.weekly()).toMatchObject({ code: 3, stderr: expect.stringContaining('2026-12-01.ndjson') });
  expect((await desk.run('audit repair --yes')).code).toBe(3);
  expect((await desk.run('audit repair --confirm default')).code).toBe(0);
  expect(await desk.weekly()).toMatchObject({ code: 3, stderr: expect.stringContaining('不能再用') });
  expect((await desk.run('points send --user 10009 --amount 1 --key fresh --yes')).code).toBe(0);
  expect(desk.posts()).toHaveLength(1);
});

test('a run reports what it sent when the folder turns read-only', async () => {
  const desk = await openDesk();
  const file = payoutFile(desk, '10001,1', '10001,2', '10001,3');
  const fail = () => {
    throw Object.assign(new Error('EROFS'), { code: 'EROFS' });
  };
  onTestFinished(() => vi.restoreAllMocks());
  desk.sandbox.faults.add(/pay-agent-hand/, (run) => run());
  desk.sandbox.faults.add(/pay-agent-hand/, (run) => {
    for (const name of ['open', 'remove']) vi.spyOn(RecordFolder.prototype, name).mockImplementation(fail);
    return run();
  });
  const result = await desk.run(`points send --file ${file} --key k --yes --json`);
  expect([result.code, outcomes(result)]).toEqual([7, ['done', 'done', 'notSent']]);
  expect(result.stderr).toContain('文件系统只读');
});
