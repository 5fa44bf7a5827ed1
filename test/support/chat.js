import { expect } from 'vitest';
import { sayInPrivate } from '../../src/sandbox/chat/messages.ts';
import { openConsole } from './console.jsx';

/** The start of a PNG file, which is all that anyone looks at. */
export const png = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');

export const playerSays = ({ world }, userId, content, more) => sayInPrivate(world, { userId, content, ...more });

/** What the staff has written to players, oldest first. */
export const staffSaid = ({ db }) =>
  db.all('SELECT userId, type, content, contentType FROM private_messages WHERE speakId = 11114 ORDER BY id');

/** The console with this player's chat open and the composer in focus. */
export async function openChat(desk, uid, options) {
  const screen = openConsole(desk, { route: 'Chat', uid: String(uid), ...options });
  await screen.sees('Ctrl-G');
  await screen.seesNo('加载中');
  await expect.poll(() => screen.line('已连接')).toMatch(/客服 \d/);
  return screen;
}
