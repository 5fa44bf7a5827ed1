import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'uqr';
import { expect, test } from 'vitest';
import { keys } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';
import { launcher } from '../support/program.js';
import { inShell, onPty } from './support.js';

/** Makes the emulator answer a question as another terminal would. */
const answering = (screen, question, answer) =>
  screen.terminal.parser.registerCsiHandler(question, () => screen.type(answer) ?? true);

const askedName = { prefix: '>', final: 'c' };

test('a terminal that draws ambiguous characters wide gets ASCII, and a QR code made of spaces', async () => {
  const screen = onPty(await openDesk(), 'open AdminerManage', { columns: 160, rows: 45 });
  answering(screen, { final: 'n' }, '\x1b[2;19R');
  await screen.sees('night');
  screen.type('t');
  await screen.sees('用验证器');
  expect(screen.text()).not.toMatch(/[\xa0-\u2e7f]/);

  const [key] = /[A-Z2-7]{16,}/.exec(screen.text());
  const { data } = encode(`otpauth://totp/lotdesk:admin?secret=${key}`, { border: 2 });
  const wanted = data.map((row) => row.map((dark) => (dark ? '  ' : '##')).join(''));
  const drawnAt = (y, line = screen.terminal.buffer.active.getLine(y)) =>
    Array.from({ length: 160 }, (_, x) => (line.getCell(x).isInverse() ? '#' : ' ')).join('');
  await expect
    .poll(() => Array.from({ length: 45 }, (_, y) => drawnAt(y).trim()).join('\n'))
    .toContain(wanted.join('\n'));
});

test('Ctrl-L wipes what another program wrote', async () => {
  const screen = onPty(await openDesk(), 'open Home');
  await screen.sees('加拿大');
  screen.terminal.write('\x1b[20;30HBroadcast message\x1b(0');
  await screen.sees('Broadcast');
  screen.type(keys.ctrl('l'));
  await screen.sees(() => !screen.text().includes('Broadcast') && /default[\s\S]*加拿大/.test(screen.text()));
});

test('under GNU screen a copy goes in short pieces, and quitting leaves no frame', async () => {
  const desk = await openDesk();
  const ids = Array.from({ length: 17 }, (_, index) => desk.topUp(10001 + index, 5));
  const screen = onPty(desk, 'open UpDownScore/1');
  answering(screen, askedName, '\x1b[>83;40900;0c');
  // It has no alternate screen unless one is configured.
  screen.terminal.parser.registerCsiHandler({ prefix: '?', final: 'h' }, ([mode]) => mode === 1049);
  await screen.sees('共 17 条');
  screen.type(keys.ctrl('a'), 'Y', keys.enter);
  await screen.sees('复制成功');
  const pieces = () => [...screen.output().matchAll(/\x1bP(.*?)\x1b\\/gs)].map(([, piece]) => piece);
  await expect.poll(() => pieces().join('')).toMatch(/^\x1b\]52;c;[\w+/=]+\x07$/);
  expect(Math.max(...pieces().map(({ length }) => length))).toBeLessThan(256);
  const copied = Buffer.from(pieces().join('').slice(7, -1), 'base64').toString();
  expect(ids.filter((id) => !copied.includes(id))).toEqual([]);
  screen.type(keys.ctrl('c'));
  await screen.sees(() => screen.text().trim() === '');
});

test.each([
  ['tmux', 84, /\x1bPtmux;\x1b\x1b\]9;有新订单[^\x07]*\x07\x1b\\/],
  ['GNU screen', 83, /\x1bP\x1b\]9;A new order[ -~]*\x07\x1b\\/],
])('under %s a notification is wrapped so that it is handed on whole', async (_name, code, expected) => {
  const desk = await openDesk();
  const screen = onPty(desk, 'open Home');
  answering(screen, askedName, `\x1b[>${code};0;0c`);
  await screen.sees(/已连接.*上分 0/);
  desk.topUp(10001, 5);
  await expect.poll(screen.output).toMatch(expected);
});

test.each([
  [0, '复制成功'],
  [1, /可能没有复制.*\n.*赵甲/],
])('under tmux a copy goes through its command, whose exit %i decides what is said', async (code, said) => {
  const desk = await openDesk();
  desk.topUp(10001, 5);
  writeFileSync(join(desk.folder, 'tmux'), `#!/bin/sh\n{ echo "$@"; cat; } > "$0.got"\nexit ${code}\n`, {
    mode: 0o755,
  });
  const env = { TMUX: join(desk.folder, 'socket'), PATH: `${desk.folder}:${process.env.PATH}` };
  const screen = onPty(desk, 'open UpDownScore/1', { env });
  answering(screen, askedName, '\x1b[>84;0;0c');
  await screen.sees('共 1 条');
  screen.type(keys.ctrl('a'), 'Y', keys.enter);
  await screen.sees(said);
  expect(readFileSync(join(desk.folder, 'tmux.got'), 'utf8')).toBe('load-buffer -w -\n赵甲');
});

test('after a stop from outside, fg brings back the frame and single keys', async () => {
  const desk = await openDesk();
  const screen = await inShell(desk);
  const pidFile = join(desk.folder, 'pid');
  screen.type(`(echo $BASHPID > ${pidFile}; exec "${process.execPath}" "${launcher}" open Home)\r`);
  await screen.sees('加拿大');
  process.kill(Number(readFileSync(pidFile, 'utf8')), 'SIGSTOP');
  await screen.sees('Stopped');
  screen.type('fg\r');
  await screen.sees(() => !screen.text().includes('Stopped') && /default[\s\S]*加拿大/.test(screen.text()));
  screen.type(':');
  await screen.sees('输入以筛选');
});

test('GBK bytes at a prompt are refused by name', async () => {
  const desk = await openDesk({ signedIn: false });
  const screen = onPty(desk, `login --url ${desk.sandbox.url} --username admin`);
  await screen.sees('密码');
  screen.child.write(Buffer.from('c4e3bac30d', 'hex'));
  await screen.sees('GBK');
  expect([(await screen.exited).exitCode, desk.posts(/login/)]).toEqual([2, []]);
});
