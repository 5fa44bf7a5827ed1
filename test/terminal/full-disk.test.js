import fs, { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { Transform } from 'node:stream';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { saveImage, uploadImage } from '../../src/engine/images.ts';
import { playerSays, png } from '../support/chat.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk, temporaryFolder } from '../support/desk.js';
import { runBuilt } from '../support/program.js';

const failure = (code) => Object.assign(new Error(code), { code });
const failing = (code) => new Transform({ transform: (_chunk, _encoding, done) => done(failure(code)) });
const toFullDisk = () => ({ stdout: failing('ENOSPC') });
const told = { code: 9, stderr: expect.stringContaining('磁盘已满') };
const send = 'points send --user 10001 --amount 5 --yes';

describe('output that cannot be written', () => {
  test.each([
    'orders list --kind up --json',
    'users list',
    'users list --all --format csv --quiet',
    'settings export',
    'watch --json',
    'watch --once',
    'completion bash',
    '--help',
    'orders list --help',
    '--version',
  ])('fails %s', async (line) => {
    const desk = await openDesk();
    expect(await desk.run(line, toFullDisk())).toMatchObject(told);
  });

  test('ends chat tail', async () => {
    const desk = await openDesk();
    const tail = desk.start('chat tail', toFullDisk());
    await expect.poll(tail.stderr).toContain('已连接');
    playerSays(desk, 10001, '在吗');
    expect(await tail.finished).toMatchObject(told);
  });

  test.each([send, `${send} --json`, `${send} --quiet`])('says that the change stands: %s', async (line) => {
    const desk = await openDesk();
    const result = await desk.run(line, toFullDisk());
    expect(result).toMatchObject(told);
    expect(result.stderr).toContain('audit list');
    expect(desk.balanceOf(10001)).toBe(2005);
  });

  test('is outranked by an unknown outcome', async () => {
    const desk = await openDesk();
    desk.sandbox.faults.add(/chat-private-insert/, faults.dropReply());
    const result = await desk.run('chat send --user 10001 hi --http --yes --json', toFullDisk());
    expect(result).toMatchObject({ ...told, code: 6 });
  });

  test('on stderr stops nothing, and hides no other failure', async () => {
    const desk = await openDesk();
    const { code, json } = await desk.run('users list --page-size 2 --json', { stderr: failing('ENOSPC') });
    expect([code, json.length]).toEqual([9, 2]);
    expect((await desk.run('users list --page x', { stderr: failing('ENOSPC') })).code).toBe(2);
  });

  test.each(['users list', 'watch --json', '--help'])('is no error when the reader has gone: %s', async (line) => {
    const desk = await openDesk();
    expect(await desk.run(line, { stdout: failing('EPIPE') })).toMatchObject({ code: 0, stderr: '' });
  });

  test.runIf(existsSync('/dev/full'))('fails the built program on /dev/full', async () => {
    const { env } = await openDesk();
    for (const line of ['orders list --kind up --json', '--help'])
      expect(await runBuilt(line, { env, shell: 'exec > /dev/full' }), line).toMatchObject(told);
  });
});

test('a console that cannot save its sign-out says so, and stays open', async () => {
  const desk = await openDesk();
  const screen = openConsole(desk);
  await screen.sees('已连接');
  const lock = join(desk.folder, 'config.lock');
  rmSync(lock);
  mkdirSync(lock);
  screen.type(':退出登录', keys.enter);
  await screen.sees(/已连接[\s\S]*配置未能保存/);
});

// Under a limit on a file's size, the write that crosses it is cut short without an error, as on a disk that fills up.
describe.skipIf(process.platform === 'win32')('a disk that fills up in the middle of a write', () => {
  const limit = 'ulimit -f 1';
  const tooLarge = expect.stringContaining('文件超过大小上限');

  test('fails a command whose stdout is a file', async () => {
    const { env, folder } = await openDesk();
    const shell = `${limit}; exec > '${join(folder, 'out')}'`;
    for (const line of ['settings export', '--help'])
      expect(await runBuilt(line, { env, shell }), line).toMatchObject({ code: 9, stderr: tooLarge });
  });

  test.each([{}, { SNAP: '/snap/node' }])('leaves the old config whole, with %j', async (more) => {
    const desk = await openDesk();
    await desk.login('--profile second');
    const path = join(desk.folder, 'config.json');
    const before = readFileSync(path, 'utf8');
    for (const line of ['profile use second', 'logout']) {
      const { code, stderr } = await runBuilt(line, { env: { ...desk.env, ...more }, shell: limit });
      expect([code, stderr], line).toEqual([3, tooLarge]);
      expect(stderr).not.toMatch(/^ +at /m);
      expect(readFileSync(path, 'utf8')).toBe(before);
    }
    expect(readdirSync(desk.folder).filter((name) => name.startsWith('config.json'))).toEqual(['config.json']);
  });

  test.each(['users list --format csv', 'users list --format xlsx', 'settings export'])(
    'leaves the old file of %s --output whole',
    async (line) => {
      const { env } = await openDesk();
      const folder = temporaryFolder();
      const path = join(folder, 'export');
      writeFileSync(path, 'old');
      expect(await runBuilt(`${line} --output ${path}`, { env, shell: limit })).toMatchObject({
        code: 2,
        stderr: tooLarge,
      });
      expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['export'], 'old']);
    },
  );

  test('leaves no half of an image', async () => {
    const session = (await openDesk()).session();
    const stored = await uploadImage(session, { name: 'a.png', contentType: 'image/png', bytes: png });
    const folder = temporaryFolder();
    const { writeFileSync: write } = fs;
    const filling = vi.spyOn(fs, 'writeFileSync').mockImplementation((path, bytes, options) => {
      write(path, bytes.subarray(0, 4), options);
      throw failure('ENOSPC');
    });
    syncBuiltinESMExports();
    onTestFinished(() => {
      filling.mockRestore();
      syncBuiltinESMExports();
    });
    await expect(saveImage(session, stored, folder)).rejects.toThrow('the disk is full');
    expect(readdirSync(folder)).toEqual([]);
  });
});
