// What the model test has found around a lost record, each as one story.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { Database } from '../../src/state/record/database.ts';
import { recordName } from '../../src/state/record/folder.ts';
import { openDesk } from '../support/desk.js';
import { outcomes, recordFolder } from './support.js';

const pay = 'points send --user 10004 --amount 30 --key week-1 --yes --json';

/** The connection drops, and the server carries the request out only when this is called. */
function commitsLate(desk) {
  let commit;
  desk.sandbox.faults.add(/^POST .*pay-agent-hand/, (run) => {
    commit = run;
  });
  return () => commit();
}

describe('while a request whose entry would be lost may still be running', () => {
  test('a repair waits, so that its key does not pay again', async () => {
    const desk = await openDesk();
    const commit = commitsLate(desk);
    expect(outcomes(await desk.run(pay))).toEqual(['unknown']);
    rmSync(recordFolder(desk).at(recordName));

    const early = await desk.run('audit repair --confirm default --yes --lang en');
    expect(early).toMatchObject({ code: 3, stderr: expect.stringContaining('may still be running') });
    expect((await desk.run(pay)).code).toBe(3);

    commit();
    expect((await desk.run('audit repair --confirm default --yes')).code).toBe(0);
    expect(outcomes(await desk.run(pay))).toEqual(['skipped']);
    expect(desk.balanceOf(10004)).toBe(2030);
  });

  test('a restore waits, and leaves a sound record in use', async () => {
    const desk = await openDesk();
    const backup = join(desk.folder, 'backup.db');
    await desk.run(`audit backup --output ${backup}`);
    commitsLate(desk);
    await desk.run(pay);

    expect((await desk.run(`audit restore ${backup} --confirm default --yes`)).code).toBe(3);
    expect(outcomes(await desk.run(pay))).toEqual(['unknown']);
    expect(desk.balanceOf(10004)).toBe(2000);
  });
});

test('a repair does not search a file that is no database row by row', async () => {
  const desk = await openDesk();
  await desk.run(pay);
  writeFileSync(recordFolder(desk).at(recordName), 'a note '.repeat(1000));
  const queries = vi.spyOn(Database.prototype, 'all');
  expect((await desk.run('audit repair --confirm default --yes')).code).toBe(0);
  expect(queries.mock.calls.length).toBeLessThan(1000);
});
