import { inflateSync } from 'node:zlib';
import jpeg from 'jpeg-js';
import { renderUnicodeCompact } from 'uqr';
import { expect, test } from 'vitest';
import { screenshotOf } from '../../src/sandbox/chat/chatter.ts';
import { openChat, playerSays } from '../support/chat.js';
import { keys } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

const path = '/uploads/0b9f6f0e-58c1-4d0c-9d53-7f1f3b6f2a10.png';
const screenshot = screenshotOf(500);

async function viewing(terminalName, bytes) {
  const desk = await openDesk();
  if (bytes) desk.db.insert('uploads', { path, contentType: 'image/png', bytes });
  playerSays(desk, 10001, path, { contentType: 2 });
  const screen = await openChat(desk, 10001, { columns: 80, rows: 24 });
  await screen.sees('Ctrl-S 看图');
  screen.type(`\x1bP>|${terminalName}\x1b\\`, keys.ctrl('s'));
  await screen.sees('1/1');
  return { desk, screen };
}

const sentToKitty = (screen) =>
  Buffer.from([...screen.bytes().matchAll(/m=[01];(.*?)\x1b\\/g)].map(([, chunk]) => chunk).join(''), 'base64');

test('kitty gets the image once, in its shape, and it is taken away on closing', async () => {
  const { screen } = await viewing('kitty(0.35.2)', screenshot);
  expect(screen.bytes()).toContain('\x1b[2;25H\x1b_Ga=T,C=1,f=100,c=24,r=21,');
  screen.session.changed.fire();
  screen.type('q');
  await screen.sees('Enter 发送');
  expect(sentToKitty(screen)).toEqual(screenshot);
  expect(screen.bytes()).toContain('\x1b_Ga=d');
});

test('a JPEG goes to kitty as pixels, and fewer of them', async () => {
  const photo = jpeg.encode({ width: 16, height: 2000, data: Buffer.alloc(16 * 2000 * 4, 255) }).data;
  const { screen } = await viewing('kitty(0.35.2)', photo);
  expect(screen.bytes()).toContain('f=32,o=z,s=8,v=1000,');
  expect(inflateSync(sentToKitty(screen))).toEqual(Buffer.alloc(8 * 1000 * 4, 255));
});

test('iTerm2 gets the file', async () => {
  const { screen } = await viewing('iTerm2 3.5.0', screenshot);
  expect(screen.bytes()).toContain(`width=24;height=21;size=${screenshot.length}:${screenshot.toString('base64')}\x07`);
});

test('any other terminal gets the address as a whole QR code, and nothing is fetched', async () => {
  const { desk, screen } = await viewing('tmux 3.3a', screenshot);
  const code = renderUnicodeCompact(new URL(path, desk.sandbox.url).href, { border: 2 }).split('\n');
  expect(code.filter((row) => !screen.text().includes(row.trimEnd()))).toEqual([]);
  expect(screen.text()).toContain(`${desk.sandbox.url}`);
  expect(desk.requests.filter((request) => request.path === path)).toEqual([]);
});

const huge = Buffer.from(screenshot);
huge.writeUInt32BE(100_000, 16);

test.each([
  ['too many pixels', huge, '图片太大'],
  ['too many bytes', Buffer.concat([screenshot, Buffer.alloc(5 * 2 ** 20)]), '图片太大'],
  ['a broken file', Buffer.from('ffd8ff00', 'hex'), '画不了'],
  ['no file', undefined, 'HTTP 404'],
])('an image with %s is not drawn, and the code stands in', async (_what, bytes, why) => {
  const { screen } = await viewing('kitty(0.35.2)', bytes);
  await screen.sees(new RegExp(`扫码[\\s\\S]*${why}`));
  expect(screen.bytes()).not.toContain('\x1b_G');
});
