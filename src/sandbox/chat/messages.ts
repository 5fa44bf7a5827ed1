// Chat messages: storing one, and telling the hub's clients.
import { wallTime } from '../server/rows.ts';
import type { Long, Row } from '../world/database.ts';
import { playerOf } from '../world/ledger.ts';
import { findLottery, lastDrawn } from '../world/rounds.ts';
import { Refusal, type World } from '../world/world.ts';

export const staffId = 11114;
const staffName = '客服';

export const chatTables = `
CREATE TABLE private_messages (
  id INTEGER PRIMARY KEY, userId INTEGER, type INTEGER, speakId INTEGER, name TEXT, content TEXT, contentType INTEGER,
  time INTEGER, isRead INTEGER
);
CREATE INDEX private_by_chat ON private_messages (type, userId, id);
CREATE INDEX private_unread ON private_messages (type, userId) WHERE isRead = 0;

CREATE TABLE group_messages (
  id INTEGER PRIMARY KEY, lotteryId INTEGER, playId INTEGER, qiShu INTEGER, speakId INTEGER, name TEXT, content TEXT,
  contentType INTEGER, time INTEGER
);
CREATE INDEX group_by_chat ON group_messages (lotteryId, playId, id);
CREATE INDEX group_by_time ON group_messages (time);
`;

interface NewMessage {
  content: string;
  /** 1 is text, 2 the path of an image. */
  contentType?: number;
  time?: number;
}

function spoken(world: World, speakId: Long, { content, contentType = 1, time = world.now() }: NewMessage) {
  if (!content.trim()) throw new Refusal('内容不能为空');
  if (contentType !== 1 && contentType !== 2) throw new Refusal('消息类型不正确');
  return { speakId, name: speakId === staffId ? staffName : playerOf(world, speakId).name, content, contentType, time };
}

/** The player speaks unless `byStaff`. The push has no id, and one from the staff does not say to whom. */
export function sayInPrivate(world: World, message: NewMessage & { userId: Long; type?: number; byStaff?: boolean }) {
  const { userId, type = 1, byStaff = false } = message;
  if (byStaff) playerOf(world, userId);
  if (!world.db.get('SELECT 1 FROM customer_service WHERE type = ?', type)) throw new Refusal('客服不存在');
  const row = spoken(world, byStaff ? staffId : userId, message);
  world.db.insert('private_messages', { ...row, userId, type, isRead: byStaff });
  const { speakId, name, content, time } = row;
  world.push('chat', 'PrivateMessage', { speakId, type, name, head: '', content, time: wallTime(time) });
}

export function sayInGroup(world: World, message: NewMessage & { lotteryId: number; playId: number; speakId: Long }) {
  const { lotteryId, playId, speakId } = message;
  const lottery = findLottery(lotteryId);
  if (!lottery || !world.db.get('SELECT 1 FROM plays WHERE id = ?', playId)) throw new Refusal('群组不存在');
  const row = spoken(world, speakId, message);
  world.db.insert('group_messages', { ...row, lotteryId, playId, qiShu: lastDrawn(lottery, row.time) + 1 });
  world.push('chat', 'LPublicMessage', { chat: { ...row, head: '', time: wallTime(row.time) }, lotteryId, playId });
}

export const presentMessage = ({ id, speakId, type = 0, name, content, contentType, time }: Row) => ({
  id,
  speakId,
  type,
  name,
  head: '',
  content,
  contentType,
  time: wallTime(Number(time)),
});
