import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { read, utils } from '@e965/xlsx';
import { expect, test } from 'vitest';
import { recordOf } from '../../src/engine/record/entries.ts';
import { mergeRecord } from '../../src/operations/team/record/merge.ts';
import { withDatabase } from '../../src/state/record/database.ts';
import { openStatementDesk } from '../money/statements/support.js';
import { recordPath } from '../money/support.js';
import { hour, openTeam, send } from './support.js';

async function gauges(run) {
  const { stdout } = await run('watch --format prometheus');
  const samples = [...stdout.matchAll(/^lotdesk_last_(\w+)_timestamp_seconds (\d+)$/gm)];
  return Object.fromEntries(samples.map(([, job, seconds]) => [job, Number(seconds)]));
}

const never = { sweep: 0, backup: 0, close: 0 };
const aboutNow = () => expect.closeTo(Date.now() / 1000, -2);
const backUp = (desk) => desk.run(`audit backup --output ${join(desk.folder, 'copy.db')}`);

test('a sweep counts though it matches nothing; a dry run, a match and an unread statement do not', async () => {
  const desk = await openStatementDesk();
  const path = desk.file(desk.line(0, 300, '周戊'));
  await desk.approve(path, '--dry-run');
  await desk.match(path);
  expect((await desk.approve(`${path}.absent`)).code).toBe(2);
  expect(await gauges(desk.run)).toEqual(never);
  expect(await desk.approve(path)).toMatchObject({ code: 0, json: { results: [] } });
  expect(await gauges(desk.run)).toEqual({ ...never, sweep: aboutNow() });
});

test('a backup and a read-only close count for the whole team, and one that fails does not', async () => {
  const desk = await openTeam();
  for (const line of ['audit backup', 'report close'])
    expect((await desk.run(`${line} --output ${join(desk.folder, 'absent/file')}`)).code).toBe(2);
  expect(await gauges(desk.night)).toEqual(never);
  await backUp(desk);
  await desk.run('report close --read-only');
  expect(await gauges(desk.night)).toEqual({ sweep: 0, backup: aboutNow(), close: aboutNow() });
});

test('the close gives the three times, and its last close is the one before', async () => {
  const desk = await openStatementDesk();
  const close = (more) => desk.run(`report close ${more}`);
  expect((await close('--json')).json).toMatchObject({ lastSweep: null, lastBackup: null, lastClose: null });
  desk.passTime(2 * hour);
  await backUp(desk);
  expect((await close('--json')).json).toMatchObject({
    lastSweep: null,
    lastBackup: expect.stringMatching(/^2026-12-29T14:.*\+08:00$/),
    lastClose: expect.stringMatching(/^2026-12-29T12:.*\+08:00$/),
  });
  expect((await close('--lang en')).stdout).toMatch(
    /^Last approval by statement: never\nLast backup: 2026-12-29 14:.*\nLast close: 2026-12-29 14:/m,
  );
  const path = join(desk.folder, 'close.xlsx');
  await close(`--output ${path}`);
  expect(utils.sheet_to_csv(read(readFileSync(path)).Sheets.概要)).toMatch(
    /上次凭对账单上分：从未\n上次备份：2026-12-29 14:.*\n上次结账：2026-12-29 14:/,
  );
});

test.each([
  ['damaged', (path) => writeFileSync(path, 'x'.repeat(5000))],
  ['lost', rmSync],
])('a record that is %s gives no times, and the close is still written', async (_how, spoil) => {
  const desk = await openStatementDesk();
  await desk.run(send(10001, 5));
  await backUp(desk);
  spoil(recordPath(desk));
  expect(await gauges(desk.run)).toEqual({});
  expect(await desk.run('report close --lang en')).toMatchObject({
    code: 8,
    stdout: expect.stringContaining('Last backup: could not be read'),
  });
});

test('a merge keeps the later time of each job', async () => {
  const [ours, theirs] = [await openStatementDesk(), await openStatementDesk()];
  await backUp(ours);
  await theirs.run('report close');
  ours.passTime(hour);
  await backUp(theirs);
  await ours.run('report close');
  const record = recordOf(ours.session());
  await withDatabase(recordPath(theirs), (from) => record.transact(() => mergeRecord(from, record, new Date())));
  expect(await gauges(ours.run)).toEqual({ sweep: 0, backup: aboutNow(), close: aboutNow() });
});
