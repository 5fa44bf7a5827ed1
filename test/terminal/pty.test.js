import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stall } from '../money/support.js';
import { keys } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';
import { launcher } from '../support/program.js';
import { openPty } from '../support/pty.js';
import { inShell, onPty } from './support.js';

const clockOf = (screen) => /\d\d:\d\d:\d\d/.exec(screen.text())?.[0];
const nextTick = (screen, before = clockOf(screen)) => screen.sees(() => clockOf(screen) !== before);
const clears = (screen) => screen.output().split('\x1b[2J').length - 1;

function columnOf({ terminal }, y, character) {
  const line = terminal.buffer.active.getLine(y);
  return Array.from({ length: terminal.cols }, (_, x) => line.getCell(x).getChars()).lastIndexOf(character);
}

test('the demo: an operator approves a top-up while a second terminal uses the same sandbox', async () => {
  const desk = await openDesk();
  const screen = onPty(desk, 'demo');
  await screen.sees(/sandbox.*已连接[\s\S]*▸.*待处理/, 50_000);
  screen.type('a');
  await screen.sees('y / n');
  screen.type('y');
  await screen.sees('✓ 已通过');
  expect((await desk.run('audit list --json --profile sandbox')).json).toMatchObject([
    { outcome: 'done', front: 'console' },
  ]);
  expect((await desk.run('whoami --json')).json.profile).toBe('default');

  const second = onPty(desk, 'demo');
  await second.sees('已连接');
  screen.type('q');
  expect((await screen.exited).exitCode).toBe(0);
  expect((await desk.run('whoami --profile sandbox')).code).toBe(0);
  await second.close();
  await expect.poll(async () => (await desk.run('whoami --profile sandbox')).code).toBe(5);
}, 120_000);

test.each([80, 81])('columns and borders line up with Chinese and emoji at %i columns', async (columns) => {
  const desk = await openDesk();
  for (const payName of ['张三', '，。', '𠮷祥', '🍋🍋', 'Ann']) desk.topUp(10001, 5, { payName });
  const screen = onPty(desk, 'open UpDownScore/1', { columns });
  await screen.sees('共 5 条');
  expect(new Set([3, 4, 5, 6, 7].map((y) => columnOf(screen, y, '待'))).size).toBe(1);
  screen.type(keys.ctrl('a'), 'a');
  await screen.sees(/共 5 项[\s\S]*┛/);
  const framed = screen
    .text()
    .split('\n')
    .flatMap((line, y) => (line.startsWith('┃') ? [columnOf(screen, y, '┃')] : []));
  expect(new Set(framed)).toEqual(new Set([columns - 1]));
});

test('the real cursor stays at the caret while countdowns tick, and only a resize clears the screen', async () => {
  const screen = onPty(await openDesk(), 'open Home');
  await screen.sees('加拿大');
  screen.type('s', keys.tab, keys.tab, '张三ab', keys.left);
  const caret = () => [screen.terminal.buffer.active.cursorX, screen.terminal.buffer.active.cursorY];
  const row = () =>
    screen
      .text()
      .split('\n')
      .findIndex((line) => line.includes('张三ab'));
  await screen.sees(() => row() > 0 && caret()[0] === columnOf(screen, row(), 'b'));
  await nextTick(screen);
  await expect.poll(caret).toEqual([columnOf(screen, row(), 'b'), row()]);
  expect(clears(screen)).toBe(1);

  screen.resize(40, 10);
  await screen.sees('窗口太小');
  for (const [columns, rows] of [
    [200, 60],
    [61, 19],
    [120, 40],
  ])
    screen.resize(columns, rows);
  await screen.sees(
    () => screen.text().split('\n')[39].includes('提交') && row() > 0 && columnOf(screen, row(), '┃') === 119,
  );
});

