import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { playerSays } from '../support/chat.js';
import { openDesk } from '../support/desk.js';

async function rowsInFile(desk, line) {
  const path = join(desk.folder, 'rows.csv');
  const { code, stderr } = await desk.run(`${line} --output ${path}`);
  expect(code, stderr).toBe(0);
  return readFileSync(path, 'utf8').trim().split('\n').length - 1;
}

test('a file gets every row unless a page is named', async () => {
  const desk = await openDesk({ quirks: { maxPageSize: 40 } });
  for (let id = 20001; id <= 20100; id++)
    desk.db.insert('players', { id, name: `p${id}`, phoneNo: '', qqNo: '', registerTime: desk.world.now() });
  const total = (await desk.run('users list --all --json')).json.length;
  expect(total).toBeGreaterThan(100);
  for (const more of ['', ' --page-size 30', ' --sort balance:desc'])
    expect(await rowsInFile(desk, `users list${more}`), more).toBe(total);
  expect((await desk.run('users list --json --output -')).json).toHaveLength(total);

  expect(await rowsInFile(desk, 'users list --page 1')).toBe(50);
  expect(await rowsInFile(desk, 'users list --page 2 --page-size 30')).toBe(30);
  expect((await desk.run('users list --json')).json).toHaveLength(50);
});

test('a file gets the whole chat unless a limit is named', async () => {
  const desk = await openDesk();
  for (let count = 1; count <= 130; count++) playerSays(desk, 10001, String(count));
  expect(await rowsInFile(desk, 'chat history --user 10001')).toBe(130);
  expect(await rowsInFile(desk, 'chat history --user 10001 --limit 5')).toBe(5);
});
