import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';
import { launcher, spawnProgram } from '../support/program.js';

const lastLine = (watch) => () => JSON.parse(watch.stdout().trim().split('\n').at(-1) || '{}');

test('it recovers from a server that is down at the start, restarts, or goes silent', async () => {
  const desk = await openDesk({ timing: { silenceMs: 1000, heartbeatMs: 100 } });
  await desk.sandbox.stop();
  const watch = desk.start('watch --json');
  const latest = () => expect.poll(lastLine(watch));
  await latest().toMatchObject({ up: null, down: null, rebates: null, connected: false });
  await desk.sandbox.start();
  await latest().toMatchObject({ up: 0, oldestSeconds: null, unknown: 0, connected: true });

  desk.sandbox.hubs.silent = true;
  await latest().toMatchObject({ down: 0, connected: false });
  desk.withdrawal(10001, 5);
  await latest().toMatchObject({ down: 1, connected: false });
  desk.sandbox.hubs.silent = false;
  await desk.sandbox.restart();
  desk.topUp(10001, 5);
  await latest().toMatchObject({ up: 1, down: 1, connected: true });
  expect((await watch.interrupt()).code).toBe(0);
  expect(desk.requests.filter(({ path, headers }) => path.includes('negotiate') && headers['x-authorization'])).toEqual(
    [],
  );
});

test('thresholds exit 8, and Prometheus gets gauges', async () => {
  const desk = await openDesk();
  for (let index = 0; index < 12; index++) desk.topUp(10001, 5, { time: Date.now() - (index ? 0 : 600_000) });
  expect((await desk.run('watch --once --max-count 12 --max-age 1h')).code).toBe(0);
  expect(await desk.run('watch --once --max-count 11')).toMatchObject({
    code: 8,
    stderr: expect.stringContaining('12 笔，超过 --max-count 11'),
  });
  expect((await desk.run('watch --once --max-age 5m')).code).toBe(8);
  const { stdout } = await desk.run('watch --format prometheus');
  expect(stdout).toMatch(/^lotdesk_pending\{kind="up"\} 12$[\s\S]*^lotdesk_oldest_order_seconds 6\d\d$/m);
  await desk.sandbox.stop();
  expect(await desk.run('watch --format prometheus')).toMatchObject({
    code: 5,
    stdout: expect.not.stringContaining('kind='),
  });
});

test('it ends quietly when its reader goes, though nothing changes', async () => {
  const desk = await openDesk();
  const { child, output, finished } = spawnProgram('watch', { env: desk.env });
  await expect.poll(() => output.stdout).toContain('上分 0');
  child.stdout.destroy();
  expect(await finished).toMatchObject({ code: 0, stderr: '' });
});

test.runIf(process.platform === 'linux')('the same in a shell pipeline', async () => {
  const desk = await openDesk();
  const shell = spawn(
    'bash',
    ['-o', 'pipefail', '-c', '"$0" "$1" watch --json | head -1', process.execPath, launcher],
    { env: { ...process.env, ...desk.env }, stdio: 'ignore' },
  );
  expect(await once(shell, 'exit')).toEqual([0, null]);
});
