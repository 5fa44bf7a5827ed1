import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { rebateList } from '../../src/operations/money/rebates/list.ts';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

test('a screen that fails to draw says so, and the rest of the console goes on', async () => {
  const desk = await openDesk();
  desk.rebate(10001, 5);
  const broken = vi.spyOn(rebateList.columns[0], 'cell').mockImplementation(() => {
    throw new Error('planted');
  });
  onTestFinished(() => broken.mockRestore());
  const screen = openConsole(desk);
  screen.type(':BackWater', keys.enter);
  await screen.sees('程序出错： Error: planted');
  screen.type('q');
  await screen.sees('加拿大');
});

test('signing out with unsaved changes in a covered editor asks first', async () => {
  const screen = openConsole(await openDesk(), { route: 'GeneralSetting' });
  screen.type(' ');
  await screen.sees('1 项未保存');
  screen.type(':Home', keys.enter, ':OutLogin', keys.enter);
  await screen.sees('放弃未保存的修改');
});

test.each([
  ['never ends', (response) => response.write('{"succeeded":'), '--timeout=0.3', '请求超时!'],
  ['passes 64 MB', (response) => response.end(Buffer.alloc(65 * 2 ** 20, ' ')), '--timeout=30', '64 MB'],
])('a reply that %s is a clear error', async (_name, reply, timeout, message) => {
  const desk = await openDesk({ signedIn: false });
  const server = createServer((_request, response) => reply(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const line = `login --url http://127.0.0.1:${server.address().port} --username a --password-stdin ${timeout}`;
  expect(await desk.run(line, { stdin: 'secret1' })).toMatchObject({
    code: 5,
    stderr: expect.stringContaining(message),
  });
});

test('React is in no part of the build but the console', () => {
  const built = new URL('../../dist/', import.meta.url);
  const withReact = readdirSync(built).filter(
    (name) =>
      name.endsWith('.cjs') && readFileSync(new URL(name, built), 'utf8').includes('react.transitional.element'),
  );
  expect(withReact).toEqual([expect.stringMatching(/^console-/)]);
});