test('a paste is no hotkey, and a burst is the same as slow typing', async () => {
  const desk = await openDesk();
  for (const [index, amount] of [11, 22, 33].entries())
    desk.topUp(10001, amount, { time: Date.now() - (3 - index) * 1000 });
  const screen = onPty(desk, 'open Home');
  await screen.sees('加拿大');
  screen.type(keys.paste('qay\r'), ':UpDownScore/1\r', keys.down, keys.down, 'c原因\ry');
  await screen.sees('合计 33.00');
  await nextTick(screen);
  expect([screen.text().includes('y / n'), desk.posts()]).toEqual([true, []]);
});

const crash = `--import=data:text/javascript,process.on('SIGUSR2',()=>{throw(Error('planted'))})`;

test.each([
  ['q', (screen) => screen.type('q')],
  ['Ctrl-C', (screen) => screen.type(':', keys.ctrl('c'))],
  ['SIGTERM', (_screen, pid) => process.kill(pid, 'SIGTERM')],
  ['a crash', (_screen, pid) => process.kill(pid, 'SIGUSR2')],
])('after %s the screen, cursor, paste mode and echo are as before', async (name, end) => {
  const desk = await openDesk();
  const script = `sh -c 'echo "pid $$"; exec "$@"' - "$@"; stty -a; echo ended; sleep 60`;
  const screen = openPty(['sh', '-c', script, '-', process.execPath, crash, launcher], { env: desk.env });
  await screen.sees('已连接');
  end(screen, Number(/pid (\d+)/.exec(screen.output())[1]));
  await screen.sees('ended');
  expect(screen.terminal.buffer.active.type).toBe('normal');
  expect(screen.terminal.modes).toMatchObject({ bracketedPasteMode: false, wraparoundMode: true });
  expect(
    screen
      .output()
      .match(/\x1b\[\?25[hl]/g)
      .at(-1),
  ).toBe('\x1b[?25h');
  expect(screen.text()).toMatch(/\sicanon\s[\s\S]*\secho\s/);
  expect(screen.text().includes('Error: planted')).toBe(name === 'a crash');
  await screen.close();
});

test('Ctrl-Z gives the shell back, and fg the console with its typed text', async () => {
  const screen = await inShell(await openDesk());
  screen.type('lotdesk\r');
  await screen.sees('加拿大');
  screen.type('s10042');
  await screen.sees('10042');
  screen.type(keys.ctrl('z'));
  await screen.sees(/Stopped[\s\S]*ready>/);
  expect(screen.terminal.buffer.active.type).toBe('normal');
  screen.type('fg\r');
  await screen.sees('10042');
  screen.type('7');
  await screen.sees('100427');
  screen.type(keys.ctrl('c'));
  await screen.sees(/fg[\s\S]*ready>/);
});

test("the operator's editor gets the terminal, and gives it back with the text", async () => {
  const desk = await openDesk();
  const editor = join(desk.folder, 'editor.sh');
  writeFileSync(editor, 'echo editing; read line; echo "<p>$line</p>" > "$1"');
  const screen = onPty(desk, 'open PlaySetting', { env: { VISUAL: `sh ${editor}` } });
  await screen.sees('名称');
  screen.type('/赔率说明\r', keys.enter, keys.ctrl('o'));
  await screen.sees('editing');
  screen.type('新的说明\r');
  await screen.sees(/已连接[\s\S]*<p>新的说明<\/p>/);
});

const isRunning = (pid) => existsSync(`/proc/${pid}/exe`);

test.runIf(process.platform === 'linux').each([
  ['with', ''],
  ['without', 'setsid'],
])(
  'when the terminal goes away %s SIGHUP, the write in flight is finished and the process ends',
  async (_name, prefix) => {
    const desk = await openDesk();
    desk.topUp(10001, 5);
    const script = `exec 3<&0; ${prefix} "$@" <&3 & echo "pid $!"; wait`;
    const screen = openPty(['sh', '-c', script, '-', process.execPath, launcher, 'open', 'UpDownScore/1'], {
      env: desk.env,
    });
    await screen.sees('共 1 条');
    const request = stall(desk, /pay-verify/);
    screen.type('a');
    await screen.sees('y / n');
    screen.type('y');
    await request.reached;
    screen.child.destroy();
    await screen.exited;
    await request.commit();
    await expect.poll(() => isRunning(/pid (\d+)/.exec(screen.output())[1])).toBe(false);
    expect((await desk.run('audit list --json')).json).toMatchObject([{ outcome: 'done' }]);
  },
);

test('on a stalled link it keeps working, and frames are dropped rather than queued', async () => {
  const desk = await openDesk();
  for (let index = 0; index < 100; index++)
    desk.topUp(10001 + (index % 30), 1000 + index * 37, { time: Date.now() - (100 - index) * 1000 });
  const screen = onPty(desk, 'open UpDownScore/1', { columns: 200, rows: 30 });
  await screen.sees('共 100 条');
  const before = screen.bytes();
  screen.type('G');
  await screen.sees('2,813.00');
  const bytesAFrame = screen.bytes() - before;
  screen.child.pause();
  screen.type('gG'.repeat(250), 'z20\r');
  await expect.poll(() => desk.requests.some(({ path }) => path.endsWith('/1/20')), { timeout: 50_000 }).toBe(true);
  screen.child.resume();
  await screen.sees('1/5 页');
  expect(screen.bytes() - before).toBeLessThan(250 * bytesAFrame);
});

test.each([
  [{}, (codes) => codes.includes('33') && codes.every((code) => Number(code) < 38 || code === '90')],
  [{ NO_COLOR: '1' }, (codes) => codes.includes('7') && codes.every((code) => Number(code) < 10)],
  [{ COLORFGBG: '0;15' }, (codes) => codes.includes('35') && !codes.includes('33') && !codes.includes('36')],
])('colours with %j: only the sixteen, none, or those that a light background can show', async (env, isRight) => {
  const desk = await openDesk();
  desk.topUp(10001, 5);
  const screen = onPty(desk, 'open Home', { env: { ...env, COLORTERM: 'truecolor' } });
  await screen.sees(/上分 1[\s\S]*加拿大[\s\S]*5\.00/);
  expect([...screen.output().matchAll(/\x1b\[([\d;]+)m/g)].flatMap(([, codes]) => codes.split(';'))).toSatisfy(isRight);
});

test('ASCII mode draws no character of doubtful width', async () => {
  const screen = onPty(await openDesk(), 'open Home', { env: { LOTDESK_ASCII: '1' } });
  await screen.sees('加拿大');
  screen.type('?G');
  await screen.sees('随时退出');
  expect(screen.text()).not.toMatch(/[\xa0-\u2e7f]/);
});

test('on a dumb terminal the console refuses, and commands print no escapes', async () => {
  const desk = await openDesk();
  const [refused, listed] = ['open Home', 'home'].map((line) => onPty(desk, line, { env: { TERM: 'dumb' } }));
  expect((await refused.exited).exitCode).toBe(2);
  await listed.sees('俄勒冈');
  expect(listed.output()).not.toContain('\x1b');
});

test('on a terminal a password is not echoed, a write asks, and a batch shows progress', async () => {
  const desk = await openDesk({ signedIn: false });
  const login = onPty(desk, `login --url ${desk.sandbox.url} --username admin`);
  await login.sees('密码');
  login.type('sandbox123\r');
  expect((await login.exited).exitCode).toBe(0);
  expect(login.output()).not.toContain('sandbox123');

  const line = `orders approve --kind up ${desk.topUp(10001, 5)} ${desk.topUp(10002, 6)}`;
  for (const [answer, code] of [
    ['\r', 3],
    ['y\r', 0],
  ]) {
    const screen = onPty(desk, line);
    await screen.sees(/合计 11\.00[\s\S]*y\/N/);
    screen.type(answer);
    expect((await screen.exited).exitCode).toBe(code);
    expect(screen.output().includes('] 1/2')).toBe(code === 0);
  }
  expect(desk.posts()).toHaveLength(2);
});
